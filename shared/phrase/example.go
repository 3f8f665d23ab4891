package phrase

import (
	"slices"
	"strings"
	"unicode"
)

// example is a sentence that the interpreter reads, for clauses that have one of its cues.
type example struct{ cues, sentence string }

// The first that fits is taken, and the last of each list when none does.
var (
	actionExamples = []example{
		{"login logon signin authenticate credentials", "Log in as <<credential:admin>>"},
		{"search", `Type "teapot" into the "Search" field and press Enter`},
		{"upload attach", `Upload "photo.png"`},
		{"drag reorder", `Drag "Tea" above "Milk"`},
		{"wait", `Wait until "Paid" is shown`},
		{"verify confirm ensure", `Verify that "Paid" is shown`},
		{"select choose pick sort filter", `Select "Norway" from the "Country" dropdown`},
		{"tick untick enable disable toggle", `Tick "Gift wrap"`},
		{"type enter fill write change set rename update text", `Type "Oslo" into the "City" field`},
		{"go navigate visit", `Go to the "Orders" page`},
		{"", `Click the "Save" button`},
	}
	checkExamples = []example{
		{"says message error warning", `"Order placed" is shown`},
		{"sorted ordered alphabetical alphabetically", "Products are sorted by price, low to high"},
		{"enabled disabled greyed grayed", `The "Pay" button is disabled`},
		{"increases decreases increased decreased total count number", `"Total" is "30"`},
		{"disappears gone removed deleted hidden longer", `"Sold out" is not shown`},
		{"row table list status", `The row for "Ada" shows "Paid"`},
		{"redirected redirects navigates taken", `The "Orders" page is shown`},
		{"", `"Order placed" is shown`},
	}
)

// ActionLike returns a sentence that needs no model, of the sort that an unread action seems to be.
func ActionLike(clause string) string { return like(actionExamples, clause) }

// CheckLike is ActionLike for an expected result.
func CheckLike(clause string) string { return like(checkExamples, clause) }

var asOneWord = strings.NewReplacer("log in", "login", "log-in", "login", "log on", "logon", "sign in", "signin", "sign-in", "signin")

func like(examples []example, clause string) string {
	words := strings.FieldsFunc(asOneWord.Replace(strings.ToLower(clause)), func(r rune) bool { return !unicode.IsLetter(r) })
	for _, e := range examples {
		if slices.ContainsFunc(strings.Fields(e.cues), func(cue string) bool { return slices.Contains(words, cue) }) {
			return e.sentence
		}
	}
	return examples[len(examples)-1].sentence
}
