package report

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"
	"time"

	"testhand/shared/run"
)

// defaultSuite names the whole file, and the suite of cases that are in no folder.
const defaultSuite = "Testhand"

type junitCase struct {
	XMLName    xml.Name        `xml:"testcase"`
	Name       string          `xml:"name,attr"`
	Class      string          `xml:"classname,attr"`
	Time       string          `xml:"time,attr"`
	Properties []junitProperty `xml:"properties>property"`
	Problem    *junitProblem
	// Output holds attachment tags only. A page's text there could make Jenkins publish any file that it names.
	Output string `xml:"system-out,omitempty"`
}

// junitProblem is a failure, error or skipped element.
type junitProblem struct {
	XMLName xml.Name
	Type    string `xml:"type,attr,omitempty"`
	Message string `xml:"message,attr"`
	Body    string `xml:",chardata"`
}

type junitSuite struct {
	name string
	runs []*run.Run
}

func writeJUnit(w *bufio.Writer, dir string, e run.Execution, opts Options) error {
	links, err := newLinker(dir, opts)
	if err != nil {
		return err
	}
	_, _ = w.WriteString(xml.Header)
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	suites, all := groupByFolder(e.Runs)
	root := suiteElement("testsuites", all, e.DurationMS)
	if err := encoder.EncodeToken(root); err != nil {
		return err
	}
	for _, suite := range suites {
		if err := writeSuite(encoder, suite, links); err != nil {
			return err
		}
	}
	if err := encoder.EncodeToken(root.End()); err != nil {
		return err
	}
	return encoder.Close()
}

func groupByFolder(runs []run.Run) (suites []junitSuite, all junitSuite) {
	all.name = defaultSuite
	places := map[string]int{}
	for i := range runs {
		name := cmp.Or(Line(runs[i].Folder), defaultSuite)
		place, known := places[name]
		if !known {
			place = len(suites)
			places[name] = place
			suites = append(suites, junitSuite{name: name})
		}
		suites[place].runs = append(suites[place].runs, &runs[i])
		all.runs = append(all.runs, &runs[i])
	}
	return suites, all
}

func writeSuite(encoder *xml.Encoder, suite junitSuite, links linker) error {
	var ms int64
	for _, r := range suite.runs {
		ms += r.DurationMS
	}
	start := suiteElement("testsuite", suite, ms)
	if started := suite.runs[0].Started; !started.IsZero() {
		start.Attr = append(start.Attr, attribute("timestamp", started.UTC().Format(time.RFC3339)))
	}
	if err := encoder.EncodeToken(start); err != nil {
		return err
	}
	names := uniqueNames{}
	for _, r := range suite.runs {
		err := encoder.Encode(junitCase{
			Name: names.claim(Name(r)), Class: suite.name, Time: seconds(r.DurationMS),
			Properties: links.properties(r), Problem: problemOf(r), Output: links.attachmentTags(r),
		})
		if err != nil {
			return err
		}
	}
	return encoder.EncodeToken(start.End())
}

func suiteElement(tag string, suite junitSuite, ms int64) xml.StartElement {
	problems := map[string]int{}
	for _, r := range suite.runs {
		problems[problemTag(r)]++
	}
	return xml.StartElement{Name: xml.Name{Local: tag}, Attr: []xml.Attr{
		attribute("name", suite.name),
		attribute("tests", strconv.Itoa(len(suite.runs))),
		attribute("failures", strconv.Itoa(problems["failure"])),
		attribute("errors", strconv.Itoa(problems["error"])),
		attribute("skipped", strconv.Itoa(problems["skipped"])),
		attribute("time", seconds(ms)),
	}}
}

func problemTag(r *run.Run) string {
	switch r.Verdict {
	case run.Passed:
		return ""
	case run.Failed:
		return "failure"
	case run.Cancelled:
		return "skipped"
	default:
		return "error"
	}
}

// problemOf repeats the reason in the body, because GitLab does not read the message.
func problemOf(r *run.Run) *junitProblem {
	tag := problemTag(r)
	if tag == "" {
		return nil
	}
	problem := &junitProblem{XMLName: xml.Name{Local: tag}, Message: Line(r.Reason), Body: account(r)}
	if r.Verdict != run.Cancelled { // the schema gives skipped no type
		problem.Type = cmp.Or(string(r.Code), string(VerdictOf(r)))
	}
	return problem
}

// account is the verdict and its cause, for tools that show one block of text.
func account(r *run.Run) string {
	verdict := fmt.Sprintf("Verdict: %s (%s)", VerdictOf(r), Notes(r))
	return strings.Join(append([]string{verdict}, Explain(r)...), "\n")
}

// uniqueNames counts the uses of each name. GitLab drops a test whose name it has already seen.
type uniqueNames map[string]int

func (used uniqueNames) claim(name string) string {
	unique := name
	for used[unique] > 0 {
		used[name]++
		unique = fmt.Sprintf("%s (%d)", name, used[name])
	}
	used[unique] = 1
	return unique
}

func attribute(name, value string) xml.Attr {
	return xml.Attr{Name: xml.Name{Local: name}, Value: value}
}

func seconds(ms int64) string { return strconv.FormatFloat(float64(ms)/1000, 'f', 3, 64) }
