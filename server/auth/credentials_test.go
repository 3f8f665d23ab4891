package auth_test

import (
	"bytes"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"testhand/server"
	"testhand/server/api"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/seal"
	"testhand/shared/services"
	"testhand/shared/vault"
)

const (
	credentials = thisProject + "/credentials"
	marker      = "marker-of-a-secret"
)

var shopper = seal.Credential{Username: "shopper", Password: marker, Origins: "https://shop.example.com"}

// addRobot records a robot of the default pool, with one credential in its environment.
func addRobot(t *testing.T, s *servertest.Server, id string) *seal.Key {
	key, err := seal.NewKey()
	must(t, err)
	_, err = s.Store.AddRobot(t.Context(), store.Robot{
		ID: id, Name: id, Pool: "default", PublicKey: key.Public(), Credentials: `["own"]`, SeenAt: store.Now(), OnlineUntil: store.Now() + time.Hour.Milliseconds(),
	})
	must(t, err)
	return key
}

func sealedFor(t *testing.T, key *seal.Key, folder string) api.NewCredential {
	envelope, err := seal.Seal(key.Public(), folder, "shopper", shopper)
	must(t, err)
	return api.NewCredential{Sealed: &api.SealedCredential{Pool: "default", PublicKey: key.Public(), Envelope: envelope, Fields: shopper.Fields(), Origins: shopper.Origins}}
}

func listed(c *servertest.Client) api.CredentialList {
	list := servertest.Call[api.CredentialList](c, "GET", credentials, nil)
	for i := range list.Credentials {
		list.Credentials[i].UpdatedAt = 0
	}
	return list
}

func TestSealedCredentials(t *testing.T) {
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		admin := s.User(s.Project, store.Admin)
		folder := listed(admin).Folder
		stranger, err := seal.NewKey()
		must(t, err)
		admin.Refused(422, "sealed.pool", "PUT", credentials+"/shopper", sealedFor(t, stranger, folder))
		key := addRobot(t, s, "first")
		admin.Refused(409, "sealed.public_key", "PUT", credentials+"/shopper", sealedFor(t, stranger, folder))
		admin.Refused(422, "values", "PUT", credentials+"/shopper", api.NewCredential{Values: &shopper})
		admin.Refused(422, "sealed", "PUT", credentials+"/shopper", object{})
		admin.Refused(422, "name", "PUT", credentials+"/..shopper", sealedFor(t, key, folder))
		own := api.CredentialName{Name: "own", Source: "robot", Pool: "default"}
		want(t, "after the refusals", listed(admin).Credentials, []api.CredentialName{own})

		admin.Must("PUT", credentials+"/shopper", sealedFor(t, key, folder))
		entry := api.CredentialName{Name: "shopper", Source: "sealed", Pool: "default", Fields: []string{"username", "password"}, Origins: shopper.Origins}
		want(t, "the list", listed(admin).Credentials, []api.CredentialName{own, entry})
		envelopes, err := s.Store.Envelopes(t.Context(), folder, "default", []string{"shopper", "missing"})
		must(t, err)
		opened, err := key.Open(folder, "shopper", envelopes["shopper"])
		must(t, err)
		want(t, "what the robot opens", opened, shopper)
		envelopes, err = s.Store.Envelopes(t.Context(), folder, "other", []string{"shopper"})
		must(t, err)
		want(t, "another pool's envelopes", len(envelopes), 0)

		addRobot(t, s, "second")
		must(t, s.Store.RekeyPool(t.Context(), "default", "second"))
		entry.Stale = true
		want(t, "with a new key", listed(admin).Credentials, []api.CredentialName{own, entry})
		admin.Must("DELETE", credentials+"/shopper", nil)
		admin.Refused(404, "", "DELETE", credentials+"/shopper", nil)
	})
}

func TestCredentialsInVault(t *testing.T) {
	service := services.Vault(t)
	open := func(policy string) *vault.Client {
		client, err := vault.New(vault.Config{Address: service.URL, Token: service.Token(policy)})
		must(t, err)
		t.Cleanup(client.Close)
		return client
	}
	s, robot := servertest.Start(t, servertest.With(func(c *server.Config) { c.Vault = open("server") })), open("robot")
	admin := s.User(s.Project, store.Admin)
	folder := listed(admin).Folder
	admin.Refused(422, "values.origins", "PUT", credentials+"/shopper", object{"values": object{"password": marker, "origins": ""}})
	admin.Must("PUT", credentials+"/shopper", api.NewCredential{Values: &shopper})
	_, err := service.Root.KVv2("secret").Put(t.Context(), "testhand/"+folder+"/direct", object{"password": marker})
	must(t, err)
	want(t, "the list", listed(admin), api.CredentialList{Folder: folder, Vault: true, Credentials: []api.CredentialName{
		{Name: "direct", Source: "vault"},
		{Name: "shopper", Source: "vault", Fields: []string{"username", "password"}, Origins: shopper.Origins},
	}})
	read, err := robot.Read(t.Context(), folder, "shopper")
	must(t, err)
	want(t, "what the robot reads", read, shopper)
	wantInNoFile(t, s.Config.Dir, marker)

	for _, name := range []string{"shopper", "direct"} {
		admin.Must("DELETE", credentials+"/"+name, nil)
		admin.Refused(404, "", "DELETE", credentials+"/"+name, nil)
	}
	service.Kill()
	admin.Refused(502, "", "PUT", credentials+"/shopper", api.NewCredential{Values: &shopper})
}

func TestWhoMayUseAFolder(t *testing.T) {
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		other := s.NewProject("Other")
		viewer, tester, chosen, stranger := s.User(s.Project, store.Viewer), s.User(s.Project, store.Tester), s.User(s.Project, store.Tester), s.User(other, store.Admin)
		must(t, s.Store.SetMember(t.Context(), other, tester.UserID, store.Admin))
		s.Admin.Refused(422, "users", "PUT", "/api/credential-folders/team", object{"projects": []string{}, "users": []string{"nobody"}})
		s.Admin.Must("PUT", "/api/credential-folders/team", object{"projects": []string{s.Project, s.Project}, "users": []string{}})
		s.Admin.Must("PUT", "/api/credential-folders/private", object{"projects": []string{}, "users": []string{chosen.UserID, viewer.UserID, stranger.UserID}})
		for name, test := range map[string]struct {
			user            *servertest.Client
			project, folder string
			may             bool
		}{
			"the project's tester":            {tester, s.Project, "team", true},
			"the same, in another project":    {tester, other, "team", false},
			"the project's viewer":            {viewer, s.Project, "team", false},
			"a user who was granted it":       {chosen, s.Project, "private", true},
			"a user who was not":              {tester, s.Project, "private", false},
			"a viewer who was":                {viewer, s.Project, "private", false},
			"a stranger who was":              {stranger, s.Project, "private", false},
			"an administrator":                {s.Admin, s.Project, "private", true},
			"an administrator, if it is none": {s.Admin, s.Project, "missing", false},
		} {
			may, err := s.Auth.MayUseFolder(t.Context(), test.user.UserID, test.project, test.folder)
			must(t, err)
			want(t, name, may, test.may)
		}
		admin, key := s.User(s.Project, store.Admin), addRobot(t, s, "first")
		s.Admin.Must("PUT", credentials+"/shopper?folder=private", sealedFor(t, key, "private"))
		admin.Refused(403, "folder", "GET", credentials+"?folder=private", nil)
		admin.Refused(403, "folder", "PUT", credentials+"/shopper?folder=private", sealedFor(t, key, "private"))
		admin.Refused(403, "folder", "DELETE", credentials+"/shopper?folder=private", nil)

		s.Admin.Refused(409, "", "DELETE", "/api/credential-folders/team", nil)
		s.Admin.Must("DELETE", "/api/credential-folders/private", nil)
		folders := servertest.Call[[]store.CredentialFolder](s.Admin, "GET", "/api/credential-folders", nil)
		want(t, "the folders after the projects' own", folders[2:], []store.CredentialFolder{{Name: "team", Projects: []string{s.Project}, Users: []string{}}})
	})
}

func TestSecretsAreInNoReplyFileOrLog(t *testing.T) {
	s := servertest.Start(t, func(_ testing.TB, c *server.Config) {
		log, err := os.Create(filepath.Join(c.Dir, "log"))
		must(t, err)
		t.Cleanup(func() { log.Close() })
		c.Log = slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})
	link := servertest.Call[linkReply](s.Admin, "POST", "/api/users", object{"email": "a@example.com"}).Link
	browser := useLink(s, link, object{"password": marker})
	for _, reply := range []servertest.Reply{
		browser.Refused(401, "", "POST", "/api/session", object{"email": marker, "password": marker}),
		browser.Refused(422, "", "POST", "/api/session", object{"password": marker}),
		browser.Refused(400, "", "POST", "/api/session", []byte(`{"password": "`+marker)),
		s.Admin.Refused(422, "", "PUT", credentials+"/shopper", object{"password": marker}),
		s.Admin.Refused(422, "values", "PUT", credentials+"/shopper", api.NewCredential{Values: &shopper}),
		s.Admin.Must("PUT", thisProject, object{"name": "Shop", "version": 1, "settings": object{"parameters": object{"password": marker}}}),
		s.Admin.Must("GET", thisProject, nil),
		s.Admin.Must("GET", "/api/audit", nil),
	} {
		if bytes.Contains(reply.Body, []byte(marker)) {
			t.Errorf("a reply is %s", reply.Body)
		}
	}
	wantInNoFile(t, s.Config.Dir, marker, tokenOf(link), s.Admin.Token, s.RobotToken, s.User(s.Project, store.Viewer).Token)
}

func wantInNoFile(t *testing.T, dir string, secrets ...string) {
	t.Helper()
	must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		for _, secret := range secrets {
			if bytes.Contains(content, []byte(secret)) {
				t.Errorf("%s holds %s", path, secret)
			}
		}
		return err
	}))
}
