package auth_test

import (
	"fmt"
	"strings"
	"testing"

	"testhand/server/api"
	"testhand/server/servertest"
	"testhand/server/store"
)

func TestInvitingUsers(t *testing.T) {
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		person(s, "a@example.com", false).Must("PUT", "/api/me", object{"name": " Tester A "})
		s.Admin.Refused(409, "email", "POST", "/api/users", object{"email": "A@example.com"})
		for _, email := range []string{"", "demo-guest", "B <b@example.com>", "b@example.com, c@example.com"} {
			s.Admin.Refused(422, "email", "POST", "/api/users", object{"email": email})
		}
		users := servertest.Call[store.Page[store.User]](s.Admin, "GET", "/api/users", nil)
		want(t, "users", users.Total, 2)
		if reply := string(s.Admin.Must("GET", "/api/users", nil).Body); !strings.Contains(reply, `"Tester A"`) || strings.Contains(reply, "argon2") {
			t.Errorf("the list is %s", reply)
		}
	})
}

func TestADisabledUserIsShutOut(t *testing.T) {
	s := servertest.Start(t)
	browser := person(s, "a@example.com", false)
	program := s.Client(servertest.Call[api.IssuedToken](browser, "POST", "/api/tokens", object{"name": "CI"}).Secret)
	link := servertest.Call[linkReply](s.Admin, "POST", "/api/users/"+browser.UserID+"/link", nil).Link
	s.Admin.Must("PUT", "/api/users/"+browser.UserID, object{"administrator": false, "disabled": true})
	wantSignedOut(program)
	s.Client("").Refused(401, "", "POST", "/api/session", object{"email": "a@example.com", "password": password})

	s.Admin.Must("PUT", "/api/users/"+browser.UserID, object{"administrator": false, "disabled": false})
	wantSignedOut(browser)
	s.Client("").Refused(410, "token", "POST", "/api/link/read", object{"token": tokenOf(link)})
	signIn(s, "a@example.com", password)
}

func TestTheLastAdministratorStays(t *testing.T) {
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Admin.Refused(409, "", "PUT", "/api/users/"+s.Admin.UserID, object{"administrator": true, "disabled": true})
		var people []*servertest.Client
		for i := range 4 {
			people = append(people, person(s, fmt.Sprint(i, "@example.com"), true))
		}
		want(t, "all are removed at once", statuses(len(people), func(i int) servertest.Reply {
			return s.Admin.Do("PUT", "/api/users/"+people[i].UserID, object{"administrator": i%2 == 0, "disabled": i%2 == 0})
		}), map[int]int{200: 3, 409: 1})
	})
}

func TestMembersAndTheirAuditLog(t *testing.T) {
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		const members = "/api/projects/{project}/members"
		admin, user := s.User(s.Project, store.Admin), person(s, "a@example.com", false)
		admin.Refused(422, "role", "POST", members, object{"email": "a@example.com", "role": "administrator"})
		admin.Refused(404, "", "PUT", members+"/"+user.UserID, object{"role": "admin"})
		admin.Must("POST", members, object{"email": "a@example.com", "role": "viewer"})
		admin.Refused(409, "email", "POST", members, object{"email": "a@example.com", "role": "admin"})
		want(t, "members", len(servertest.Call[[]store.Member](user, "GET", members, nil)), 2)
		user.Refused(403, "", "GET", "/api/projects/{project}/credentials", nil)
		admin.Must("PUT", members+"/"+user.UserID, object{"role": "tester"})
		user.Must("GET", "/api/projects/{project}/credentials", nil)
		admin.Must("DELETE", members+"/"+user.UserID, nil)
		user.Refused(404, "", "GET", members, nil)

		s.Admin.Must("POST", "/api/projects", object{"name": "Other"})
		log := servertest.Call[store.Page[store.AuditEntry]](admin, "GET", "/api/projects/{project}/audit?limit=2&offset=1", nil)
		var lines []string
		for _, e := range log.Items {
			lines = append(lines, fmt.Sprint(e.UserID == admin.UserID, " ", e.Action, " ", e.Subject, " ", e.Detail))
		}
		want(t, "entries", log.Total, 3)
		want(t, "the log", lines, []string{"true member.change a@example.com tester", "true member.add a@example.com viewer"})
	})
}
