package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"testhand/shared/testcase"
)

const parameterPrefix = "TESTHAND_PARAM_"

// inputFlags are the values that cases may use.
type inputFlags struct {
	Param      map[string]string `mapsep:"none" placeholder:"NAME=VALUE" help:"A value for <<NAME>>; also TESTHAND_PARAM_NAME. baseUrl is the app's address."`
	Credential string            `placeholder:"NAME" help:"The credential for steps that say \"valid credentials\"."`
}

// parameters joins the settings file's, the environment's and the command line's, each outranking the one before.
func (f inputFlags) parameters(file settings) map[string]string {
	environment := map[string]string{}
	for _, entry := range os.Environ() {
		if pair, ours := strings.CutPrefix(entry, parameterPrefix); ours {
			name, value, _ := strings.Cut(pair, "=")
			environment[strings.ToLower(name)] = value
		}
	}
	all := map[string]string{}
	for _, layer := range []map[string]string{file.parameters(), environment, f.Param} {
		for name, value := range layer {
			maps.DeleteFunc(all, func(other, _ string) bool { return testcase.NameKey(other) == testcase.NameKey(name) })
			all[name] = value
		}
	}
	return all
}

// selectionFlags pick cases.
type selectionFlags struct {
	Only []string `placeholder:"ID" help:"Take only the cases with these IDs."`
	Tag  []string `placeholder:"TAG" help:"Take only the cases with one of these tags."`
}

// runs lists the picked cases, once for each of their data rows.
func (f selectionFlags) runs(cases []testcase.Case) ([]testcase.Case, error) {
	cases, err := testcase.Inline(cases)
	if err != nil {
		return nil, err
	}
	among := func(names []string) func(string) bool {
		return func(name string) bool {
			return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(strings.TrimSpace(other), name) })
		}
	}
	for _, id := range f.Only {
		if !slices.ContainsFunc(cases, func(c testcase.Case) bool { return among([]string{id})(c.ID) }) {
			return nil, fmt.Errorf("--only: no case has the ID %q%s", id, firstID(cases))
		}
	}
	var runs []testcase.Case
	for _, c := range cases {
		if (len(f.Only) == 0 || among(f.Only)(c.ID)) && (len(f.Tag) == 0 || slices.ContainsFunc(c.Tags, among(f.Tag))) {
			runs = append(runs, c.Runs()...)
		}
	}
	if len(runs) == 0 && len(f.Tag) > 0 {
		return nil, fmt.Errorf("--tag: no case has the tag %s", strings.Join(f.Tag, " or "))
	} else if len(runs) == 0 {
		return nil, errors.New("there are no cases")
	}
	return runs, nil
}

// firstID shows how the IDs are spelled.
func firstID(cases []testcase.Case) string {
	if len(cases) == 0 {
		return ""
	}
	return fmt.Sprintf(". The first is %q", cases[0].ID)
}
