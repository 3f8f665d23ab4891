package api

import (
	"cmp"
	"context"
	"slices"

	"testhand/server/store"
)

// The sources of a credential.
const (
	inVault = "vault"
	inSeal  = "sealed"
	onRobot = "robot"
)

// CredentialList is the credentials that a run with one folder can name.
type CredentialList struct {
	Folder      string           `json:"folder"`
	Vault       bool             `json:"vault" doc:"Whether to set a credential by its values. Otherwise it must be sealed."`
	Credentials []CredentialName `json:"credentials"`
}

// CredentialName is all that the server tells of a credential.
type CredentialName struct {
	Name      string   `json:"name"`
	Source    string   `json:"source" enum:"vault,sealed,robot" doc:"robot is a robot's own environment, which serves every folder."`
	Pool      string   `json:"pool,omitempty"`
	Fields    []string `json:"fields,omitempty" enum:"username,password,totp" doc:"Known, like the origins, only as it was last set through this server."`
	Origins   string   `json:"origins,omitempty"`
	Stale     bool     `json:"stale,omitempty" doc:"It was sealed to a key that its pool no longer has. Set it again."`
	UpdatedAt int64    `json:"updated_at,omitempty"`
}

func (a *API) listCredentials(ctx context.Context, in *InFolder) (CredentialList, error) {
	folder, err := a.usableFolder(ctx, *in)
	if err != nil {
		return CredentialList{}, err
	}
	names, err := a.folderCredentials(ctx, folder)
	if err != nil {
		return CredentialList{}, err
	}
	pools, err := a.Store.RobotCredentials(ctx)
	for pool, held := range pools {
		for _, name := range held {
			names = append(names, CredentialName{Name: name, Source: onRobot, Pool: pool})
		}
	}
	slices.SortFunc(names, func(x, y CredentialName) int {
		return cmp.Or(cmp.Compare(x.Name, y.Name), cmp.Compare(x.Pool, y.Pool), cmp.Compare(x.Source, y.Source))
	})
	return CredentialList{folder, a.Vault != nil, names}, err
}

func (a *API) folderCredentials(ctx context.Context, folder string) ([]CredentialName, error) {
	stored, err := a.Store.Credentials(ctx, folder)
	if err != nil {
		return nil, err
	}
	keys, err := a.Store.PoolKeys(ctx)
	if err != nil {
		return nil, err
	}
	names, notes := []CredentialName{}, map[string]store.StoredCredential{}
	for _, c := range stored {
		if c.Pool == "" {
			notes[c.Name] = c
		} else {
			names = append(names, CredentialName{c.Name, inSeal, c.Pool, c.Fields, c.Origins, c.PublicKey != keys[c.Pool], c.UpdatedAt})
		}
	}
	if a.Vault == nil || folder == "" {
		return names, nil
	}
	held, err := a.Vault.List(ctx, folder)
	for _, name := range held {
		note := notes[name]
		names = append(names, CredentialName{Name: name, Source: inVault, Fields: note.Fields, Origins: note.Origins, UpdatedAt: note.UpdatedAt})
	}
	return names, vaultFault(err)
}
