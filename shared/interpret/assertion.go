package interpret

import (
	"cmp"
	"regexp"
	"strings"

	"testhand/shared/action"
)

var assertionLine = regexp.MustCompile(`(?im)^\s*(?:\d+[.)]\s*)?AI assert(?:ion)?(?: on)?(?: the)?\s*(page|cookies|variables|log)?\s*(?:\((strict|standard|lenient)\))?\s*:\s*(\S.*)$`)

// assertions takes the lines such as "AI assert on cookies (strict): ..." out of a text, as opinions.
func assertions(text string) (rest string, opinions []action.Check) {
	if !strings.Contains(text, "ssert") {
		return text, nil
	}
	rest = assertionLine.ReplaceAllStringFunc(text, func(line string) string {
		m := assertionLine.FindStringSubmatch(line)
		about := cmp.Or(action.Material(strings.ToLower(m[1])), action.OnPage)
		question := &action.Question{About: about, Picture: about == action.OnPage, Strictness: action.Strictness(strings.ToLower(m[2]))}
		statement := strings.TrimSpace(m[3])
		opinions = append(opinions, action.Check{That: action.Opinion, Value: statement, Question: question, Judged: true, Clause: statement})
		return ""
	})
	return rest, opinions
}
