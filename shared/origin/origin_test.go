package origin_test

import (
	"flag"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"testhand/shared/origin"
)

func TestOf(t *testing.T) {
	for rawURL, want := range map[string]string{
		"https://app.test/a?b#c":          "https://app.test",
		"\tHTTP://App.TEST:80\n":          "http://app.test",
		"https://app.test:0443":           "https://app.test",
		"http://app.test:443":             "http://app.test:443",
		"http://app.test:/":               "http://app.test",
		"http://app.test./100%":           "http://app.test",
		"http://Bücher.test":              "http://xn--bcher-kva.test",
		"http://faß.test":                 "http://xn--fa-hia.test",
		"http://ａｐｐ。test":                 "http://app.test",
		"http://my_app:3000":              "http://my_app:3000",
		"http://r3---cdn.test":            "http://r3---cdn.test",
		"http://[0:0::1]:8080/":           "http://[::1]:8080",
		"http://127.0.0.1":                "http://127.0.0.1",
		"https://app.test@other.test":     "https://other.test",
		"https://app.test:1@a@other.test": "https://other.test",
		`https://other.test\@app.test`:    "https://other.test",
		"https://other.test#@app.test":    "https://other.test",
		"https://other.test?@app.test":    "https://other.test",
	} {
		if got, ok := origin.Of(rawURL); !ok || got != want {
			t.Errorf("Of(%q) = %q, %v; want %q", rawURL, got, ok, want)
		}
	}
}

func TestOfRefuses(t *testing.T) {
	for _, rawURL := range []string{
		"", "app.test", "//app.test", "/go?to=http://app.test", "about:blank", "file:///a", "ws://app.test", "blob:https://app.test/1",
		"javascript://app.test/%0Aalert(1)", "http://", "http:///app.test", "http://a..test", "http://*.test", "http://%61pp.test",
		"http://app.test:65536", "http://app.test:-1", "http://app.test:x", "http://a\tb.test", "http://\xff.test", "http://other.test／.app.test",
		"http://010.0.0.1", "http://0x7f.1", "http://2130706433", "http://a.0x", "http://::1", "http://[::1", "http://[fe80::1%eth0]", "http://[127.0.0.1]",
	} {
		if got, ok := origin.Of(rawURL); ok {
			t.Errorf("Of(%q) = %q; want it refused", rawURL, got)
		}
	}
}

func parseHosts(list string) (origin.Set, error) { return origin.ParseHosts(strings.Split(list, ";")) }

func TestAllows(t *testing.T) {
	for _, c := range []struct {
		parse                      func(string) (origin.Set, error)
		patterns, allowed, refused string
	}{
		{origin.Parse, "https://app.test/shop/", "https://app.test:443/x https://APP.test.",
			"http://app.test wss://app.test https://app.test:8443 https://a.app.test https://app.test.other.test https://app.test@other.test"},
		{origin.Parse, "https://*.app.test", "https://a.app.test https://a.b.app.test", "https://app.test https://myapp.test https://.app.test https://*.app.test"},
		{origin.Parse, "http://localhost:*,\n http://[::1]:81", "http://localhost http://localhost:9 http://[0::1]:81", "https://localhost:9 http://127.0.0.1 http://[::1]"},
		{origin.Parse, "https://ann:pw@*.Bücher.test", "https://a.xn--bcher-kva.test", "https://a.bucher.test"},
		{parseHosts, "app.test;::1", "http://app.test https://app.test:8443 ws://app.test wss://app.test http://[::1]:5", "ftp://app.test app.test http://a.app.test"},
		{parseHosts, "app.test:443", "https://app.test wss://app.test http://app.test:443", "http://app.test ws://app.test"},
		{parseHosts, "wss://*.app.test", "https://a.app.test:1 wss://a.app.test", "ws://a.app.test http://a.app.test"},
	} {
		set, err := c.parse(c.patterns)
		if err != nil || set.Empty() {
			t.Fatalf("%q gave %q, %v", c.patterns, set, err)
		}
		for want, urls := range map[bool]string{true: c.allowed, false: c.refused} {
			for rawURL := range strings.FieldsSeq(urls) {
				if set.Allows(rawURL) != want {
					t.Errorf("%q allows %q: want %v", c.patterns, rawURL, want)
				}
			}
		}
	}
}

func TestEmptySetAllowsNothing(t *testing.T) {
	parsed, err := origin.Parse(" , ")
	for _, set := range []origin.Set{{}, parsed} {
		if err != nil || !set.Empty() || set.Allows("http://app.test") || set.Allows("") {
			t.Errorf("got %q, %v", set, err)
		}
	}
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	for pattern, want := range map[string]string{
		"app.test": "http://", "ws://app.test": "http://", "*": "http://",
		"https://*": "host", "https://a*.test": "host", "https://a.*.test": "host", "http://*.0.0.1": "host", "http://*.127.0.0.1": "host",
		"https://ann:hunter2@app.test:8*": "port",
	} {
		_, err := origin.Parse("https://fine.test " + pattern)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("Parse(%q) gave %v; want it to mention %q", pattern, err, want)
		}
	}
}

func TestOnlyTheHostAndPortDecide(t *testing.T) {
	_ = flag.Set("rapid.seed", "1")
	host := rapid.StringMatching(`[a-cé]{1,2}(\.[a-c]{1,2}){0,2}`)
	rapid.Check(t, func(t *rapid.T) {
		own, other := host.Draw(t, "own"), host.Draw(t, "other")
		port, otherPort := rapid.IntRange(442, 444).Draw(t, "port"), rapid.IntRange(442, 444).Draw(t, "other port")
		set, err := origin.Parse(fmt.Sprintf("https://%s:%d https://*.%[1]s:%[2]d", own, port))
		if err != nil {
			t.Fatal(err)
		}
		rawURL := fmt.Sprintf("https://%s@%s:%d%s@%[1]s", own, strings.ToUpper(other), otherPort, rapid.StringMatching(`[/\\?#].*`).Draw(t, "path"))
		if want := port == otherPort && strings.HasSuffix("."+other, "."+own); set.Allows(rawURL) != want {
			t.Fatalf("%q allows %q: want %v", set, rawURL, want)
		}
	})
}

func FuzzOf(f *testing.F) {
	for _, seed := range []string{"https://a:b@App.test:443/x", "http://[::ffff:1.2.3.4]:81", `http://a\@b`, "http://é.test."} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, rawURL string) {
		got, ok := origin.Of(rawURL)
		if !ok {
			return
		}
		if set, err := origin.Parse(got); err != nil || set.String() != got || !set.Allows(rawURL) {
			t.Fatalf("the origin %q of %q parses as %q, %v", got, rawURL, set, err)
		}
		if u, err := url.Parse(rawURL); err == nil && u.Host != "" {
			if second, ok := origin.Of(u.Scheme + "://" + u.Host); !ok || second != got {
				t.Fatalf("Of(%q) = %q, but net/url reads the host %q", rawURL, got, u.Host)
			}
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add("https://*.app.test:*, http://[::1]:80", "https://a.app.test:1")
	f.Add("app.test:443 ws://b", "wss://app.test")
	f.Fuzz(func(t *testing.T, list, rawURL string) {
		for _, parse := range []func(string) (origin.Set, error){origin.Parse, parseHosts} {
			set, err := parse(list)
			if err != nil {
				continue
			}
			if again, err := parse(set.String()); err != nil || again.String() != set.String() || again.Allows(rawURL) != set.Allows(rawURL) {
				t.Fatalf("%q reads back as %q, %v", set, again, err)
			}
		}
	})
}
