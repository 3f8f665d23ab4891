package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"testhand/agent/secret"
	"testhand/shared/readiness"
	"testhand/shared/recipe"
	"testhand/shared/report"
)

type checkCommand struct {
	caseFiles
	inputFlags
	selectionFlags
	memoryFlag
	JSON bool `name:"json" help:"Write JSON instead of text."`
}

// Run ends well however few cases are ready: it is a report, and only bad input is an error.
func (c checkCommand) Run(ctx context.Context, file *settings) error {
	read, err := c.read()
	if err != nil {
		return err
	}
	printProblems(read)
	runs, err := c.runs(read.Cases)
	if err != nil {
		return err
	}
	config := c.readinessConfig(ctx, c.parameters(*file), secret.Environment(os.Environ()))
	if folder := recipe.NewFolder(c.Memory); c.Memory != memoryOff {
		config.Recipes = func(id string) []recipe.Recipe {
			known, _ := folder.Load(id) // A file that cannot be read helps no step, and a run says why.
			return known
		}
	}
	checked := readiness.Check(runs, config)
	out := bufio.NewWriter(os.Stdout)
	if c.JSON {
		err = writeReadinessJSON(out, checked)
	} else {
		writeReadiness(out, checked)
	}
	return cmp.Or(err, out.Flush())
}

func writeReadinessJSON(out *bufio.Writer, checked readiness.Report) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(checked); err != nil {
		return err
	}
	// JSON leaves alone some characters that a terminal obeys.
	for _, r := range text.String() {
		if r > '~' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			fmt.Fprintf(out, `\u%04x`, r)
		} else if _, err := out.WriteRune(r); err != nil {
			return err
		}
	}
	return nil
}

func writeReadiness(out io.Writer, checked readiness.Report) {
	for _, c := range checked.Cases {
		name := c.ID + " " + c.Title
		if c.DataRow != "" {
			name += " [" + c.DataRow + "]"
		}
		status := map[readiness.Status]string{readiness.Ready: "ready", readiness.NeedsModel: "needs a model", readiness.NeedsFixes: "needs fixes"}[c.Status]
		fmt.Fprintf(out, "%s: %s (%s)\n", report.Line(name), status, report.Line(c.Source))
		for _, step := range c.Preconditions {
			writeStepReading(out, "pre", step)
		}
		for _, step := range c.Steps {
			writeStepReading(out, fmt.Sprint(step.Number), step)
		}
		writeStepReading(out, "case", readiness.Step{Findings: c.Findings})
		fmt.Fprintln(out)
	}
	s := checked.Summary
	fmt.Fprintf(out, "Ready: %d of %s (%d%%). Needing only a model: %d. Needing fixes: %d.\n",
		s.Ready, report.Plural(s.Cases, "case"), 100*s.Ready/max(s.Cases, 1), s.NeedsModel, s.NeedsFixes)
	fmt.Fprintf(out, "Read with no model: %d of %s.\n", s.StepsRead, report.Plural(s.Steps, "step"))
	if s.Passwords > 0 {
		fmt.Fprintf(out, "A password is written in %s.\n", report.Plural(s.Passwords, "case"))
	}
	if len(s.Fixes) > 0 {
		fmt.Fprintln(out, "\nThe fixes that free the most cases, in order:")
	}
	for i, fix := range s.Fixes {
		fmt.Fprintf(out, "  %d. %s: needed by %s, frees %d\n", i+1, report.Line(fix.Fix), report.Plural(fix.Cases, "case"), fix.Frees)
	}
}

func writeStepReading(out io.Writer, label string, step readiness.Step) {
	line := func(kind, text string) {
		fmt.Fprintf(out, "  %4s  %-7s %s\n", label, kind, report.Line(text))
		label = ""
	}
	clauses := func(kind string, all []readiness.Clause) {
		for _, clause := range all {
			if clause.Recipe {
				clause.Text = "[has a recipe] " + clause.Text
			} else if !clause.Read {
				clause.Text = "[needs a model] " + clause.Text
			}
			if line(kind, clause.Text); clause.Like != "" {
				line("", "or write it like: "+clause.Like)
			}
		}
	}
	clauses("do", step.Actions)
	clauses("expect", step.Checks)
	for _, f := range step.Findings {
		kind := "warning"
		if f.Code.Blocks() {
			kind = "fix"
		}
		line(kind, f.Message+" "+f.Fix+".")
	}
}
