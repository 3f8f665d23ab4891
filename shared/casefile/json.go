package casefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"testhand/shared/testcase"
)

// readJSON decodes one case at a time, so that each has its line and the limits apply early.
func (r *reader) readJSON(text string) error {
	if strings.Count(text, "{")+strings.Count(text, ",") > maxCells/2 {
		return tooMany(r.source, maxCells/2, "values")
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	line, counted := 1, 0
	here := func() testcase.Source {
		next := len(text) - len(strings.TrimLeft(text[decoder.InputOffset():], ", \t\n"))
		line, counted = line+strings.Count(text[counted:next], "\n"), next
		return r.source.At(line)
	}
	// A nil token stands for the end of the text.
	expect := func(tokens ...json.Token) error {
		for _, want := range tokens {
			at := here()
			if got, err := decoder.Token(); got != want || errors.Is(err, io.EOF) != (want == nil) {
				return errorAt(at, `expected {"cases": [...]} and nothing else, but found %s`, describeToken(got, err))
			}
		}
		return nil
	}
	if err := expect(json.Delim('{'), "cases", json.Delim('[')); err != nil {
		return err
	}
	for decoder.More() {
		c := testcase.Case{Source: here()}
		err := decoder.Decode(&c)
		if err == nil {
			err = checkValues(&c)
		}
		if err != nil {
			return errorAt(c.Source, "in the case that starts here: %s", strings.TrimPrefix(err.Error(), "json: "))
		}
		if err := r.addCase(c); err != nil {
			return err
		}
	}
	return expect(json.Delim(']'), json.Delim('}'), nil)
}

func describeToken(token json.Token, err error) string {
	if errors.Is(err, io.EOF) {
		return "the end of the file"
	} else if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%q", fmt.Sprint(token))
}

func checkValues(c *testcase.Case) (err error) {
	if c.DataRow != "" || c.RowValues != nil {
		return errors.New(`"data_row" and "row_values" belong to a run. Put the rows in "data_table"`)
	}
	if _, unnamed := c.Parameters[""]; unnamed {
		return errors.New("a parameter has no name")
	}
	if table := c.DataTable; len(table.Rows) > 0 {
		c.DataTable, _, err = newDataTable(append([][]string{table.Columns}, table.Rows...))
	}
	return err
}

// writeJSON encodes one case at a time, so that a large file is not held in memory three times over.
func writeJSON(w io.Writer, cases []testcase.Case) error {
	const margin = "    "
	var one bytes.Buffer
	encoder := json.NewEncoder(&one)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(margin, "  ")
	fmt.Fprint(w, "{\n  \"cases\": [")
	separator := "\n"
	for _, c := range cases {
		one.Reset()
		if err := encoder.Encode(c); err != nil {
			return err
		}
		fmt.Fprintf(w, "%s%s%s", separator, margin, bytes.TrimSpace(one.Bytes()))
		separator = ",\n"
	}
	_, err := fmt.Fprint(w, "\n  ]\n}\n")
	return err
}
