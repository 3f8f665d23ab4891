package report

import (
	"bufio"
	"crypto/sha256"
	_ "embed" // for the page's template, style and script
	"encoding/base64"
	"html/template"
	"iter"
	"slices"
	"strconv"
	"strings"

	"testhand/shared/run"
)

var (
	//go:embed report.gohtml
	pageTemplate string
	//go:embed report.css
	pageStyle string
	//go:embed report.js
	pageScript string
)

// openCases is how many cases start unfolded. With more, the list of failures is no longer an overview.
const openCases = 5

// pageView is what the template shows.
type pageView struct {
	run.Execution
	Counts []Count
	Style  template.CSS
	// Script seeks in recordings. A page with none has no script.
	Script template.JS
	Policy string
}

func writeHTML(w *bufio.Writer, e run.Execution) error {
	page, err := template.New(HTMLFile).Funcs(template.FuncMap{
		"duration": Duration, "cost": Cost, "percent": percent,
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	style, styleSource := inline(pageStyle)
	view := pageView{
		Execution: e,
		Counts:    Tally(e.Runs),
		Style:     template.CSS(style),
		// Some browsers do not count a file's neighbours as 'self'.
		Policy: "default-src 'none'; base-uri 'none'; form-action 'none'; img-src 'self' file:; style-src " + styleSource,
	}
	if slices.ContainsFunc(e.Runs, func(r run.Run) bool { return r.Recording != "" }) {
		script, scriptSource := inline(pageScript)
		view.Script = template.JS(script)
		view.Policy += "; media-src 'self' file:; script-src " + scriptSource
	}
	return page.Execute(w, view)
}

// inline returns a text as a browser hashes it, whatever git checked out, and the words that allow it in a policy.
func inline(file string) (text, source string) {
	text = strings.ReplaceAll(file, "\r\n", "\n")
	hash := sha256.Sum256([]byte(text))
	return text, "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}

// Headline is the result in one sentence.
func (p pageView) Headline() string {
	total := len(p.Runs)
	switch {
	case total == 0:
		return "No cases were run"
	case p.Counts[0].Verdict == run.Passed && total == 1:
		return "The case passed"
	case p.Counts[0].Verdict == run.Passed:
		return "All " + Plural(total, "case") + " passed"
	}
	failed, undecided := 0, 0
	for _, count := range p.Counts {
		if count.Verdict == run.Failed {
			failed = count.Runs
		} else if count.Verdict != run.Passed {
			undecided += count.Runs
		}
	}
	switch {
	case failed == 0:
		return strconv.Itoa(undecided) + " of " + Plural(total, "case") + " could not be decided"
	case undecided == 0:
		return strconv.Itoa(failed) + " of " + Plural(total, "case") + " failed"
	}
	return strconv.Itoa(failed) + " of " + Plural(total, "case") + " failed, and " + strconv.Itoa(undecided) + " could not be decided"
}

// share is one verdict's stretch of the summary bar, in fractions of its width.
type share struct {
	Verdict      run.Verdict
	Start, Width float64
}

// Shares divides the summary bar among the verdicts.
func (p pageView) Shares() []share {
	var shares []share
	start := 0.0
	for _, count := range p.Counts {
		width := float64(count.Runs) / float64(len(p.Runs))
		shares = append(shares, share{count.Verdict, start, width})
		start += width
	}
	return shares
}

// Cases yields the runs, failures first. Each view is made as the template reaches it, so only one is in memory.
func (p pageView) Cases() iter.Seq[caseView] {
	return func(yield func(caseView) bool) {
		shown := 0
		for _, count := range p.Counts {
			for i := range p.Runs {
				if VerdictOf(&p.Runs[i]) != count.Verdict {
					continue
				}
				view := newCaseView(&p.Runs[i], i+1)
				view.Open = len(p.Runs) == 1 || shown < openCases && view.Deciding != "" && count.Verdict != run.Cancelled
				shown++
				if !yield(view) {
					return
				}
			}
		}
	}
}

// percent places things by SVG attributes, since the page's policy allows no style attribute.
func percent(fraction float64) string { return strconv.FormatFloat(fraction*100, 'f', 2, 64) + "%" }
