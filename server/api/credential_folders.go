package api

import (
	"context"
	"fmt"

	"testhand/server/auth"
	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/seal"
)

// OfCredentialFolder is embedded in the input of a route that names a credential folder.
type OfCredentialFolder struct {
	Folder string `path:"folder" maxLength:"100"`
}

func (a *API) credentialFolderRoutes() {
	route(a, op(auth.Administrator, "GET /api/credential-folders", "List credential folders"), func(ctx context.Context, _ *nothing) ([]store.CredentialFolder, error) {
		return a.Store.CredentialFolders(ctx)
	})
	route(a, op(auth.Administrator, "PUT /api/credential-folders/{folder}", "Create or grant a credential folder"), a.grantFolder)
	command(a, op(auth.Administrator, "DELETE /api/credential-folders/{folder}", "Delete a credential folder"), func(ctx context.Context, in *OfCredentialFolder) error {
		return a.audited(ctx, func(tx *store.Store) (deed, error) {
			return deed{"", "credential-folder.delete", in.Folder, ""}, tx.DeleteCredentialFolder(ctx, in.Folder)
		})
	})
	route(a, op(auth.Tester, "GET /api/projects/{project}/credential-folders", "List the credential folders that I may use"), func(ctx context.Context, in *InProject) ([]string, error) {
		return a.Store.UsableFolders(ctx, in.Project, auth.From(ctx).UserID)
	})
}

func (a *API) grantFolder(ctx context.Context, in *struct {
	OfCredentialFolder
	Body store.CredentialFolder
}) (store.CredentialFolder, error) {
	folder := in.Body
	folder.Name = in.Folder
	if err := seal.CheckName(folder.Name); err != nil {
		return folder, refusal.Invalid("name", "%v", err)
	}
	return folder, a.audited(ctx, func(tx *store.Store) (deed, error) {
		return deed{"", "credential-folder.grant", folder.Name, fmt.Sprintf("projects: %v, users: %v", folder.Projects, folder.Users)}, tx.SetCredentialFolder(ctx, folder)
	})
}
