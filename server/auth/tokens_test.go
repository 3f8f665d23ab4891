package auth_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"testhand/server"
	"testhand/server/api"
	"testhand/server/auth"
	"testhand/server/servertest"
	"testhand/server/store"
)

func TestAPITokens(t *testing.T) {
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		owner := s.User(s.Project, store.Tester)
		owner.Refused(422, "expires_at", "POST", "/api/tokens", object{"name": "CI", "expires_at": 1})
		owner.Refused(422, "project", "POST", "/api/tokens", object{"name": "CI", "project": s.NewProject("Other")})
		until := store.Now() + time.Hour.Milliseconds()
		issued := servertest.Call[api.IssuedToken](owner, "POST", "/api/tokens", object{"name": "CI", "expires_at": until})
		ci := s.Client(issued.Secret)
		ci.Refused(422, "expires_at", "POST", "/api/tokens", object{"name": "Longer", "expires_at": until + 1})
		want(t, "the expiry of a token's token", servertest.Call[api.IssuedToken](ci, "POST", "/api/tokens", object{"name": "Endless"}).ExpiresAt, until)
		if list := string(owner.Must("GET", "/api/tokens", nil).Body); !strings.Contains(list, issued.ID) || strings.Contains(list, issued.Secret) {
			t.Errorf("the list is %s", list)
		}

		s.User(s.Project, store.Admin).Refused(404, "", "DELETE", "/api/tokens/"+issued.ID, nil)
		ci.Must("GET", "/api/me", nil)
		owner.Must("DELETE", "/api/tokens/"+issued.ID, nil)
		wantSignedOut(ci)

		_, expired, err := auth.Issue(t.Context(), s.Store, store.Token{Kind: store.APIToken, UserID: owner.UserID, ExpiresAt: store.Now()})
		must(t, err)
		wantSignedOut(s.Client(expired))
	})
}

func TestATokenForOneProjectSeesOnlyThat(t *testing.T) {
	s := servertest.Start(t)
	s.NewProject("Other")
	bound := s.Client(servertest.Call[api.IssuedToken](s.Admin, "POST", "/api/tokens", object{"name": "CI", "project": s.Project}).Secret)
	me := servertest.Call[api.Me](bound, "GET", "/api/me", nil)
	want(t, "administrator", me.Administrator, false)
	want(t, "projects", me.Projects, []store.ProjectRole{{ID: s.Project, Name: "My project", Role: store.Admin}})
	want(t, "the list", servertest.Call[[]store.ProjectRole](bound, "GET", "/api/projects", nil), me.Projects)
	bound.Refused(403, "", "POST", "/api/tokens", object{"name": "Unbound"})
}

func TestRobotTokens(t *testing.T) {
	s := servertest.Start(t)
	issued := servertest.Call[api.IssuedToken](s.Admin, "POST", "/api/robot-tokens", object{"name": "Lab", "pool": "lab"})
	token, err := s.Auth.Robot(t.Context(), issued.Secret)
	must(t, err)
	want(t, "pool", token.Pool, "lab")
	s.Admin.Must("DELETE", "/api/robot-tokens/"+issued.ID, nil)
	for _, secret := range []string{issued.Secret, s.Admin.Token, ""} {
		if _, err := s.Auth.Robot(t.Context(), secret); err == nil {
			t.Errorf("%q lets a robot in", secret)
		}
	}
}

func TestFirstTokensCanBeReplacedAndStayRevoked(t *testing.T) {
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		restart := func(adminToken string) {
			s.Stop()
			s = servertest.Start(t, servertest.With(func(c *server.Config) { *c, c.AdminToken = s.Config, adminToken }))
		}
		first := s.Admin.Token
		robot := servertest.Call[[]store.Token](s.Admin, "GET", "/api/robot-tokens", nil)[0]
		s.Admin.Must("DELETE", "/api/robot-tokens/"+robot.ID, nil)
		restart("the second admin token")
		wantSignedOut(s.Client(first))
		if _, err := s.Auth.Robot(t.Context(), s.RobotToken); err == nil {
			t.Error("the revoked robot token works again")
		}
		want(t, "projects", len(servertest.Call[[]store.ProjectRole](s.Admin, "GET", "/api/projects", nil)), 1)
		s.Admin.Must("DELETE", "/api/tokens/"+servertest.Call[[]store.Token](s.Admin, "GET", "/api/tokens", nil)[0].ID, nil)
		restart("the second admin token")
		wantSignedOut(s.Admin)
	})
}

func TestUnsafeSettingsAreRefused(t *testing.T) {
	long := strings.Repeat("x", 16)
	for message, config := range map[string]server.Config{
		"TESTHAND_ADMIN_TOKEN must have at least 16": {AdminToken: "short"},
		"TESTHAND_ROBOT_TOKEN must have at least 16": {RobotToken: "short"},
		"must differ":                  {AdminToken: long, RobotToken: long},
		"key must have at least 16":    {Key: "short"},
		"with no path":                 {PublicURL: "https://example.com/testhand"},
		"the trusted proxies: invalid": {TrustedProxies: []string{"proxy"}},
	} {
		config.Dir = t.TempDir()
		if _, err := server.Open(t.Context(), config); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %q", err, message)
		}
	}
}

func TestAnOpenWebSocketEndsWithTheRight(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	viewer := s.User(s.Project, store.Viewer)
	conn := viewer.Dial("/api/projects/{project}/events")
	s.Admin.Must("DELETE", "/api/projects/{project}/members/"+viewer.UserID, nil)
	err := conn.SetReadDeadline(time.Now().Add(time.Minute))
	for err == nil {
		_, _, err = conn.ReadMessage()
	}
	if os.IsTimeout(err) {
		t.Error("the WebSocket stayed open")
	}
}
