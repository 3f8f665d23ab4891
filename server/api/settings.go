package api

import (
	"context"
	"errors"
	"strings"

	"testhand/server/auth"
	"testhand/server/refusal"
	"testhand/shared/origin"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

const (
	maxParameterName  = 100
	maxParameterValue = 20_000
)

// checkSettings refuses a layer of settings that is ill formed or beyond the caller's rights, and conceals its
// secret parameters.
func (a *API) checkSettings(ctx context.Context, project string, settings *run.Settings) error {
	if err := checkParameters("settings.parameters", settings.Parameters); err != nil {
		return err
	}
	if bad, ok := errors.AsType[*run.SettingError](settings.Browser.Validate()); ok {
		return refusal.Invalid("settings.browser."+bad.Field, "%s", bad.Problem)
	}
	if err := a.checkModel(ctx, "settings.model", settings.Model); err != nil {
		return err
	}
	if err := a.checkFolder(ctx, project, "settings.credential_folder", settings.CredentialFolder); err != nil {
		return err
	}
	settings.Parameters = a.Store.Conceal(project, settings.Parameters)
	return nil
}

func checkParameters(field string, parameters map[string]string) error {
	spelled := map[string]string{}
	for name, value := range parameters {
		key := testcase.NameKey(name)
		switch other, twice := spelled[key]; {
		case key == "" || len(name) > maxParameterName:
			return refusal.Invalid(field, "A parameter needs a name, of at most %d bytes.", maxParameterName)
		case twice:
			return refusal.Invalid(field, "%q and %q are the same parameter. Keep one.", min(name, other), max(name, other))
		case len(value) > maxParameterValue:
			return refusal.Invalid(field+"."+name, "A parameter's value may have at most %d bytes.", maxParameterValue)
		case testcase.IsBaseURL(name) && value != "" && !isWebAddress(value):
			return refusal.Invalid(field+"."+name, "Write the app's address like https://app.example.com.")
		}
		spelled[key] = name
	}
	return nil
}

// isWebAddress takes an address with no scheme too, as a run does.
func isWebAddress(address string) bool {
	if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	_, ok := origin.Of(address)
	return ok
}

// checkModel refuses a model that the policy does not list.
func (a *API) checkModel(ctx context.Context, field, model string) error {
	if model == "" || model == run.NoModel {
		return nil
	}
	policy, err := a.Store.ModelPolicy(ctx)
	if _, allowed := policy.Find(model); allowed || err != nil {
		return err
	}
	if len(policy.Models) == 0 {
		return refusal.Invalid(field, "No model is allowed on this server yet. An administrator can allow %s under Settings, Models.", model)
	}
	return refusal.Invalid(field, "The model %s is not allowed. Choose from: %s.", model, strings.Join(policy.Names(), ", "))
}

// checkFolder refuses a credential folder that the caller may not use in a project.
func (a *API) checkFolder(ctx context.Context, project, field, folder string) error {
	allowed, err := a.Auth.MayUseFolder(ctx, auth.From(ctx).UserID, project, folder)
	if err == nil && !allowed {
		return refusal.Forbidden(field, "There is no credential folder %q that you may use in this project. An administrator can grant one.", folder)
	}
	return err
}
