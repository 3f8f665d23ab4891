package explore

import (
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

var (
	variable = regexp.MustCompile(`^\d+$|\d\D*\d|^[a-z]+-\d$`)
	// fileName is an address that gives a file, and no page.
	fileName = regexp.MustCompile(`(?i)\.(pdf|zip|gz|tar|csv|xlsx?|docx?|txt|xml|rss|atom|json|ics|png|jpe?g|gif|svg|webp|mp[34]|exe|dmg)$`)
	// pageKeys choose the page in apps that have one address for all.
	pageKeys = strings.Fields("page view route r section module controller screen")
)

// isVariable reports whether a part of an address is a number, a date or a key, and no name.
func isVariable(segment string) bool { return variable.MatchString(segment) }

func pathTemplate(path string) string {
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		if isVariable(segment) {
			segments[i] = "*"
		}
	}
	return "/" + strings.Trim(strings.Join(segments, "/"), "/")
}

// route is the part of a fragment that a single-page app goes by, or is empty.
func route(address *url.URL) string {
	if fragment := strings.TrimPrefix(address.Fragment, "!"); strings.HasPrefix(fragment, "/") {
		path, _, _ := strings.Cut(fragment, "?")
		return path
	}
	return ""
}

// templateOf keeps of an address what says which page it is: not its numbers, nor its searches, filters and paging.
func templateOf(rawURL string) string {
	address, err := url.Parse(rawURL)
	if err != nil {
		return rawURL
	}
	template, query, glue := pathTemplate(address.Path), address.Query(), "?"
	for _, key := range slices.Sorted(maps.Keys(query)) {
		if value := query.Get(key); (isOperationKey(key) || slices.Contains(pageKeys, key)) && value != "" && !isVariable(value) {
			template, glue = template+glue+key+"="+value, "&"
		}
	}
	if inner := pathTemplate(route(address)); inner != "/" {
		template += "#" + inner
	}
	return template
}

// withoutAnchor drops a fragment that only scrolls.
func withoutAnchor(rawURL string) string {
	if address, err := url.Parse(rawURL); err == nil && route(address) == "" {
		rawURL, _, _ = strings.Cut(rawURL, "#")
	}
	return rawURL
}

func isFile(rawURL string) bool {
	address, err := url.Parse(rawURL)
	return err != nil || fileName.MatchString(address.Path) || hasWord(templateOf(rawURL), "download", "export", "feed", "fetch")
}

// siblingsOf returns the template of all pages in the same folder, or "" at the top, where each page is one of a kind.
func siblingsOf(template string) string {
	at := strings.LastIndexByte(template, '/')
	if at < 1 || strings.Contains(template, "?") || strings.HasSuffix(template[:at], "#") {
		return ""
	}
	return template[:at] + "/*"
}
