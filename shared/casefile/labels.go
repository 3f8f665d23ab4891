package casefile

import (
	"cmp"
	"regexp"
	"strings"

	"testhand/shared/testcase"
)

// labelReader fills a draft from running text, in which a label such as "Steps:" starts each part.
type labelReader struct {
	draft *draft
	// section is the part that the next line belongs to, and field its name if it is a field.
	section role
	field   string
	// ofStep is the expected result or the data of the latest step, while lines belong there.
	ofStep *string
	// labelled is set once the text has named its steps or its results as such.
	labelled bool
	// lines and bytes measure the values read so far.
	lines, bytes int
}

var (
	// The groups are the indent, a heading's or a list's mark, the name, the colon and the value.
	labelLine = regexp.MustCompile(`^(\s*)(#{1,6}\s+|[-*+]\s+|>\s*)?((?:[^:\\]|\\.)+)(?:(:)(?:\*\*|__)?(?:\s+|$)(.*))?$`)
	emphasis  = regexp.MustCompile(`^(\*\*|__)`)
)

// labelRole differs from a header's role: "Description:" is a description even with no title beside it.
func labelRole(name string) role {
	if _, _, numbered := cutNumber(name); numbered {
		return roleUnknown
	}
	found := exactMeanings(name)
	if found == nil {
		found = exactMeanings(aside.ReplaceAllString(name, ""))
	}
	switch {
	case found == nil:
		return roleUnknown
	case hasRole(found, roleDescription):
		return roleDescription
	case found[0].role == roleScript:
		return roleAction
	case found[0].role > roleDataRows:
		return roleField
	}
	return found[0].role
}

type label struct {
	role        role
	name, value string
	indented    bool
}

// parseLabel reads "Steps: …", "**Steps**", "### Steps" and "- Owner: …".
func (l *labelReader) parseLabel(line string) (label, bool) {
	m := labelLine.FindStringSubmatch(line)
	if m == nil {
		return label{}, false
	}
	heading, listed, colon, bold := strings.HasPrefix(m[2], "#"), bullet.MatchString(m[2]), m[4] != "", emphasis.MatchString(m[3])
	found := label{name: strings.Trim(m[3], "*_ "), value: m[5], indented: m[1] != ""}
	if l.draft.dialect.exact && listed && colon && !found.indented {
		found.role, found.name = exportedRole(l.draft.dialect.text(m[3], nil))
		return found, true
	}
	found.role = labelRole(found.name)
	inList := l.section == roleAction || l.section == roleData || l.section == roleExpected || l.section == rolePreconditions || l.section == roleParameters
	switch {
	case found.role == roleUnknown:
		_, _, numbered := cutNumber(found.name)
		found.role = roleField
		return found, colon && !heading && !numbered && !found.indented && (bold && !listed || listed && !inList)
	case !colon:
		return found, heading || bold || !listed && (found.role == roleExpected || strings.Contains(found.name, " ") || nameKey(found.name) == "steps")
	case found.role == roleExpected || found.role == roleData && l.section != roleData:
		return found, true
	}
	// Inside a list, "Name: Ann" is a value and no label.
	isPart := found.role == roleAction || found.role == rolePreconditions || found.role == roleDataRows || found.role == roleParameters
	isNote := (found.role == roleField || found.role == rolePriority || found.role == roleTags) && l.section != roleData && !found.indented
	return found, !inList || heading || bold && !listed || isPart || isNote
}

func (l *labelReader) read(line string, row int) {
	found, ok := l.parseLabel(line)
	if !ok {
		l.readValue(line, row)
		return
	}
	if found.role == roleCaseData {
		found.role = roleData
	}
	steps := l.draft.steps
	_, _, numbered := cutNumber(found.value)
	forStep := l.section == roleAction && len(steps) > 0
	l.labelled = l.labelled || found.role == roleAction || found.role == roleExpected
	switch {
	case forStep && found.role == roleData && found.indented:
		l.ofStep, l.draft.stepsApart = &steps[len(steps)-1].Data, true
	case forStep && found.role == roleExpected && (found.indented || found.value != "" && !numbered):
		l.ofStep = &steps[len(steps)-1].Expected
	default:
		l.section, l.field, l.ofStep = found.role, found.name, nil
		if found.role == roleID || found.role == roleTitle {
			l.draft.cells[found.role] = ""
		}
	}
	if l.ofStep != nil {
		*l.ofStep = joinLines(*l.ofStep, found.value)
	} else if found.value != "" {
		l.readValue(found.value, row)
	}
}

func (l *labelReader) readValue(line string, row int) {
	d := l.draft
	l.lines, l.bytes = l.lines+1, l.bytes+len(line)
	number, rest, numbered := cutNumber(line)
	if numbered && indent(line) == 0 && l.section != roleAction && l.section != roleExpected && l.section != rolePreconditions && l.section != roleData &&
		len(d.steps) == 0 && !d.dialect.exact {
		l.section = roleAction // A numbered list needs no label.
	}
	if d.dialect.exact && numbered && (l.section == roleAction || l.section == rolePreconditions) {
		line = rest
	}
	if d.dialect == plainMarkdown && bullet.MatchString(line) {
		line = line[:indent(line)] + bullet.ReplaceAllString(line, "- ")
	}
	last := len(d.steps) - 1
	switch {
	case l.section == roleAction && (numbered && (number == last+2 || indent(line) < 2) || last < 0):
		d.steps, l.ofStep = append(d.steps, draftStep{Step: testcase.Step{Action: line, Row: row}}), nil
	case l.ofStep != nil:
		*l.ofStep = joinLines(*l.ofStep, strings.TrimSpace(line))
	case l.section == roleAction:
		d.steps[last].Action += "\n" + line
	case l.section == roleField:
		d.add(roleField, l.field, strings.TrimSpace(line))
	default:
		part := cmp.Or(l.section, roleDescription)
		if part != roleExpected && part != rolePreconditions && part != roleData && part != roleDescription && !d.dialect.exact {
			line = bullet.ReplaceAllString(line, "")
		}
		d.cells[part] = joinLines(d.cells[part], line)
		if part == roleID || part == roleTitle || part == rolePriority || part == roleFolder {
			l.section = roleUnknown
		}
	}
}
