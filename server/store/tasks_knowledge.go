package store

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"unicode"

	"testhand/shared/run"
)

// maxSearchWords bounds the passes over a catalog that one text costs.
const maxSearchWords = 40

// AppSummary returns what agents and people have written down about a project's app.
func (s *Store) AppSummary(ctx context.Context, project string) (string, error) {
	found, err := all[string](ctx, s, `SELECT summary FROM app_summaries WHERE project_id = ?`, project)
	return strings.Join(found, ""), err
}

// SetAppSummary replaces it.
func (s *Store) SetAppSummary(ctx context.Context, project, summary string) error {
	return s.do(ctx, `INSERT INTO app_summaries (project_id, summary) VALUES (?, ?) ON CONFLICT (project_id) DO UPDATE SET summary = excluded.summary`, project, summary)
}

// RecentPasses returns the traces of the cases whose latest runs passed, the latest first.
func (s *Store) RecentPasses(ctx context.Context, project string, limit int) ([]run.Run, error) {
	return documents[run.Run](ctx, s, `SELECT r.doc FROM run_results r JOIN (SELECT run_id, finished_at FROM case_trends WHERE project_id = ? AND recent LIKE '%p'
		ORDER BY finished_at DESC LIMIT ?) AS t ON t.run_id = r.run_id ORDER BY t.finished_at DESC`, project, limit)
}

// CaseSummaries lists all of a project's cases and components, without their results.
func (s *Store) CaseSummaries(ctx context.Context, project string) ([]CaseSummary, error) {
	entries, err := s.catalog(ctx, project)
	summaries := make([]CaseSummary, len(entries))
	for i, e := range entries {
		summaries[i] = e.CaseSummary
	}
	return summaries, err
}

// NearestCases lists the cases, or else the components, that share words with a text. A rare word counts for more,
// and so does one in the title. Components that share none come last.
func (s *Store) NearestCases(ctx context.Context, project, text string, components bool, limit int) ([]CaseSummary, error) {
	entries, err := s.catalog(ctx, project)
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return e.Component != components })
	scores := map[*entry]float64{}
	for _, word := range searchWords(text) {
		having := slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return !strings.Contains(e.text, word) })
		weight := math.Log(float64(len(entries)+1) / float64(len(having)))
		for _, e := range having {
			if scores[e] += weight; strings.Contains(e.title, word) {
				scores[e] += 2 * weight
			}
		}
	}
	entries = slices.DeleteFunc(entries, func(e *entry) bool { return !components && scores[e] == 0 })
	slices.SortStableFunc(entries, func(a, b *entry) int { return cmp.Compare(scores[b], scores[a]) })
	nearest, err := s.pageOf(ctx, entries, Paging{Limit: limit})
	return nearest.Items, err
}

func searchWords(text string) (words []string) {
	common := strings.Fields("the and that then with for from into should when check test verify make sure can are has have not this its")
	for word := range strings.FieldsFuncSeq(fold(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if len(word) > 2 && len(words) < maxSearchWords && !slices.Contains(common, word) && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return words
}
