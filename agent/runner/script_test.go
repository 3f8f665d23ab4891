package runner_test

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"testhand/agent/model"
	"testhand/agent/model/modeltest"
	"testhand/agent/runner"
	"testhand/shared/recipe"
)

// A scripted model proves the plumbing and the guards. It says nothing of how well a real one plans.

type obj = map[string]any

// asked is one request to the scripted model.
type asked struct{ model.Request }

// ref returns the number of the element whose outline starts with the pattern, on the line that has within.
func (a asked) ref(pattern, within string) int {
	_, page, _ := strings.Cut(a.Text, "\nPAGE: ")
	kind, rest, _ := strings.Cut(pattern, "#")
	for line := range strings.Lines(page) {
		if m := regexp.MustCompile(`(?:^| )` + kind + `#(\d+)` + regexp.QuoteMeta(rest)).FindStringSubmatch(line); m != nil && strings.Contains(line, within) {
			n, _ := strconv.Atoi(m[1])
			return n
		}
	}
	return 0
}

func encode(reply obj) string {
	data, _ := json.Marshal(reply)
	return string(data)
}

func acts(status string, actions ...obj) string {
	return encode(obj{"reasoning": "as scripted", "status": status, "actions": actions})
}

func clickOn(ref int) obj { return obj{"do": "click", "ref": ref} }

func fillIn(ref int, value string) obj { return obj{"do": "fill", "ref": ref, "value": value} }

func checksThat(checks ...obj) string {
	for _, c := range checks {
		c["claim"] = 1
	}
	return encode(obj{"reasoning": "as scripted", "status": "done", "checks": checks})
}

func shows(value string, refs ...int) obj { return obj{"that": "shows", "value": value, "refs": refs} }

func answers(answer string) string {
	return encode(obj{"reasoning": "as scripted", "answer": answer, "cites": []int{1}})
}

// scripted makes a model whose plans and judgements come from script.
func scripted(script func(asked) string) *modeltest.Provider {
	return modeltest.New(func(r model.Request) string {
		if r.SchemaName == "explanation" {
			return `{"cause": "the app, and this step has passed"}`
		}
		return script(asked{r})
	})
}

func withModel(p *modeltest.Provider) func(*runner.Config) {
	return func(c *runner.Config) { c.Model = p.Client() }
}

func withMemory(dir string) func(*runner.Config) {
	return func(c *runner.Config) { c.Memory = recipe.NewFolder(dir) }
}

// learner returns a bench with a model and one without, which share their recipes.
func learner(t *testing.T, script func(asked) string) (first, later *bench) {
	memory := withMemory(t.TempDir())
	return newBench(t, memory, withModel(scripted(script))), newBench(t, memory)
}
