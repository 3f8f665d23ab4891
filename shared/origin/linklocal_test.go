package origin_test

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"testhand/shared/origin"
)

func TestLinkLocal(t *testing.T) {
	for want, hosts := range map[bool]string{
		true: `169.254.169.254 169.254.0.1:8080 169.254.169.254. user@169.254.1.1 2852039166 0xA9FEA9FE 0xa9.0xfe.0x.1 0251.0376.0251.0376
			169.254.43518 169.16689662 %31%36%39.254.1.1 １６９。２５４。１。１ 169.254.1.1\@example.com [fe80::1] [FEBF:0::1]:443 [fe80::1%25eth0]
			[::ffff:169.254.169.254] [0:0:0:0:0:ffff:a9fe:a9fe] [::169.254.1.1] [64:ff9b::169.254.1.1] [fd00:ec2:0::254] 100.100.100.200
			metadata.google.internal METADATA.Google.Internal.:80 metadata instance-data`,
		false: `example.com 127.0.0.1 169.253.255.255 169.255.0.0 10.169.254.1 169.254.1.1@example.com example.com/169.254.1.1 [fec0::1]
			[::1] feat:80 fe80 metadata.example.com 100.100.100.20`,
	} {
		for host := range strings.FieldsSeq(hosts) {
			for _, address := range []string{"http://" + host + "/latest", "wss://" + host, host} {
				if origin.LinkLocal(address) != want {
					t.Errorf("%s: want %t", address, want)
				}
			}
		}
	}
}

func FuzzLinkLocalAgreesWithTheRanges(f *testing.F) {
	f.Add(byte(169), byte(254), byte(0), byte(9))
	f.Add(byte(0xfe), byte(0xbf), byte(1), byte(1))
	f.Add(byte(0xfe), byte(0x7f), byte(1), byte(1))
	f.Fuzz(func(t *testing.T, a, b, c, d byte) {
		four, six := netip.AddrFrom4([4]byte{a, b, c, d}), netip.AddrFrom16([16]byte{0: a, 1: b, 2: 1, 14: c, 15: d})
		whole := uint32(a)<<24 | uint32(b)<<16 | uint32(c)<<8 | uint32(d)
		for _, host := range []string{four.String(), fmt.Sprint(whole), fmt.Sprintf("%#x", whole), fmt.Sprintf("0%o.%#x.%d", a, b, whole&0xffff), "[::ffff:" + four.String() + "]"} {
			if origin.LinkLocal("http://"+host) != (four.IsLinkLocalUnicast() || four.String() == "100.100.100.200") {
				t.Error(host)
			}
		}
		if origin.LinkLocal("http://["+six.StringExpanded()+"]") != six.IsLinkLocalUnicast() {
			t.Error(six)
		}
	})
}

func TestLacks(t *testing.T) {
	allowed, _ := origin.ParseHosts([]string{"*.example.com", "https://shop.test", "localhost:8080"})
	for asked, want := range map[string]string{
		"a.example.com *.example.com *.a.example.com https://shop.test:8443 http://localhost:8080": "",
		"example.com *.com badexample.com": "example.com, *.com, badexample.com",
		"shop.test *.shop.test localhost":  "shop.test, *.shop.test, localhost",
	} {
		if set, _ := origin.ParseHosts([]string{asked}); allowed.Lacks(set).String() != want {
			t.Errorf("%s: got %q, want %q", asked, allowed.Lacks(set), want)
		}
	}
}
