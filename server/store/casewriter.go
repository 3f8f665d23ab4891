package store

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"testhand/server/refusal"
	"testhand/shared/testcase"
)

const (
	maxCases  = 100_000
	keyPrefix = "TC-"
)

// caseWriter changes a project's cases, while nobody else can.
type caseWriter struct {
	*Store
	*library
	project, user string
}

// change makes a new version of a case, or a new case if there is none before.
type change struct {
	before  Case
	content CaseContent
	deleted bool
	// filing keeps the author.
	filing bool
	// position and origin are those of a new case.
	position int64
	origin   string
}

func (s *Store) writeCases(ctx context.Context, project, user string, work func(caseWriter) error) error {
	return s.inLibrary(ctx, project, func(tx *Store, counters *library) error { return work(caseWriter{tx, counters, project, user}) })
}

func (w caseWriter) nextPosition() int64 {
	w.LastPosition++
	return w.LastPosition
}

// save stores changes whose content is tidied and whose keys are free, and makes up the keys that are missing.
func (w caseWriter) save(ctx context.Context, note string, changes ...change) ([]Case, error) {
	for _, c := range changes {
		digits, ours := strings.CutPrefix(c.content.Case.ID, keyPrefix)
		if number, err := strconv.ParseInt(digits, 10, 48); ours && err == nil {
			w.LastNumber = max(w.LastNumber, number)
		}
	}
	saved, now := make([]Case, len(changes)), Now()
	var heads, versions []any
	for i, c := range changes {
		next := c.before
		if next.ID == "" {
			next.ID, next.CreatedAt = NewID(), now
		}
		if !c.filing {
			next.AuthorID = w.user
		}
		next.CaseContent, next.Deleted, next.Version, next.UpdatedAt = c.content, c.deleted, next.Version+1, now
		if next.Case.ID == "" {
			w.LastNumber++
			next.Case.ID = keyPrefix + strconv.FormatInt(w.LastNumber, 10)
		}
		saved[i] = next
		heads = append(heads, []any{next.ID, w.project, next.Case.ID, next.Version, w.Revision, c.position, c.origin, next.Case.IsComponent() && !next.Deleted, next.Deleted})
		versions = append(versions, []any{next.ID, next.Version, w.user, now, note, asJSON(next)})
	}
	err := w.insert(ctx, `cases (id, project_id, case_key, version, revision, position, origin, component, deleted)`, heads,
		`ON CONFLICT (id) DO UPDATE SET case_key = excluded.case_key, version = excluded.version, revision = excluded.revision,
		component = excluded.component, deleted = excluded.deleted`)
	if err == nil {
		err = w.insert(ctx, `case_versions (case_id, version, saved_by, saved_at, note, doc)`, versions, "")
	}
	if err == nil {
		err = w.checkCount(ctx, changes)
	}
	if err == nil {
		err = w.checkCalls(ctx, changes)
	}
	return saved, err
}

func (w caseWriter) checkCount(ctx context.Context, changes []change) error {
	if w.LastPosition <= maxCases || !slices.ContainsFunc(changes, func(c change) bool { return c.before.ID == "" }) {
		return nil
	}
	count, err := one[int](ctx, w.Store, "project", `SELECT COUNT(*) FROM cases WHERE project_id = ? AND NOT deleted`, w.project)
	if err == nil && count > maxCases {
		return refusal.Invalid("", "A project holds up to %d cases. Delete some, or start another project.", maxCases)
	}
	return err
}

// checkCalls refuses stored changes that leave a call with no component.
func (w caseWriter) checkCalls(ctx context.Context, changes []change) error {
	lost := map[string]string{}
	for _, c := range changes {
		if was := c.before.Case; was.IsComponent() && (c.deleted || !c.content.Case.IsComponent() || was.ID != c.content.Case.ID || was.Title != c.content.Case.Title) {
			lost[testcase.NameKey(was.ID)], lost[testcase.NameKey(was.Title)] = was.ID, was.Title
		}
	}
	if len(lost) == 0 {
		return nil
	}
	entries, err := w.catalog(ctx, w.project)
	for _, e := range entries {
		if e.Component {
			delete(lost, testcase.NameKey(e.Key))
			delete(lost, testcase.NameKey(e.Title))
		}
	}
	for _, e := range entries {
		for _, name := range e.calls {
			if written, called := lost[name]; called {
				return refusal.Conflict("", "%s calls the component %q. Change that step first.", e.Key, written)
			}
		}
	}
	return err
}
