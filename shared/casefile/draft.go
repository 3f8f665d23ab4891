package casefile

import (
	"regexp"
	"slices"
	"strings"

	"testhand/shared/testcase"
)

// draft is a case as its file has it: sorted by role, but with its markup and lists unread.
type draft struct {
	source  testcase.Source
	dialect *dialect
	cells   [roleCount]string
	fields  map[string]string
	steps   []draftStep
	// stepsApart is set where the file itself separates the steps, so that none is to be split.
	stepsApart bool
	// parallelLists is set where numbered results and data belong to the steps of their numbers.
	parallelLists bool
	parameters    map[string]string
	table         testcase.DataTable
	// alias is a second ID that other rows may refer to.
	alias string
	// numbered is set where the ID is a running number.
	numbered bool
	// broken says why the case must be left out.
	broken *Problem
}

type draftStep struct {
	testcase.Step
	// calls is the ID of a case or shared step that stands here, and callsStep the one step wanted of it, or 0.
	calls     string
	callsStep int
}

// add appends to a part of the case. A value that each of its rows repeats is kept once.
func (d *draft) add(r role, name, value string) {
	switch {
	case value == "" || r == roleIgnored:
	case r == roleUnknown || r == roleField || r == roleBugID || r == roleBugTitle || r == roleSerial:
		if d.fields == nil {
			d.fields = map[string]string{}
		}
		d.fields[name] = withLine(d.fields[name], value)
	default:
		d.cells[r] = withLine(d.cells[r], value)
	}
}

func withLine(text, line string) string {
	if text == "" || text == line {
		return line
	}
	if len(text) > maxCellBytes || strings.Contains("\n"+text+"\n", "\n"+line+"\n") {
		return text
	}
	return text + "\n" + line
}

func (d *draft) addStep(step draftStep) {
	if step.Action != "" || step.Expected != "" || step.Data != "" || step.calls != "" {
		d.steps = append(d.steps, step)
	}
}

func (d *draft) hasSteps() bool {
	return len(d.steps) > 0 || d.cells[roleScript] != "" || d.cells[roleExpected] != ""
}

// lines counts the line breaks in all that may be read as a list.
func (d *draft) lines() int {
	count := strings.Count(d.cells[rolePreconditions], "\n") + strings.Count(d.cells[roleScript], "\n") + strings.Count(d.cells[roleExpected], "\n")
	for _, step := range d.steps {
		count += strings.Count(step.Action, "\n") + strings.Count(step.Expected, "\n") + strings.Count(step.Data, "\n")
	}
	return count
}

// notACase matches the kinds of row that exports mix with cases.
var notACase = regexp.MustCompile(`^(precondition|sharedsteps?|testset|testplan|testexecution|testsuite|bug)$`)

func (r *reader) addDraft(d *draft) error {
	if len(r.drafts) >= MaxCases {
		return tooMany(d.source, MaxCases, "cases in a file")
	}
	r.drafts = append(r.drafts, d)
	return nil
}

func (r *reader) buildCases() error {
	byID := map[string]*draft{}
	for _, d := range slices.Backward(r.drafts) {
		byID[d.alias], byID[d.cells[roleID]] = d, d
	}
	delete(byID, "")
	for _, d := range r.drafts {
		kind := nameKey(d.cells[roleKind])
		switch {
		case d.broken != nil:
			r.unreadable(d.broken.Source, "%s. The case that starts in row %d is left out", d.broken.Message, d.source.Row)
		case !notACase.MatchString(kind):
			if err := r.build(*d, byID); err != nil {
				return err
			}
		case kind != "precondition" && !strings.HasPrefix(kind, "shared"):
			r.problem(d.source, "left out: a %q is not a case", d.cells[roleKind])
		}
	}
	return nil
}
