package api

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"

	"testhand/server/auth"
	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/origin"
	"testhand/shared/run"
	"testhand/shared/seal"
)

// InFolder is embedded in the input of the routes of credentials.
type InFolder struct {
	InProject
	Folder string `query:"folder" maxLength:"100" doc:"The project's default folder, unless given."`
}

// OfCredential is embedded in the input of a route that names a credential.
type OfCredential struct {
	InFolder
	Name string `path:"name" maxLength:"100"`
}

// NewCredential replaces all of a credential. One field is set.
type NewCredential struct {
	Values *seal.Credential  `json:"values,omitempty" doc:"For Vault. A server with no Vault refuses them."`
	Sealed *SealedCredential `json:"sealed,omitempty"`
}

// SealedCredential is a credential that the client has sealed to a pool's key.
type SealedCredential struct {
	Pool      string   `json:"pool" minLength:"1" maxLength:"64"`
	PublicKey string   `json:"public_key" maxLength:"100" doc:"The key that it was sealed to."`
	Envelope  []byte   `json:"envelope"`
	Fields    []string `json:"fields,omitempty" maxItems:"3" uniqueItems:"true" enum:"username,password,totp" doc:"Which of them it holds, for showing."`
	Origins   string   `json:"origins,omitempty" maxLength:"5000" doc:"A copy of those in the envelope, for showing."`
}

func (a *API) credentialRoutes() {
	route(a, op(auth.Tester, "GET /api/projects/{project}/credentials", "List credentials"), a.listCredentials)
	set := op(auth.ProjectAdmin, "PUT /api/projects/{project}/credentials/{name}", "Set a credential")
	set.MaxBodyBytes = 2 * seal.MaxEnvelopeBytes
	command(a, set, a.setCredential)
	command(a, op(auth.ProjectAdmin, "DELETE /api/projects/{project}/credentials/{name}", "Delete a credential"), a.deleteCredential)
}

// usableFolder returns the folder that a request means, which is none if the project has no default.
func (a *API) usableFolder(ctx context.Context, in InFolder) (string, error) {
	project, err := a.Store.Project(ctx, in.Project)
	if err != nil {
		return "", err
	}
	folder := cmp.Or(in.Folder, project.Settings.CredentialFolder)
	return folder, a.checkFolder(ctx, in.Project, "folder", folder)
}

func (a *API) folderOf(ctx context.Context, in OfCredential) (string, error) {
	if err := seal.CheckName(in.Name); err != nil {
		return "", refusal.Invalid("name", "%v", err)
	}
	folder, err := a.usableFolder(ctx, in.InFolder)
	if err == nil && folder == "" {
		err = refusal.Invalid("folder", "The project has no default credential folder. Name one.")
	}
	return folder, err
}

func (a *API) setCredential(ctx context.Context, in *struct {
	OfCredential
	Body NewCredential
}) error {
	folder, err := a.folderOf(ctx, in.OfCredential)
	if err != nil {
		return err
	}
	var stored store.StoredCredential
	switch values, sealed := in.Body.Values, in.Body.Sealed; {
	case values != nil && sealed == nil:
		stored, err = a.writeToVault(ctx, folder, in.Name, *values)
		// What is in Vault must be in the audit log.
		ctx = context.WithoutCancel(ctx)
	case sealed != nil && values == nil:
		stored, err = a.checkSealed(ctx, folder, in.Name, *sealed)
	default:
		err = refusal.Invalid("sealed", "Give either the sealed credential or, for Vault, its values.")
	}
	if err != nil {
		return err
	}
	return a.audited(ctx, func(tx *store.Store) (deed, error) {
		return deed{in.Project, "credential.set", folder + "/" + in.Name, placeOf(stored.Pool)}, tx.SetCredential(ctx, folder, stored)
	})
}

func placeOf(pool string) string {
	if pool == "" {
		return "in Vault"
	}
	return "sealed to the pool " + pool
}

func (a *API) writeToVault(ctx context.Context, folder, name string, values seal.Credential) (store.StoredCredential, error) {
	note := store.StoredCredential{Name: name, Fields: values.Fields(), Origins: values.Origins}
	if a.Vault == nil {
		return note, refusal.Invalid("values", "This server has no Vault, and takes only a credential that is sealed to its pool's key.")
	}
	if err := values.Validate(); err != nil {
		field, problem, _ := strings.Cut(err.Error(), ": ")
		return note, refusal.Invalid("values."+field, "%s", problem)
	}
	if err := a.Store.RoomForCredential(ctx, folder, "", name); err != nil {
		return note, err
	}
	return note, vaultFault(a.Vault.Write(ctx, folder, name, values))
}

func (a *API) checkSealed(ctx context.Context, folder, name string, c SealedCredential) (store.StoredCredential, error) {
	stored := store.StoredCredential{Name: name, Pool: c.Pool, PublicKey: c.PublicKey, Envelope: c.Envelope, Fields: c.Fields, Origins: c.Origins}
	if err := seal.CheckEnvelope(c.Envelope); err != nil {
		return stored, refusal.Invalid("sealed.envelope", "%v", err)
	}
	if _, err := origin.Parse(c.Origins); err != nil {
		return stored, refusal.Invalid("sealed.origins", "%v", err)
	}
	switch keys, err := a.Store.PoolKeys(ctx); {
	case err != nil:
		return stored, err
	case keys[c.Pool] == "":
		return stored, refusal.Invalid("sealed.pool", "The pool %q has no key yet. It gets one when its first robot connects.", c.Pool)
	case keys[c.Pool] != c.PublicKey:
		return stored, refusal.Conflict("sealed.public_key", "That is not the present key of the pool %q. Get the key anew, and seal the credential again.", c.Pool)
	}
	return stored, a.Store.RoomForCredential(ctx, folder, c.Pool, name)
}

func (a *API) deleteCredential(ctx context.Context, in *struct {
	OfCredential
	Pool string `query:"pool" maxLength:"64" doc:"The pool of a sealed credential. With none, the one in Vault is meant or, with no Vault, the default pool's."`
}) error {
	folder, err := a.folderOf(ctx, in.OfCredential)
	if err != nil {
		return err
	}
	pool := in.Pool
	if a.Vault == nil {
		pool = cmp.Or(pool, run.DefaultPool)
	} else if pool == "" {
		if err := a.deleteFromVault(ctx, folder, in.Name); err != nil {
			return err
		}
		ctx = context.WithoutCancel(ctx)
	}
	return a.audited(ctx, func(tx *store.Store) (deed, error) {
		err := tx.DeleteCredential(ctx, folder, pool, in.Name)
		if pool == "" && refusal.IsNotFound(err) {
			err = nil // It was put into Vault by other means.
		}
		return deed{in.Project, "credential.delete", folder + "/" + in.Name, placeOf(pool)}, err
	})
}

func (a *API) deleteFromVault(ctx context.Context, folder, name string) error {
	names, err := a.Vault.List(ctx, folder)
	if err != nil {
		return vaultFault(err)
	} else if !slices.Contains(names, name) {
		return refusal.NotFound("credential")
	}
	return vaultFault(a.Vault.Delete(ctx, folder, name))
}

// vaultFault passes on what went wrong, which holds no value, since whoever sets credentials can often mend it.
func vaultFault(err error) error {
	if err == nil {
		return nil
	}
	return refusal.New(http.StatusBadGateway, "", "The server could not use Vault: %v.", err)
}
