package services

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/hashicorp/vault/api"
)

// VaultServer is a Vault in development mode, with KV v2 at secret/ and the policies "robot" and "server" of configs/vault.
type VaultServer struct {
	URL string
	// Root may do anything.
	Root *api.Client
	// Kill ends it at once.
	Kill func()

	t testing.TB
	// output holds the unseal key.
	output string
}

// Vault starts a Vault for one test.
func Vault(t testing.TB) *VaultServer {
	t.Helper()
	program, token := find(t, "vault"), rand.Text()
	port, err := freePort()
	must(t, err)
	v := &VaultServer{URL: "http://127.0.0.1:" + port, t: t, output: filepath.Join(t.TempDir(), "output")}
	v.Root, err = api.NewClient(&api.Config{Address: v.URL})
	must(t, err)
	v.Root.SetToken(token)
	command := []string{"/bin/sh", "-c", `exec "$@" >"$0"`, v.output, program, "server", "-dev", "-dev-no-store-token", "-dev-root-token-id=" + token, "-dev-listen-address=127.0.0.1:" + port}
	v.Kill = launchFor(t, command, func(ctx context.Context) error {
		// The engine is mounted last, and takes a moment more to accept writes.
		_, err := v.Root.KVv2("secret").Put(ctx, "ready", map[string]any{"ready": true})
		return err
	})
	for _, name := range []string{"robot", "server"} {
		policy, err := os.ReadFile(filepath.Join(moduleRoot(t), "configs", "vault", name+".hcl"))
		must(t, err)
		must(t, v.Root.Sys().PutPolicy(name, string(policy)))
	}
	must(t, v.Root.Sys().EnableAuthWithOptions("approle", &api.EnableAuthOptions{Type: "approle"}))
	return v
}

// Seal seals Vault for a while.
func (v *VaultServer) Seal(away time.Duration) {
	v.t.Helper()
	must(v.t, v.Root.Sys().Seal())
	time.Sleep(away)
	v.Unseal()
}

// Unseal opens a Vault that was sealed.
func (v *VaultServer) Unseal() {
	v.t.Helper()
	output, err := os.ReadFile(v.output)
	must(v.t, err)
	_, err = v.Root.Sys().Unseal(string(regexp.MustCompile(`Unseal Key: (\S+)`).FindSubmatch(output)[1]))
	must(v.t, err)
}

// Token returns a token with a policy.
func (v *VaultServer) Token(policy string) string {
	v.t.Helper()
	created, err := v.Root.Auth().Token().Create(&api.TokenCreateRequest{Policies: []string{policy}})
	must(v.t, err)
	return created.Auth.ClientToken
}

// AppRole makes a role with a policy. Its tokens last for ttl, and can be renewed up to maxTTL.
func (v *VaultServer) AppRole(policy string, ttl, maxTTL time.Duration) (roleID, secretID string) {
	v.t.Helper()
	roleID, secretID = rand.Text(), rand.Text()
	role := "auth/approle/role/" + rand.Text()
	_, err := v.Root.Logical().Write(role, map[string]any{"role_id": roleID, "token_policies": policy, "token_ttl": ttl.String(), "token_max_ttl": maxTTL.String()})
	must(v.t, err)
	_, err = v.Root.Logical().Write(role+"/custom-secret-id", map[string]any{"secret_id": secretID})
	must(v.t, err)
	return roleID, secretID
}

// moduleRoot looks upwards from the package under test.
func moduleRoot(t testing.TB) string {
	dir, err := os.Getwd()
	must(t, err)
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}
