//go:build linux

package mutants

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// pointer is what the scripted model knows about a statement: which check of which element proves it.
type pointer struct {
	subject, that string
	// element is the text by which the outline names it, on the line that also has line.
	line, element string
	truth         string
}

// sentence words the statement so that the interpreter leaves it to a model.
func (p *pointer) sentence(value string) string {
	return fmt.Sprintf(`One gathers that whatever passes for %s comes to "%s"`, strings.TrimSpace(string(wordsOf(digits.ReplaceAllString(p.subject, "")))), value)
}

// scriptedModel is an OpenAI-compatible server. It states each claim as it is written, about the right element.
type scriptedModel struct {
	// pointers are kept by the case's guidance.
	pointers sync.Map
}

var (
	guidance = regexp.MustCompile(`(?m)^- "(probe-\d+)"$`)
	claimed  = regexp.MustCompile(`(?m)^TO CHECK 1: ".*comes to \\"(.*)\\""$`)
)

func (s *scriptedModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	type object = map[string]any
	var request struct{ Messages []struct{ Content string } }
	_ = json.NewDecoder(r.Body).Decode(&request)
	plan := object{"status": "unclear"}
	for _, message := range request.Messages {
		id, claim := guidance.FindStringSubmatch(message.Content), claimed.FindStringSubmatch(message.Content)
		if id == nil || claim == nil {
			continue
		}
		if p, known := s.pointers.Load(id[1]); known {
			if ref := p.(*pointer).find(message.Content); ref > 0 {
				plan = object{"status": "done", "checks": []object{{"claim": 1, "that": p.(*pointer).that, "refs": []int{ref}, "value": claim[1]}}}
			}
		}
	}
	content, _ := json.Marshal(plan)
	_ = json.NewEncoder(w).Encode(object{"choices": []object{{"message": object{"content": string(content)}}}})
}

// find returns the element's number in an outline, or 0.
func (p *pointer) find(outline string) (ref int) {
	for _, kind := range []string{map[string]string{"equals": `(?:h\d|field|dropdown)`, "shows": `(?:^|\s)`}[p.that], ""} {
		element := regexp.MustCompile(kind + `#(\d+) "` + regexp.QuoteMeta(p.element) + `:?"`)
		for line := range strings.Lines(outline) {
			if found := element.FindStringSubmatch(line); found != nil && strings.Contains(line, p.line) {
				ref, _ = strconv.Atoi(found[1])
				return ref
			}
		}
	}
	return 0
}
