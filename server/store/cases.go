package store

import (
	"context"
	"slices"

	"testhand/server/refusal"
	"testhand/shared/testcase"
)

// idsInQuery bounds an IN list, which SQLite's driver binds in quadratic time.
const idsInQuery = 200

// CaseContent is what a version of a case holds.
type CaseContent struct {
	Case        testcase.Case     `json:"case" doc:"Its id is the key that people know, unique in the project. Leave it empty to get one such as TC-12."`
	Lock        string            `json:"lock,omitempty" maxLength:"100" doc:"Cases with the same lock never run at once."`
	Manual      bool              `json:"manual,omitempty" doc:"A person runs it."`
	Attachments map[string]string `json:"attachments,omitempty" doc:"The digest of each uploaded attachment, by its name."`
}

// Case is one version of a stored case.
type Case struct {
	ID      string `json:"id"`
	Version int64  `json:"version"`
	CaseContent
	// AuthorID is who saved this version. Moving and tagging keep it, so that they lend nobody's rights to the steps.
	AuthorID  string `json:"author_id"`
	CreatedAt int64  `json:"created_at"`
	UpdatedAt int64  `json:"updated_at"`
	Deleted   bool   `json:"deleted,omitempty"`
}

// CaseVersion is a line of a case's history.
type CaseVersion struct {
	Version int64  `json:"version" db:"version"`
	SavedBy string `json:"saved_by" db:"saved_by" doc:"The name of who saved it."`
	SavedAt int64  `json:"saved_at" db:"saved_at"`
	Note    string `json:"note" db:"note" doc:"Such as: Imported from cases.xlsx."`
}

const currentCases = `cases c JOIN case_versions v ON v.case_id = c.id AND v.version = c.version`

// Case returns the latest version of a case, which may be a deleted one.
func (s *Store) Case(ctx context.Context, project, id string) (Case, error) {
	return document[Case](ctx, s, "case", `SELECT v.doc FROM `+currentCases+` WHERE c.id = ? AND c.project_id = ?`, id, project)
}

// CaseAt returns a case as it was in one version.
func (s *Store) CaseAt(ctx context.Context, project, id string, version int64) (Case, error) {
	return document[Case](ctx, s, "version of the case", `SELECT v.doc FROM case_versions v JOIN cases c ON c.id = v.case_id
		WHERE c.id = ? AND c.project_id = ? AND v.version = ?`, id, project, version)
}

// CaseHistory lists a case's versions, the latest first.
func (s *Store) CaseHistory(ctx context.Context, project, id string, paging Paging) (Page[CaseVersion], error) {
	history, err := page[CaseVersion](ctx, s, paging, `v.version, COALESCE(u.name, '') AS saved_by, v.saved_at, v.note`,
		`case_versions v JOIN cases c ON c.id = v.case_id LEFT JOIN users u ON u.id = v.saved_by WHERE c.id = ? AND c.project_id = ?`,
		`v.version DESC`, id, project)
	if err == nil && history.Total == 0 {
		err = refusal.NotFound("case")
	}
	return history, err
}

// Components returns the cases that are there to be called.
func (s *Store) Components(ctx context.Context, project string) ([]Case, error) {
	return documents[Case](ctx, s, `SELECT v.doc FROM `+currentCases+` WHERE c.project_id = ? AND c.component ORDER BY c.position`, project)
}

// Cases returns cases in the order of their IDs, each once. It leaves out deleted ones, and refuses an unknown ID.
func (s *Store) Cases(ctx context.Context, project string, ids []string) ([]Case, error) {
	byID := make(map[string]Case, len(ids))
	for some := range slices.Chunk(ids, idsInQuery) {
		// The || keeps a planner with no statistics from going through the whole project.
		found, err := documents[Case](ctx, s, `SELECT v.doc FROM `+currentCases+` WHERE c.id IN (?) AND c.project_id || '' = ?`, some, project)
		if err != nil {
			return nil, err
		}
		for _, c := range found {
			byID[c.ID] = c
		}
	}
	cases, seen := make([]Case, 0, len(ids)), make(map[string]bool, len(ids))
	for _, id := range ids {
		c, known := byID[id]
		if !known {
			return nil, refusal.Invalid("cases", "There is no case with the ID %.64q.", id)
		}
		if !c.Deleted && !seen[id] {
			cases = append(cases, c)
		}
		seen[id] = true
	}
	return cases, nil
}
