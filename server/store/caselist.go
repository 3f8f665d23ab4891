package store

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"testhand/shared/run"
)

// CaseSummary is a case in a list.
type CaseSummary struct {
	ID        string       `json:"id"`
	Version   int64        `json:"version"`
	Key       string       `json:"key"`
	Title     string       `json:"title"`
	Folder    string       `json:"folder"`
	Priority  string       `json:"priority"`
	Tags      []string     `json:"tags"`
	Steps     int          `json:"steps"`
	DataRows  int          `json:"data_rows"`
	Manual    bool         `json:"manual"`
	Component bool         `json:"component"`
	UpdatedAt int64        `json:"updated_at"`
	Results   []CaseResult `json:"results" doc:"The last five, the latest first."`
}

// CaseResult is how a run of a case ended.
type CaseResult struct {
	CaseID      string      `json:"-" db:"case_id"`
	RunID       string      `json:"run_id" db:"id"`
	ExecutionID string      `json:"execution_id" db:"execution_id"`
	Verdict     run.Verdict `json:"verdict" db:"verdict" doc:"As overridden, if it was."`
	Flaky       bool        `json:"flaky,omitempty" db:"flaky" doc:"It is a second try that passed."`
	FinishedAt  int64       `json:"finished_at" db:"finished_at"`
}

// CaseOrder sorts a list of cases.
type CaseOrder struct {
	Sort       string `query:"sort" enum:"position,key,title,folder,priority,updated" default:"position" doc:"position is the order in which the cases run: as created, or as in their file."`
	Descending bool   `query:"descending"`
}

func (o CaseOrder) apply(entries []*entry) {
	by := map[string]func(a, b *entry) int{
		"key":      func(a, b *entry) int { return strings.Compare(a.key, b.key) },
		"title":    func(a, b *entry) int { return strings.Compare(a.title, b.title) },
		"folder":   func(a, b *entry) int { return strings.Compare(a.path, b.path) },
		"updated":  func(a, b *entry) int { return cmp.Compare(a.UpdatedAt, b.UpdatedAt) },
		"priority": func(a, b *entry) int { return comparePriorities(a.priority, b.priority) },
	}[o.Sort]
	if by != nil {
		slices.SortFunc(entries, func(a, b *entry) int { return cmp.Or(by(a, b), cmp.Compare(a.position, b.position)) })
	}
	if o.Descending {
		slices.Reverse(entries)
	}
}

// comparePriorities puts the usual words in their order, before any others, and no priority last.
func comparePriorities(a, b string) int {
	if a == b {
		return 0
	}
	rank := func(priority string) int {
		if priority == "" {
			return 1
		}
		return -1 - slices.Index([]string{"trivial", "lowest", "minor", "low", "normal", "medium", "major", "high", "highest", "critical", "blocker"}, priority)
	}
	return cmp.Or(rank(a)-rank(b), strings.Compare(a, b))
}

// ListCases returns a page of the cases that match, components among them.
func (s *Store) ListCases(ctx context.Context, project string, filter CaseFilter, order CaseOrder, paging Paging) (Page[CaseSummary], error) {
	matches, err := s.matching(ctx, project, filter)
	if err != nil {
		return Page[CaseSummary]{}, err
	}
	order.apply(matches)
	return s.pageOf(ctx, matches, paging)
}

// ListSelected returns a page of the cases that a selection would run, in that order.
func (s *Store) ListSelected(ctx context.Context, project string, selection Selection, paging Paging) (Page[CaseSummary], error) {
	entries, err := s.catalog(ctx, project)
	var matches, picked []*entry
	if err == nil && selection.Filter != nil {
		matches, err = s.matching(ctx, project, *selection.Filter)
	}
	if err != nil {
		return Page[CaseSummary]{}, err
	}
	left := make(map[string]*entry, len(entries))
	for _, e := range entries {
		left[e.ID] = e
	}
	for _, id := range slices.Concat(selection.Cases, idsOf(matches)) {
		if e := left[id]; e != nil && !e.Component {
			picked = append(picked, e)
			delete(left, id)
		}
	}
	return s.pageOf(ctx, picked, paging)
}

func (s *Store) pageOf(ctx context.Context, matches []*entry, paging Paging) (Page[CaseSummary], error) {
	shown := matches[min(paging.Offset, len(matches)):min(paging.Offset+paging.Limit, len(matches))]
	results, err := s.lastResults(ctx, idsOf(shown))
	list := Page[CaseSummary]{Items: make([]CaseSummary, len(shown)), Total: len(matches)}
	for i, e := range shown {
		list.Items[i] = e.CaseSummary
		list.Items[i].Results = append([]CaseResult{}, results[e.ID]...)
	}
	return list, err
}

// CaseIDs returns the IDs of all that ListCases would list.
func (s *Store) CaseIDs(ctx context.Context, project string, filter CaseFilter, order CaseOrder) ([]string, error) {
	matches, err := s.matching(ctx, project, filter)
	order.apply(matches)
	return idsOf(matches), err
}

func idsOf(entries []*entry) []string {
	ids := make([]string, len(entries))
	for i, e := range entries {
		ids[i] = e.ID
	}
	return ids
}

// matching returns a slice that is the caller's own.
func (s *Store) matching(ctx context.Context, project string, filter CaseFilter) ([]*entry, error) {
	entries, err := s.catalog(ctx, project)
	if err != nil {
		return nil, err
	}
	matches := slices.Clone(entries)
	keep := func(wanted func(*entry) bool) {
		matches = slices.DeleteFunc(matches, func(e *entry) bool { return !wanted(e) })
	}
	if folder := cleanFolder(filter.Folder); folder != "" {
		keep(func(e *entry) bool { return inFolder(e.Folder, folder) })
	}
	if priority := fold(filter.Priority); priority != "" {
		keep(func(e *entry) bool { return e.priority == priority })
	}
	for _, tag := range filter.Tags {
		tag = fold(tag)
		keep(func(e *entry) bool { return slices.Contains(e.tags, tag) })
	}
	for word := range setOf(strings.Fields(fold(filter.Search))) {
		keep(func(e *entry) bool { return strings.Contains(e.text, word) })
	}
	if filter.LastVerdict != "" {
		// One text is read many times faster than a row for each case.
		joined, err := one[string](ctx, s, "project", `SELECT COALESCE(string_agg(id, ' '), '') FROM cases WHERE project_id = ? AND last_verdict = ?`,
			project, strings.TrimPrefix(filter.LastVerdict, "none"))
		if err != nil {
			return nil, err
		}
		ids := setOf(strings.Fields(joined))
		keep(func(e *entry) bool { return ids[e.ID] })
	}
	return matches, nil
}

// lastResults reads only the runs that it returns, however many a case has.
func (s *Store) lastResults(ctx context.Context, ids []string) (map[string][]CaseResult, error) {
	const latest = `SELECT * FROM (SELECT case_id, id, execution_id, COALESCE(NULLIF(override, ''), verdict) AS verdict, finished_at,
		(second_try AND verdict = 'passed' AND override = '') AS flaky
		FROM runs WHERE case_id = ? AND finished_at > 0 AND verdict <> 'cancelled' ORDER BY finished_at DESC LIMIT 5) AS latest`
	results := map[string][]CaseResult{}
	for some := range slices.Chunk(ids, 25) {
		args := make([]any, len(some))
		for i, id := range some {
			args[i] = id
		}
		rows, err := all[CaseResult](ctx, s, strings.Join(slices.Repeat([]string{latest}, len(some)), " UNION ALL "), args...)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			results[row.CaseID] = append(results[row.CaseID], row)
		}
	}
	return results, nil
}
