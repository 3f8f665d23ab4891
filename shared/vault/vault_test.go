package vault_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/vault/api"

	"testhand/shared/seal"
	"testhand/shared/services"
	"testhand/shared/vault"
)

var ann = seal.Credential{Username: "ann", Password: "marker", TOTP: "JBSWY3DP", Origins: "https://app.example.com"}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, config vault.Config) *vault.Client {
	client, err := vault.New(config)
	must(t, err)
	t.Cleanup(client.Close)
	return client
}

func wantRead(t *testing.T, client *vault.Client, name string, want seal.Credential, wantErr error) {
	t.Helper()
	if got, err := client.Read(t.Context(), "shop", name); got != want || !errors.Is(err, wantErr) {
		t.Fatalf("%s: got %v, want %v; the values are as wanted: %t", name, err, wantErr, got == want)
	}
}

func TestAServerWritesWhatOnlyARobotReads(t *testing.T) {
	v, ctx, none := services.Vault(t), t.Context(), seal.Credential{}
	server, robot := open(t, vault.Config{Address: v.URL, Token: v.Token("server")}), open(t, vault.Config{Address: v.URL, Token: v.Token("robot")})
	wantList := func(want ...string) {
		t.Helper()
		if names, err := server.List(ctx, "shop"); err != nil || !slices.Equal(names, want) {
			t.Errorf("got %q, %v, want %q", names, err, want)
		}
	}
	wantList()
	must(t, server.Write(ctx, "shop", "ann", ann))
	must(t, server.Write(ctx, "shop", "Åse B", ann))
	wantList("ann", "Åse B")
	wantRead(t, robot, "Åse B", ann, nil)
	wantRead(t, robot, "bob", none, vault.ErrNotFound)
	wantRead(t, server, "ann", none, vault.ErrDenied)
	if !errors.Is(robot.Write(ctx, "shop", "ann", ann), vault.ErrDenied) || !errors.Is(robot.Delete(ctx, "shop", "ann"), vault.ErrDenied) {
		t.Error("a robot may change credentials")
	}

	// New origins cannot be had with the old password.
	moved := seal.Credential{Username: "ann", Origins: "https://other.example.com"}
	must(t, server.Write(ctx, "shop", "ann", moved))
	wantRead(t, robot, "ann", moved, nil)
	patcher, err := v.Root.Clone()
	must(t, err)
	patcher.SetToken(v.Token("server"))
	if _, err := patcher.KVv2("secret").Patch(ctx, "testhand/shop/Åse B", map[string]any{"origins": moved.Origins}); err == nil {
		t.Error("the server's policy lets it patch")
	}

	must(t, v.Root.KVv2("secret").Delete(ctx, "testhand/shop/ann"))
	wantRead(t, robot, "ann", none, vault.ErrNotFound)
	must(t, server.Delete(ctx, "shop", "ann"))
	wantList("Åse B")

	_, err = v.Root.KVv2("secret").Put(ctx, "testhand/shop/pin", map[string]any{"password": 12345678901, "origins": []string{"https://a.test", "https://b.test"}})
	must(t, err)
	wantRead(t, robot, "pin", seal.Credential{Password: "12345678901", Origins: "https://a.test,https://b.test"}, nil)
	if _, err := robot.Read(ctx, "shop", "../../ready"); err == nil || !strings.Contains(err.Error(), "no name") {
		t.Errorf("a path as a name gave %v", err)
	}
}

func TestAnAppRolesTokenIsRenewedAndThenReplaced(t *testing.T) {
	v := services.Vault(t)
	must(t, open(t, vault.Config{Address: v.URL, Token: v.Token("server")}).Write(t.Context(), "shop", "ann", ann))
	roleID, secretID := v.AppRole("robot", 3*time.Second, 6*time.Second)
	robot := open(t, vault.Config{Address: v.URL, RoleID: roleID, SecretID: secretID})

	// Vault tells nobody of renewals, so its leases are polled. The client is left idle meanwhile.
	leases, renewed := map[string]bool{}, false
	for limit, tick := time.After(time.Minute), time.Tick(100*time.Millisecond); len(leases) < 2 || !renewed; {
		select {
		case <-tick:
		case <-limit:
			t.Fatalf("saw %d tokens; renewed: %t", len(leases), renewed)
		}
		listed, err := v.Root.Logical().List("sys/leases/lookup/auth/approle/login")
		if must(t, err); listed == nil {
			continue
		}
		for _, key := range listed.Data["keys"].([]any) {
			id := "auth/approle/login/" + key.(string)
			if lease, err := v.Root.Sys().Lookup(id); err == nil {
				issued, _ := time.Parse(time.RFC3339, lease.Data["issue_time"].(string))
				ends, _ := time.Parse(time.RFC3339, lease.Data["expire_time"].(string))
				leases[id], renewed = true, renewed || ends.Sub(issued) > 4*time.Second
			}
		}
	}
	wantRead(t, robot, "ann", ann, nil)
	must(t, v.Root.Sys().RevokePrefix("auth/approle/login"))
	wantRead(t, robot, "ann", ann, nil)

	stranger := open(t, vault.Config{Address: v.URL, RoleID: roleID, SecretID: "marker"})
	if _, err := stranger.Read(t.Context(), "shop", "ann"); err == nil || errors.Is(err, vault.ErrNotFound) || strings.Contains(err.Error(), "marker") {
		t.Errorf("a wrong secret ID gave %v", err)
	}
}

func TestACheckPassesEveryTokenThatCouldServe(t *testing.T) {
	v := services.Vault(t)
	must(t, v.Root.Sys().PutPolicy("narrow", `path "secret/data/testhand/shop/*" { capabilities = ["read"] }`))
	for _, request := range []api.TokenCreateRequest{{Policies: []string{"narrow"}}, {Policies: []string{"robot"}, NoDefaultPolicy: true}} {
		made, err := v.Root.Auth().Token().Create(&request)
		must(t, err)
		client := open(t, vault.Config{Address: v.URL, Token: made.Auth.ClientToken})
		must(t, client.Check(t.Context()))
		must(t, v.Root.Auth().Token().RevokeTree(made.Auth.ClientToken))
		if err := client.Check(t.Context()); !errors.Is(err, vault.ErrDenied) {
			t.Errorf("a revoked token gave %v", err)
		}
	}
}

func TestAnIncompleteConfigIsRefused(t *testing.T) {
	t.Setenv("VAULT_TOKEN", "somebody's own")
	for _, config := range []vault.Config{{Token: "t"}, {Address: "http://127.0.0.1:1"}, {Address: "http://127.0.0.1:1", Token: "t", RoleID: "r"}} {
		if _, err := vault.New(config); err == nil {
			t.Errorf("%+v was accepted", config)
		}
	}
}
