package runs

import (
	"context"
	"maps"
	"slices"

	"testhand/server/refusal"
	"testhand/server/store"
)

// permit refuses a model that is not allowed, and credentials that the executor or an author may not use.
func (s *Service) permit(ctx context.Context, project string, plan store.Plan, by Person) error {
	if model := plan.Settings.Model; model != "" {
		policy, err := s.Store.ModelPolicy(ctx)
		if err != nil {
			return err
		}
		if _, allowed := policy.Find(model); !allowed {
			return refusal.Invalid("settings.model", "The model %s is not allowed. Choose another, or ask an administrator.", model)
		}
	}
	return s.permitFolder(ctx, project, plan, by)
}

// CheckSteering refuses a person who may not use a run's credentials. To steer a run is to act as its accounts.
func (s *Service) CheckSteering(ctx context.Context, r store.Run, by Person) error {
	plan, err := s.Store.Plan(ctx, r.ExecutionID)
	if err != nil {
		return err
	}
	plan.Authors = nil
	return s.permitFolder(ctx, r.ProjectID, plan, by)
}

func (s *Service) permitFolder(ctx context.Context, project string, plan store.Plan, by Person) error {
	if !plan.Credentialed {
		return nil
	}
	folder := plan.Settings.CredentialFolder
	for _, user := range append([]string{by.ID}, slices.Sorted(maps.Keys(plan.Authors))...) {
		switch may, err := s.Rights.MayUseFolder(ctx, user, project, folder); {
		case err != nil:
			return err
		case may:
		case user == by.ID:
			return refusal.Forbidden("settings.credential_folder", "You may not use the credential folder %q. Ask an administrator.", folder)
		default:
			return refusal.Forbidden("settings.credential_folder",
				"Whoever last saved %s may not use the credential folder %q. Read the case and save it yourself, or ask an administrator.", plan.Authors[user], folder)
		}
	}
	return nil
}
