package casefile

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"testhand/shared/testcase"
)

var (
	resultReference = regexp.MustCompile(`\s*[(\[](?:\p{L}+\s+)?ER\s*[-–]?\s*\d[^()\[\]]*[)\]]`)
	dataReference   = regexp.MustCompile(`(?i)[\s–-]*[<(\[]\s*refer\s+(?:to\s+)?(?:the\s+)?test\s*data\s*[>)\]]`)
	stepReference   = regexp.MustCompile(`(?im)^\s*\(?(?:(?:after|at|in|for)\s+)?step\s*(\d{1,3})\s*(?:\)\s*:?|[:.,–-])\s*`)
	stepsLabel      = regexp.MustCompile(`(?im)^(?:test )?steps\s*:\s*`)
	resultLabel     = regexp.MustCompile(`(?i)\n\s*expected(?: results?)?[ \t]*[:\n]\s*`)
	nestedNumber    = regexp.MustCompile(`^\s*[\d.]+\s`)
	digits          = regexp.MustCompile(`\d+`)
)

// fewestPaired is the shortest list that is paired with as many steps. Two results for two steps are
// more often two things to see at the end.
const fewestPaired = 3

// readSteps turns a draft's cells into steps, and moves Test Data that is the whole case's there.
func (b *builder) readSteps() {
	if b.draft.dialect.quotedItems && len(b.draft.steps) == 1 {
		b.draft.unquoteLists()
	}
	written := b.draft.steps
	steps := make([]testcase.Step, 0, len(written))
	var actions []int
	for _, w := range written {
		step := testcase.Step{Action: b.text(w.Action), Expected: b.text(w.Expected), Data: b.text(w.Data), Row: w.Row}
		if step.Action != "" {
			actions = append(actions, len(steps))
		}
		steps = append(steps, step)
	}
	b.c.Steps = steps
	if b.draft.dialect.exact {
		return
	}
	block := b.cell(roleExpected)
	if len(actions) == 1 && actions[0] == 0 && (!b.draft.stepsApart || stepsLabel.MatchString(steps[0].Action)) {
		block = joinLines(b.splitCell(), block)
	} else {
		block = joinLines(b.tidyRows(), block)
	}
	b.placeResults(block)
}

// splitCell splits the one cell that holds all steps, and returns the results that are still to be placed.
func (b *builder) splitCell() string {
	cell := b.c.Steps[0]
	for _, more := range b.c.Steps[1:] {
		cell.Expected, cell.Data = joinLines(cell.Expected, more.Expected), joinLines(cell.Data, more.Data)
	}
	if at := stepsLabel.FindStringIndex(cell.Action); at != nil {
		b.c.Description, cell.Action = joinLines(b.c.Description, cell.Action[:at[0]]), cell.Action[at[1]:]
	}
	cell = withOwnResult(cell)
	items := splitSteps(cell.Action)
	b.c.Steps = nil
	if b.readGherkin(joinItems(items), cell.Row) != nil {
		for _, entry := range items {
			b.c.Steps = append(b.c.Steps, testcase.Step{Action: entry.text, Row: cell.Row})
		}
		if b.draft.parallelLists && b.pair(items, cell.Expected, addExpected) {
			cell.Expected = ""
		}
		if b.draft.parallelLists && b.pair(items, cell.Data, addData) {
			cell.Data = ""
		}
	}
	if len(b.c.Steps) == 1 && !hasPairs(cell.Data) {
		addData(&b.c.Steps[0], cell.Data)
	} else {
		b.c.Data = joinLines(b.c.Data, cell.Data)
	}
	return cell.Expected
}

// tidyRows keeps each row as one step. It returns their results if the steps refer to them by number.
func (b *builder) tidyRows() (block string) {
	steps := b.c.Steps
	referring := slices.ContainsFunc(steps, func(s testcase.Step) bool { return refersToResult(s.Action) })
	withData := 0
	for i := range steps {
		steps[i] = withOwnResult(steps[i])
		steps[i].Action = unwrapped(unnumbered(steps[i].Action, i+1))
		if referring {
			block, steps[i].Expected = joinLines(block, steps[i].Expected), ""
		}
		steps[i].Expected = unwrapped(unnumbered(steps[i].Expected, i+1))
		if steps[i].Data != "" {
			withData++
		}
	}
	if withData == 1 && !b.draft.stepsApart && hasPairs(steps[0].Data) {
		b.c.Data, steps[0].Data = joinLines(b.c.Data, steps[0].Data), ""
	}
	return block
}

// withOwnResult moves the one "Expected result:" that is written under an action to where it belongs.
func withOwnResult(step testcase.Step) testcase.Step {
	if !strings.Contains(step.Action, "\n") {
		return step
	}
	if parts := resultLabel.Split(step.Action, 3); len(parts) == 2 {
		step.Action, step.Expected = parts[0], joinLines(parts[1], step.Expected)
	}
	return step
}

// placeResults puts a block of expected results after the steps that it names, or else after the last.
func (b *builder) placeResults(block string) {
	if block == "" {
		return
	}
	if len(b.c.Steps) == 0 {
		b.c.Steps = []testcase.Step{{Row: b.c.Source.Row}}
	}
	steps := b.c.Steps
	switch results := splitList(block); {
	case slices.ContainsFunc(steps, func(s testcase.Step) bool { return refersToResult(s.Action) }):
		block = b.placeReferred(results)
	case stepReference.MatchString(block):
		block = b.placeByStepName(block)
	case numberedLikeSteps(results, len(steps)):
		for _, result := range results {
			addExpected(&steps[result.number-1], result.text)
		}
		block = ""
	}
	addExpected(&steps[len(steps)-1], unwrapped(unnumbered(block, len(steps))))
}

func refersToResult(action string) bool {
	return strings.Contains(action, "ER") && resultReference.MatchString(action)
}

// placeReferred follows "(Validate ER-2)", and returns the results that no step refers to.
func (b *builder) placeReferred(results []item) string {
	if results[0].number == 0 && results[len(results)-1].number == 0 {
		results = []item{{1, joinItems(results)}}
	}
	placed := map[int]bool{}
	for i := range b.c.Steps {
		step := &b.c.Steps[i]
		for _, written := range digits.FindAllString(strings.Join(resultReference.FindAllString(step.Action, -1), " "), -1) {
			number, _ := strconv.Atoi(written)
			at := slices.IndexFunc(results, func(result item) bool { return result.number == number })
			if at < 0 {
				b.problem(b.c.Source.At(step.Row), "step %d refers to expected result %s, which the case does not have", i+1, written)
				continue
			}
			addExpected(step, results[at].text)
			placed[at] = true
		}
		step.Action = resultReference.ReplaceAllString(step.Action, "")
	}
	var rest []item
	for i, result := range results {
		if !placed[i] {
			rest = append(rest, result)
		}
	}
	return joinItems(rest)
}

// placeByStepName follows "Step 2: …", and returns the text that names no step of the case.
func (b *builder) placeByStepName(block string) string {
	marks := stepReference.FindAllStringSubmatchIndex(block, -1)
	rest := block[:marks[0][0]]
	for i, m := range marks {
		end := len(block)
		if i+1 < len(marks) {
			end = marks[i+1][0]
		}
		result := unwrapped(strings.TrimSpace(block[m[1]:end]))
		if number, _ := strconv.Atoi(block[m[2]:m[3]]); number >= 1 && number <= len(b.c.Steps) {
			addExpected(&b.c.Steps[number-1], result)
		} else {
			rest = joinLines(rest, result)
		}
	}
	return rest
}

// numberedLikeSteps holds for a result to each step, and for numbers with gaps, which can only be the steps'.
func numberedLikeSteps(results []item, steps int) bool {
	last := 0
	for _, result := range results {
		if result.text == "" || result.number <= last || result.number > steps {
			return false
		}
		last = result.number
	}
	return last == steps && (len(results) < steps || steps >= fewestPaired)
}

// pair gives each numbered entry of a cell to the step of that number, if all have one.
func (b *builder) pair(actions []item, cell string, add func(*testcase.Step, string)) bool {
	entries := splitList(cell)
	owners := make([]int, len(entries))
	for i, entry := range entries {
		owners[i] = slices.IndexFunc(actions, func(action item) bool { return action.number == entry.number })
		if entry.number == 0 || owners[i] < 0 {
			return false
		}
	}
	for i, entry := range entries {
		add(&b.c.Steps[owners[i]], entry.text)
	}
	return true
}

// unwrapped joins a line that starts in the middle of a sentence to the one before.
func unwrapped(text string) string {
	if !strings.Contains(text, "\n") {
		return text
	}
	var out []string
	for _, line := range nonBlankLines(text) {
		if last := len(out) - 1; last >= 0 && !strings.HasSuffix(out[last], ":") && continues(item{text: out[last]}, line, false) {
			out[last] = joinLine(out[last], line)
		} else {
			out = append(out, line)
		}
	}
	return joinLines(out...)
}

// unquoteLists makes a step of each entry of three lists whose entries are written 1. "text".
func (d *draft) unquoteLists() {
	cell := d.steps[0].Step
	actions, quoted := quotedItems(cell.Action)
	results, _ := quotedItems(cell.Expected)
	data, _ := quotedItems(cell.Data)
	if !quoted {
		d.steps[0].Expected, d.steps[0].Data = joinLines(results...), joinLines(data...)
		return
	}
	d.steps, d.stepsApart = make([]draftStep, max(len(actions), len(results), len(data))), true
	for i := range d.steps {
		d.steps[i].Step = testcase.Step{Action: row{cells: actions}.cell(i), Expected: row{cells: results}.cell(i), Data: row{cells: data}.cell(i), Row: cell.Row}
	}
}

func quotedItems(cell string) (texts []string, quoted bool) {
	for _, line := range nonBlankLines(cell) {
		text := strings.TrimSpace(nestedNumber.ReplaceAllString(line, ""))
		var unquoted string
		if json.Unmarshal([]byte(text), &unquoted) == nil {
			text, quoted = unquoted, true
		}
		texts = append(texts, text)
	}
	return texts, quoted
}

func addExpected(step *testcase.Step, text string) { step.Expected = joinLines(step.Expected, text) }

func addData(step *testcase.Step, text string) { step.Data = joinLines(step.Data, text) }

func hasPairs(data string) bool { return data != "" && len(testcase.ParseData(data).Pairs) > 0 }
