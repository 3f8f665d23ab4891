package casefile

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"path"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"testhand/shared/testcase"
)

// element is a node of an XML file. Its attributes are children too, since exports use either for the same things.
type element struct {
	name     string
	text     []byte
	line     int
	children []*element
}

// value is the text of the first child that has one of the names.
func (e *element) value(names ...string) string {
	for _, name := range names {
		for _, child := range e.children {
			if child.name == name {
				return child.own()
			}
		}
	}
	return ""
}

func (e *element) own() string { return string(bytes.TrimSpace(e.text)) }

// find yields the outermost descendants that have a name.
func (e *element) find(name string) iter.Seq[*element] {
	var walk func(*element, func(*element) bool) bool
	walk = func(e *element, yield func(*element) bool) bool {
		for _, child := range e.children {
			if child.name == name && !yield(child) || child.name != name && !walk(child, yield) {
				return false
			}
		}
		return true
	}
	return func(yield func(*element) bool) { walk(e, yield) }
}

func parseXML(at testcase.Source, content []byte) (*element, error) {
	decoder := xml.NewDecoder(transform.NewReader(bytes.NewReader(content), unicode.BOMOverride(transform.Nop)))
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf-16") { // already decoded, by its mark
			return input, nil
		}
		return charset.NewReaderLabel(label, input)
	}
	open := []*element{{}}
	for count := 0; ; {
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		if errors.Is(err, io.EOF) {
			return open[0], nil
		} else if err != nil {
			return nil, errorAt(at.At(line), "this is not valid XML (%w). Export it again, as UTF-8", err)
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			if count += 1 + len(token.Attr); count > maxElements {
				return nil, tooMany(at.At(line), maxElements, "XML elements")
			} else if len(open) > maxDepth {
				return nil, tooMany(at.At(line), maxDepth, "levels of XML")
			}
			e := &element{name: token.Name.Local, line: line}
			for _, attribute := range token.Attr {
				e.children = append(e.children, &element{name: attribute.Name.Local, text: []byte(attribute.Value)})
			}
			parent.children, open = append(parent.children, e), append(open, e)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if len(parent.text) > 0 || len(bytes.TrimSpace(token)) > 0 {
				parent.text = append(parent.text, token...)
			}
			if len(parent.text) > maxCellBytes {
				return nil, tooMany(at.At(line), maxCellBytes>>20, "MB in an element")
			}
		}
	}
}

// readXML reads the exports of TestRail, Zephyr Scale and TestLink.
func (r *reader) readXML(content []byte) error {
	root, err := parseXML(r.source, content)
	if err != nil {
		return err
	}
	return r.readSuite(root, "")
}

func (r *reader) readSuite(suite *element, folder string) error {
	for _, e := range suite.children {
		var err error
		switch e.name {
		case "case":
			err = r.addDraft(r.xmlDraft(e, folder, testRail))
		case "testcase", "testCase":
			if e.value("classname") != "" {
				return errorAt(r.source.At(e.line), "this is a JUnit report, which holds results and no steps")
			}
			err = r.addDraft(r.xmlDraft(e, folder, plainHTML))
		case "section", "testsuite":
			err = r.readSuite(e, path.Join(folder, e.value("name")))
		default:
			err = r.readSuite(e, folder)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

var testLinkImportance = map[string]string{"1": "Low", "2": "Medium", "3": "High"}

func (r *reader) xmlDraft(e *element, folder string, in *dialect) *draft {
	d := &draft{source: r.source.At(e.line), dialect: in}
	d.readElements(e)
	d.cells[roleID] = e.value("key", "fullexternalid", "externalid", "id")
	d.alias = e.value("externalid")
	d.cells[roleFolder] = cmp.Or(d.cells[roleFolder], folder)
	d.cells[rolePriority] = cmp.Or(testLinkImportance[e.value("importance")], d.cells[rolePriority])
	if in == plainHTML { // These are plain text beside HTML.
		for _, r := range []role{roleTitle, roleFolder} {
			d.cells[r] = strings.ReplaceAll(d.cells[r], "<", "&lt;")
		}
	}
	return d
}

func (d *draft) readElements(parent *element) {
	for _, e := range parent.children {
		switch r := labelRole(e.name); {
		case r == roleID || r == roleAttachments || e.name == "internalid" || e.name == "node_order":
		case e.name == "custom":
			d.readElements(e)
		case e.name == "customFields" || e.name == "custom_fields":
			for _, field := range e.children {
				d.add(roleField, field.value("name"), field.value("value"))
			}
		case r == roleParameters:
			d.parameters = map[string]string{}
			for parameter := range e.find("parameter") {
				d.parameters[parameter.value("name")] = parameter.value("defaultValue")
			}
			delete(d.parameters, "")
		case e.name == "testDataWrapper":
			d.readDataRows(e)
		case r == roleAction || e.name == "steps_separated":
			d.readStepElements(e)
		case (r == roleTags || r == roleReferences) && len(e.children) > 0:
			for _, entry := range e.children {
				d.add(r, e.name, cmp.Or(entry.value("key", "doc_id", "name"), entry.own()))
			}
		default:
			d.add(r, e.name, cmp.Or(e.own(), e.value("value")))
		}
	}
}

func (d *draft) readDataRows(wrapper *element) {
	for dataRow := range wrapper.find("testDataRow") {
		var names, values []string
		for cell := range dataRow.find("testData") {
			names, values = append(names, cell.value("name")), append(values, cell.value("value"))
		}
		addDataRow(&d.table, names, values)
	}
}

// ghostStep is TestLink's reference to a step of another case.
var ghostStep = regexp.MustCompile(`\[ghost\]\s*"Step":\s*(\d+),\s*"TestCase":\s*"(?:[^"]*-)?([^"]*)"`)

func (d *draft) readStepElements(steps *element) {
	if script := steps.value("details"); script != "" {
		d.cells[roleScript] = script
	}
	d.addStep(draftStep{Step: testcase.Step{Action: steps.own(), Row: steps.line}})
	for e := range steps.find("step") {
		step := draftStep{Step: testcase.Step{Row: e.line,
			Action:   e.value("content", "description", "actions"),
			Expected: e.value("expected", "expectedResult", "expectedresults"),
			Data:     e.value("testData"),
		}}
		if m := ghostStep.FindStringSubmatch(strings.ReplaceAll(step.Action, "&quot;", `"`)); m != nil {
			step.callsStep, _ = strconv.Atoi(m[1])
			step.calls, step.Action, step.Expected = m[2], "", ""
		}
		d.add(roleField, "additional_info", e.value("additional_info"))
		d.addStep(step)
		d.stepsApart = true
	}
}
