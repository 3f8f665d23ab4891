// Package action is the closed vocabulary in which every step is carried out: targets, actions and checks.
// Texts in it keep their placeholders until the moment they are used.
package action

import (
	"fmt"
	"strings"
)

// Target names something on a page as a tester would.
type Target struct {
	Kind Kind   `json:"kind,omitempty"`
	Name string `json:"name,omitempty"`
	// Quoted makes Name a literal, whose absence contradicts the case. Otherwise it may be a paraphrase.
	Quoted bool `json:"quoted,omitempty"`
	// Aliases are other names that the tester gave, as in: the bug icon (Debug messages).
	Aliases []string `json:"aliases,omitempty"`
	// Noun is the tester's own word for the kind, such as "sidebar".
	Noun string `json:"noun,omitempty"`
	// Phrase is all of an unquoted target's words. A control of just that name beats the reading of its parts.
	Phrase string `json:"phrase,omitempty"`
	// Nth picks among several matches: 1 is the first and -1 the last.
	Nth int `json:"nth,omitempty"`
	// Same stands for what was last named or used, as in "it" and "the same field".
	Same bool `json:"same,omitempty"`
	// Edge is a side or corner of the page or of the scope, such as "top right".
	Edge  string     `json:"edge,omitempty"`
	Where []Relation `json:"where,omitempty"`
}

// Relation places a target by another.
type Relation struct {
	Place Place  `json:"place"`
	Of    Target `json:"of"`
}

// Place is how a target stands to another.
type Place string

// The places.
const (
	In    Place = "in"
	Near  Place = "next to"
	Above Place = "above"
	Below Place = "below"
	// With is anywhere but in another form, since a form's buttons and notes often stand outside it.
	With Place = "with"
)

// Kind is a sort of thing on a page.
type Kind string

// The kinds. Anything is found by its name alone.
const (
	Anything Kind = ""
	Button   Kind = "button"
	Link     Kind = "link"
	Icon     Kind = "icon"
	Image    Kind = "image"
	Tab      Kind = "tab"
	Option   Kind = "option"
	Field    Kind = "field"
	Editor   Kind = "editor"
	Dropdown Kind = "dropdown"
	Checkbox Kind = "checkbox"
	Radio    Kind = "radio"
	Heading  Kind = "heading"
	Text     Kind = "text"
	Line     Kind = "line"
	Message  Kind = "message"
	Warning  Kind = "error"
	Success  Kind = "success"
	Item     Kind = "item"
	Row      Kind = "row"
	Column   Kind = "column"
	Table    Kind = "table"
	List     Kind = "list"
	Form     Kind = "form"
	Dialog   Kind = "dialog"
	Calendar Kind = "calendar"
	Region   Kind = "region"
	Page     Kind = "page"
	Window   Kind = "window"
	URL      Kind = "url"
	Title    Kind = "title"
	Download Kind = "download"
)

// Container reports whether things of this kind hold other things.
func (k Kind) Container() bool {
	switch k {
	case Row, Item, Column, Table, List, Form, Dialog, Calendar, Region, Page, Window, Editor:
		return true
	}
	return false
}

// Map returns the target with change applied to each of its texts.
func (t Target) Map(change func(string) string) Target {
	t.Name, t.Phrase = change(t.Name), change(t.Phrase)
	t.Aliases = mapTexts(t.Aliases, change)
	where := make([]Relation, 0, len(t.Where))
	for _, r := range t.Where {
		where = append(where, Relation{r.Place, r.Of.Map(change)})
	}
	if len(where) > 0 {
		t.Where = where
	}
	return t
}

func mapTexts(texts []string, change func(string) string) []string {
	var changed []string
	for _, text := range texts {
		changed = append(changed, change(text))
	}
	return changed
}

func mapTarget(t *Target, change func(string) string) *Target {
	if t == nil {
		return nil
	}
	return new(t.Map(change))
}

// Quote puts quotation marks around text, and leaves the text as it is for whoever redacts it.
func Quote(text string) string { return `"` + text + `"` }

func (t Target) String() string {
	noun := t.Noun
	if noun == "" && t.Kind != Text {
		noun = string(t.Kind)
	}
	words := []string{"the"}
	switch {
	case t.Nth == -1:
		words = append(words, "last")
	case t.Nth > 0:
		words = append(words, ordinal(t.Nth))
	case t.Same && noun == "":
		words = []string{"it"}
	case noun == "":
		words = nil
	}
	switch {
	case t.Name == "":
		words = append(words, noun)
	case t.Kind == Row:
		words = append(words, noun, "for", Quote(t.Name))
	default:
		words = append(words, Quote(t.Name), noun)
	}
	text := strings.TrimSpace(strings.Join(words, " "))
	if t.Edge != "" {
		text += " at the " + t.Edge
	}
	for _, r := range t.Where {
		text += fmt.Sprintf(" %s %s", r.Place, r.Of)
	}
	return text
}

func ordinal(n int) string {
	if n%10 >= 1 && n%10 <= 3 && n%100/10 != 1 {
		return fmt.Sprint(n, []string{"st", "nd", "rd"}[n%10-1])
	}
	return fmt.Sprint(n, "th")
}

// IsPlace reports whether the kind is about where the browser is, and so is no element.
func (k Kind) IsPlace() bool { return k == URL || k == Title || k == Page }

// IsMessage reports whether the kind is a message of any sort.
func (k Kind) IsMessage() bool { return k == Message || k == Warning || k == Success }

// IsField reports whether things of this kind take a value.
func (k Kind) IsField() bool {
	return k == Field || k == Editor || k == Dropdown || k == Checkbox || k == Radio
}
