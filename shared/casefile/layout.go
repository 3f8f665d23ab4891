package casefile

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"testhand/shared/testcase"
)

// layout says what each column of a table holds.
type layout struct {
	dialect *dialect
	names   []string
	roles   []role
	// columns lists each role's columns, best first.
	columns   [roleCount][]int
	delimited bool
}

// missingColumns is the error of a table that may not be meant to hold cases at all.
type missingColumns struct {
	at      testcase.Source
	message string
}

func (m *missingColumns) Error() string { return m.at.String() + ": " + m.message }

func (r *reader) missingColumn(at testcase.Source, header row, what, roleName string) error {
	const namesShown, runesShown = 20, 40
	var names []string
	for _, name := range header.filled() {
		if len(names) < namesShown {
			names = append(names, fmt.Sprintf("%.*q", runesShown, name))
		}
	}
	return &missingColumns{at, fmt.Sprintf("no column for %s among %s. Add a header row or rename the header, or map it with %s",
		what, strings.Join(names, ", "), r.mapping("HEADER", roleName))}
}

func chosenRole(chosen map[string]role, name string, column int) (role, bool) {
	if r, ok := chosen[nameKey(name)]; ok {
		return r, true
	}
	r, ok := chosen[strconv.Itoa(column+1)]
	return r, ok
}

func (r *reader) newLayout(s sheet, header row, body []row) (*layout, error) {
	at := s.source.At(header.number)
	l := &layout{dialect: dialectOf(header.cells, s.dialect), delimited: s.delimited}
	l.names, l.roles = slices.Clone(header.cells), make([]role, len(header.cells))
	if l.dialect.exact {
		l.assignExact()
		return l, nil
	}
	for i, name := range l.names {
		l.names[i] = oneLine(s.dialect.text(name, nil))
	}
	r.mendHeader(at, l.names)
	stepsChosen := l.assign(r.chosen, body)
	defer r.noteColumns(l, body)

	for _, ambiguous := range []role{roleAction, roleExpected} {
		if err := r.checkOneColumn(l, at, ambiguous, body); err != nil {
			return nil, err
		}
	}
	if !l.has(roleAction) && !l.has(roleScript) {
		if !l.has(roleDescription) || !l.has(roleExpected) {
			return nil, r.missingColumn(at, header, "the steps", "step")
		}
		column := l.columns[roleDescription][0]
		l.columns[roleDescription] = nil
		l.give(column, roleAction)
		r.problem(at, "no column is named Steps, so %q is read as the steps. To use another, map it with %s", l.names[column], r.mapping("HEADER", "step"))
	}
	if !l.has(roleExpected) && !l.has(roleScript) && !stepsChosen {
		return nil, r.missingColumn(at, header, "the expected results", "expected")
	}
	r.header = l.names
	return l, nil
}

// mendHeader fills blank headers from the table before, if that has the same headers otherwise.
func (r *reader) mendHeader(at testcase.Source, names []string) {
	if !slices.EqualFunc(names, r.header, func(name, before string) bool { return name == before || name == "" }) {
		return
	}
	for i, name := range names {
		if name != r.header[i] {
			names[i] = r.header[i]
			r.problem(at, "column %d has no header, and is read as %q like the table before", i+1, names[i])
		}
	}
}

func (l *layout) give(column int, r role) {
	l.roles[column] = r
	l.columns[r] = append(l.columns[r], column)
}

func (l *layout) has(r role) bool { return len(l.columns[r]) > 0 }

func (l *layout) namesCases() bool { return l.has(roleID) || l.has(roleTitle) }

// numbersCases reports whether the IDs are a running number, which changes when a row is put in.
func (l *layout) numbersCases() bool {
	return l.has(roleID) && hasRole(looseMeanings(l.names[l.columns[roleID][0]]), roleSerial)
}

// value is the first filled cell among a role's columns.
func (l *layout) value(r row, of role) string { return r.cell(l.filledColumn(r, of)) }

func (l *layout) filledColumn(r row, of role) int {
	for _, column := range l.columns[of] {
		if r.cell(column) != "" {
			return column
		}
	}
	return -1
}

func (l *layout) assignExact() {
	for i, name := range l.names {
		var r role
		r, l.names[i] = exportedRole(name)
		l.give(i, r)
	}
}

// sharedRoles take every column that claims them. Any other role takes the best one.
var sharedRoles = []role{roleAction, roleExpected, roleScript, roleTags, roleReferences, roleAttachments}

// counter matches what numbers a step or a row.
var counter = regexp.MustCompile(`^(?i:step|s)?\s*[#_-]?\s*\d+(\.\d+)?[.):]?$`)

// assign gives each column its role, and reports whether the user chose the column of steps.
func (l *layout) assign(chosen map[string]role, body []row) bool {
	claims := make([][]meaning, len(l.names))
	for i, name := range l.names {
		if r, ok := chosenRole(chosen, name, i); ok {
			l.give(i, r)
		} else if r, ok := l.dialect.names[nameKey(name)]; ok && !hasRole(exactMeanings(name), r) {
			claims[i] = []meaning{{role: r}}
		} else if claims[i] = looseMeanings(name); hasRole(claims[i], roleAction) && counts(body, i) {
			claims[i] = []meaning{{role: roleStepNumber}}
		}
	}
	stepsChosen := l.has(roleAction)
	for r := roleID; r < roleCount; r++ {
		if !l.has(r) {
			l.claim(r, claims, body)
		}
	}
	l.settleSerial(body)
	return stepsChosen
}

// claim gives a role the best of the free columns that claim it. An empty column gives way to a filled one.
func (l *layout) claim(r role, claims [][]meaning, body []row) {
	const emptyRank = 10_000
	rank := map[int]int{}
	var columns []int
	for column, found := range claims {
		if i := slices.IndexFunc(found, func(m meaning) bool { return m.role == r }); i >= 0 && l.roles[column] == roleUnknown {
			columns, rank[column] = append(columns, column), found[i].rank
			if !slices.ContainsFunc(body, func(b row) bool { return b.cell(column) != "" }) {
				rank[column] += emptyRank
			}
		}
	}
	slices.SortStableFunc(columns, func(a, b int) int { return rank[a] - rank[b] })
	for i, column := range columns {
		if i == 0 || slices.Contains(sharedRoles, r) || l.dialect.names[nameKey(l.names[column])] == r {
			l.give(column, r)
		}
	}
}

// counts reports whether a column holds little but numbers.
func counts(body []row, column int) bool {
	const rowsTried = 200
	numbers, others := 0, 0
	for _, r := range body[:min(len(body), rowsTried)] {
		if cell := r.cell(column); counter.MatchString(cell) {
			numbers++
		} else if cell != "" {
			others++
		}
	}
	return numbers > 2*others
}

// settleSerial decides whether "#" numbers the cases or their steps.
func (l *layout) settleSerial(body []row) {
	if !l.has(roleSerial) {
		return
	}
	column := l.columns[roleSerial][0]
	seen := map[string]bool{}
	ofCases := l.namesCases()
	for _, r := range body {
		if serial := r.cell(column); counter.MatchString(serial) {
			continued := l.value(r, roleID) == "" && l.value(r, roleTitle) == "" && l.value(r, roleAction) != ""
			ofCases = ofCases && !continued && (!seen[serial] || l.has(roleID))
			seen[serial] = true
		}
	}
	l.columns[roleSerial] = nil
	switch {
	case ofCases && !l.has(roleID):
		l.give(column, roleID)
	case !l.namesCases():
		l.give(column, roleStepNumber)
	default:
		l.give(column, roleIgnored)
	}
}

// checkOneColumn refuses a row that fills two columns of one role. Exports that do so rank their columns.
func (r *reader) checkOneColumn(l *layout, at testcase.Source, of role, body []row) error {
	if len(l.columns[of]) < 2 || l.dialect.parallelLists {
		return nil
	}
	for _, b := range body {
		first := l.filledColumn(b, of)
		for _, other := range l.columns[of] {
			if cell := b.cell(other); cell != "" && cell != b.cell(first) {
				roleName := map[role]string{roleAction: "step", roleExpected: "expected"}[of]
				return errorAt(at, "columns %d (%q) and %d (%q) could both be %q. Choose one with %s",
					first+1, l.names[first], other+1, l.names[other], roleName, r.mapping(strconv.Itoa(first+1), roleName))
			}
		}
	}
	return nil
}

var bugSheet = regexp.MustCompile(`(?i)^\W*(bugs?|defects?)(\W*(reports?|log|list|track\w+))?\W*$`)

// isBugReport tells a list of bugs from a list of cases with a column for the bugs that they found.
func (l *layout) isBugReport(sheetName string) bool {
	if bugSheet.MatchString(sheetName) || l.has(roleBugTitle) && !l.has(roleTitle) {
		return true
	}
	return l.has(roleBugID) && l.has(roleAction) && l.columns[roleBugID][0] < l.columns[roleAction][0] &&
		(!l.has(roleID) || l.columns[roleBugID][0] < l.columns[roleID][0])
}
