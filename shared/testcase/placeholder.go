package testcase

import (
	"regexp"
	"strings"
)

// Placeholder is a <<name>> or <<credential:name.field>> in a case's text.
type Placeholder struct {
	// Name is the parameter's or the credential's name.
	Name       string
	Credential bool
	// Field is "username", "password", "totp", or empty for a whole credential.
	Field string
}

// Credential fields.
const (
	Username = "username"
	Password = "password"
	TOTP     = "totp"
)

// Secret reports whether the placeholder stands for something that must never be shown.
func (p Placeholder) Secret() bool { return p.Credential && p.Field != Username }

func (p Placeholder) String() string {
	switch {
	case !p.Credential:
		return "<<" + p.Name + ">>"
	case p.Field == "":
		return "<<credential:" + p.Name + ">>"
	}
	return "<<credential:" + p.Name + "." + p.Field + ">>"
}

// Part is a stretch of text: literal, or one placeholder.
type Part struct {
	// Raw is the stretch as written, and Text is a literal one without its escapes.
	Raw, Text   string
	Placeholder *Placeholder
}

const namePattern = `\s*([\p{L}\p{N}_][^<>{}\n]{0,79}?)\s*`

var (
	markup     = regexp.MustCompile(`\\(<<|\{\{)|<<` + namePattern + `>>|\{\{` + namePattern + `\}\}`)
	credential = regexp.MustCompile(`(?i)^credential\s*:\s*(.+?)(?:\.(username|password|totp))?$`)
	escaper    = strings.NewReplacer("<<", `\<<`, "{{", `\{{`)
)

// Split cuts text into literal parts and placeholders. A backslash before << or {{ keeps the brackets as text.
func Split(text string) []Part {
	var parts []Part
	done := 0
	for _, m := range markup.FindAllStringSubmatchIndex(text, -1) {
		if m[0] > done {
			parts = append(parts, Part{Raw: text[done:m[0]], Text: text[done:m[0]]})
		}
		part := Part{Raw: text[m[0]:m[1]]}
		switch {
		case m[2] >= 0:
			part.Text = text[m[2]:m[3]]
		case m[4] >= 0:
			part.Placeholder = parsePlaceholder(text[m[4]:m[5]])
		default:
			part.Placeholder = parsePlaceholder(text[m[6]:m[7]])
		}
		parts = append(parts, part)
		done = m[1]
	}
	if done < len(text) {
		parts = append(parts, Part{Raw: text[done:], Text: text[done:]})
	}
	return parts
}

func parsePlaceholder(name string) *Placeholder {
	if m := credential.FindStringSubmatch(name); m != nil {
		return &Placeholder{Name: m[1], Credential: true, Field: strings.ToLower(m[2])}
	}
	return &Placeholder{Name: name}
}

// Placeholders lists the placeholders of text, in order.
func Placeholders(text string) []Placeholder {
	var found []Placeholder
	for _, part := range Split(text) {
		if part.Placeholder != nil {
			found = append(found, *part.Placeholder)
		}
	}
	return found
}

// Expand replaces each placeholder once: what value returns stays text, whatever it holds.
func Expand(text string, value func(Placeholder) (string, error)) (string, error) {
	var out strings.Builder
	for _, part := range Split(text) {
		if part.Placeholder == nil {
			out.WriteString(part.Text)
			continue
		}
		v, err := value(*part.Placeholder)
		if err != nil {
			return "", err
		}
		out.WriteString(v)
	}
	return out.String(), nil
}

// Escape returns text that expands to exactly the given text.
func Escape(text string) string { return escaper.Replace(text) }
