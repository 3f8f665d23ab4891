package report

import (
	"bufio"
	"bytes"
	"encoding/json"

	"testhand/shared/run"
)

// writeResults encodes one run at a time, since encoding/json would hold the whole file in memory.
func writeResults(w *bufio.Writer, e run.Execution) error {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false) // keeps <<placeholders>> readable
	write := func(value any, indent, dropSuffix string) error {
		buffer.Reset()
		encoder.SetIndent(indent, "  ")
		err := encoder.Encode(value)
		_, _ = w.Write(bytes.TrimSuffix(buffer.Bytes(), []byte(dropSuffix)))
		return err
	}

	withoutRuns := struct {
		run.Execution
		Runs []run.Run `json:"cases,omitempty"`
	}{Execution: e}
	if err := write(withoutRuns, "", "\n}\n"); err != nil {
		return err
	}
	_, _ = w.WriteString(",\n  \"cases\": [")
	separator := "\n    "
	for _, r := range e.Runs {
		if r.Steps == nil {
			r.Steps = []run.Step{} // scripts expect a list, never null
		}
		_, _ = w.WriteString(separator)
		if err := write(r, "    ", "\n"); err != nil {
			return err
		}
		separator = ",\n    "
	}
	_, err := w.WriteString("\n  ]\n}\n")
	return err
}
