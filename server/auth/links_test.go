package auth_test

import (
	"fmt"
	"strings"
	"testing"

	"testhand/server/api"
	"testhand/server/auth"
	"testhand/server/servertest"
	"testhand/server/store"
)

func TestTheSetUpLinkMakesOneAdministrator(t *testing.T) {
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		var links [2]string
		for i := range links {
			link, err := s.Auth.SetUpLink(t.Context())
			must(t, err)
			links[i] = tokenOf(link)
		}
		nobody := s.Client("")
		want(t, "set up", servertest.Call[object](nobody, "GET", "/api/site", nil)["set_up"], any(false))
		want(t, "purpose", servertest.Call[auth.Link](nobody, "POST", "/api/link/read", object{"token": links[0]}).Purpose, "set-up")
		nobody.Refused(422, "password", "POST", "/api/link/use", object{"token": links[0], "email": "a@example.com", "password": "short"})
		nobody.Refused(422, "email", "POST", "/api/link/use", object{"token": links[0], "email": "local", "password": password})

		want(t, "both links, used twice at once", statuses(4, func(i int) servertest.Reply {
			return nobody.Do("POST", "/api/link/use", object{"token": links[i%2], "email": fmt.Sprint(i, "@example.com"), "password": password})
		}), map[int]int{200: 1, 410: 3})

		me := servertest.Call[api.Me](nobody, "GET", "/api/me", nil)
		want(t, "administrator", me.Administrator, true)
		want(t, "projects", me.Projects, []store.ProjectRole{{ID: s.Project, Name: "My project", Role: store.Admin}})
		link, err := s.Auth.SetUpLink(t.Context())
		must(t, err)
		want(t, "the link at the next start", link, "")
	})
}

func TestAResetLinkReplacesThePasswordAndEndsSessions(t *testing.T) {
	s := servertest.Start(t)
	old := person(s, "a@example.com", false)
	replaced := servertest.Call[linkReply](s.Admin, "POST", "/api/users/"+old.UserID+"/link", nil).Link
	link := servertest.Call[linkReply](s.Admin, "POST", "/api/users/"+old.UserID+"/link", nil).Link
	if !strings.HasPrefix(link, s.URL+"/link#") {
		t.Errorf("the link is %s", link)
	}
	nobody := s.Client("")
	nobody.Refused(410, "token", "POST", "/api/link/read", object{"token": tokenOf(replaced)})
	want(t, "purpose", servertest.Call[auth.Link](nobody, "POST", "/api/link/read", object{"token": tokenOf(link)}).Purpose, "reset")
	wantSignedOut(s.Client(tokenOf(link)))

	browser := useLink(s, link, object{"password": "another long password", "email": "b@example.com"})
	want(t, "email", servertest.Call[api.Me](browser, "GET", "/api/me", nil).Email, "a@example.com")
	wantSignedOut(old)
	nobody.Refused(410, "token", "POST", "/api/link/use", object{"token": tokenOf(link), "password": password})
	nobody.Refused(401, "", "POST", "/api/session", object{"email": "a@example.com", "password": password})
	signIn(s, "a@example.com", "another long password")
}

func TestOnlyALiveLinkIsALink(t *testing.T) {
	s := servertest.Start(t)
	user := s.User(s.Project, store.Viewer)
	_, expired, err := auth.Issue(t.Context(), s.Store, store.Token{Kind: store.PasswordLink, UserID: user.UserID, ExpiresAt: store.Now()})
	must(t, err)
	for _, token := range []string{"", expired, user.Token, s.Admin.Token, s.RobotToken} {
		s.Client("").Refused(410, "token", "POST", "/api/link/use", object{"token": token, "password": password})
	}
	s.Admin.Refused(409, "", "POST", "/api/users/"+s.Admin.UserID+"/link", nil)
}

func TestAProjectAdminGetsNoWayIntoAnotherAccount(t *testing.T) {
	s := servertest.Start(t)
	admin := s.User(s.Project, store.Admin)
	add := func(c *servertest.Client, project, email string) linkReply {
		return servertest.Call[linkReply](c, "POST", "/api/projects/"+project+"/members", object{"email": email, "role": "tester"})
	}
	s.Admin.Must("POST", "/api/users", object{"email": "invited@example.com", "administrator": true})
	want(t, "the link for an existing account", add(admin, s.Project, "Invited@Example.com").Link, "")

	promoted, moved, plain := add(admin, s.Project, "a@example.com"), add(admin, s.Project, "b@example.com"), add(admin, s.Project, "c@example.com")
	s.Admin.Must("PUT", "/api/users/"+promoted.Member.UserID, object{"administrator": true, "disabled": false})
	add(s.Admin, s.NewProject("Other"), "b@example.com")
	for _, grown := range []linkReply{promoted, moved} {
		s.Client("").Refused(410, "token", "POST", "/api/link/use", object{"token": tokenOf(grown.Link), "password": password})
	}
	me := servertest.Call[api.Me](useLink(s, plain.Link, object{"password": password, "name": "Tester C"}), "GET", "/api/me", nil)
	want(t, "name", me.Name, "Tester C")
	want(t, "projects", me.Projects, []store.ProjectRole{{ID: s.Project, Name: "My project", Role: store.Tester}})
}

func TestTheLocalAdministratorIsSignedOutByTheSetUp(t *testing.T) {
	s := servertest.Start(t)
	link, err := s.Auth.DemoLink(t.Context(), s.Project)
	must(t, err)
	browser := useLink(s, link, object{})
	script := s.Client(servertest.Call[struct{ Secret string }](browser, "POST", "/api/tokens", object{"name": "CI"}).Secret)
	person(s, "tester@example.com", false)
	local := servertest.Call[api.Me](script, "GET", "/api/me", nil)
	person(s, "a@example.com", true)
	wantSignedOut(browser)
	wantSignedOut(script)
	project, err := s.Store.Project(t.Context(), s.Project)
	must(t, err)
	may, err := s.Auth.MayUseFolder(t.Context(), local.ID, s.Project, project.Settings.CredentialFolder)
	must(t, err)
	want(t, "the right of its cases to their credentials", may, true)
}

func TestTheDemoLinkIsAnAdministratorsOnlyUntilSetUp(t *testing.T) {
	s := servertest.Start(t)
	demo := s.NewProject("Demo")
	visit := func() api.Me {
		link, err := s.Auth.DemoLink(t.Context(), demo)
		must(t, err)
		browser := useLink(s, link, object{})
		browser.Refused(410, "token", "POST", "/api/link/use", object{"token": tokenOf(link)})
		return servertest.Call[api.Me](browser, "GET", "/api/me", nil)
	}
	want(t, "administrator", visit().Administrator, true)
	s.Client("").Refused(401, "", "POST", "/api/session", object{"email": "local", "password": ""})
	unused, err := s.Auth.DemoLink(t.Context(), demo)
	must(t, err)
	person(s, "a@example.com", true)
	s.Client("").Refused(410, "token", "POST", "/api/link/use", object{"token": tokenOf(unused)})
	guest := visit()
	want(t, "administrator", guest.Administrator, false)
	want(t, "projects", guest.Projects, []store.ProjectRole{{ID: demo, Name: "Demo", Role: store.Tester}})
}
