package auth_test

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"testhand/server/api"
	"testhand/server/auth"
	"testhand/server/servertest"
	"testhand/server/store"
)

func (e expectation) inProject() bool { return strings.Contains(e.route, "~") }

func (e expectation) send(t *testing.T, c *servertest.Client, project string, b belongings) servertest.Reply {
	t.Helper()
	method, path, _ := strings.Cut(b.fill(strings.Replace(e.route, "~", "/api/projects/"+project, 1)+"?"+e.query), " ")
	if strings.Contains(path, "{") {
		t.Fatalf("%s: furnish makes nothing for it", path)
	}
	return c.Do(method, path, []byte(b.fill(e.body)))
}

func TestEveryRouteIsExpected(t *testing.T) {
	s := servertest.Start(t)
	described := map[string]auth.Need{}
	description := servertest.Call[struct{ Paths map[string]map[string]object }](s.Client(""), "GET", "/openapi.json", nil)
	for path, operations := range description.Paths {
		for method, operation := range operations {
			described[strings.ToUpper(method)+" "+strings.Replace(path, thisProject, "~", 1)] = auth.Need(fmt.Sprint(operation[api.NeedExtension]))
		}
	}
	for _, e := range expectations {
		want(t, e.route, described[e.route], e.need)
		delete(described, e.route)
	}
	for _, route := range slices.Sorted(maps.Keys(described)) {
		t.Errorf("%s is new: decide who may use it, and add it to expectations", route)
	}
}

// visitor is a kind of caller: the needs that it meets, and the refusal of a project's routes whose need it does not.
type visitor struct {
	name    string
	client  *servertest.Client
	meets   []auth.Need
	refusal int
}

func visitors(s *servertest.Server, project, other string) []visitor {
	needs := []auth.Need{auth.Anyone, auth.SignedIn, auth.Viewer, auth.Tester, auth.ProjectAdmin, auth.Administrator}
	boundTo := func(project string) *servertest.Client {
		return s.Client(servertest.Call[api.IssuedToken](s.Admin, "POST", "/api/tokens", object{"name": "Bound", "project": project}).Secret)
	}
	return []visitor{
		{"nobody", s.Client(""), needs[:1], 401},
		{"a robot", s.Client(s.RobotToken), needs[:1], 401},
		{"another project's admin", s.User(other, store.Admin), needs[:2], 404},
		{"a viewer", s.User(project, store.Viewer), needs[:3], 403},
		{"a tester", s.User(project, store.Tester), needs[:4], 403},
		{"an admin", s.User(project, store.Admin), needs[:5], 403},
		{"an administrator", s.Admin, needs, 0},
		{"a bound token of another project", boundTo(other), needs[:2], 404},
		{"a bound token", boundTo(project), needs[:5], 403},
	}
}

// refusalOf returns the status with which a route must refuse a visitor, or 0.
func (v visitor) refusalOf(e expectation) int {
	switch reads := strings.HasPrefix(e.route, "GET") && e.route != "GET /api/tokens"; {
	case e.need == auth.SignedIn && !reads && strings.HasPrefix(v.name, "a bound token"):
		return 403
	case slices.Contains(v.meets, e.need):
		return 0
	case e.need == auth.Administrator && v.refusal == 404:
		return 403
	}
	return v.refusal
}

// contents returns all that can be read of a project.
func contents(t *testing.T, admin *servertest.Client, project string, b belongings) map[string]string {
	all := map[string]string{}
	for _, e := range expectations {
		// These two hold the time.
		if strings.HasPrefix(e.route, "GET ~") && e.route != "GET ~/export" && e.route != "GET ~/overview" {
			all[e.route] = string(e.send(t, admin, project, b).Body)
		}
	}
	return all
}

func wantUnchanged(t *testing.T, before, after map[string]string) {
	t.Helper()
	for route := range before {
		want(t, "afterwards, "+route, after[route], before[route])
	}
}

func TestEveryRouteAsEveryCaller(t *testing.T) {
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		ours, all := furnish(t, s, s.Project, "ours"), visitors(s, s.Project, s.NewProject("Other"))
		before := contents(t, s.Admin, s.Project, ours)
		for _, e := range expectations {
			for _, v := range all {
				if status := v.refusalOf(e); status != 0 {
					want(t, e.route+" as "+v.name, e.send(t, v.client, s.Project, ours).Status, status)
				}
			}
		}
		wantUnchanged(t, before, contents(t, s.Admin, s.Project, ours))

		// With no body and no real ID, those who are let in change nothing that the next needs.
		// The unfinished execution keeps the project from being deleted.
		missing := belongings{}
		for kind := range ours {
			missing[kind] = "0"
		}
		for _, e := range expectations {
			e.query, e.body = "", ""
			for _, v := range all {
				if v.refusalOf(e) != 0 {
					continue
				}
				reply := e.send(t, v.client, s.Project, missing)
				if reply.Status == 401 || reply.Status == 403 || reply.Status >= 500 || bytes.Contains(reply.Body, []byte("no such project")) {
					t.Errorf("%s as %s: %d %s", e.route, v.name, reply.Status, reply.Body)
				}
			}
		}
	})
}

func TestNoRouteReachesAnotherProjectsThings(t *testing.T) {
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		other := s.NewProject("Other")
		theirs, owner := furnish(t, s, other, "theirs"), s.User(other, store.Admin)
		before := contents(t, owner, other, theirs)
		var project string
		var ours belongings
		var admin *servertest.Client
		for _, e := range expectations {
			if !e.inProject() || !strings.Contains(e.route, "{") && theirs.fill(e.query+e.body) == e.query+e.body {
				continue
			}
			if ours == nil {
				project = s.NewProject(store.NewID())
				ours, admin = furnish(t, s, project, "ours"), s.User(project, store.Admin)
			}
			foreign, own := e.send(t, admin, project, theirs), e.send(t, admin, project, ours)
			named := strings.Contains(e.route, "{") && e.query == ""
			if bytes.Contains(foreign.Body, []byte("theirs")) || named && foreign.Status != 404 || foreign.Status >= 500 {
				t.Errorf("%s with their IDs: %d %s", e.route, foreign.Status, foreign.Body)
			}
			// Otherwise the refusal above could be for anything.
			if own.Status == 404 || own.Status >= 500 || own.Status >= 400 && foreign.Status == own.Status {
				t.Errorf("%s with our IDs: %d %s", e.route, own.Status, own.Body)
			}
			if e.need != auth.Viewer {
				ours = nil
				if foreign.Status < 400 && !strings.HasPrefix(e.route, "GET") && !bytes.Contains(foreign.Body, []byte(`"changed":0`)) {
					t.Errorf("%s took their IDs: %s", e.route, foreign.Body)
				}
			}
		}
		wantUnchanged(t, before, contents(t, owner, other, theirs))
	})
}
