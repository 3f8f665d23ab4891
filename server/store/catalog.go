package store

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jmoiron/sqlx"

	"testhand/shared/testcase"
)

// catalogLife is how long the catalog of a project that nobody looks at is kept.
const catalogLife = 14 * 24 * time.Hour

// catalog is what lists and searches need of a project's cases, in memory. Searching there is quicker than in either
// database, and gives the same matches and order on both. It never changes: a later revision makes a new one.
type catalog struct {
	revision int64
	// entries are in the project's own order.
	entries []*entry
}

// entry is a case in a catalog. Its texts are folded.
type entry struct {
	CaseSummary
	position         int64
	origin           string
	text             string
	steps            uint64
	key, title, path string
	priority         string
	tags, calls      []string
}

// catalogs holds the latest catalog of each project in use.
type catalogs struct {
	mu        sync.Mutex
	byProject map[string]*shelf
}

type shelf struct {
	usedAt  time.Time
	reading sync.Mutex
	latest  atomic.Pointer[catalog]
}

func (c *catalogs) shelf(project string) *shelf {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byProject == nil {
		c.byProject = map[string]*shelf{}
	}
	maps.DeleteFunc(c.byProject, func(_ string, s *shelf) bool { return time.Since(s.usedAt) > catalogLife })
	found := c.byProject[project]
	if found == nil {
		found = &shelf{}
		found.latest.Store(&catalog{})
		c.byProject[project] = found
	}
	found.usedAt = time.Now()
	return found
}

// catalog returns a project's cases as they are now. It asks the database what has changed, so it is never stale,
// whichever server made the change.
func (s *Store) catalog(ctx context.Context, project string) ([]*entry, error) {
	shelf := s.pools.catalogs.shelf(project)
	// What a transaction sees may never be committed, so it is not kept.
	_, inTx := s.writer.(*sqlx.Tx)
	if !inTx {
		shelf.reading.Lock()
		defer shelf.reading.Unlock()
	}
	latest, err := s.caughtUp(ctx, project, shelf.latest.Load())
	if err != nil {
		return nil, err
	}
	if !inTx {
		shelf.latest.Store(latest)
	}
	return latest.entries, nil
}

// ReadCatalogs reads every project's cases ahead of the first person who asks. What it cannot read is read then.
func (s *Store) ReadCatalogs(ctx context.Context) {
	projects, _ := all[string](ctx, s, `SELECT id FROM projects`)
	for _, project := range projects {
		_, _ = s.catalog(ctx, project)
	}
}

func (s *Store) caughtUp(ctx context.Context, project string, old *catalog) (*catalog, error) {
	rows, err := all[struct {
		Revision, Position int64
		Origin             string
		Doc                []byte
	}](ctx, s, `SELECT c.revision, c.position, c.origin, v.doc FROM `+currentCases+` WHERE c.project_id = ? AND c.revision > ?`, project, old.revision)
	if err != nil || len(rows) == 0 {
		return old, err
	}
	next, changed := &catalog{}, make(map[string]bool, len(rows))
	var fresh []*entry
	for _, row := range rows {
		var c Case
		if err := json.Unmarshal(row.Doc, &c); err != nil {
			return nil, err
		}
		next.revision, changed[c.ID] = max(next.revision, row.Revision), true
		if !c.Deleted {
			fresh = append(fresh, newEntry(c, row.Position, row.Origin))
		}
	}
	next.entries = append(slices.DeleteFunc(slices.Clone(old.entries), func(e *entry) bool { return changed[e.ID] }), fresh...)
	slices.SortFunc(next.entries, func(a, b *entry) int { return cmp.Compare(a.position, b.position) })
	return next, nil
}

func newEntry(stored Case, position int64, origin string) *entry {
	c := stored.Case
	e := &entry{position: position, origin: origin, key: sortable(c.ID), title: sortable(c.Title), path: sortable(c.Folder), priority: fold(c.Priority)}
	e.CaseSummary = CaseSummary{
		ID: stored.ID, Version: stored.Version, Key: c.ID, Title: c.Title, Folder: c.Folder, Priority: c.Priority, Tags: append([]string{}, c.Tags...),
		Steps: len(c.Steps), DataRows: len(c.DataTable.Rows), Manual: stored.Manual, Component: c.IsComponent(), UpdatedAt: stored.UpdatedAt,
	}
	texts := slices.Concat([]string{c.ID, c.Title, c.Description}, c.Tags, c.References, c.Preconditions)
	for _, step := range c.Steps {
		texts = append(texts, step.Action, step.Expected)
	}
	e.steps = stepsPrint(c)
	e.text = distinctWords(texts)
	for _, tag := range c.Tags {
		e.tags = append(e.tags, fold(tag))
	}
	for _, name := range c.CalledNames() {
		e.calls = append(e.calls, testcase.NameKey(name))
	}
	return e
}
