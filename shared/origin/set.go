package origin

import (
	"errors"
	"fmt"
	"iter"
	"net/netip"
	"slices"
	"strings"
	"unicode"
)

const (
	anyPort      = "*"
	anySubdomain = "*."
)

// Set is a list of origin patterns. The zero Set allows nothing.
type Set struct {
	// patterns are normal addresses, except that the scheme may be empty and the host and port may hold a star.
	patterns []address
	// hosts says that the set came from ParseHosts.
	hosts bool
}

// Parse reads patterns such as "https://app.example.com, https://*.example.com http://localhost:*".
// Each needs a scheme, and no port means the scheme's default. A leading "*." stands for subdomains of any depth
// and not for the domain itself. User names and paths are ignored.
func Parse(list string) (Set, error) { return Set{}.with(list) }

// ParseHosts reads an allowed-hosts setting. It differs from Parse in that a scheme or port
// that is left out means any, and in that ws and wss count as http and https.
func ParseHosts(list []string) (Set, error) { return Set{hosts: true}.with(strings.Join(list, ",")) }

func (s Set) with(list string) (Set, error) {
	for _, text := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		if ip, err := netip.ParseAddr(text); err == nil && ip.Is6() {
			text = "[" + text + "]"
		}
		written := s.split(text)
		pattern, err := s.pattern(written)
		if err != nil {
			// Not the whole text, which may hold a password.
			return Set{}, fmt.Errorf("%q is not an origin: %w", written, err)
		}
		if !slices.Contains(s.patterns, pattern) {
			s.patterns = append(s.patterns, pattern)
		}
	}
	return s, nil
}

func (s Set) split(text string) address {
	if s.hosts {
		return split(text).socketAsWeb()
	}
	return split(text)
}

func (s Set) pattern(a address) (address, error) {
	if defaultPort(a.scheme) == "" && (a.scheme != "" || !s.hosts) {
		return a, errors.New("start it with http:// or https://")
	}
	domain, wild := strings.CutPrefix(a.host, anySubdomain)
	host, ok := normalHost(domain)
	if !ok || wild && isIP(host) {
		return a, errors.New("write its host like app.example.com, *.example.com, 127.0.0.1 or [::1]")
	}
	if a.host = host; wild {
		a.host = anySubdomain + host
	}
	switch a.port {
	case "":
		a.port = s.impliedPort(a.scheme)
	case anyPort:
	default:
		if a.port, ok = normalPort(a.port); !ok {
			return a, errors.New("its port must be a number up to 65535, or *")
		}
	}
	return a, nil
}

// impliedPort is what a pattern with no port means.
func (s Set) impliedPort(scheme string) string {
	if s.hosts {
		return anyPort
	}
	return defaultPort(scheme)
}

// Allows reports whether the URL's origin matches one of the patterns.
func (s Set) Allows(rawURL string) bool {
	a, ok := s.split(rawURL).normal()
	return ok && s.covers(a)
}

// covers reports whether one of the patterns matches an address, or all that another pattern matches.
func (s Set) covers(a address) bool {
	return slices.ContainsFunc(s.patterns, func(p address) bool {
		suffix, wild := strings.CutPrefix(p.host, "*")
		return (p.scheme == "" || p.scheme == a.scheme) &&
			(p.port == anyPort || p.port == a.port) &&
			(p.host == a.host || wild && strings.HasSuffix(a.host, suffix))
	})
}

// Lacks returns the patterns of other that reach further than any one of the set's own.
func (s Set) Lacks(other Set) Set {
	other.patterns = slices.DeleteFunc(slices.Clone(other.patterns), s.covers)
	return other
}

// Empty reports whether the set has no pattern.
func (s Set) Empty() bool { return len(s.patterns) == 0 }

// String lists the patterns in a form that reads back as the same set.
func (s Set) String() string {
	texts := make([]string, len(s.patterns))
	for i, p := range s.patterns {
		if p.port == s.impliedPort(p.scheme) {
			p.port = ""
		}
		texts[i] = p.String()
	}
	return strings.Join(texts, ", ")
}

// Patterns yields each pattern's scheme and its host[:port]. A scheme or port that may be any is left out.
func (s Set) Patterns() iter.Seq2[string, string] {
	return func(yield func(scheme, hostAndPort string) bool) {
		for _, p := range s.patterns {
			scheme := p.scheme
			if p.scheme = ""; p.port == anyPort {
				p.port = ""
			}
			if !yield(scheme, p.String()) {
				return
			}
		}
	}
}
