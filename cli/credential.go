package cli

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"testhand/server/api"
	"testhand/server/client"
	"testhand/server/store"
	"testhand/shared/seal"
)

type credentialCommand struct {
	Set    credentialSet    `cmd:"" help:"Add or replace a credential. Its values are asked for, or read from standard input."`
	List   credentialList   `cmd:"" help:"List the names of credentials."`
	Delete credentialDelete `cmd:"" help:"Delete a credential."`
}

// folderFlags name a credential folder of a server.
type folderFlags struct {
	serverFlags
	CredentialFolder string `placeholder:"NAME" help:"Another folder than the project's default."`
}

// remoteFolder is a server's credential folder, as it was when it was opened.
type remoteFolder struct {
	api.CredentialList
	client *client.Client
	path   string
}

func (f folderFlags) open(ctx context.Context) (folder remoteFolder, err error) {
	var project string
	if folder.client, project, err = f.connect(ctx); err != nil {
		return folder, err
	}
	folder.path = project + "/credentials"
	folder.CredentialList, err = client.Call[api.CredentialList](ctx, folder.client, http.MethodGet, folder.path+"?folder="+url.QueryEscape(f.CredentialFolder), nil)
	return folder, err
}

func (f remoteFolder) pathOf(name string) string {
	return f.path + "/" + url.PathEscape(name) + "?folder=" + url.QueryEscape(f.Folder)
}

type credentialList struct{ folderFlags }

// Run is called by kong.
func (c credentialList) Run(ctx context.Context) error {
	folder, err := c.open(ctx)
	if err != nil {
		return err
	}
	if len(folder.Credentials) == 0 {
		fmt.Printf("The folder %q has no credentials. Add one with: testhand credential set NAME --origins URL\n", folder.Folder)
		return nil
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tSOURCE\tPOOL\tFIELDS\tORIGINS")
	for _, c := range folder.Credentials {
		if c.Stale {
			c.Source += " to an old key"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", c.Name, c.Source, c.Pool, strings.Join(c.Fields, ","), c.Origins)
	}
	return table.Flush()
}

type credentialSet struct {
	Name    string `arg:"" help:"What cases call it, as in <<credential:NAME>>."`
	Origins string `required:"" placeholder:"URL,..." help:"Where it may be typed, such as https://app.example.com."`
	Pool    string `default:"default" placeholder:"NAME" help:"With no Vault, the pool whose robots can open it (default: ${default})."`
	PoolKey string `placeholder:"KEY" help:"Seal it only to this public key, whatever the server says."`
	folderFlags
}

// Run is called by kong.
func (c credentialSet) Run(ctx context.Context) error {
	// All that can be refused is, before anybody types a password.
	if err := seal.CheckName(c.Name); err != nil {
		return err
	}
	if err := (seal.Credential{Username: c.Name, Origins: c.Origins}).Validate(); err != nil {
		return fmt.Errorf("--%w", err)
	}
	folder, err := c.open(ctx)
	if err != nil {
		return err
	}
	var key string
	if !folder.Vault || c.PoolKey != "" {
		if key, err = c.poolKey(ctx, folder.client); err != nil {
			return err
		}
	}
	values, err := readCredential(ctx, c.Origins)
	if err != nil {
		return err
	}
	body, place := api.NewCredential{Values: &values}, "in Vault"
	if key != "" {
		envelope, err := seal.Seal(key, folder.Folder, c.Name, values)
		if err != nil {
			return err
		}
		body = api.NewCredential{Sealed: &api.SealedCredential{Pool: c.Pool, PublicKey: key, Envelope: envelope, Fields: values.Fields(), Origins: c.Origins}}
		place = fmt.Sprintf("sealed to the pool %s (key %s)", c.Pool, key)
	}
	if err := folder.client.Do(ctx, http.MethodPut, folder.pathOf(c.Name), body); err != nil {
		return err
	}
	fmt.Printf("%s is in the folder %s, %s.\n", c.Name, folder.Folder, place)
	return nil
}

func (c credentialSet) poolKey(ctx context.Context, server *client.Client) (string, error) {
	if c.PoolKey != "" {
		return c.PoolKey, seal.CheckPublicKey(c.PoolKey)
	}
	pools, err := client.Call[[]store.Pool](ctx, server, http.MethodGet, "/api/pools", nil)
	if err != nil {
		return "", err
	}
	i := slices.IndexFunc(pools, func(pool store.Pool) bool { return pool.Name == c.Pool && pool.PublicKey != "" })
	if i < 0 {
		return "", fmt.Errorf("the pool %q has no key yet: start its first robot, or name another with --pool", c.Pool)
	}
	return pools[i].PublicKey, nil
}

type credentialDelete struct {
	Name string `arg:"" help:"The credential."`
	Pool string `placeholder:"NAME" help:"The pool that it is sealed to, if that is not the default one."`
	folderFlags
}

// Run is called by kong.
func (c credentialDelete) Run(ctx context.Context) error {
	if err := seal.CheckName(c.Name); err != nil {
		return err
	}
	folder, err := c.open(ctx)
	if err != nil {
		return err
	}
	if err := folder.client.Do(ctx, http.MethodDelete, folder.pathOf(c.Name)+"&pool="+url.QueryEscape(c.Pool), nil); err != nil {
		return err
	}
	fmt.Printf("%s is deleted from the folder %s.\n", c.Name, folder.Folder)
	return nil
}
