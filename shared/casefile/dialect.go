package casefile

import (
	"regexp"
	"slices"
	"strings"
)

// dialect is how one program writes the text in its files.
type dialect struct {
	// marks are header keys. A header that has all the keys of one entry is this program's.
	marks  [][]string
	markup markup
	// parameter matches the program's parameters. Its groups are the text before one, and its name.
	parameter *regexp.Regexp
	// names are headers that mean something else here than in the table of roles.
	names map[string]role
	// parallelLists pairs a cell of numbered steps with cells of numbered results and data.
	parallelLists bool
	// rowIsStep keeps even a case's only row as one step.
	rowIsStep bool
	// quotedItems marks lists whose items are written as 1. "text".
	quotedItems bool
	// exact marks Testhand's own export, in which nothing is split, tidied or guessed.
	exact bool
}

type markup int

const (
	markupNone markup = iota
	markupMarkdown
	markupHTML
)

var (
	plain         = &dialect{}
	plainMarkdown = &dialect{markup: markupMarkdown}
	plainHTML     = &dialect{markup: markupHTML}
	exactSheet    = &dialect{exact: true, marks: [][]string{{nameKey(exactHeader)}}}
	exactMarkdown = &dialect{exact: true, markup: markupMarkdown}
	testRail      = &dialect{
		marks:     [][]string{{"stepsstep"}, {"sectionhierarchy"}, {"template", "section"}},
		markup:    markupMarkdown,
		parameter: regexp.MustCompile(`(^|[\s"'(\[])%([A-Za-z]\w{2,})%?`),
		names:     map[string]role{"stepsadditionalinfo": roleField, "stepsreferences": roleField, "stepssharedstepid": roleField},

		parallelLists: true,
	}
	sheetDialects = []*dialect{
		exactSheet,
		testRail,
		{ // Qase
			marks:  [][]string{{"stepsactions"}},
			markup: markupMarkdown,
			names:  map[string]role{"suitewithoutcases": roleIgnored},

			quotedItems: true,
		},
		{ // Xray
			marks:     [][]string{{"testsummary", "action"}, {"issueid", "action"}, {"tcid", "action", "data"}, {"customfieldmanualteststeps"}},
			parameter: regexp.MustCompile(`()\$\{([^<>{}\n]+)\}`),
			names:     map[string]role{"result": roleExpected, "issueid": roleID, "issuekey": roleID},
			rowIsStep: true,
		},
		{ // Zephyr Scale
			marks:     [][]string{{"testscriptstepbystepstep"}, {"testscriptplaintext"}},
			parameter: regexp.MustCompile(`()\{(\p{L}[\p{L}\p{N}_ ]*)\}`),
			rowIsStep: true,
		},
		{ // Azure DevOps
			marks:     [][]string{{"workitemtype"}, {"stepaction", "stepexpected"}},
			parameter: regexp.MustCompile(`(^|[\s"'(\[=:])@(\p{L}[\p{L}\p{N}_]*(?:\.\p{L}+)?)`),
			names:     map[string]role{"teststep": roleStepNumber},
			rowIsStep: true,
		},
	}
)

func dialectOf(header []string, fallback *dialect) *dialect {
	keys := map[string]bool{}
	for _, name := range header {
		keys[nameKey(name)] = true
	}
	for _, d := range sheetDialects {
		for _, mark := range d.marks {
			if !slices.ContainsFunc(mark, func(key string) bool { return !keys[key] }) {
				return d
			}
		}
	}
	return fallback
}

// anyParameter matches ${name}, $name, @name, %name%, {name} and <name>.
var anyParameter = regexp.MustCompile(`\$?\{([^<>{}\n]+)\}|<([^<>{}\n]+)>|\B(?:[$@]([\p{L}\p{N}_]+)|%([\p{L}\p{N}_]+)%?)`)

// ownParameters respells parameters as <<name>>: the program's own, and any usual spelling of a declared name.
func (d *dialect) ownParameters(text string, declared []string) string {
	if d.exact || (d.parameter == nil && declared == nil) {
		return text
	}
	return outsidePlaceholders(text, func(text string) string {
		text = anyParameter.ReplaceAllStringFunc(text, func(written string) string {
			if name := strings.Trim(written, "$@%{}<>"); slices.Contains(declared, name) {
				return "<<" + name + ">>"
			}
			return written
		})
		if d.parameter == nil {
			return text
		}
		return d.parameter.ReplaceAllStringFunc(text, func(written string) string {
			m := d.parameter.FindStringSubmatch(written)
			if strings.Contains(m[2], ".") { // the end of an email address
				return written
			}
			return m[1] + "<<" + m[2] + ">>"
		})
	})
}
