package api

import (
	"context"
	"fmt"

	"testhand/server/auth"
	"testhand/server/store"
)

type newProject struct {
	Name string `json:"name" minLength:"1" maxLength:"100"`
}

func (a *API) projectRoutes() {
	route(a, op(auth.SignedIn, "GET /api/projects", "List my projects"), func(ctx context.Context, _ *nothing) ([]store.ProjectRole, error) {
		return a.projectsOf(ctx, auth.From(ctx))
	})
	route(a, op(auth.Administrator, "POST /api/projects", "Create a project"), a.createProject)
	route(a, op(auth.Viewer, "GET /api/projects/{project}", "Get a project"), func(ctx context.Context, in *InProject) (store.Project, error) {
		return a.Store.Project(ctx, in.Project)
	})
	route(a, op(auth.ProjectAdmin, "PUT /api/projects/{project}", "Change a project"), a.changeProject)
	command(a, op(auth.ProjectAdmin, "DELETE /api/projects/{project}", "Delete a project"), a.deleteProject)
}

func (a *API) createProject(ctx context.Context, in *struct{ Body newProject }) (project store.Project, err error) {
	err = a.audited(ctx, func(tx *store.Store) (deed, error) {
		project, err = tx.CreateProject(ctx, in.Body.Name)
		return deed{project.ID, "project.create", project.Name, ""}, err
	})
	return project, err
}

func (a *API) changeProject(ctx context.Context, in *withBody[store.Project]) (project store.Project, err error) {
	in.Body.ID = in.Project
	settings := &in.Body.Settings
	if err := a.checkSettings(ctx, in.Project, settings); err != nil {
		return project, err
	}
	err = a.audited(ctx, func(tx *store.Store) (deed, error) {
		project, err = tx.UpdateProject(ctx, in.Body)
		return deed{in.Project, "project.change", project.Name, fmt.Sprintf("credential folder: %q, model: %q", settings.CredentialFolder, settings.Model)}, err
	})
	return project, err
}

func (a *API) deleteProject(ctx context.Context, in *InProject) error {
	err := a.audited(ctx, func(tx *store.Store) (deed, error) {
		project, err := tx.Project(ctx, in.Project)
		if err == nil {
			err = tx.DeleteProject(ctx, in.Project)
		}
		return deed{in.Project, "project.delete", project.Name, ""}, err
	})
	if err != nil {
		return err
	}
	if err := a.Blobs.Delete(context.WithoutCancel(ctx), in.Project); err != nil {
		a.Log.ErrorContext(ctx, "the files of a deleted project remain", "project", in.Project, "error", err)
	}
	return nil
}
