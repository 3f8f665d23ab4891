package testcase

import (
	"fmt"
	"maps"
	"regexp"
	"strings"
)

// DataTable holds the rows of a data-driven case. Each column is a parameter.
type DataTable struct {
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows"`
}

const (
	valuesInRowName = 3
	runesInRowValue = 30
)

var secretName = regexp.MustCompile(`(?i)pass(word|wort|wd|code|phrase|key|$|[^a-z])|pwd|secret|token|otp|credential|cvv|cvc|ssn|` +
	`(api|access|private|licen[cs]e).?key|(security|verification|auth|access).?code|card.?(number|no)|` +
	`(^|[^a-z])(pw|pin|key)([^a-z]|$)|pin.?code|kennwort|contrase|senha|wachtwoord|has[łl]o|пароль|密码|パスワード`)

// SecretName reports whether a column or key of this name is likely to hold a password or the like.
func SecretName(name string) bool { return secretName.MatchString(name) }

// Runs returns one case for each row of the DataTable, or the case itself if it has none.
func (c Case) Runs() []Case {
	table := c.DataTable
	if len(table.Rows) == 0 {
		return []Case{c}
	}
	runs := make([]Case, len(table.Rows))
	for i := range table.Rows {
		run := c
		run.DataTable = DataTable{}
		run.DataRow = table.rowName(i)
		run.RowValues = make(map[string]string, len(table.Columns))
		maps.Copy(run.RowValues, c.RowValues)
		for j, column := range table.Columns {
			run.RowValues[column] = table.value(i, j)
		}
		runs[i] = run
	}
	return runs
}

func (t DataTable) value(row, column int) string {
	if column >= len(t.Rows[row]) {
		return ""
	}
	return t.Rows[row][column]
}

// rowName gives "row 2: alice, Norway". The number alone makes it unique.
func (t DataTable) rowName(row int) string {
	var shown []string
	for j, column := range t.Columns {
		value := t.value(row, j)
		if len(shown) == valuesInRowName || SecretName(column) || t.repeatsSecret(row, value) {
			continue
		}
		runes := []rune(strings.Join(strings.Fields(value), " "))
		if len(runes) > runesInRowValue {
			runes = append(runes[:runesInRowValue-1], '…')
		}
		if len(runes) > 0 {
			shown = append(shown, string(runes))
		}
	}
	if len(shown) == 0 {
		return fmt.Sprintf("row %d", row+1)
	}
	return fmt.Sprintf("row %d: %s", row+1, strings.Join(shown, ", "))
}

// RowKey is the part of a DataRow that stays when the row's values are changed: "row 2".
func RowKey(dataRow string) string {
	key, _, _ := strings.Cut(dataRow, ":")
	return key
}

// repeatsSecret catches a password that also stands in a column such as "Confirm".
func (t DataTable) repeatsSecret(row int, value string) bool {
	for j, column := range t.Columns {
		if secret := t.value(row, j); secret != "" && strings.Contains(value, secret) && SecretName(column) {
			return true
		}
	}
	return false
}
