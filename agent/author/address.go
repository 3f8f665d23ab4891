package author

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"testhand/agent/page"
	"testhand/agent/runner"
	"testhand/shared/action"
	"testhand/shared/origin"
	"testhand/shared/phrase"
	"testhand/shared/testcase"
)

const maxShownAddresses = 10_000

// start is where a case begins.
type start struct {
	// opening is its first step, and parameters are what that needs beyond the run's own.
	opening    string
	parameters map[string]string
	base       string
	// addresses are on the app's origins.
	addresses []string
}

// startOf opens an address by its path where it can, so that the case follows baseUrl to other environments.
func startOf(address string, parameters map[string]string) (s start, err error) {
	s.base = testcase.BaseURLIn(parameters)
	if parts := testcase.Split(address); len(parts) > 0 && parts[0].Placeholder != nil && testcase.IsBaseURL(parts[0].Placeholder.Name) {
		address = strings.TrimPrefix(address, parts[0].Raw)
	}
	if strings.HasPrefix(address, "/") {
		address = runner.Under(s.base, address)
	}
	if address = cmp.Or(address, s.base); address == "" {
		return s, errors.New("the app's address is not known. Give a URL, or an environment that has one")
	}
	if err := CheckURL(address); err != nil {
		return s, err
	}
	parsed, _ := url.Parse(address)
	home := parsed.Scheme + "://" + parsed.Host
	if s.base == "" {
		s.base, s.parameters = home, map[string]string{testcase.BaseURL: home}
	}
	s.base, s.addresses = strings.TrimSuffix(s.base, "/"), []string{address}
	value := testcase.Escape(parsed.String())
	switch {
	case strings.TrimSuffix(address, "/") == s.base:
		value = testcase.Placeholder{Name: testcase.BaseURL}.String()
	case strings.HasPrefix(address, s.base+"/"):
		value = strings.TrimPrefix(value, home)
	}
	var worded bool
	if s.opening, worded = phrase.Action(action.Action{Do: action.Open, Value: value}); !worded {
		return s, fmt.Errorf("no step can open %q. Give a simpler URL", address)
	}
	return s, nil
}

// CheckURL refuses an address that no case can start at.
func CheckURL(address string) error {
	_, web := origin.Of(address)
	if parsed, err := url.Parse(address); !web || err != nil || parsed.User != nil {
		return errors.New("the URL must start with http:// or https://, and hold no user name or password")
	}
	return nil
}

var (
	wholeAddress = regexp.MustCompile(`https?://[^\s"'<>]*[^\s"'<>.,;:!?)]`)
	barePath     = regexp.MustCompile(`(?:^|[\s"'(])(/[^\s"'<>]*[^\s"'<>.,;:!?)])`)
)

func addressesIn(text string) []string { return wholeAddress.FindAllString(text, -1) }

// said is all that people have told the build.
func (b *build) said() string {
	words := personsWords(b.Prompt, b.Conversation)
	for _, answer := range b.at.Answers {
		words += "\n" + answer
	}
	return words
}

// inApp reports whether an address is on an origin of the app, of its credential, or that a person wrote.
func (b *build) inApp(address string, sight runner.Sight) bool {
	at, web := origin.Of(address)
	return web && (sight.Origins(address) || slices.ContainsFunc(slices.Concat(b.addresses, addressesIn(b.said())), func(known string) bool {
		other, _ := origin.Of(known)
		return other == at
	}))
}

// noteAddresses keeps those of the page and its links.
func (b *build) noteAddresses(sight runner.Sight) {
	if sight.View.Snapshot == nil {
		return
	}
	b.shown[sight.View.URL] = true
	for _, link := range sight.View.Root.All(func(n *page.Node) bool { return n.Href != "" && !n.Is(page.Unseen) }) {
		if len(b.shown) < maxShownAddresses {
			b.shown[link.Href] = true
		}
	}
}

// mayOpen reports whether a person gave an address, or the app has shown it as one of its own.
func (b *build) mayOpen(written string, sight runner.Sight) bool {
	address, err := b.stepper.Address(written)
	if err != nil || !b.inApp(address, sight) {
		return false
	}
	given := append(addressesIn(b.said()), b.base, b.addresses[0])
	for _, match := range barePath.FindAllStringSubmatch(b.said(), -1) {
		if whole, err := b.stepper.Address(testcase.Escape(match[1])); err == nil {
			given = append(given, whole)
		}
	}
	return b.shown[address] || slices.ContainsFunc(given, func(other string) bool { return strings.TrimSuffix(other, "/") == strings.TrimSuffix(address, "/") })
}
