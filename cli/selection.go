package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"testhand/shared/testcase"
)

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
