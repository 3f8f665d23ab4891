package api

import (
	"context"
	"strings"

	"testhand/server/auth"
	"testhand/server/store"
)

type site struct {
	SetUp bool   `json:"set_up" doc:"False until an administrator can sign in. The set-up link is in the server's output."`
	Mail  bool   `json:"mail" doc:"The server can send mail."`
	Vault bool   `json:"vault" doc:"The server keeps credentials in Vault."`
	SSO   string `json:"sso,omitempty" doc:"The name of the provider of single sign-on, if there is one."`
}

func (a *API) siteRoutes() {
	route(a, op(auth.Anyone, "GET /api/site", "Get the site"), func(ctx context.Context, _ *nothing) (site, error) {
		setUp, err := a.Store.AdministratorCanSignIn(ctx)
		about := site{SetUp: setUp, Mail: a.Notify.CanMail(), Vault: a.Vault != nil}
		if a.SSO != nil {
			about.SSO = a.SSO.Name
		}
		return about, err
	})
	route(a, op(auth.SignedIn, "GET /api/model-policy", "Get the model policy"), func(ctx context.Context, _ *nothing) (store.ModelPolicy, error) {
		return a.Store.ModelPolicy(ctx)
	})
	route(a, op(auth.Administrator, "PUT /api/model-policy", "Set the model policy"), func(ctx context.Context, in *struct{ Body store.ModelPolicy }) (store.ModelPolicy, error) {
		return in.Body, a.audited(ctx, func(tx *store.Store) (deed, error) {
			return deed{"", "model-policy.set", strings.Join(in.Body.Names(), ", "), ""}, tx.SetModelPolicy(ctx, in.Body)
		})
	})
	route(a, op(auth.Administrator, "GET /api/audit", "Read the site's audit log"), func(ctx context.Context, in *store.Paging) (store.Page[store.AuditEntry], error) {
		return a.Store.AuditLog(ctx, "", *in)
	})
	route(a, op(auth.ProjectAdmin, "GET /api/projects/{project}/audit", "Read a project's audit log"), func(ctx context.Context, in *struct {
		InProject
		store.Paging
	}) (store.Page[store.AuditEntry], error) {
		return a.Store.AuditLog(ctx, in.Project, in.Paging)
	})
}
