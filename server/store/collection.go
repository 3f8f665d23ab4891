package store

import (
	"context"
	"slices"
	"strings"

	"testhand/server/refusal"
	"testhand/shared/run"
)

const (
	maxDocuments     = 1000
	maxDocumentBytes = 1 << 20
)

// Named is what every document of a Collection starts with.
type Named struct {
	ID        string `json:"id" readOnly:"true"`
	Name      string `json:"name" minLength:"1" maxLength:"100" doc:"Unique in the project, whatever its letter case."`
	Version   int64  `json:"version" required:"false" doc:"When changing it, the version that was read."`
	UpdatedAt int64  `json:"updated_at" readOnly:"true"`
}

// Head implements Document.
func (n *Named) Head() *Named { return n }

// Document is a pointer to a struct that embeds Named.
type Document[T any] interface {
	*T
	Head() *Named
}

// Collection keeps small documents of one kind, by project.
type Collection[T any, P Document[T]] struct {
	store *Store
	kind  string
}

// Environment is a place to run cases: an app's address, and the settings that go with it.
type Environment struct {
	Named
	Settings run.Settings `json:"settings" required:"false"`
}

// Set is cases that are run together.
type Set struct {
	Named
	Selection   Selection `json:"selection"`
	Environment string    `json:"environment,omitempty" maxLength:"100" doc:"The ID of the environment that it runs in by default."`
	Parallel    int       `json:"parallel,omitempty" minimum:"0" maximum:"1000" doc:"How many runs at once. One, unless set."`
}

// Guidance is a note for the model about the project's app.
type Guidance struct {
	Named
	Text string `json:"text" minLength:"1" maxLength:"20000"`
}

// Environments returns their collection.
func (s *Store) Environments() Collection[Environment, *Environment] {
	return Collection[Environment, *Environment]{s, "environment"}
}

// Sets returns their collection.
func (s *Store) Sets() Collection[Set, *Set] { return Collection[Set, *Set]{s, "set"} }

// Guidance returns its collection.
func (s *Store) Guidance() Collection[Guidance, *Guidance] {
	return Collection[Guidance, *Guidance]{s, "guidance"}
}

// Kind is what one document is called.
func (c Collection[T, P]) Kind() string { return c.kind }

// List returns a project's documents by name.
func (c Collection[T, P]) List(ctx context.Context, project string) ([]T, error) {
	list, err := documents[T](ctx, c.store, `SELECT doc FROM documents WHERE project_id = ? AND kind = ?`, project, c.kind)
	slices.SortFunc(list, func(a, b T) int { return strings.Compare(sortable(P(&a).Head().Name), sortable(P(&b).Head().Name)) })
	return list, err
}

// Get finds a document by its ID or its name.
func (c Collection[T, P]) Get(ctx context.Context, project, idOrName string) (T, error) {
	return document[T](ctx, c.store, c.kind, `SELECT doc FROM documents WHERE project_id = ? AND kind = ? AND (id = ? OR name_key = ?) ORDER BY id = ? DESC`,
		project, c.kind, idOrName, fold(strings.TrimSpace(idOrName)), idOrName)
}

// Save adds a document that has no ID. One that has replaces the stored one, if that is still of its Version.
func (c Collection[T, P]) Save(ctx context.Context, project string, doc T) (T, error) {
	head := P(&doc).Head()
	head.Name, head.UpdatedAt = strings.TrimSpace(head.Name), Now()
	if head.Name == "" {
		return doc, refusal.Invalid("name", "Give the %s a name.", c.kind)
	}
	if len(asJSON(doc)) > maxDocumentBytes {
		return doc, refusal.Invalid("", "The %s is over the limit of %d MB.", c.kind, maxDocumentBytes>>20)
	}
	err := c.store.inLibrary(ctx, project, func(tx *Store, _ *library) error {
		c.store = tx
		if err := c.admit(ctx, project, *head); err != nil {
			return err
		}
		if head.ID == "" {
			head.ID, head.Version = NewID(), 0
		}
		head.Version++
		return tx.do(ctx, `INSERT INTO documents (id, project_id, kind, name_key, version, doc) VALUES (?, ?, ?, ?, ?, ?)
			ON CONFLICT (id) DO UPDATE SET name_key = excluded.name_key, version = excluded.version, doc = excluded.doc`,
			head.ID, project, c.kind, fold(head.Name), head.Version, asJSON(doc))
	})
	return doc, err
}

// Replace saves a document over the one of its name, if there is one and it differs.
func (c Collection[T, P]) Replace(ctx context.Context, project string, doc T) (T, error) {
	head := P(&doc).Head()
	stored, err := c.Get(ctx, project, head.Name)
	if err != nil && !refusal.IsNotFound(err) {
		return doc, err
	}
	name := head.Name
	*head = *P(&stored).Head()
	if head.Name = name; asJSON(doc) == asJSON(stored) && err == nil {
		return doc, nil
	}
	return c.Save(ctx, project, doc)
}

func (c Collection[T, P]) admit(ctx context.Context, project string, head Named) error {
	// Name is folded.
	stored, err := all[Named](ctx, c.store, `SELECT id, name_key AS name, version FROM documents WHERE project_id = ? AND kind = ?`, project, c.kind)
	own, name := slices.IndexFunc(stored, func(n Named) bool { return n.ID == head.ID }), fold(head.Name)
	switch {
	case err != nil:
		return err
	case head.ID != "" && own < 0:
		return refusal.NotFound(c.kind)
	case own >= 0 && stored[own].Version != head.Version:
		return refusal.Conflict("version", "Somebody has changed this %s since you opened it. Open it again, and repeat your change.", c.kind)
	case own < 0 && len(stored) >= maxDocuments:
		return refusal.Invalid("", "The project is at its limit of %d. Delete one first.", maxDocuments)
	case slices.ContainsFunc(stored, func(n Named) bool { return n.Name == name && n.ID != head.ID }):
		return refusal.Conflict("name", "Another %s is called %q. Choose another name.", c.kind, head.Name)
	}
	return nil
}

// Delete removes a document.
func (c Collection[T, P]) Delete(ctx context.Context, project, id string) error {
	return c.store.execOne(ctx, c.kind, `DELETE FROM documents WHERE project_id = ? AND kind = ? AND id = ?`, project, c.kind, id)
}
