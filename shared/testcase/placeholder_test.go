package testcase_test

import (
	"errors"
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"testhand/shared/testcase"
)

func TestPlaceholders(t *testing.T) {
	for text, want := range map[string][]testcase.Placeholder{
		"Type <<user>> and {{ größe 2 }}":  {{Name: "user"}, {Name: "größe 2"}},
		"<<credential:admin>>":             {{Name: "admin", Credential: true}},
		"{{ Credential : a.b.PASSWORD }}":  {{Name: "a.b", Credential: true, Field: testcase.Password}},
		"<<credential:admin.totp>>":        {{Name: "admin", Credential: true, Field: testcase.TOTP}},
		"<<<user>>>":                       {{Name: "user"}},
		`\<<user>> \{{user}}`:              nil,
		"<<>> <<a}} <<a\nb>> {{#if}} a<<b": nil,
	} {
		if got := testcase.Placeholders(text); !slices.Equal(got, want) {
			t.Errorf("Placeholders(%q) = %#v; want %#v", text, got, want)
		}
	}
}

func TestOnlyUserNamesAndParametersMayBeShown(t *testing.T) {
	for text, want := range map[string]bool{
		"<<password>>": false, "<<credential:a.username>>": false,
		"<<credential:a>>": true, "<<credential:a.password>>": true, "<<credential:a.totp>>": true,
	} {
		if got := testcase.Placeholders(text)[0].Secret(); got != want {
			t.Errorf("%s is secret: %v; want %v", text, got, want)
		}
	}
}

func TestExpandGoesOverTheTextOnce(t *testing.T) {
	got, err := testcase.Expand(`<<a>> \<<b>>`, func(testcase.Placeholder) (string, error) { return "<<credential:admin>>", nil })
	if want := "<<credential:admin>> <<b>>"; err != nil || got != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

var errUnknownName = errors.New("unknown name")

func noValue(testcase.Placeholder) (string, error) { return "", errUnknownName }

func TestExpandStopsAtAnUnknownName(t *testing.T) {
	if _, err := testcase.Expand("a <<b>>", noValue); !errors.Is(err, errUnknownName) {
		t.Errorf("got %v", err)
	}
}

func checkPlaceholderRules(t rapid.TB, text string) {
	var whole strings.Builder
	for _, part := range testcase.Split(text) {
		whole.WriteString(part.Raw)
		if p := part.Placeholder; p != nil && !slices.Equal(testcase.Placeholders(p.String()), []testcase.Placeholder{*p}) {
			t.Fatalf("%q is written as %q, which reads differently", part.Raw, p)
		}
	}
	if whole.String() != text {
		t.Fatalf("the parts of %q join as %q", text, whole.String())
	}
	if got, err := testcase.Expand(testcase.Escape(text), noValue); err != nil || got != text {
		t.Fatalf("%q is escaped as %q, which expands to %q, %v", text, testcase.Escape(text), got, err)
	}
}

func TestPlaceholderRules(t *testing.T) {
	_ = flag.Set("rapid.seed", "1")
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{
		"<<", ">>", "{{", "}}", "<", "{", `\`, " ", "\n", "a", "é", ".", "<<credential:", ".password", "a>>", "<<a>>",
	}))
	rapid.Check(t, func(t *rapid.T) { checkPlaceholderRules(t, strings.Join(pieces.Draw(t, "pieces"), "")) })
}

func FuzzPlaceholders(f *testing.F) {
	for _, seed := range []string{`\\<<a>>`, "<<<a>>>", "{{{a}}}", "{{ credential : a .totp }}", "<<credential:>>", "<<credential: .password>>"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { checkPlaceholderRules(t, text) })
}
