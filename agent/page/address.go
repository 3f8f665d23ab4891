package page

import (
	"net/url"
	"slices"
	"strings"

	"testhand/shared/action"
)

// address compares the page's URL with a whole address, a path, or some characters of either.
func (v View) address(c action.Check) Finding {
	have, want, observed := v.URL, c.Value, "the address is "+v.URL
	if !c.MatchCase {
		have, want = strings.ToLower(have), strings.ToLower(want)
	}
	plain := func(text string) string {
		if unescaped, err := url.PathUnescape(text); err == nil && !strings.Contains(want, "%") {
			return unescaped
		}
		return text
	}
	holds := addressHas(plain(have), c.That, want)
	// In /login?next=/orders, the browser is not at /orders.
	place, _, _ := strings.Cut(have, "?")
	isPath := strings.HasPrefix(want, "/") && !strings.ContainsAny(want, "?#")
	_, fragment, _ := strings.Cut(have, "#")
	fragment, _, _ = strings.Cut(fragment, "?")
	if holds && isPath && !addressHas(plain(place), c.That, want) && !hasWhole(plain(fragment), strings.TrimSuffix(want, "/")) {
		if c.That == action.Contains {
			return undecided(nil, action.Quote(c.Value)+" stands only in the query of "+v.URL)
		}
		holds = false
	}
	if !holds && !c.Literal {
		return undecided(nil, observed)
	}
	return decided(holds != c.Not, nil, observed)
}

func addressHas(have string, that action.Predicate, want string) bool {
	trim := func(s string) string { return strings.TrimSuffix(s, "/") }
	_, bare, _ := strings.Cut(have, "://")
	_, route, _ := strings.Cut(bare, "/")
	forms := []string{have, bare, "/" + route}
	switch {
	case that == action.Equals, that == action.EndsWith && want == "/":
		return slices.ContainsFunc(forms, func(form string) bool {
			short, _, _ := strings.Cut(form, "?")
			return trim(form) == trim(want) || trim(short) == trim(want)
		})
	case that == action.StartsWith:
		return slices.ContainsFunc(forms, func(form string) bool { return strings.HasPrefix(form, want) })
	case that == action.EndsWith:
		return strings.HasSuffix(trim(have), trim(want)) && hasWhole(have, trim(want))
	}
	return hasWhole(have, want)
}
