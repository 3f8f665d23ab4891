package explore

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"testhand/agent/runner"
	"testhand/shared/exploration"
	"testhand/shared/testcase"
)

const (
	maxFindings  = 200
	maxQuestions = 50
	maxNewsRunes = 500
)

func short(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}

func (e *Explorer) tell(kind exploration.ActivityKind, text, detail, url string) {
	scene := e.scene
	if kind == exploration.Began {
		scene = exploration.Scene{}
	}
	if e.config.OnActivity != nil {
		e.config.OnActivity(exploration.Activity{At: time.Now(), Kind: kind, Text: text, Detail: short(detail, maxNewsRunes), URL: url}, scene)
	}
}

func (e *Explorer) report(kind exploration.FindingKind, text, url string, signedIn bool, steps []testcase.Step) {
	finding := exploration.Finding{Kind: kind, Text: short(e.runner.Redact(text), maxNewsRunes), URL: url}
	if len(e.state.Findings) >= maxFindings || slices.ContainsFunc(e.state.Findings, func(f exploration.Finding) bool { return f.Text == finding.Text }) {
		return
	}
	if signedIn {
		steps = slices.Concat(e.state.Entry.Steps, steps)
	}
	for _, step := range steps {
		finding.Steps = append(finding.Steps, step.Action)
	}
	if e.state.Findings = append(e.state.Findings, finding); e.config.OnFinding != nil {
		e.config.OnFinding(finding, e.scene)
	}
}

var failedRequest = regexp.MustCompile(`^(\w+) (\S+): HTTP (\d+)$`)

// reportFaults reports what broke during a step.
func (w *walk) reportFaults(done runner.Stepped, signedIn bool, steps []testcase.Step) {
	for _, line := range done.Network {
		m := failedRequest.FindStringSubmatch(line)
		if m == nil {
			continue
		}
		switch at := w.local(m[2]); {
		case m[3] >= "500":
			w.report(exploration.ServerError, fmt.Sprintf("%s %s ends in a server error (HTTP %s)", m[1], at, m[3]), m[2], signedIn, steps)
		case m[1] == http.MethodGet && (m[3] == "404" || m[3] == "410") && w.mapping:
			w.report(exploration.BrokenLink, fmt.Sprintf("%s is linked to, but is not found (HTTP %s)", at, m[3]), m[2], signedIn, steps)
		}
	}
	for _, line := range done.Console {
		// A script may well fail over a request that the guard stopped.
		if first, _, _ := strings.Cut(line, "\n"); strings.HasPrefix(first, "Uncaught") && len(w.stopped) == 0 {
			w.report(exploration.ScriptError, first, w.url(), signedIn, steps)
		}
	}
}

// ask raises a question for each stopped request that an answer could allow.
func (w *walk) ask() {
	for _, stop := range w.stopped {
		asked := slices.ContainsFunc(w.state.Questions, func(q exploration.Question) bool { return q.ID == stop.question })
		if stop.question == "" || asked || len(w.state.Questions) >= maxQuestions {
			continue
		}
		q := exploration.Question{ID: stop.question, URL: w.url(), Text: fmt.Sprintf(
			"A request was stopped: %s. May it be sent, now and whenever the cases run? Allow it only if it does no harm in this app.", stop.reason)}
		if w.state.Questions = append(w.state.Questions, q); w.config.OnQuestion != nil {
			w.config.OnQuestion(q, w.scene)
		}
	}
}
