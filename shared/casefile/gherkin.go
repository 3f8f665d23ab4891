package casefile

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"

	"testhand/shared/testcase"
)

var (
	gherkinStart = regexp.MustCompile(`^\s*(?:(?:[@#].*\n\s*)*(?:Feature|Background|Scenario(?: Outline)?):|(?:Given|When) (?s:.*)\n\s*(?:When|Then|And) )`)
	scenarioLine = regexp.MustCompile(`(?m)^\s*(Background|Scenario|Scenario Outline|Example):`)
	strayStep    = regexp.MustCompile(`(?im)^(given|when|then)\b.*`)
	featureLine  = regexp.MustCompile(`(?m)^\s*Feature:`)
	// commandLine matches a sentence that says to do something, as real files have under Then too.
	commandLine = regexp.MustCompile(`(?i)^\s*(?:(?:I|we|(?:the )?user|they|s?he) )?` +
		`(?:click|tap|press|enter|type|fill|select|choose|open|go|goe|navigate|visit|log|sign|submit|upload|hover|scroll|drag|refresh|reload|close|wait)(?:e?s)? `)
	statement = regexp.MustCompile(`(?i)\b(is|are|should|must|appears?)\b`)
	idTag     = regexp.MustCompile(`^(?:(?i:id|testcase|testcasekey|tmslink)[:=](.+)|(?:TEST_)?(C\d+|(?i:TC)[\w-]*\d))$`)

	errNotGherkin = errors.New("not Gherkin")
)

func parseGherkin(text string) (*messages.Feature, error) {
	if strings.Count(text, "\n") > maxRows {
		return nil, errors.New("too many lines")
	}
	document, err := gherkin.ParseGherkinDocument(strings.NewReader(text), (&messages.Incrementing{}).NewId)
	if err != nil {
		return nil, errors.New(strings.Join(entries([]string{err.Error()}, "\n"), " "))
	}
	return cmp.Or(document.Feature, &messages.Feature{}), nil
}

func (r *reader) readFeature(text string) error {
	feature, err := parseGherkin(visible(text))
	if err != nil {
		return errorAt(r.source, "this is not valid Gherkin: %w", err)
	}
	for _, c := range featureCases(feature) {
		c.Source = r.source.At(c.Source.Row)
		if step := strayStep.FindString(c.Description); step != "" {
			r.problem(c.Source, "%q is read as a description. A step starts with Given, When or Then, and a space", step)
		}
		if err := r.addCase(c); err != nil {
			return err
		}
	}
	return nil
}

// readGherkin reads the steps of one scenario from a cell, where the headings may be left out.
func (b *builder) readGherkin(text string, row int) error {
	if !gherkinStart.MatchString(text) {
		return errNotGherkin
	}
	if !scenarioLine.MatchString(text) {
		text = "Scenario:\n" + text
	}
	if !featureLine.MatchString(text) {
		text = "Feature:\n" + text
	}
	feature, err := parseGherkin(text)
	if err != nil {
		return err
	}
	cases := featureCases(feature)
	if len(cases) != 1 {
		return errors.New("a case must hold exactly one scenario")
	}
	b.c.Preconditions, b.c.Steps = append(b.c.Preconditions, cases[0].Preconditions...), cases[0].Steps
	if len(cases[0].DataTable.Rows) > 0 {
		b.c.DataTable = cases[0].DataTable
	}
	for i := range b.c.Steps {
		b.c.Steps[i].Row = row
	}
	return nil
}

// scope is what a scenario inherits from its feature and its rule.
type scope struct {
	folder     string
	tags       []*messages.Tag
	background []*messages.Step
	// description is the backgrounds' own.
	description string
}

func featureCases(feature *messages.Feature) []testcase.Case {
	var cases []testcase.Case
	add := func(s *scope, background *messages.Background, scenario *messages.Scenario) {
		if background != nil {
			s.background, s.description = slices.Concat(s.background, background.Steps), joinLines(s.description, background.Description)
		} else if scenario != nil {
			cases = append(cases, s.scenarioCase(scenario))
		}
	}
	outer := scope{folder: feature.Name, tags: feature.Tags}
	for _, child := range feature.Children {
		add(&outer, child.Background, child.Scenario)
		if rule := child.Rule; rule != nil {
			inner := scope{outer.folder + "/" + rule.Name, slices.Concat(outer.tags, rule.Tags), outer.background, outer.description}
			for _, child := range rule.Children {
				add(&inner, child.Background, child.Scenario)
			}
		}
	}
	return cases
}

func (s scope) scenarioCase(scenario *messages.Scenario) testcase.Case {
	c := testcase.Case{Title: scenario.Name, Folder: s.folder, Source: testcase.Source{Row: int(scenario.Location.Line)}}
	c.Description = joinLines(entries([]string{s.description, scenario.Description}, "\n")...)
	tags := slices.Concat(s.tags, scenario.Tags)
	for _, tag := range scenario.Tags {
		if m := idTag.FindStringSubmatch(tag.Name[1:]); m != nil {
			c.ID = m[1] + m[2]
		}
	}
	for _, examples := range scenario.Examples {
		tags = append(tags, examples.Tags...)
		for _, values := range examples.TableBody {
			addDataRow(&c.DataTable, rowCells(examples.TableHeader), rowCells(values))
		}
	}
	for _, tag := range tags {
		c.Tags = append(c.Tags, tag.Name[1:])
	}
	kind := messages.StepKeywordType_ACTION
	for _, step := range slices.Concat(s.background, scenario.Steps) {
		if step.KeywordType != messages.StepKeywordType_CONJUNCTION && step.KeywordType != messages.StepKeywordType_UNKNOWN {
			kind = step.KeywordType
		}
		addGherkinStep(&c, step, kind)
	}
	return c
}

// addGherkinStep makes preconditions of the first Givens, and hangs each Then on the action before it.
func addGherkinStep(c *testcase.Case, step *messages.Step, kind messages.StepKeywordType) {
	isResult := kind == messages.StepKeywordType_OUTCOME && (!commandLine.MatchString(step.Text) || statement.MatchString(maskQuotes(step.Text)))
	var argument string
	if step.DocString != nil {
		argument = step.DocString.Content
	} else if step.DataTable != nil {
		var cells [][]string
		for _, r := range step.DataTable.Rows {
			cells = append(cells, rowCells(r))
		}
		argument = tableText(cells, !isResult)
	}
	text, argument := plain.ownParameters(tidy(step.Text), c.DataTable.Columns), plain.ownParameters(tidy(argument), c.DataTable.Columns)
	row := int(step.Location.Line)
	switch {
	case kind == messages.StepKeywordType_CONTEXT && len(c.Steps) == 0 && argument == "":
		c.Preconditions = append(c.Preconditions, text)
	case !isResult:
		c.Steps = append(c.Steps, testcase.Step{Action: text, Data: argument, Row: row})
	case len(c.Steps) == 0:
		c.Steps = append(c.Steps, testcase.Step{Expected: joinLines(text, argument), Row: row})
	default:
		addExpected(&c.Steps[len(c.Steps)-1], joinLines(text, argument))
	}
}

func rowCells(r *messages.TableRow) []string {
	cells := make([]string, len(r.Cells))
	for i, cell := range r.Cells {
		cells[i] = cell.Value
	}
	return cells
}

var (
	keyAndValueHeader = regexp.MustCompile(`(?i)^(field|key|name|label|parameter|input)\|(value|data)$`)
	fieldName         = regexp.MustCompile(`(?i)name|mail|user|login|phone|address|city|code|price|quantity|date|title`)
)

// tableText writes a small table as text. As Test Data it becomes pairs, if it has names down its
// left side or above a single row.
func tableText(rows [][]string, asData bool) string {
	header := rows[0]
	across := len(rows) == 2 && len(rows[1]) == len(header) &&
		(len(header) > 2 || len(header) == 2 && (testcase.SecretName(header[1]) || fieldName.MatchString(header[1])) && !testcase.SecretName(rows[1][0]))
	separator := " | "
	switch {
	case asData && across:
		values := rows[1]
		rows, separator = nil, ": "
		for i, name := range header {
			rows = append(rows, []string{name, values[i]})
		}
	case asData && len(header) == 2:
		if separator = ": "; keyAndValueHeader.MatchString(strings.Join(header, "|")) {
			rows = rows[1:]
		}
	}
	lines := make([]string, len(rows))
	for i, cells := range rows {
		lines[i] = strings.Join(cells, separator)
	}
	return joinLines(lines...)
}
