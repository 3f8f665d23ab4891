package report

import (
	"net/url"
	"path/filepath"
	"strconv"

	"testhand/shared/run"
)

// caseView is a run as the HTML page shows it.
type caseView struct {
	*run.Run
	Verdict run.Verdict
	Anchor  string
	Open    bool
	// Deciding is the label of the step that kept the run from passing.
	Deciding string
	// Video is the address of the recording.
	Video    string
	Sections []section
}

// section is the preconditions or the steps.
type section struct {
	Heading string
	Steps   []stepView
}

type stepView struct {
	listedStep
	Open bool
	// Recorded says that the recording shows the step, from AtMS.
	Recorded bool
	// Pictures holds the page as the step left it, and then the page before it if a mark belongs there.
	Pictures []picture
}

type picture struct {
	ID, Address, Caption string
	Before               bool
	Marks                []run.Mark
}

func newCaseView(r *run.Run, number int) caseView {
	view := caseView{Run: r, Verdict: VerdictOf(r), Anchor: "case-" + strconv.Itoa(number)}
	if filepath.IsLocal(r.Recording) {
		view.Video = address(r.Recording)
	}
	deciding, decidingPlace := decidingStep(r)
	if decidingPlace >= 0 {
		view.Deciding = deciding.Label()
	}
	var steps []stepView
	previous := ""
	for i, step := range listSteps(r) {
		steps = append(steps, stepView{
			listedStep: step,
			Open:       i == decidingPlace || step.Verdict == run.Failed,
			Recorded:   view.Video != "" && step.Verdict != run.Skipped,
			Pictures:   picturesOf(step, previous, view.Anchor+"-"+strconv.Itoa(i+1)),
		})
		previous = step.Screenshot
	}
	split := len(r.Preconditions)
	view.Sections = []section{{"Preconditions", steps[:split]}, {"Steps", steps[split:]}}
	return view
}

func picturesOf(step listedStep, previousScreenshot, id string) []picture {
	after := picture{ID: id, Address: address(step.Screenshot), Caption: "After this step"}
	before := picture{ID: id + "-before", Address: address(previousScreenshot), Caption: "Where it acted", Before: true}
	for _, mark := range step.Marks {
		mark = withMargin(mark)
		if mark.Before {
			before.Marks = append(before.Marks, mark)
		} else {
			after.Marks = append(after.Marks, mark)
		}
	}
	var pictures []picture
	if step.Screenshot != "" {
		pictures = append(pictures, after)
	}
	if previousScreenshot != "" && len(before.Marks) > 0 {
		pictures = append(pictures, before)
	}
	return pictures
}

// withMargin widens a mark, so that its frame does not cover the words within.
func withMargin(m run.Mark) run.Mark {
	const across, down = 0.006, 0.01
	m.X, m.Y, m.Width, m.Height = m.X-across, m.Y-down, m.Width+2*across, m.Height+2*down
	return m
}

// address escapes a file's path, so that a "#", "?" or ":" in its name stays part of the name.
func address(file string) string {
	return (&url.URL{Path: filepath.ToSlash(file)}).String()
}

// Decider says who worked out the step, for a reader who has not met Testhand's own words.
func (s stepView) Decider() string {
	switch s.DecidedBy {
	case "":
		return ""
	case run.ByInterpreter:
		return "Read as written"
	case run.ByRecipe:
		return "Replayed from a recipe"
	default:
		return "Worked out by a " + string(s.DecidedBy)
	}
}
