// Package vault keeps credentials in HashiCorp Vault's KV v2 engine, at MOUNT/testhand/FOLDER/NAME.
// Robots read them. A server lists, writes and deletes them, with a token that cannot read.
package vault

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/vault/api"

	"testhand/shared/origin"
	"testhand/shared/seal"
)

const (
	root         = "testhand"
	requestLimit = 10 * time.Second
)

var (
	// ErrNotFound says that Vault has no such credential, or only a deleted one.
	ErrNotFound = errors.New("there is no such credential in Vault")
	// ErrDenied says that the token has ended, or that its policy does not cover the request.
	ErrDenied = errors.New("permission was denied by Vault: check the token and its policy")
	// ErrLoginRefused says that Vault does not know an AppRole's IDs, or no longer does.
	ErrLoginRefused = errors.New("the AppRole was refused by Vault: check its role ID and its secret ID, which may have expired")
)

// Config says where Vault is and how to sign in: with Token, or else with RoleID and SecretID.
type Config struct {
	Address string
	// Mount is the KV v2 engine's path. It defaults to "secret".
	Mount     string
	Namespace string
	// CACert is a PEM file of authorities to trust in place of the system's.
	CACert           string
	Token            string
	RoleID, SecretID string
}

// Client is safe for concurrent use.
type Client struct {
	config Config
	api    *api.Client
	stop   context.CancelFunc
	work   sync.WaitGroup
	// turn is held while login is read or replaced.
	turn  chan struct{}
	login *api.Secret
}

// New returns a Client, which keeps its token alive until Close. Vault need not be up yet.
func New(config Config) (*Client, error) {
	if _, ok := origin.Of(config.Address); !ok {
		return nil, errors.New("the address of Vault must start with http:// or https://")
	}
	if appRole := config.RoleID != ""; appRole == (config.Token != "") {
		return nil, errors.New("signing in to Vault takes either a token, or an AppRole's role ID and secret ID")
	}
	config.Mount = cmp.Or(strings.Trim(config.Mount, "/"), "secret")
	settings := api.DefaultConfig()
	settings.Address, settings.AgentAddress, settings.Timeout = config.Address, "", requestLimit
	settings.MinRetryWait, settings.MaxRetryWait = 100*time.Millisecond, 300*time.Millisecond
	if config.CACert != "" {
		if err := settings.ConfigureTLS(&api.TLSConfig{CACert: config.CACert}); err != nil {
			return nil, fmt.Errorf("the certificate for Vault: %w", err)
		}
	}
	client, err := api.NewClient(settings)
	if err != nil {
		return nil, err
	}
	// The library would otherwise take both from the variables of whoever started the process.
	client.SetToken(config.Token)
	if client.ClearNamespace(); config.Namespace != "" {
		client.SetNamespace(config.Namespace)
	}
	ctx, stop := context.WithCancel(context.Background())
	c := &Client{config: config, api: client, stop: stop, turn: make(chan struct{}, 1)}
	c.work.Go(func() { c.keepAlive(ctx) })
	return c, nil
}

// Close stops renewing the token.
func (c *Client) Close() {
	c.stop()
	c.work.Wait()
}

// Check returns an error unless Vault is unsealed and knows the token. The policy may still refuse a folder.
func (c *Client) Check(ctx context.Context) error {
	return c.do(ctx, func() error {
		_, err := c.api.Auth().Token().LookupSelfWithContext(ctx)
		// A token without the default policy may not look itself up.
		if errors.Is(plain(err), ErrDenied) {
			_, err = c.api.Logical().ReadWithContext(ctx, path.Join(c.config.Mount, "data", root, "check", "check"))
		}
		return err
	})
}

// Read returns a credential's newest version.
func (c *Client) Read(ctx context.Context, folder, name string) (credential seal.Credential, err error) {
	err = c.at(ctx, folder, name, func(kv *api.KVv2, path string) error {
		stored, err := kv.Get(ctx, path)
		if errors.Is(err, api.ErrSecretNotFound) || err == nil && stored.Data == nil {
			return ErrNotFound
		} else if err != nil {
			return err
		}
		field := func(name string) string { return text(stored.Data[name]) }
		credential = seal.Credential{Username: field("username"), Password: field("password"), TOTP: field("totp"), Origins: field("origins")}
		return nil
	})
	return credential, err
}

// text reads a field that somebody may have written by hand as a number or a list.
func text(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = text(item)
		}
		return strings.Join(items, ",")
	}
	return fmt.Sprint(value)
}

// Write replaces all of a credential's fields.
func (c *Client) Write(ctx context.Context, folder, name string, credential seal.Credential) error {
	if err := credential.Validate(); err != nil {
		return err
	}
	return c.at(ctx, folder, name, func(kv *api.KVv2, path string) error {
		_, err := kv.Put(ctx, path, map[string]any{
			"username": credential.Username, "password": credential.Password, "totp": credential.TOTP, "origins": credential.Origins,
		})
		return err
	})
}

// Delete removes a credential with all its versions. One that is not there is no error.
func (c *Client) Delete(ctx context.Context, folder, name string) error {
	return c.at(ctx, folder, name, func(kv *api.KVv2, path string) error { return kv.DeleteMetadata(ctx, path) })
}

// List names a folder's credentials, in order.
func (c *Client) List(ctx context.Context, folder string) ([]string, error) {
	if err := seal.CheckName(folder); err != nil {
		return nil, fmt.Errorf("folder: %w", err)
	}
	names := []string{}
	err := c.do(ctx, func() error {
		listed, err := c.api.Logical().ListWithContext(ctx, path.Join(c.config.Mount, "metadata", root, folder))
		if err != nil || listed == nil {
			return err
		}
		keys, _ := listed.Data["keys"].([]any)
		for _, key := range keys {
			if name := text(key); seal.CheckName(name) == nil {
				names = append(names, name)
			}
		}
		return nil
	})
	slices.Sort(names)
	return names, err
}

func (c *Client) at(ctx context.Context, folder, name string, request func(kv *api.KVv2, path string) error) error {
	if err := seal.CheckPath(folder, name); err != nil {
		return err
	}
	return c.do(ctx, func() error { return request(c.api.KVv2(c.config.Mount), path.Join(root, folder, name)) })
}

// plain puts the library's errors, which run over several lines, into one.
func plain(err error) error {
	reply, answered := errors.AsType[*api.ResponseError](err)
	switch {
	case err == nil || errors.Is(err, ErrNotFound):
		return err
	case errors.Is(err, ErrLoginRefused):
		return ErrLoginRefused
	case !answered:
		return fmt.Errorf("no answer came from Vault: %w", err)
	case reply.StatusCode == http.StatusForbidden:
		return ErrDenied
	}
	return fmt.Errorf("the answer from Vault was %d: %.200s", reply.StatusCode, strings.Join(strings.Fields(strings.Join(reply.Errors, "; ")), " "))
}
