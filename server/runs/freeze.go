package runs

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"unicode/utf8"

	"testhand/server/blob"
	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/casefile"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// MaxRuns bounds one execution.
const MaxRuns = 20_000

// maxFrozenBytes bounds the copies of stored cases in one execution. While SQLite writes them, no lease is renewed.
const maxFrozenBytes = 256 << 20

// addStored freezes stored cases with their components and data rows. If retried is set, it picks the rows and names the run that each tries again.
func (s *Service) addStored(ctx context.Context, d *draft, cases []store.Case, retried func(store.Case, testcase.Case) (store.Run, bool)) error {
	components, err := s.Store.Components(ctx, d.ProjectID)
	if err != nil {
		return err
	}
	asking := map[string]bool{}
	callable, byKey := []testcase.Case{}, map[string]store.Case{}
	for _, component := range components {
		callable, byKey[component.Case.ID] = append(callable, component.Case), component
	}
	frozenBytes := 0
	for _, stored := range cases {
		if stored.Case.IsComponent() {
			continue
		}
		stored.Case.Source = testcase.Source{File: stored.Case.ID}
		inlined, err := testcase.Inline(append(callable, stored.Case))
		if err != nil {
			return refusal.Invalid("selection", "%v.", err)
		}
		digests, parts := map[string]string{}, []store.Case{}
		for _, key := range inlined[0].Calls {
			parts = append(parts, byKey[key])
		}
		parts = append(parts, stored)
		for _, part := range parts {
			maps.Copy(digests, part.Attachments)
		}
		signsIn := len(credentialsOf(inlined[0], run.Settings{})) > 0 || d.plan.Settings.Credential != "" && asksForAccount(inlined[0], asking)
		var firstRow []byte
		for _, row := range inlined[0].Runs() {
			r := store.Run{CaseID: stored.ID, CaseVersion: stored.Version, Lock: stored.Lock, Type: store.Autonomous}
			if retried != nil {
				earlier, wanted := retried(stored, row)
				if r.RetryOf, r.Type = earlier.ID, earlier.Type; !wanted {
					continue
				}
			}
			if stored.Manual {
				r.Type = store.Manual
			}
			// Every part acts with the credential, whichever of them names it.
			if signsIn && r.Type != store.Manual {
				for _, part := range parts {
					d.noteAuthor(part)
				}
			}
			frozen := protocol.Pack(row)
			if frozen.Attachments = digests; firstRow == nil {
				firstRow, _ = json.Marshal(frozen) // A case always has a spelling.
			}
			if frozenBytes += len(firstRow); frozenBytes > maxFrozenBytes {
				return refusal.Invalid("selection", "With a copy for each data row and each call, the cases come to more than %d MB. Split the set.", maxFrozenBytes>>20)
			}
			if err := s.add(d, r, frozen); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *draft) noteAuthor(c store.Case) {
	if d.plan.Authors == nil {
		d.plan.Authors = map[string]string{}
	}
	d.plan.Authors[c.AuthorID] = c.Case.ID
}

func (s *Service) addSent(ctx context.Context, d *draft, cases []protocol.Case) error {
	present := map[string]bool{}
	for i, c := range cases {
		field := fmt.Sprintf("cases[%d]", i)
		if len(c.Case.Steps)+len(c.Case.Preconditions) > 2*casefile.MaxStepsInCase || len(c.Case.DataTable.Rows) > 0 {
			return refusal.Invalid(field, "Send a case for each data row, with at most %d steps.", casefile.MaxStepsInCase)
		}
		if utf8.RuneCountInString(c.Case.ID) > store.MaxCaseIDLength {
			return refusal.Invalid(field+".case.id", "The case %.40q has more than %d characters in its ID.", c.Case.ID, store.MaxCaseIDLength)
		}
		for name, digest := range c.Attachments {
			if present[digest] {
				continue
			}
			if !store.IsDigest(digest) {
				return refusal.Invalid(field+".attachments", "Give the SHA-256 of %q, in hex.", name)
			}
			if stored, err := blob.Has(ctx, s.Blobs, blob.AttachmentKey(d.ProjectID, digest)); err != nil {
				return err
			} else if !stored {
				return refusal.Invalid(field+".attachments", "There is no such file.")
			}
			present[digest] = true
		}
		if err := s.add(d, store.Run{Type: store.Autonomous}, c); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) add(d *draft, r store.Run, frozen protocol.Case) error {
	if len(d.runs) == MaxRuns {
		return refusal.Invalid("selection", "An execution may have %d runs. Split the set.", MaxRuns)
	}
	c := &frozen.Case
	// A person has to read the values of a manual run.
	if r.Type != store.Manual {
		c.Parameters, c.RowValues = s.Store.Conceal(d.ProjectID, c.Parameters), s.Store.Conceal(d.ProjectID, c.RowValues)
		d.plan.Credentialed = d.plan.Credentialed || len(credentialsOf(frozen.Unpack(), d.plan.Settings)) > 0
	}
	r.ID, r.ProjectID, r.Position, r.State, r.Pool = store.NewID(), d.ProjectID, len(d.runs), store.Pending, d.Pool
	r.CaseKey, r.Title, r.DataRow, r.Steps = c.ID, fmt.Sprintf("%.1000s", c.Title), fmt.Sprintf("%.1000s", c.DataRow), len(c.Steps)
	d.runs = append(d.runs, store.NewRun{Run: r, Case: frozen})
	return nil
}
