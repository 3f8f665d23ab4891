package action

import (
	"fmt"
	"strconv"
	"strings"
)

// Check is one clause of an expected result, in a form that Go can evaluate on the page.
type Check struct {
	That    Predicate `json:"that"`
	Subject Target    `json:"subject,omitzero"`
	Not     bool      `json:"not,omitempty"`
	// Value is the text, state, number or direction that the predicate compares with.
	Value string `json:"value,omitempty"`
	// Literal says that a different value contradicts the case. Otherwise Value may be a description.
	Literal bool `json:"literal,omitempty"`
	// Values are the entries that InOrder and Exactly expect. For HasPlace they are the tester's two words, such as "first" and "guest".
	Values []string `json:"values,omitempty"`
	// MatchCase makes letter case count.
	MatchCase bool `json:"match_case,omitempty"`
	// For is how long the check has to go on holding, such as "5s".
	For string `json:"for,omitempty"`
	// Any are the alternatives of AnyOf.
	Any []Check `json:"any,omitempty"`
	// OwnPlace says that the check names the part of the page that the step looks at, which was not found by the step's words.
	OwnPlace bool `json:"own_place,omitempty"`
	// Judged says that the check holds no literal from the case, and so rests on a model's reading of it.
	Judged bool `json:"judged,omitempty"`
	// Question is what an Opinion is asked about.
	Question *Question `json:"question,omitempty"`
	// Clause is the tester's words for this check.
	Clause string `json:"clause,omitempty"`
}

// Predicate is what a check says of its subject. The zero value is none, and never holds.
type Predicate string

// The predicates.
const (
	Shown      Predicate = "is shown"
	Listed     Predicate = "is listed" // as a whole entry of a list or table
	BothListed Predicate = "lists both things that the case entered"
	Equals     Predicate = "is"
	Contains   Predicate = "contains"
	StartsWith Predicate = "starts with"
	EndsWith   Predicate = "ends with"
	HasState   Predicate = "has state"
	HasCount   Predicate = "has count"
	InOrder    Predicate = "has in order"
	HasPlace   Predicate = "has place" // among the entries of its list; Value is 1 for the first, and -1 for the last
	Exactly    Predicate = "has exactly"
	Sorted     Predicate = "is sorted"
	SignedIn   Predicate = "is signed in"
	AnyOf      Predicate = "any of"
	Opinion    Predicate = "opinion" // Value is a statement that only a model can judge
	Unchecked  Predicate = "unread"  // words that somebody else has to work out
)

// The predicates that no snapshot decides.
const (
	Accessible      Predicate = "is accessible" // Value is the least impact that counts
	MailArrives     Predicate = "mail arrives"
	MailSays        Predicate = "mail says"
	MailSubjectIs   Predicate = "mail subject is"
	MailSubjectSays Predicate = "mail subject says"
)

// Serious is the impact from which an accessibility check fails, unless its step says otherwise.
const Serious = "serious"

// Impacts are the degrees of an accessibility violation, the least first.
func Impacts() []string { return []string{"minor", "moderate", Serious, "critical"} }

// AboutMail reports whether the check reads the test mailbox.
func (c Check) AboutMail() bool {
	return c.That == MailArrives || c.That == MailSays || c.That == MailSubjectIs || c.That == MailSubjectSays
}

// Question says what a judge is shown.
type Question struct {
	About Material `json:"about"`
	// Parts are the parts of the page to show. None means all of it.
	Parts []Target `json:"parts,omitempty"`
	// Picture adds a screenshot of them.
	Picture    bool       `json:"picture,omitempty"`
	Strictness Strictness `json:"strictness,omitempty"`
	// Seen is a fingerprint of what was shown when the statement last held. While that is the same, nobody is asked.
	Seen string `json:"seen,omitempty"`
}

// Material is what an opinion is about.
type Material string

// The materials.
const (
	OnPage      Material = "page"
	OnCookies   Material = "cookies"
	OnVariables Material = "variables"
	OnLog       Material = "log"
)

// Strictness is how closely a judge holds the app to a statement. It never affects a quoted text or a number.
type Strictness string

// The degrees of strictness.
const (
	Strict   Strictness = "strict"
	Standard Strictness = "standard"
	Lenient  Strictness = "lenient"
)

// The values of HasState and Sorted.
const (
	Enabled    = "enabled"
	Checked    = "checked"
	Selected   = "selected"
	Focused    = "focused"
	Expanded   = "expanded"
	Empty      = "empty"
	Masked     = "masked"
	ReadOnly   = "read-only"
	Ascending  = "ascending"
	Descending = "descending"
)

// Map returns the check with change applied to each of its texts.
func (c Check) Map(change func(string) string) Check {
	c.Subject, c.Value, c.Values = c.Subject.Map(change), change(c.Value), mapTexts(c.Values, change)
	var alternatives []Check
	for _, alternative := range c.Any {
		alternatives = append(alternatives, alternative.Map(change))
	}
	c.Any = alternatives
	if c.Question != nil {
		c.Question = new(*c.Question)
		parts := c.Question.Parts
		c.Question.Parts = nil
		for _, part := range parts {
			c.Question.Parts = append(c.Question.Parts, part.Map(change))
		}
	}
	return c
}

// String says in plain words what the check expects. It serves as a key, so a check and its negation never read alike.
func (c Check) String() string {
	is, has, verb, denial := "is", "has", string(c.That), ""
	if c.Not {
		is, has, denial = "is not", "does not have", "it is not so that "
		verb = "does not " + strings.NewReplacer("has ", "have ", "ns", "n", "ts ", "t ", "ds ", "d ").Replace(verb)
	}
	var text string
	switch c.That {
	case Shown, Listed, SignedIn:
		text = is + strings.TrimPrefix(string(c.That), "is")
	case BothListed:
		text = verb
	case Equals:
		text = is + " " + Quote(c.Value)
	case HasState:
		text = is + " " + c.Value
	case Sorted:
		text = is + " sorted " + c.Value
	case HasCount:
		text = has + " " + c.Value + " entries"
	case HasPlace:
		place, _ := strconv.Atoi(c.Value)
		text = is + " " + Target{Nth: place, Noun: "entry"}.String()
	case InOrder, Exactly:
		text = verb + " " + strings.Join(mapTexts(c.Values, Quote), ", ")
	case AnyOf:
		alternatives := make([]string, len(c.Any))
		for i, alternative := range c.Any {
			alternatives[i] = alternative.String()
		}
		return denial + strings.Join(alternatives, ", or ")
	case Accessible:
		return denial + "the page has no accessibility violation of " + c.Value + " impact or worse"
	case MailArrives:
		return map[bool]string{false: "an", true: "no"}[c.Not] + " email arrives"
	case MailSubjectIs:
		return "the latest email's subject " + is + " " + Quote(c.Value)
	case MailSays, MailSubjectSays:
		part := map[Predicate]string{MailSubjectSays: "'s subject"}[c.That]
		return "the latest email" + part + map[bool]string{false: " contains ", true: " does not contain "}[c.Not] + Quote(c.Value)
	case Opinion:
		return denial + c.Value
	case Unchecked:
		return denial + c.Clause
	default:
		text = verb + " " + Quote(c.Value)
	}
	subject := c.Subject.String()
	switch {
	case c.That == SignedIn:
		subject = "the user"
	case subject == "":
		subject = "the page"
	case c.Subject.Kind == Download && c.That == Shown:
		text = is + " downloaded"
	}
	return join(fmt.Sprintf("%s %s", subject, text), " for ", c.For)
}
