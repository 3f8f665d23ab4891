// Package origin decides whether an address belongs to a set of web origins.
//
// It reads an address as a browser does, and refuses any that a browser might read in another way.
package origin

import (
	"net/netip"
	"strconv"
	"strings"

	"golang.org/x/net/idna"
)

// Of returns the origin of an http or https URL as scheme://host[:port]: in lower case and punycode,
// with no default port and no trailing dot.
func Of(rawURL string) (string, bool) {
	a, ok := split(rawURL).normal()
	if !ok {
		return "", false
	}
	if a.port == defaultPort(a.scheme) {
		a.port = ""
	}
	return a.String(), true
}

// address is the part of a URL that makes its origin.
type address struct{ scheme, host, port string }

func (a address) String() string {
	text := a.host
	if a.scheme != "" {
		text = a.scheme + "://" + text
	}
	if a.port != "" {
		text += ":" + a.port
	}
	return text
}

// split does not use net/url, which refuses paths that browsers accept and does not end a host at a backslash.
func split(rawURL string) address {
	var a address
	rest := strings.Trim(rawURL, " \t\r\n")
	if scheme, after, ok := strings.Cut(rest, "://"); ok && !strings.ContainsAny(scheme, `/\?#@`) {
		a.scheme, rest = strings.ToLower(scheme), after
	}
	if end := strings.IndexAny(rest, `/\?#`); end >= 0 {
		rest = rest[:end]
	}
	a.host = rest[strings.LastIndexByte(rest, '@')+1:]
	if colon := strings.LastIndexByte(a.host, ':'); colon > strings.LastIndexByte(a.host, ']') {
		a.host, a.port = a.host[:colon], a.host[colon+1:]
	}
	return a
}

// normal returns the one spelling of an http or https address, with its port filled in.
func (a address) normal() (address, bool) {
	if a.port == "" {
		a.port = defaultPort(a.scheme)
	}
	host, hostOK := normalHost(a.host)
	port, portOK := normalPort(a.port)
	return address{a.scheme, host, port}, hostOK && portOK && defaultPort(a.scheme) != ""
}

// socketAsWeb turns a WebSocket address into the one that its handshake goes to.
func (a address) socketAsWeb() address {
	if a.scheme == "ws" || a.scheme == "wss" {
		a.scheme = "http" + strings.TrimPrefix(a.scheme, "ws")
	}
	return a
}

func defaultPort(scheme string) string {
	switch scheme {
	case "http":
		return "80"
	case "https":
		return "443"
	}
	return ""
}

func normalPort(port string) (string, bool) {
	n, err := strconv.ParseUint(port, 10, 16)
	return strconv.FormatUint(n, 10), err == nil
}

func normalHost(host string) (string, bool) {
	if inner, ok := strings.CutPrefix(host, "["); ok {
		inner, closed := strings.CutSuffix(inner, "]")
		ip, err := netip.ParseAddr(inner)
		return "[" + ip.String() + "]", closed && err == nil && ip.Is6() && ip.Zone() == ""
	}
	// Browsers allow underscores and hyphens anywhere, which idna.Lookup does not.
	host, err := idna.New(idna.MapForLookup(), idna.BidiRule(), idna.StrictDomainName(false), idna.CheckHyphens(false)).
		ToASCII(strings.ToValidUTF8(host, " "))
	if err != nil {
		return "", false
	}
	host = strings.TrimSuffix(host, ".")
	for label := range strings.SplitSeq(host, ".") {
		if !madeOf(label, "abcdefghijklmnopqrstuvwxyz0123456789-_") {
			return "", false
		}
	}
	if isIP(host) {
		// Only dotted decimal: to a browser, 010.0.0.1 and 0x7f.1 are other addresses than they seem.
		_, err = netip.ParseAddr(host)
	}
	return host, err == nil
}

// isIP reports whether a browser takes the host for an IP address.
func isIP(host string) bool {
	last := host[strings.LastIndexByte(host, '.')+1:]
	hex, prefixed := strings.CutPrefix(last, "0x")
	return strings.HasPrefix(host, "[") || madeOf(last, "0123456789") || prefixed && madeOf("0"+hex, "0123456789abcdef")
}

func madeOf(text, alphabet string) bool { return text != "" && strings.Trim(text, alphabet) == "" }
