package store

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"testhand/server/refusal"
)

// SaveCase makes a new version of a case, if the stored one is still of its Version and differs. That brings a deleted
// one back. A case with no ID is added. The note goes into its history.
func (s *Store) SaveCase(ctx context.Context, project, user string, c Case, note string) (Case, error) {
	content, err := c.tidied()
	if err != nil {
		return Case{}, err
	}
	err = s.writeCases(ctx, project, user, func(w caseWriter) (err error) {
		next := change{content: content}
		if c.ID == "" {
			next.position = w.nextPosition()
		} else if next.before, err = w.unchangedSince(ctx, c.ID, c.Version); err != nil {
			return err
		}
		next.content.Case.ID = cmp.Or(content.Case.ID, next.before.Case.ID)
		// Saving another's case as it is makes one its author, for when theirs has lost the right to its credentials.
		if c = next.before; !c.Deleted && c.AuthorID == user && c.equal(next.content) {
			return nil
		}
		if err := w.takeKey(ctx, c, next.content.Case.ID); err != nil {
			return err
		}
		saved, err := w.save(ctx, note, next)
		c = saved[0]
		return err
	})
	return c, err
}

func (w caseWriter) unchangedSince(ctx context.Context, id string, version int64) (Case, error) {
	stored, err := w.Case(ctx, w.project, id)
	if err != nil || stored.Version == version {
		return stored, err
	}
	latest, err := w.CaseHistory(ctx, w.project, id, Paging{Limit: 1})
	if err != nil {
		return stored, err
	}
	did := "changed"
	if stored.Deleted {
		did = "deleted"
	}
	return stored, refusal.Conflict("version", "%s %s this case after you opened it. Look at version %d, and save again.",
		cmp.Or(latest.Items[0].SavedBy, "Somebody"), did, stored.Version)
}

// takeKey refuses a key that another case has, and takes a case's recipes along to its new key.
func (w caseWriter) takeKey(ctx context.Context, c Case, key string) error {
	others, err := all[string](ctx, w.Store, `SELECT id FROM cases WHERE project_id = ? AND case_key = ? AND NOT deleted AND id <> ?`, w.project, key, c.ID)
	switch {
	case len(others) > 0:
		return refusal.Conflict("case.id", "Another case has the ID %s. Choose another, or leave it empty.", key)
	case err != nil || c.ID == "" || c.Deleted || c.Case.ID == key:
		return err
	}
	if err := w.forgetRecipes(ctx, w.project, []string{key}); err != nil {
		return err
	}
	if err := w.do(ctx, `UPDATE recipes SET case_key = ? WHERE project_id = ? AND case_key = ?`, key, w.project, c.Case.ID); err != nil {
		return err
	}
	return w.do(ctx, `UPDATE recipe_proposals SET case_key = ? WHERE project_id = ? AND case_key = ?`, key, w.project, c.Case.ID)
}

// DeleteCases takes cases out of the project, with their recipes. Their history and runs stay. It returns their keys.
func (s *Store) DeleteCases(ctx context.Context, project, user string, ids []string) ([]string, error) {
	var keys []string
	err := s.writeCases(ctx, project, user, func(w caseWriter) error {
		cases, err := w.Cases(ctx, project, ids)
		if err != nil {
			return err
		}
		var changes []change
		for _, c := range cases {
			changes, keys = append(changes, change{before: c, content: c.CaseContent, deleted: true, filing: true}), append(keys, c.Case.ID)
		}
		if _, err := w.save(ctx, "Deleted", changes...); err != nil {
			return err
		}
		return w.forgetRecipes(ctx, project, keys)
	})
	return keys, err
}

// MoveCases puts cases in a folder, and returns how many were not there.
func (s *Store) MoveCases(ctx context.Context, project, user string, ids []string, folder string) (int, error) {
	return s.fileCases(ctx, project, user, ids, "Moved", func(c *CaseContent) { c.Case.Folder = folder })
}

// TagCases adds some tags to cases and takes others away. It returns how many cases that changed.
func (s *Store) TagCases(ctx context.Context, project, user string, ids, add, remove []string) (int, error) {
	unwanted := map[string]bool{}
	for _, tag := range remove {
		unwanted[fold(strings.TrimSpace(tag))] = true
	}
	return s.fileCases(ctx, project, user, ids, "Tags changed", func(c *CaseContent) {
		c.Case.Tags = slices.DeleteFunc(slices.Concat(c.Case.Tags, add), func(tag string) bool { return unwanted[fold(tag)] })
	})
}

// MoveFolder gives a folder another path, in its cases and in the sets that filter by it. It returns how many cases moved.
func (s *Store) MoveFolder(ctx context.Context, project, user, from, to string) (moved int, err error) {
	if from = cleanFolder(from); from == "" {
		return 0, refusal.Invalid("from", "Name the folder to move.")
	}
	rename := func(path string) string { return cleanFolder(to + "/" + strings.TrimPrefix(path, from)) }
	err = s.writeCases(ctx, project, user, func(w caseWriter) error {
		ids, err := w.CaseIDs(ctx, project, CaseFilter{Folder: from}, CaseOrder{})
		if err != nil {
			return err
		} else if len(ids) == 0 {
			return refusal.Invalid("from", "There is no folder %q.", from)
		}
		if moved, err = w.fileCases(ctx, project, user, ids, "Moved with its folder", func(c *CaseContent) { c.Case.Folder = rename(c.Case.Folder) }); err != nil {
			return err
		}
		sets, err := w.Sets().List(ctx, project)
		for _, set := range sets {
			filter := set.Selection.Filter
			if err != nil || filter == nil || !inFolder(cleanFolder(filter.Folder), from) {
				continue
			}
			if filter.Folder = rename(cleanFolder(filter.Folder)); filter.Folder == "" {
				return refusal.Conflict("to", "The set %q picks this folder, and would then pick every case. Change the set first.", set.Name)
			}
			_, err = w.Sets().Save(ctx, project, set)
		}
		return err
	})
	return moved, err
}

func (s *Store) fileCases(ctx context.Context, project, user string, ids []string, note string, edit func(*CaseContent)) (int, error) {
	var changes []change
	err := s.writeCases(ctx, project, user, func(w caseWriter) error {
		cases, err := w.Cases(ctx, project, ids)
		if err != nil {
			return err
		}
		for _, c := range cases {
			content := c.CaseContent
			edit(&content)
			if content, err = content.tidied(); err != nil {
				return err
			} else if !content.equal(c.CaseContent) {
				changes = append(changes, change{before: c, content: content, filing: true})
			}
		}
		_, err = w.save(ctx, note, changes...)
		return err
	})
	return len(changes), err
}
