package readiness

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"testhand/shared/action"
	"testhand/shared/testcase"
)

const (
	mask = "••••••"

	passwordWord = `(?:pass(?:word|wd|code|phrase)s?|pwd|\bpin)\b['"”’]?`
	candidate    = `("[^"]+"|'[^']+'|“[^”]+”|‘[^’]+’|` + "`[^`]+`" + `|\S+)`
	quoteMarks   = "\"'“”‘’`"
)

// In a sentence that was not read, a password is known by its place. Each pattern's last group may be one.
var (
	afterSign  = regexp.MustCompile(`(?i)` + passwordWord + `\s*(?:[:=]|\s-\s)\s*` + candidate)
	afterWord  = regexp.MustCompile(`(?i)(?:with|using|and)\s+(?:the\s+)?` + passwordWord + `\s+` + candidate + `(?:\s*$|[,.;]|\s+(?:and|then|on|in)\b)`)
	nearby     = regexp.MustCompile(`(?i)` + passwordWord + `\s+(?:(?:field|box|is|to|as|with|of|from)\s+)*\(?` + candidate)
	beforeWord = regexp.MustCompile(`(?i)` + candidate + `\s+(?:in|into|as|for)\s+(?:\S+\s+){0,2}['"“‘]?` + passwordWord)
	secondHalf = regexp.MustCompile(`(?i)(?:log ?in|logged in|sign(?:ed)?[ -]?in|credentials)\b.*?(?:\s/\s*|[^\s/:]/|\sand\s+)` + candidate)
)

// notPasswords are the words that follow "password" in a sentence about one.
var notPasswords = strings.Fields(`field fields box and or is are was should must to in into on for of from with that then as confirmation
	confirm reset empty blank click press valid invalid wrong correct the a an can will but`)

// passwords are the secrets that one case spells out.
type passwords []string

func writtenPassword(where string) Finding {
	return Finding{WrittenPassword, "A password or other secret is written in " + where + ".", "Use <<credential:name.password>> or a parameter instead"}
}

func (p *passwords) add(value string) bool {
	parts := testcase.Split(value)
	spelled := slices.ContainsFunc(parts, func(part testcase.Part) bool { return part.Placeholder == nil && strings.TrimSpace(part.Raw) != "" })
	if spelled && !slices.Contains(*p, value) {
		*p = append(*p, value)
	}
	return spelled
}

func (p *passwords) addData(data testcase.Data) (found bool) {
	for _, pair := range data.Pairs {
		found = testcase.SecretName(pair.Key) && p.add(pair.Value) || found
	}
	return found
}

func (p *passwords) addAction(a action.Action, data testcase.Data) bool {
	switch {
	case a.Do == action.Unread:
		return p.addProse(a.Clause)
	case a.Do == action.SignIn:
		return p.add(a.Password)
	case a.Do != action.Fill || a.Target == nil:
		return false
	case a.FromData != "":
		return data.Bare != "" && testcase.SecretName(a.FromData+" "+a.Target.Name) && p.add(data.Bare)
	case testcase.SecretName(a.Target.Name):
		return p.add(a.Value)
	}
	// `Type the password "x" into the second box` is read without its description.
	return p.addProse(a.Clause)
}

func (p *passwords) addCheck(c action.Check) bool {
	if isUnread(c) {
		return p.addProse(c.Clause)
	}
	return (c.That == action.Equals || c.That == action.Contains) && c.Literal && !c.Subject.Kind.IsMessage() && testcase.SecretName(c.Subject.Name) && p.add(c.Value)
}

// addProse errs on the side of hiding: it takes whatever stands where a password would, or looks like one.
func (p *passwords) addProse(text string) (found bool) {
	lower := strings.ToLower(text)
	if !hasAny(lower, []string{"pass", "pwd", "pin", "login", "log in", "logged in", "sign", "credentials"}) {
		return false
	}
	for _, place := range []*regexp.Regexp{afterSign, afterWord, nearby, beforeWord, secondHalf} {
		for _, m := range place.FindAllStringSubmatch(text, -1) {
			word := strings.TrimRight(m[1], ".,;)")
			value := strings.Trim(word, quoteMarks)
			first, _ := utf8.DecodeRuneInString(word)
			quoted := strings.ContainsRune(quoteMarks, first) && (place != secondHalf || strings.Contains(m[0], "/"))
			announced := (place == afterSign || place == afterWord) && !slices.Contains(notPasswords, strings.ToLower(value))
			found = (quoted || announced || looksSecret(value)) && !isFieldName(value) && p.add(value) || found
		}
	}
	if strings.Contains(lower, "password") {
		for word := range strings.FieldsSeq(text) {
			word = strings.Trim(word, ".,;:()"+quoteMarks)
			found = len(word) >= 6 && looksSecret(word) && strings.ContainsFunc(word, unicode.IsLetter) && p.add(word) || found
		}
	}
	return found
}

func isFieldName(value string) bool {
	return strings.HasSuffix(strings.ToLower(value), " password") || value == "Password"
}

// looksSecret reports whether a word has a digit or a sign, and is no address, placeholder or small number.
func looksSecret(word string) bool {
	_, domain, _ := strings.Cut(word, "@")
	address := strings.Contains(word, "://") || strings.Contains(domain, ".")
	if plain, exclaims := strings.CutSuffix(word, "!"); exclaims && word[1:] == strings.ToLower(word[1:]) {
		word = plain
	}
	return len(word) >= 4 && strings.ContainsAny(word, "0123456789!@#$%^&*_+") && !address && !strings.Contains(word, "<<") && !strings.Contains(word, "{{")
}

// hide takes the passwords out of every text that came from the case.
func (p passwords) hide(c *Case) {
	if len(p) == 0 {
		return
	}
	slices.SortFunc(p, func(a, b string) int { return len(b) - len(a) })
	hideFindings := func(findings []Finding) {
		for i, f := range findings {
			if f.Code == Vague || f.Code == MissingData {
				findings[i].Message = p.hidden(f.Message)
			}
		}
	}
	c.Title, c.DataRow = p.hidden(c.Title), p.hidden(c.DataRow)
	for _, step := range slices.Concat(c.Preconditions, c.Steps) {
		for _, clauses := range [][]Clause{step.Actions, step.Checks} {
			for i := range clauses {
				clauses[i].Text = p.hidden(clauses[i].Text)
			}
		}
		hideFindings(step.Findings)
	}
}

// hidden masks a short password only as a whole word: a gap inside "the" would give away the password "h".
func (p passwords) hidden(text string) string {
	isWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for _, password := range p {
		var out strings.Builder
		for {
			before, after, found := strings.Cut(text, password)
			if out.WriteString(before); !found {
				break
			}
			if len(password) < 6 && (isWord(utf8.DecodeLastRuneInString(before)) || isWord(utf8.DecodeRuneInString(after))) {
				out.WriteString(password)
			} else {
				out.WriteString(mask)
			}
			text = after
		}
		text = out.String()
	}
	return text
}
