package casefile

import (
	"fmt"
	"io"
	"strings"

	"testhand/shared/testcase"
)

// writeMarkdown leaves write errors to the caller's Flush.
func writeMarkdown(w io.Writer, cases []testcase.Case) {
	fmt.Fprintln(w, exactMark)
	for _, c := range cases {
		writeMarkdownHead(w, c)
		if len(c.Preconditions) > 0 {
			fmt.Fprint(w, "\n### Preconditions\n\n")
		}
		for i, precondition := range c.Preconditions {
			fmt.Fprintf(w, "%d. %s\n", i+1, escapeMarkdown(precondition))
		}
		if len(c.Steps) > 0 {
			fmt.Fprint(w, "\n### Steps\n\n")
		}
		for i, step := range c.Steps {
			number := fmt.Sprintf("%d. ", i+1)
			fmt.Fprintln(w, strings.TrimSpace(number+escapeMarkdown(step.Action)))
			margin := strings.Repeat(" ", len(number))
			writeLabel(w, margin, "Data", step.Data)
			writeLabel(w, margin, "Expected", step.Expected)
		}
		for _, column := range exports {
			if table := column.cell(c, 0); table != "" && (column.role == roleParameters || column.role == roleDataRows) {
				fmt.Fprintf(w, "\n### %s\n\n%s\n", column.name, table)
			}
		}
	}
}

func writeMarkdownHead(w io.Writer, c testcase.Case) {
	heading := escapeMarkdown(c.ID) + ": " + escapeMarkdown(c.Title)
	fmt.Fprintf(w, "\n## %s\n", heading)
	var labels strings.Builder
	id, title := splitHeading(heading)
	headingSuffices := id == escapeMarkdown(c.ID) && title == escapeMarkdown(c.Title) && !strings.HasSuffix(heading, "#")
	for _, column := range exports {
		switch {
		case column.ofCase == nil, column.role == rolePreconditions, column.role == roleParameters, column.role == roleDataRows:
		case headingSuffices && (column.role == roleID || column.role == roleTitle):
		default:
			writeLabel(&labels, "", column.name, column.ofCase(c))
		}
	}
	for _, name := range sortedKeys(c.Fields) {
		writeLabel(&labels, "", strings.ReplaceAll(markdownEscaper.Replace(fieldHeader(name)), ":", `\:`), c.Fields[name])
	}
	if labels.Len() > 0 {
		fmt.Fprint(w, "\n", labels.String())
	}
}

func writeLabel(w io.Writer, margin, name, value string) {
	if value != "" {
		fmt.Fprintf(w, "%s- %s: %s\n", margin, name, escapeMarkdown(value))
	}
}

// A backslash before < or { would be a placeholder's own escape, so those take entities.
var markdownEscaper = strings.NewReplacer(`\`, "&#92;", "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "<", "&lt;", "{", "&#123;",
	"&", "&amp;", "|", `\|`, "~", `\~`, "\n", "<br>")

// escapeMarkdown gives one line that reads back as the text. It escapes only a text that needs it.
func escapeMarkdown(text string) string {
	if line := strings.ReplaceAll(text, "\n", "<br>"); exactMarkdown.text(line, nil) == text && !strings.Contains(text, "|") {
		return line
	}
	return outsidePlaceholders(text, markdownEscaper.Replace)
}
