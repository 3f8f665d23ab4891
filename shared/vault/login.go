package vault

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/hashicorp/vault/api"
)

const retryPause = 5 * time.Second

// do makes a request, and makes it again after a new login if an AppRole's token turns out to have ended.
func (c *Client) do(ctx context.Context, request func() error) error {
	if c.config.RoleID == "" {
		return plain(request())
	}
	login, err := c.signIn(ctx, nil)
	if err != nil {
		return plain(err)
	}
	if err := plain(request()); !errors.Is(err, ErrDenied) {
		return err
	}
	// A login may use up the secret ID, so a refusal by the policy must not cause one.
	if _, err := c.api.Auth().Token().LookupSelfWithContext(ctx); err == nil && c.api.Token() == login.Auth.ClientToken {
		return ErrDenied
	}
	if _, err := c.signIn(ctx, login); err != nil {
		return plain(err)
	}
	return plain(request())
}

// signIn returns the AppRole's login, which is a new one if there is none or only the one that has ended.
func (c *Client) signIn(ctx context.Context, ended *api.Secret) (*api.Secret, error) {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if c.login != nil && c.login != ended {
		return c.login, nil
	}
	login, err := c.api.Logical().WriteWithContext(ctx, "auth/approle/login", map[string]any{"role_id": c.config.RoleID, "secret_id": c.config.SecretID})
	if refused(err) {
		return nil, errors.Join(ErrLoginRefused, err)
	} else if err != nil {
		return nil, err
	}
	if login == nil || login.Auth == nil {
		return nil, errors.New("the AppRole login gave no token")
	}
	c.login = login
	c.api.SetToken(login.Auth.ClientToken)
	return login, nil
}

// refused tells an answer that asking again will not change from an outage.
func refused(err error) bool {
	reply, answered := errors.AsType[*api.ResponseError](err)
	return answered && (reply.StatusCode == http.StatusBadRequest || reply.StatusCode == http.StatusForbidden)
}

// keepAlive renews the token for as long as Vault lets it, and then signs in again if it can.
// Its failures are not reported here: each request meets them too.
func (c *Client) keepAlive(ctx context.Context) {
	var ended *api.Secret
	for ctx.Err() == nil {
		var login *api.Secret
		var err error
		if c.config.RoleID != "" {
			login, err = c.signIn(ctx, ended)
		} else {
			login, err = c.api.Auth().Token().RenewSelfWithContext(ctx, 0)
		}
		if refused(err) {
			return
		}
		pause := retryPause
		if err == nil {
			if login == nil || login.Auth == nil || login.Auth.LeaseDuration == 0 {
				return // It never ends.
			}
			c.renew(ctx, login)
			ended, pause = login, retryPause/50
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
}

// renew returns shortly before a token ends for good.
func (c *Client) renew(ctx context.Context, login *api.Secret) {
	watcher, err := c.api.NewLifetimeWatcher(&api.LifetimeWatcherInput{Secret: login})
	if err != nil {
		return
	}
	go watcher.Start()
	defer watcher.Stop()
	select {
	case <-watcher.DoneCh():
	case <-ctx.Done():
	}
}
