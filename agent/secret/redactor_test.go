package secret_test

import (
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"html"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"testhand/agent/secret"
)

const (
	hidden = "<<credential:a.password>>"
	second = "<<credential:b.password>>"
)

func TestSpellings(t *testing.T) {
	for password, spellings := range map[string][]string{
		"p@ss w/ö!": {
			"p@ss w/ö!", "P@SS W/Ö!", "P@ss W/ö!", "p@ss \n\u00a0w/ö!",
			"p%40ss+w%2F%C3%B6%21", "p%40ss%20w%2f%c3%b6!", "p@ss%20w/%C3%B6!", "p%2540ss%2Bw%252F%25C3%25B6%2521",
			`p@ss w\/\u00f6!`, `\u0070@ss w/\u00F6!`, `p\x40ss w/\\u00f6!`,
			"p&commat;ss&nbsp;w&sol;&ouml;&excl;", "p&#64;ss w&#x2F;&#0246;!", "p&amp;#64;ss w/ö!", `p\u0026#64;ss w/ö!`,
		},
		`a"<&\😀`:     {`a\"\u003c\u0026\\\ud83d\ude00`, `a&quot;&lt;&amp;\&#128512;`, "a%5C%22%3C%26%5C%5C%F0%9F%98%80"},
		"a%41 &lt;+": {"a%41 &lt;+", "a%41%20&lt;+", "a%2541+%26lt%3B%2B", "a%41 &amp;lt;&#43;"},
		" a \t b ":   {" a \t b ", "a b", `a \t b`},
		"straße":     {"STRASSE", "Straße"},
		"a&b c/d":    {"a%252526b%252Bc%25252Fd", `a\u0026amp;amp;b c%252Fd`, "a%25252526b c/d"},
		"hunter-22":  {"hun ter-22", "hunter\n-22", "aHVudGVy\r\nLTIy", `aHVu\ndGVyLTIy`, "a\n  HVudGVyLTIy"},
		"iki":        {"İKİ"},
		"1234":       {"1234", "MTIzNA"},
		"ÿÿÿ":        {"w7/Dv8O/", "w7_Dv8O_", "w7%2FDv8O%2F", "////"},
	} {
		r := secret.NewRedactor(secret.New(hidden, password))
		for _, spelling := range spellings {
			if got := r.Redact("(" + spelling + ")"); got != "("+hidden+")" || !r.Contains(spelling) {
				t.Errorf("%q spelled %q gives %q", password, spelling, got)
			}
		}
	}
}

func TestOtherTextIsKept(t *testing.T) {
	r := secret.NewRedactor(secret.New(hidden, "hunter 2"), secret.New(second, ""), secret.Value{})
	for _, text := range []string{"", "hunter", "hunter2", "hunter 3", `100% \u00 &amp &#x; %C3 \`, "\xff\xfe", "AHvUDgvYidi="} {
		if got := r.Redact(text); got != text || r.Contains(text) {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestSecretsThatMeet(t *testing.T) {
	for _, c := range []struct{ a, b, text, want string }{
		{"open", "opensesame", "open opensesame", hidden + " " + second},
		{"abcd", "cdef", "(abcdef)", "(" + hidden + second + ")"},
		{"xabcx", "abc", "xabcx", hidden},
		{"abab", "cd", "ababab", hidden},
		{"ab", "cd", "ababcd", hidden + hidden + second},
		{"password", "credential", "My password: " + hidden, "My " + hidden + ": " + hidden},
		{"password", "", "{{credential:guest.password}} <<password>>", "{{credential:guest.password}} <<" + hidden + ">>"},
		{"password", "", html.EscapeString(hidden), html.EscapeString(hidden)},
		{"x" + hidden + "y", "", "x" + hidden + "y", hidden},
	} {
		r := secret.NewRedactor(secret.New(hidden, c.a), secret.New(second, c.b))
		if got := r.Redact(c.text); got != c.want || r.Contains(got) {
			t.Errorf("with %q and %q, %q gives %q; want %q", c.a, c.b, c.text, got, c.want)
		}
	}
}

func TestASecretThatAPageSpreadsOverSeveralTexts(t *testing.T) {
	r := secret.NewRedactor(secret.New(hidden, "hunter-22"), secret.New(second, "1234"))
	page := []string{"Wrong: hun", "ter-", " ", "2", "2", "Room 2", "12", "34"}
	redact := r.Across(slices.Values(page))
	for i, want := range []string{"Wrong: " + hidden, hidden, " ", hidden, hidden, "Room 2", "12", "34"} {
		if got := redact(page[i]); got != want {
			t.Errorf("%q gives %q; want %q", page[i], got, want)
		}
	}
}

func TestAddWhileRedacting(t *testing.T) {
	r := secret.NewRedactor()
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			pin := strconv.Itoa(1000 + i)
			r.Add(secret.New(hidden, pin))
			if got := r.Redact(pin); got != hidden {
				t.Errorf("%s gives %q", pin, got)
			}
		})
	}
	group.Wait()
}

func encoders() []func(string) string {
	return []func(string) string{
		func(text string) string { return text },
		url.QueryEscape, url.PathEscape, html.EscapeString,
		func(text string) string { return unquoted(strconv.QuoteToASCII(text)) },
		func(text string) string { data, _ := json.Marshal(text); return unquoted(string(data)) },
	}
}

func unquoted(text string) string { return text[1 : len(text)-1] }

// checkRedaction holds for every password, whatever stands around it.
func checkRedaction(t rapid.TB, password, before, after string) {
	r := secret.NewRedactor(secret.New(hidden, password))
	for _, outer := range encoders() {
		for _, inner := range encoders() {
			twice := outer(inner(password))
			for _, spelled := range []string{twice, url.QueryEscape(twice), inner(outer(twice))} {
				if got := r.Redact(spelled); strings.ReplaceAll(got, hidden, "") != "" {
					t.Fatalf("%q spelled %q gives %q", password, spelled, got)
				}
			}
		}
		text := before + outer(password) + after
		once := r.Redact(text)
		if !strings.Contains(once, hidden) && !strings.Contains(strings.ToLower(text), "credential") {
			t.Fatalf("%q is not found in %q", password, text)
		}
		if twice := r.Redact(once); twice != once {
			t.Fatalf("with %q, %q gives %q and then %q", password, text, once, twice)
		}
	}
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding} {
		// What is left may be no more than the digits of the neighbours and the padding.
		left := strings.ReplaceAll(r.Redact(encoding.EncodeToString([]byte(before+password+after))), hidden, "")
		if len(strings.TrimRight(left, "=")) > len(before)*4/3+(len(after)*4+2)/3 {
			t.Fatalf("%q after %q in base64 leaves %q", password, before, left)
		}
	}
}

func TestEverySpellingIsHiddenOnce(t *testing.T) {
	_ = flag.Set("rapid.seed", "1")
	awkward := rapid.OneOf(rapid.StringN(1, 12, -1), rapid.StringMatching(`(%|%41|\\|\\n|&|&lt;|<|>|\+| |"|a|é|password|2){1,6}`))
	rapid.Check(t, func(t *rapid.T) {
		checkRedaction(t, awkward.Draw(t, "password"), awkward.Draw(t, "before"), awkward.Draw(t, "after"))
	})
}

func FuzzRedact(f *testing.F) {
	f.Add("password", "admin:", "")
	f.Add(`%41\&lt; é`, "%", ";")
	f.Add("a<", "<<", "a")
	f.Fuzz(func(t *testing.T, password, before, after string) {
		if password == "" || len(password) > 40 || !utf8.ValidString(password) || strings.Contains(strings.ToLower(password), "credential:") {
			t.Skip()
		}
		checkRedaction(t, password, before, after)
	})
}

func TestInvalidUTF8InASecret(t *testing.T) {
	r := secret.NewRedactor(secret.New(hidden, "\xe9t\xe9 2"))
	for _, encode := range encoders()[:4] {
		if got := r.Redact(encode("\xe9t\xe9 2")); got != hidden {
			t.Errorf("got %q", got)
		}
	}
}

// BenchmarkRedactPage reads the texts of 50,000 elements, none of which holds any of four secrets.
func BenchmarkRedactPage(b *testing.B) {
	r := secret.NewRedactor()
	for _, password := range []string{"correct horse battery", "S3cret!pass", "4821-77x", seed} {
		r.Add(secret.New(hidden, password))
	}
	for name, format := range map[string]string{
		"prose":   "Order %d was shipped to the customer on Monday",
		"links":   "https://app.test/search?q=red+shoes%%20%d&page=2",
		"chinese": "订单 %d 已于星期一发货给客户",
	} {
		texts, size := make([]string, 50_000), 0
		for i := range texts {
			texts[i] = fmt.Sprintf(format, i)
			size += len(texts[i])
		}
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(size))
			for b.Loop() {
				for _, text := range texts {
					if r.Redact(text) != text {
						b.Fatalf("%q changed", text)
					}
				}
			}
		})
	}
}
