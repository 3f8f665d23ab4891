package store

import (
	"context"
	"slices"
)

// Selection picks cases: those listed, in that order, and then those that match the filter. Components never match.
type Selection struct {
	Cases  []string    `json:"cases,omitempty" maxItems:"20000"`
	Filter *CaseFilter `json:"filter,omitempty"`
	// Manual lists the picked cases that a person runs, beside those that are marked so themselves.
	Manual []string `json:"manual,omitempty" maxItems:"20000"`
}

// CaseFilter matches cases by all that it sets.
type CaseFilter struct {
	Search      string   `json:"search,omitempty" query:"search" maxLength:"200"`
	Folder      string   `json:"folder,omitempty" query:"folder" maxLength:"500" doc:"This folder and those in it."`
	Tags        []string `json:"tags,omitempty" query:"tag,explode" maxItems:"20"`
	Priority    string   `json:"priority,omitempty" query:"priority" maxLength:"50"`
	LastVerdict string   `json:"last_verdict,omitempty" query:"last_verdict" enum:"passed,failed,blocked,error,none"`
}

// SelectCases returns the picked cases, with Manual set on those that the selection lists so.
// It refuses an unknown ID, and leaves out a case that has been deleted, so that its sets still run.
func (s *Store) SelectCases(ctx context.Context, project string, selection Selection) ([]Case, error) {
	ids := slices.Clone(selection.Cases)
	if selection.Filter != nil {
		matches, err := s.matching(ctx, project, *selection.Filter)
		if err != nil {
			return nil, err
		}
		for _, match := range matches {
			if !match.Component {
				ids = append(ids, match.ID)
			}
		}
	}
	cases, err := s.Cases(ctx, project, ids)
	manual := setOf(selection.Manual)
	for i, c := range cases {
		cases[i].Manual = c.Manual || manual[c.ID]
	}
	return cases, err
}

func setOf(texts []string) map[string]bool {
	set := make(map[string]bool, len(texts))
	for _, text := range texts {
		set[text] = true
	}
	return set
}
