package origin

import "net/netip"

// Loopback reports whether a host, with no port or brackets, is this machine. It looks up no name.
func Loopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && ip.IsLoopback()
}
