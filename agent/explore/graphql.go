package explore

import (
	"regexp"
	"slices"
	"strings"
)

var (
	graphQL      = regexp.MustCompile(`(?s)^\s*(query|mutation|subscription)?[^{]*\{`)
	graphQLToken = regexp.MustCompile(`(?s)""".*?"""|"(?:[^"\\]|\\.)*"|#[^\n]*|@?\w+|[(){}:]`)
)

// graphQLOperation names all queries alike, and a mutation by its fields. Vague says that a field which
// changes something does not say how.
func graphQLOperation(document string) (name string, vague bool) {
	tokens := slices.DeleteFunc(graphQLToken.FindAllString(document, -1), func(token string) bool { return strings.ContainsAny(token[:1], `"#@`) })
	if !slices.Contains(tokens, "mutation") {
		return "query", false
	}
	names, depth, inArguments := []string{"mutation"}, 0, false
	for i, token := range tokens {
		next := strings.Join(tokens[i+1:min(i+2, len(tokens))], "")
		switch {
		case token == "(" || token == ")":
			inArguments = token == "("
		case inArguments || token == ":" || next == ":" || token == "__typename":
		case token == "{":
			depth++
		case token == "}":
			depth--
		case depth == 1 || depth > 1 && (next == "(" || next == "{"):
			names = append(names, token)
			vague = vague || depth == 1 && meaning(token) == 0
		}
	}
	return strings.Join(names, " "), vague
}
