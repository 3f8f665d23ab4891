package agent_test

import (
	"crypto/ecdh"
	"crypto/hpke"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/seal"
	"testhand/shared/services"
	"testhand/shared/vault"
)

const folder = "shop"

// accounts are what each source holds, by name.
func accounts(app string) map[string]seal.Credential {
	return map[string]seal.Credential{
		"ann":       {Username: "ann", Password: "marker-first", Origins: app},
		"unbound":   {Password: "marker-unbound"},
		"elsewhere": {Password: "marker-elsewhere", Origins: "https://other.invalid"},
		"nameonly":  {Username: "nameonly", Origins: app},
	}
}

func (s *stage) signIn(name string, envelopes map[string][]byte) protocol.Job {
	job := s.job(fmt.Sprintf(`Enter <<credential:%s.password>> in the Password field`, name), `Click "Go" => "Ready" is shown`)
	job.Settings.CredentialFolder, job.Envelopes = folder, envelopes
	return job
}

// sealed makes an envelope from the format's description, as a browser does, and checks nothing.
func (p *peer) sealed(folder, name string, c seal.Credential) []byte {
	raw, _ := base64.StdEncoding.DecodeString(p.hello.PublicKey)
	key, err := hpke.DHKEM(ecdh.X25519()).NewPublicKey(raw)
	must(p, err)
	plain, _ := json.Marshal(map[string]string{"username": c.Username, "password": c.Password, "origins": c.Origins})
	envelope, err := hpke.Seal(key, hpke.HKDFSHA256(), hpke.AES256GCM(), []byte("testhand-credential-1/"+folder+"/"+name), plain)
	must(p, err)
	return envelope
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func withVault(v *services.VaultServer) func(*stage) {
	return func(s *stage) {
		roleID, secretID := v.AppRole("robot", patience, patience)
		client, err := vault.New(vault.Config{Address: v.URL, RoleID: roleID, SecretID: secretID})
		must(s, err)
		s.Cleanup(client.Close)
		s.config.Vault = client
		for name, c := range accounts(s.app) {
			put(s, v, name, c)
		}
	}
}

func put(t testing.TB, v *services.VaultServer, name string, c seal.Credential) {
	_, err := v.Root.KVv2("secret").Put(t.Context(), "testhand/"+folder+"/"+name, map[string]any{"username": c.Username, "password": c.Password, "origins": c.Origins})
	must(t, err)
}

func withVariables(s *stage) {
	for name, c := range accounts(s.app) {
		prefix := "TESTHAND_CREDENTIAL_" + name
		s.config.Environ = append(s.config.Environ, prefix+"_USERNAME="+c.Username, prefix+"_PASSWORD="+c.Password, prefix+"_ORIGINS="+c.Origins)
	}
}

func TestEverySourceOfCredentialsKeepsTheContract(t *testing.T) {
	for name, open := range map[string]func(*testing.T, map[string][]byte) *peer{
		"Vault": func(t *testing.T, _ map[string][]byte) *peer {
			return newStage(t, withVault(services.Vault(t))).accept()
		},
		"envelopes": func(t *testing.T, envelopes map[string][]byte) *peer {
			p := newStage(t).accept()
			for name, c := range accounts(p.app) {
				envelopes[name] = p.sealed(folder, name, c)
			}
			return p
		},
		"variables": func(t *testing.T, _ map[string][]byte) *peer {
			p := newStage(t, withVariables).accept()
			if !slices.Equal(p.hello.Credentials, []string{"ann", "elsewhere", "nameonly", "unbound"}) {
				t.Errorf("the robot offers %q", p.hello.Credentials)
			}
			return p
		},
	} {
		t.Run(name, func(t *testing.T) {
			envelopes := map[string][]byte{}
			p := open(t, envelopes)
			p.run(p.signIn("unbound", envelopes), run.Blocked, "where it may be typed")
			p.run(p.signIn("nobody", envelopes), run.Blocked, `no such credential as "nobody" in the folder "shop"`)
			p.run(p.signIn("nameonly", envelopes), run.Blocked, "has no password")
			p.run(p.signIn("elsewhere", envelopes), run.Blocked, "other.invalid")
			if p.visits.has("marker") {
				t.Error("a password that was refused reached the app")
			}
			p.run(p.signIn("ann", envelopes), run.Passed, "")
			if !p.visits.has("p=marker-first") {
				t.Error("the password did not reach the app")
			}
			if p.heard.has("marker") || p.log.has("marker") || name != "variables" && p.heard.has("TESTHAND_") {
				t.Error("a password, or advice that does not apply, reached the server or the log")
			}
		})
	}
}

func TestVaultOutranksEnvelopesWhichOutrankVariables(t *testing.T) {
	v := services.Vault(t)
	p := newStage(t, withVault(v), withVariables).accept()
	envelopes := map[string][]byte{"ann": p.sealed(folder, "ann", seal.Credential{Password: "marker-sealed", Origins: p.app})}
	types := func(password string, envelopes map[string][]byte) {
		t.Helper()
		before := p.visits.has(password)
		if p.run(p.signIn("ann", envelopes), run.Passed, ""); before || !p.visits.has(password) {
			t.Errorf("%s was not typed in its turn", password)
		}
	}
	for _, password := range []string{"marker-old", "marker-changed"} {
		put(t, v, "ann", seal.Credential{Password: password, Origins: p.app})
		types(password, envelopes)
	}
	must(t, v.Root.KVv2("secret").Delete(t.Context(), "testhand/shop/ann"))
	types("marker-sealed", envelopes)
	types("marker-first", nil)

	moved := map[string][]byte{"ann": p.sealed("bank", "ann", accounts(p.app)["ann"])}
	p.run(p.signIn("ann", moved), run.Error, "does not open")
	// With Vault gone after the start, an older password from another source must not stand in.
	start := p.offer(p.signIn("ann", envelopes))
	v.Kill()
	p.ack(start)
	p.conclude(run.Error, "no answer came from Vault")
}

func TestARobotTakesNoRunsWhileVaultIsSealed(t *testing.T) {
	v := services.Vault(t)
	p := newStage(t, withVault(v)).accept()
	must(t, v.Root.Sys().Seal())
	declined := p.offer(p.signIn("ann", nil))
	if p.ack(declined); !declined.Decline || !strings.Contains(*p.obstacle.Load(), "Vault is sealed") {
		t.Fatalf("got %+v, after the obstacle %q", declined.Event, *p.obstacle.Load())
	}
	v.Unseal()
	for limit, tick := time.After(patience), time.Tick(20*time.Millisecond); *p.obstacle.Load() != ""; <-tick {
		select {
		case <-limit:
			t.Fatal("the robot never came back")
		default:
		}
	}
	p.run(p.signIn("ann", nil), run.Passed, "")
}

func TestARobotThatVaultRefusesSaysSoWhenItJoins(t *testing.T) {
	v := services.Vault(t)
	roleID, _ := v.AppRole("robot", patience, patience)
	for want, config := range map[error]vault.Config{
		vault.ErrDenied: {Address: v.URL, Token: "marker"}, vault.ErrLoginRefused: {Address: v.URL, RoleID: roleID, SecretID: "marker"},
	} {
		client, err := vault.New(config)
		must(t, err)
		t.Cleanup(client.Close)
		if p := newStage(t, func(s *stage) { s.config.Vault = client }).accept(); p.hello.Obstacle != want.Error() {
			t.Errorf("got the obstacle %q, want %q", p.hello.Obstacle, want)
		}
	}
}
