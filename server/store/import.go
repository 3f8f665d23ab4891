package store

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"testhand/server/refusal"
	"testhand/shared/casefile"
	"testhand/shared/testcase"
)

// Import is the cases of one file. One with no key is recognised by its file, title and steps.
type Import struct {
	Name  string
	Cases []CaseContent
	// Whole says that the file can hold all of a case, so that what it leaves out is to go.
	Whole bool
}

// Effect is what an import does to a case.
type Effect string

// The effects.
const (
	Added     Effect = "new"
	Changed   Effect = "changed"
	Unchanged Effect = "unchanged"
)

// Imported is the outcome of an import, or of its preview.
type Imported struct {
	Cases    []ImportedCase
	Problems []casefile.Problem
}

// ImportedCase is a case as the import leaves it. In a preview, a new one has no ID yet.
type ImportedCase struct {
	ID      string
	Effect  Effect
	Content CaseContent
	before  Case
	match   *entry
	origin  string
}

// PreviewImport says what ImportCases would do.
func (s *Store) PreviewImport(ctx context.Context, project string, file Import) (Imported, error) {
	plan := file.read()
	return plan, s.planImport(ctx, project, file, &plan)
}

// ImportCases adds and updates a file's cases, all or none. Those over a limit are left out, and named in a problem.
func (s *Store) ImportCases(ctx context.Context, project, user string, file Import) (Imported, error) {
	plan := file.read()
	// Catching up now keeps the transaction short.
	if _, err := s.catalog(ctx, project); err != nil {
		return plan, err
	}
	err := s.writeCases(ctx, project, user, func(w caseWriter) error {
		if err := w.planImport(ctx, project, file, &plan); err != nil {
			return err
		}
		return w.carryOut(ctx, fmt.Sprintf("Imported from %.200s", file.Name), plan.Cases)
	})
	return plan, err
}

func (file Import) read() (plan Imported) {
	keys := map[string]bool{}
	for _, given := range file.Cases {
		content, err := given.tidied()
		if key := content.Case.ID; err == nil && key != "" && keys[key] {
			err = refusal.Invalid("", "An earlier case has the ID %s.", key)
		}
		if refused, ok := errors.AsType[*refusal.Error](err); ok {
			plan.Problems = append(plan.Problems, casefile.Problem{Source: given.Case.Source, Message: fmt.Sprintf("%.60q is left out. %s", given.Case.Title, refused.Message)})
			continue
		}
		plan.Cases, keys[content.Case.ID] = append(plan.Cases, ImportedCase{Effect: Added, Content: content}), true
	}
	return plan
}

func (s *Store) planImport(ctx context.Context, project string, file Import, plan *Imported) error {
	entries, err := s.catalog(ctx, project)
	if err != nil {
		return err
	}
	matchCases(file.Name, plan.Cases, entries)
	var ids []string
	for _, c := range plan.Cases {
		if c.match != nil {
			ids = append(ids, c.match.ID)
		}
	}
	stored, err := s.Cases(ctx, project, ids)
	if err != nil {
		return err
	}
	byID := make(map[string]Case, len(stored))
	for _, c := range stored {
		byID[c.ID] = c
	}
	keep := file.keeper()
	for i := range plan.Cases {
		c := &plan.Cases[i]
		if c.match == nil || byID[c.match.ID].ID == "" {
			continue
		}
		c.ID, c.before, c.Effect = c.match.ID, byID[c.match.ID], Unchanged
		if c.Content.Case.ID = c.before.Case.ID; !file.Whole {
			keep(&c.Content, c.before.CaseContent)
		}
		if now, was := c.Content.Case, c.before.Case; !c.Content.equal(c.before.CaseContent) {
			if c.Effect = Changed; fold(now.Title) != fold(was.Title) && !sharesStep(now, was) {
				plan.Problems = append(plan.Problems, casefile.Problem{Source: now.Source,
					Message: fmt.Sprintf("%s is %.100q in the project, and this replaces it. If it is another case, give it another ID", was.ID, was.Title)})
			}
		}
	}
	return nil
}

func sharesStep(a, b testcase.Case) bool {
	return slices.ContainsFunc(a.Steps, func(step testcase.Step) bool {
		return slices.ContainsFunc(b.Steps, func(other testcase.Step) bool { return step.Action == other.Action && step.Expected == other.Expected })
	})
}

// keeper returns what carries over the parts of a stored case that the file says nothing of.
func (file Import) keeper() func(next *CaseContent, stored CaseContent) {
	var folders, priorities, tags bool
	for _, c := range file.Cases {
		folders, priorities, tags = folders || c.Case.Folder != "", priorities || c.Case.Priority != "", tags || len(c.Case.Tags) > 0
	}
	return func(next *CaseContent, stored CaseContent) {
		next.Lock, next.Manual, next.Attachments = stored.Lock, stored.Manual, stored.Attachments
		listed := next.Case.Attachments
		next.Case.Attachments = slices.DeleteFunc(slices.Clone(stored.Case.Attachments), func(name string) bool {
			return stored.Attachments[name] == "" && !slices.Contains(listed, name)
		})
		for _, name := range listed {
			if !slices.Contains(stored.Case.Attachments, name) {
				next.Case.Attachments = append(next.Case.Attachments, name)
			}
		}
		if !folders {
			next.Case.Folder = stored.Case.Folder
		}
		if !priorities {
			next.Case.Priority = stored.Case.Priority
		}
		if !tags {
			next.Case.Tags = stored.Case.Tags
		}
	}
}

// carryOut stores a plan. The file's cases keep the places that they have among the project's, but in the file's order.
func (w caseWriter) carryOut(ctx context.Context, note string, cases []ImportedCase) error {
	positions := make([]int64, len(cases))
	for i, c := range cases {
		if c.Effect == Added {
			positions[i] = w.nextPosition()
		} else {
			positions[i] = c.match.position
		}
	}
	slices.Sort(positions)
	var changes []change
	var changed []*ImportedCase
	for i, c := range cases {
		if c.Effect != Unchanged {
			changes = append(changes, change{before: c.before, content: c.Content, position: positions[i], origin: c.origin})
			changed = append(changed, &cases[i])
		}
		if c.Effect == Added || c.match.position == positions[i] && (c.origin == "" || c.origin == c.match.origin) {
			continue
		}
		err := w.do(ctx, `UPDATE cases SET position = ?, origin = COALESCE(NULLIF(?, ''), origin), revision = ? WHERE id = ?`, positions[i], c.origin, w.Revision, c.ID)
		if err != nil {
			return err
		}
	}
	saved, err := w.save(ctx, note, changes...)
	for i, c := range changed {
		c.ID, c.Content = saved[i].ID, saved[i].CaseContent
	}
	return err
}
