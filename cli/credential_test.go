//go:build unix

package cli_test

import (
	"regexp"
	"strings"
	"testing"

	"testhand/server"
	"testhand/server/api"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/seal"
	"testhand/shared/services"
	"testhand/shared/vault"
)

const (
	accountLines  = "shopper\r\n pass word \r\n"
	accountOrigin = "https://shop.example.com"
)

// credential runs testhand credential against a server, with a text as its standard input.
func (w workplace) credential(s *servertest.Server, code int, input, wanted string, words ...string) {
	w.Helper()
	command, output := w.command(append([]string{"TESTHAND_SERVER=" + s.URL, "TESTHAND_TOKEN=" + s.Admin.Token, "credential"}, words...)...)
	command.Stdin = strings.NewReader(input)
	_ = command.Run() // The exit code tells.
	if got := output.String(); command.ProcessState.ExitCode() != code || !regexp.MustCompile(wanted).MatchString(got) || strings.Contains(got, "pass word") {
		w.Errorf("%q: exit code %d, want %d and %q\n%s", words, command.ProcessState.ExitCode(), code, wanted, got)
	}
}

func wantAccount(t *testing.T, got seal.Credential, err error) {
	t.Helper()
	if err != nil || got != (seal.Credential{Username: "shopper", Password: " pass word ", Origins: accountOrigin}) {
		t.Errorf("a robot gets %q and %q: %v", got.Username, got.Password, err)
	}
}

func defaultFolder(s *servertest.Server) string {
	return servertest.Call[api.CredentialList](s.Admin, "GET", "/api/projects/{project}/credentials", nil).Folder
}

func TestACredentialIsSealedInTheClient(t *testing.T) {
	w, s := newWorkplace(t, ""), servertest.Start(t)
	set := []string{"set", "shop admin", "--origins", accountOrigin}
	w.credential(s, 2, accountLines, "has no key yet", set...)
	key, err := seal.NewKey()
	if err == nil {
		_, err = s.Store.AddRobot(t.Context(), store.Robot{ID: "robot", Pool: "default", PublicKey: key.Public()})
	}
	if err != nil {
		t.Fatal(err)
	}
	w.credential(s, 2, "pass word\n", "two or three lines", set...)
	w.credential(s, 2, accountLines, "--origins", "set", "shop admin", "--origins", "ftp://shop")
	w.credential(s, 2, accountLines, "not the present key", append(set, "--pool-key", strings.Repeat("C", 43)+"=")...)
	w.credential(s, 0, "", "has no credentials", "list")

	w.credential(s, 0, accountLines, "sealed to the pool default", set...)
	w.credential(s, 0, "", "shop admin +sealed +default +username,password +"+accountOrigin, "list")
	envelopes, err := s.Store.Envelopes(t.Context(), defaultFolder(s), "default", []string{"shop admin"})
	if err != nil {
		t.Fatal(err)
	}
	opened, err := key.Open(defaultFolder(s), "shop admin", envelopes["shop admin"])
	wantAccount(t, opened, err)
	w.credential(s, 0, "", "is deleted", "delete", "shop admin")
	w.credential(s, 2, "", "no such credential", "delete", "shop admin")
}

func TestACredentialGoesToVault(t *testing.T) {
	w, service := newWorkplace(t, ""), services.Vault(t)
	open := func(policy string) *vault.Client {
		client, err := vault.New(vault.Config{Address: service.URL, Token: service.Token(policy)})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(client.Close)
		return client
	}
	s := servertest.Start(t, servertest.With(func(c *server.Config) { c.Vault = open("server") }))
	w.credential(s, 0, accountLines, "in Vault", "set", "shopper", "--origins", accountOrigin)
	read, err := open("robot").Read(t.Context(), defaultFolder(s), "shopper")
	wantAccount(t, read, err)
}
