package casefile

import (
	"fmt"
	"slices"
	"strconv"
)

// AutoRole is the role of a column that is understood, but as none of Roles: a whole script, say.
const AutoRole = "auto"

// Column is a column that was found, and what it was taken for.
type Column struct {
	// Key names it in Options.Columns.
	Key    string `json:"key"`
	Header string `json:"header"`
	// Role is one of Roles, or AutoRole.
	Role    string `json:"role"`
	Example string `json:"example"`
}

// mapping names the means by which the user says what a column holds.
func (r *reader) mapping(column, roleName string) string {
	if r.upload {
		return "the list of columns"
	}
	return fmt.Sprintf(`--column "%s=%s"`, column, roleName)
}

// noteColumns adds a table's columns to the file's, but for those that an earlier table has.
func (r *reader) noteColumns(l *layout, body []row) {
	const columnsKept, rowsTried, runesShown = 200, 20, 100
	body = body[:min(len(body), rowsTried)]
	for i, header := range l.names[:min(len(l.names), columnsKept)] {
		column := Column{Key: header, Header: fmt.Sprintf("%.*s", runesShown, header), Role: chosenName(l.roles[i])}
		if filled := slices.IndexFunc(body, func(b row) bool { return b.cell(i) != "" }); filled >= 0 {
			column.Example = fmt.Sprintf("%.*s", runesShown, body[filled].cell(i))
		}
		twin := func(other string) bool { return nameKey(other) == nameKey(header) }
		if nameKey(header) == "" || header != column.Header || slices.ContainsFunc(l.names[:i], twin) || slices.ContainsFunc(l.names[i+1:], twin) {
			column.Key = strconv.Itoa(i + 1)
		}
		known := slices.ContainsFunc(r.file.Columns, func(other Column) bool { return other.Key == column.Key })
		if !known && header+column.Example != "" && len(r.file.Columns) < columnsKept {
			r.file.Columns = append(r.file.Columns, column)
		}
	}
}

func chosenName(of role) string {
	if of == roleUnknown {
		of = roleField
	}
	for _, chosen := range chosenNames {
		if chosen.role == of {
			return chosen.name
		}
	}
	return AutoRole
}
