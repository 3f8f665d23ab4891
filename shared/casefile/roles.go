package casefile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// role is what a column, a label or an XML element holds. Roles pick their columns in this order.
type role int

const (
	roleUnknown role = iota
	roleID
	roleAction
	roleExpected
	roleTitle
	roleDescription
	roleFolder
	rolePreconditions
	roleData
	rolePriority
	roleTags
	roleReferences
	roleAttachments
	roleParameters
	roleDataRows
	roleStepNumber
	// roleSerial counts either cases or steps: its values tell which.
	roleSerial
	// roleScript holds all of a case's steps and results: as labelled text, Gherkin or Xray's JSON.
	roleScript
	// roleCall names another case or a shared step, whose steps go here.
	roleCall
	// roleKind tells cases from preconditions, shared steps and sets.
	roleKind
	roleBugID
	roleBugTitle
	// roleField is kept in Case.Fields. Its names are listed so that they are not taken for misspellings.
	roleField
	// roleCaseData is an export's column for the Test Data of the whole case.
	roleCaseData
	roleIgnored
	roleCount
)

// roleNames lists the names of each role, best first. A name under two roles goes to the first that needs it.
var roleNames = [roleCount]string{
	roleID: `test case id, tc id, case id, test id, key, issue key, id, v2 id, issue id, external id, full external id,
		test case key, test key, test case no, test case number, test case #, tc no, tc #, tc number, test no, test #,
		test number, case no, case #, case number, identifier, tc, test script id, work item id, scenario id,
		test scenario id, ts id, testfall id, identifiant, 用例编号`,
	roleAction: `steps (step), test script (step-by-step) - step, step action, steps actions, test steps, steps, action, actions,
		step description, test step description, steps description, step details, test step details, test step, step,
		test case steps, steps to execute, test execution steps, execution steps, steps to follow, steps to perform,
		steps to be executed, steps to test, steps to reproduce, reproduction steps, repro steps, testing steps,
		detailed steps, test procedure, procedure, test action, test actions, user action, instructions, how to test,
		schritte, testschritte, aktion, étapes, pasos, passos, acción, шаги, 测试步骤, 操作步骤`,
	roleExpected: `steps (expected result), test script (step-by-step) - expected result, step expected, steps result,
		step expected result, expected result, expected results, expected, expected outcome, expected outcomes,
		expected output, expected behavior, expected behaviour, expected response, expected system response,
		expectation, expectations, exp result, erwartetes ergebnis, résultat attendu, resultado esperado,
		ожидаемый результат, 预期结果`,
	roleTitle: `title, test case title, test title, case title, tc title, test case name, test name, case name, tc name, name,
		test summary, test case summary, summary, test case, test cases, test, case, scenario title, scenario name,
		test scenario, test scenarios, test case scenario, scenario, test case description, test description,
		test objective, test case objective, objective, test condition, description, scenario description,
		test scenario description, titel, testfall, titre, título, caso de prueba, caso de teste, название, 用例标题`,
	roleDescription: `description, test case description, test description, objective, test objective, test case objective,
		summary, purpose, mission, scenario description, test scenario description, beschreibung, descripción, descrição, описание`,
	roleFolder: `folder, section hierarchy, test repo, test repo path, test repository path, section, suite, test suite, module,
		module name, area path, area, feature, test scenario, test scenarios, scenario`,
	rolePreconditions: `preconditions, precondition, preconds, prerequisites, prerequisite, pre request, pre req, test preconditions,
		setup, vorbedingung, vorbedingungen, préconditions, prérequis, precondiciones, pré-condições, предусловия, 前置条件`,
	roleData: `test data, test script (step-by-step) - test data, steps data, step data, data, input data, test input, test inputs,
		input, inputs, input values, testdaten, données de test, datos de prueba, dados de teste, тестовые данные, 测试数据`,
	rolePriority:    `priority, test priority, test case priority, importance`,
	roleTags:        `tags, tag, labels, label, keywords`,
	roleReferences:  `references, reference, coverage (issues), issues, requirement, requirements, requirement id, req id, user story, links`,
	roleAttachments: `attachments, attachment`,
	roleParameters:  `parameters`,
	roleDataRows:    `data rows, examples, dataset`,
	roleStepNumber:  `step no, step #, step number, step id, test step no, test step #, test step number, order, index, ` + exactHeader,
	roleSerial:      `#, no, nr, number, s no, sn, sl no, sl, sr no, serial no, serial number`,
	roleScript:      `test script (bdd), gherkin definition, cucumber scenario, gherkin, bdd, manual test steps, test script (plain text), test script`,
	roleCall:        `call test`,
	roleKind:        `work item type, issue type`,
	roleBugID:       `bug id, defect id, bug no, defect no, bug #, defect #, bug`,
	roleBugTitle:    `bug title, bug summary, bug description, bug name, defect title, defect summary, defect description`,
	roleField: `actual result, actual results, actual, actual outcome, actual output, result, results, test result, status, comments,
		comment, remarks, notes, note, severity, type, test type, test set, test date, date, tester, author, owner,
		postconditions, postcondition, environment, steps type, precondition type, suite id, test class, test base`,
}

// chosenNames are the roles that Options.Columns can give.
var chosenNames = []struct {
	name string
	role role
}{
	{"id", roleID}, {"title", roleTitle}, {"step", roleAction}, {"expected", roleExpected}, {"data", roleData},
	{"preconditions", rolePreconditions}, {"description", roleDescription}, {"folder", roleFolder},
	{"priority", rolePriority}, {"tags", roleTags}, {"references", roleReferences}, {"attachments", roleAttachments},
	{"step-number", roleStepNumber}, {"other", roleField}, {"ignore", roleIgnored},
}

// Roles lists what Options.Columns can say that a column holds.
func Roles() []string {
	var names []string
	for _, chosen := range chosenNames {
		names = append(names, chosen.name)
	}
	return names
}

func chosenRoles(columns map[string]string) (map[string]role, error) {
	chosen := map[string]role{}
	for header, name := range columns {
		i := slices.Index(Roles(), strings.ToLower(strings.TrimSpace(name)))
		if i < 0 {
			return nil, fmt.Errorf("column %q cannot hold %q. Write HEADER=ROLE, with one of: %s", header, name, strings.Join(Roles(), ", "))
		}
		chosen[nameKey(header)] = chosenNames[i].role
	}
	return chosen, nil
}

// meaning is one role that a name can have. The lowest rank is the best claim to it.
type meaning struct {
	role role
	rank int
}

// knownKeys is in the table's order, so that a misspelling is always resolved alike.
var meanings, knownKeys = indexNames()

func indexNames() (map[string][]meaning, []string) {
	index := map[string][]meaning{}
	var keys []string
	for r, names := range roleNames {
		for rank, name := range strings.Split(names, ",") {
			if key := nameKey(name); key != "" {
				index[key] = append(index[key], meaning{role(r), rank})
				keys = append(keys, key)
			}
		}
	}
	return index, keys
}

// nameKey drops what spellings of a name differ in: letter case, accents, spaces and punctuation.
func nameKey(name string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) || c == '#' {
			return unicode.ToLower(c)
		}
		return -1
	}, norm.NFKD.String(name))
}

const longestName = 70

func exactMeanings(name string) []meaning {
	if len(name) > longestName {
		return nil
	}
	return meanings[nameKey(name)]
}

// exactRole is the first role of a name that is spelt as in the table.
func exactRole(name string) role {
	if found := exactMeanings(name); found != nil {
		return found[0].role
	}
	return roleUnknown
}

var (
	customField = regexp.MustCompile(`(?i)^\s*custom field\s*\((.*)\)\s*$`)
	aside       = regexp.MustCompile(`\s*[(\[].*[)\]]`)
	alternative = regexp.MustCompile(`\s*/\s*|\s+(?:&|and|or)\s+`)
)

// looseMeanings also reads "Expected Result (ER)", "Scenario / Title" and "Expcted Result", which rank below exact names.
func looseMeanings(name string) []meaning {
	const looseRank = 1000
	name = customField.ReplaceAllString(name, "$1")
	if found := exactMeanings(name); found != nil || len(name) > longestName {
		return found
	}
	if strings.Contains(nameKey(name), "actual") {
		return []meaning{{role: roleField}}
	}
	for _, part := range alternative.Split(aside.ReplaceAllString(name, ""), -1) {
		if found := slices.Clone(meanings[nearestKey(nameKey(part))]); found != nil {
			for i := range found {
				found[i].rank += looseRank
			}
			return found
		}
	}
	return nil
}

// nearestKey allows one slip in five letters and two in nine, but none in the first letter.
func nearestKey(key string) string {
	if meanings[key] != nil || len(key) < 5 {
		return key
	}
	nearest, allowed := key, 1
	if len(key) >= 9 {
		allowed = 2
	}
	for _, known := range knownKeys {
		if known[0] != key[0] || len(known) < 5 {
			continue
		}
		if distance := levenshtein.ComputeDistance(key, known); distance <= allowed {
			nearest, allowed = known, distance-1
		}
	}
	return nearest
}

func hasRole(found []meaning, roles ...role) bool {
	return slices.ContainsFunc(found, func(m meaning) bool { return slices.Contains(roles, m.role) })
}
