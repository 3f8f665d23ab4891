package agent

import (
	"context"
	"errors"
	"time"

	"testhand/shared/vault"
)

// How long a robot waits before it asks Vault again.
const (
	whileClear, whileObstructed = time.Minute, 2 * time.Second
	// Vault locks out an AppRole, with all its robots, at five refused logins that are under 15 minutes apart.
	afterRefusedLogin = 20 * time.Minute
)

// checkVault reports whether Vault, if the robot has one, would serve a run. While it would not, the server is told
// why and sends no runs: they wait in the queue, where they would otherwise all end as errors within seconds.
func (r *Robot) checkVault(ctx context.Context) (serves bool) {
	if r.config.Vault == nil {
		return true
	}
	err := r.config.Vault.Check(ctx)
	// Being stopped says nothing about Vault.
	if ctx.Err() != nil {
		return true
	}
	r.locked(func() {
		was := r.obstacle()
		if r.vaultFault = err; r.obstacle() == was {
			return
		}
		if err == nil {
			r.config.Log.Info("Vault serves again, and the robot takes runs")
		} else if was == "" {
			r.config.Log.Warn("the robot takes no runs until Vault serves it", "why", err)
		}
		if r.link != nil {
			r.link.beatDue = true
		}
		r.wakeWriter()
		r.vaultChanged.raise()
	})
	return err == nil
}

// obstacle says why the robot takes no runs, if it does not. It needs the mutex held.
func (r *Robot) obstacle() string {
	if r.vaultFault == nil {
		return ""
	}
	return r.vaultFault.Error()
}

// watchVault notices that Vault is back, and that it is away before a run has to.
func (r *Robot) watchVault(ctx context.Context) {
	for ctx.Err() == nil {
		pause := whileClear
		r.locked(func() {
			if errors.Is(r.vaultFault, vault.ErrLoginRefused) {
				pause = afterRefusedLogin
			} else if r.vaultFault != nil {
				pause = whileObstructed
			}
		})
		select {
		case <-time.After(pause):
			r.checkVault(ctx)
		case <-r.vaultChanged:
		case <-ctx.Done():
		}
	}
}
