package phrase

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"testhand/shared/action"
)

// hint is a name that may be the makers' own word for a control with no label. Only an unquoted name finds such a control.
var hint = regexp.MustCompile(`^[a-z]+$`)

var ordinals = map[int]string{-1: "last", 1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth"}

// style is one way to word a sentence.
type style struct {
	open, close string
	// hints leaves the names unquoted that may be hints.
	hints bool
}

// styles are tried in order, since a text may hold quotation marks of its own.
var styles = []style{{`"`, `"`, true}, {`"`, `"`, false}, {"«", "»", false}, {"`", "`", false}}

func (s style) quote(text string) string { return s.open + text + s.close }

func (s style) name(t action.Target) string {
	if s.hints && !t.Quoted && (t.Kind == action.Icon || t.Kind.IsField() && hint.MatchString(t.Name)) {
		return t.Name
	}
	return s.quote(t.Name)
}

func (s style) target(t action.Target) string {
	noun := t.Noun
	if noun == "" && t.Kind != action.Text {
		noun = cmp.Or(kindNouns[t.Kind], string(t.Kind))
	}
	words := []string{"the"}
	if t.Nth != 0 {
		words = append(words, cmp.Or(ordinals[t.Nth], strings.TrimPrefix(action.Target{Nth: t.Nth}.String(), "the ")))
	} else if noun == "" {
		words = nil
	}
	if t.Name != "" {
		words = append(words, s.name(t))
	}
	words = append(words, noun)
	if t.Edge != "" {
		words = append(words, "at the", t.Edge)
	}
	for _, r := range t.Where {
		words = append(words, string(r.Place), s.target(r.Of))
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

var kindNouns = map[action.Kind]string{action.Radio: "radio button", action.URL: "URL", action.Title: "page title", action.Warning: "error message", action.Success: "success message"}

// sameTarget reports whether what was read names what was meant. Quotes, and a kind where none was meant, make no difference.
func sameTarget(meant, read action.Target) bool {
	loose := meant.Kind == action.Anything || meant.Kind == action.Text && read.Kind == action.Anything
	return meant.Name == read.Name && meant.Nth == read.Nth && meant.Edge == read.Edge && (loose || meant.Kind == read.Kind) &&
		(meant.Noun == "" || meant.Noun == read.Noun) && (read.Quoted || !meant.Quoted) && slices.EqualFunc(meant.Where, read.Where, sameRelation)
}

func sameRelation(meant, read action.Relation) bool {
	return meant.Place == read.Place && sameTarget(meant.Of, read.Of)
}

// both compares two things that may be absent.
func both[T any](meant, read *T, same func(T, T) bool) bool {
	return meant == nil && read == nil || meant != nil && read != nil && same(*meant, *read)
}
