package origin

import (
	"encoding/binary"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/idna"
)

// LinkLocalHosts lists link-local addresses and the hosts of clouds' metadata services. They are patterns, with
// * and ?, for a host in the one spelling that a browser gives it.
func LinkLocalHosts() []string {
	hosts := []string{
		"169.254.*", "[fe8?:*", "[fe9?:*", "[fea?:*", "[feb?:*",
		// 169.254.0.0/16 inside an IPv6 address: mapped, compatible and through NAT64.
		"[::ffff:a9fe:*", "[::a9fe:*", "[64:ff9b::a9fe:*",
		"100.100.100.200", "[fd00:ec2::*", "[fd20:ce::254]*",
	}
	for _, name := range []string{
		"metadata", "metadata.goog", "metadata.google.internal", "metadata.tencentyun.com", "instance-data", "instance-data.ec2.internal",
	} {
		hosts = append(hosts, name, name+".")
	}
	return hosts
}

// LinkLocal reports whether a URL's host, however it is spelled, is one of LinkLocalHosts. It looks up no name.
func LinkLocal(rawURL string) bool {
	host := asBrowserReads(split(strings.NewReplacer("\t", "", "\r", "", "\n", "").Replace(rawURL)).host)
	return slices.ContainsFunc(LinkLocalHosts(), func(pattern string) bool {
		matches, _ := path.Match(strings.NewReplacer("[", `\[`, "]", `\]`).Replace(pattern), host) // The patterns are sound.
		return matches
	})
}

func asBrowserReads(host string) string {
	if ip, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		if ip = ip.WithZone("").Unmap(); ip.Is6() {
			return "[" + ip.String() + "]"
		}
		return ip.String()
	}
	if plain, err := url.PathUnescape(host); err == nil {
		host = plain
	}
	host, _ = idna.Lookup.ToASCII(host) // Even with an error, it has mapped the letters, digits and dots.
	if ip, ok := looseIPv4(strings.TrimSuffix(host, ".")); ok {
		return ip.String()
	}
	return host
}

// looseIPv4 reads up to four numbers, each decimal, octal or hexadecimal, of which the last fills the bytes that are left.
func looseIPv4(host string) (netip.Addr, bool) {
	parts := strings.Split(host, ".")
	if len(parts) > 4 {
		return netip.Addr{}, false
	}
	var whole uint64
	for i, part := range parts {
		bits := 8
		if i == len(parts)-1 {
			bits = 32 - 8*i
		}
		if part == "0x" {
			part = "0"
		}
		n, err := strconv.ParseUint(part, 0, bits)
		if err != nil {
			return netip.Addr{}, false
		}
		whole = whole<<bits | n
	}
	return netip.AddrFrom4([4]byte(binary.BigEndian.AppendUint32(nil, uint32(whole)))), true
}
