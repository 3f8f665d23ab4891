package api

import (
	"context"
	"fmt"

	"testhand/server/auth"
	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/casefile"
	"testhand/shared/interpret"
	"testhand/shared/testcase"
)

// OfCase is embedded in the input of the routes of one case.
type OfCase struct {
	InProject
	Case string `path:"case" maxLength:"64"`
}

// CaseUpdate is the next version of a case.
type CaseUpdate struct {
	store.CaseContent
	Version int64 `json:"version" minimum:"1" doc:"The version that was edited. If there is a later one, the answer is 409."`
}

type ofVersion struct {
	OfCase
	Version int64 `path:"version" minimum:"1"`
}

func (a *API) caseRoutes() {
	const one = " /api/projects/{project}/cases/{case}"
	route(a, taking(2*store.MaxCaseBytes, op(auth.Tester, "POST /api/projects/{project}/cases", "Create a case")),
		func(ctx context.Context, in *withBody[store.CaseContent]) (store.Case, error) {
			return a.saveCase(ctx, in.Project, store.Case{CaseContent: in.Body}, "Created")
		})
	route(a, op(auth.Viewer, "GET"+one, "Get a case"), func(ctx context.Context, in *OfCase) (store.Case, error) {
		return a.Store.Case(ctx, in.Project, in.Case)
	})
	route(a, taking(2*store.MaxCaseBytes, op(auth.Tester, "PUT"+one, "Update a case")), func(ctx context.Context, in *struct {
		OfCase
		Body CaseUpdate
	}) (store.Case, error) {
		return a.saveCase(ctx, in.Project, store.Case{ID: in.Case, Version: in.Body.Version, CaseContent: in.Body.CaseContent}, "Edited")
	})
	command(a, op(auth.Tester, "DELETE"+one, "Delete a case"), func(ctx context.Context, in *OfCase) error {
		_, err := a.Store.Case(ctx, in.Project, in.Case)
		if err == nil {
			_, err = a.deleteCases(ctx, in.Project, []string{in.Case})
		}
		return err
	})
	route(a, op(auth.Tester, "POST"+one+"/duplicate", "Duplicate a case"), func(ctx context.Context, in *OfCase) (store.Case, error) {
		original, err := a.Store.Case(ctx, in.Project, in.Case)
		if err != nil {
			return original, err
		}
		twin := store.Case{CaseContent: original.CaseContent}
		twin.Case.ID, twin.Case.Title = "", fmt.Sprintf("%.990s (copy)", original.Case.Title)
		return a.saveCase(ctx, in.Project, twin, "Copied from "+original.Case.ID)
	})
	route(a, op(auth.Viewer, "GET"+one+"/versions", "List a case's versions"), func(ctx context.Context, in *struct {
		OfCase
		store.Paging
	}) (store.Page[store.CaseVersion], error) {
		return a.Store.CaseHistory(ctx, in.Project, in.Case, in.Paging)
	})
	route(a, op(auth.Viewer, "GET"+one+"/versions/{version}", "Get a version of a case"), func(ctx context.Context, in *ofVersion) (store.Case, error) {
		return a.Store.CaseAt(ctx, in.Project, in.Case, in.Version)
	})
	route(a, op(auth.Tester, "POST"+one+"/versions/{version}/restore", "Restore a version of a case"), a.restoreCase)
	route(a, op(auth.Tester, "POST /api/projects/{project}/runs/{run}/accept-edit", "Accept a proposed edit"), func(ctx context.Context, in *struct {
		InProject
		Run  string `path:"run" maxLength:"64"`
		Body EditedStep
	}) (store.Case, error) {
		return a.acceptEdit(ctx, in.Project, in.Run, in.Body.Step-1)
	})
}

// saveCase is the one way in which a route saves a case that the caller wrote.
func (a *API) saveCase(ctx context.Context, project string, c store.Case, note string) (store.Case, error) {
	if err := a.checkCredentials(ctx, project, "case", []store.CaseContent{c.CaseContent}); err != nil {
		return c, err
	}
	if err := a.checkAttachments(ctx, project, c.CaseContent); err != nil {
		return c, err
	}
	return a.Store.SaveCase(ctx, project, auth.From(ctx).UserID, c, note)
}

// checkCredentials refuses cases that name a credential, themselves or in what they call, unless the caller may use the project's.
func (a *API) checkCredentials(ctx context.Context, projectID, field string, cases []store.CaseContent) error {
	project, err := a.Store.Project(ctx, projectID)
	if err != nil {
		return err
	}
	folder := project.Settings.CredentialFolder
	if allowed, err := a.Auth.MayUseFolder(ctx, auth.From(ctx).UserID, projectID, folder); allowed || err != nil {
		return err
	}
	components, err := a.Store.Components(ctx, projectID)
	for _, content := range cases {
		// As it will be stored: a character that nobody sees must not hide a name.
		c, _ := casefile.Normalize(content.Case)
		c, _ = withCalls(c, components)
		if named, _ := interpret.Needs(c.Flat(), nil); len(named) > 0 {
			return refusal.Forbidden(field, "%.100q names the credential %q, and you may not use this project's credential folder, %q. An administrator can grant it.",
				c.Title, named[0].Name, folder)
		}
	}
	return err
}

// withCalls returns a case with the components that it calls put in, or as it is and the reason why they cannot be.
func withCalls(c testcase.Case, components []store.Case) (testcase.Case, error) {
	if len(c.CalledNames()) == 0 {
		return c, nil
	}
	all := []testcase.Case{c}
	all[0].Tags = nil // It may be a component itself.
	for _, component := range components {
		all = append(all, component.Case)
	}
	inlined, err := testcase.Inline(all)
	if err != nil {
		return c, err
	}
	return inlined[0], nil
}

func (a *API) restoreCase(ctx context.Context, in *ofVersion) (store.Case, error) {
	c, err := a.Store.Case(ctx, in.Project, in.Case)
	if err != nil {
		return c, err
	}
	old, err := a.Store.CaseAt(ctx, in.Project, in.Case, in.Version)
	if err != nil {
		return c, err
	}
	c.CaseContent = old.CaseContent
	return a.saveCase(ctx, in.Project, c, fmt.Sprintf("Restored version %d", in.Version))
}
