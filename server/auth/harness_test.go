package auth_test

import (
	"net/http"
	"reflect"
	"strings"
	"sync"
	"testing"

	"testhand/server/api"
	"testhand/server/servertest"
	"testhand/server/store"
)

const (
	password    = "correct horse battery"
	thisProject = "/api/projects/{project}"
)

type object = map[string]any

type linkReply struct {
	User   store.User
	Member store.Member
	Link   string
}

func tokenOf(link string) string {
	_, token, _ := strings.Cut(link, "#")
	return token
}

// useLink returns a browser that has used a link.
func useLink(s *servertest.Server, link string, account object) *servertest.Client {
	browser := s.Client("")
	account["token"] = tokenOf(link)
	browser.UserID = servertest.Call[api.Me](browser, "POST", "/api/link/use", account).ID
	return browser
}

// person returns the browser of somebody who has accepted an invitation.
func person(s *servertest.Server, email string, administrator bool) *servertest.Client {
	invited := servertest.Call[linkReply](s.Admin, "POST", "/api/users", object{"email": email, "administrator": administrator})
	return useLink(s, invited.Link, object{"password": password})
}

func signIn(s *servertest.Server, email, password string) *servertest.Client {
	browser := s.Client("")
	browser.Must("POST", "/api/session", object{"email": email, "password": password})
	return browser
}

func wantSignedOut(c *servertest.Client) {
	c.Refused(http.StatusUnauthorized, "", "GET", "/api/me", nil)
}

// statuses counts the answers to requests that are made at once.
func statuses(requests int, request func(i int) servertest.Reply) map[int]int {
	answers := make([]int, requests)
	var all sync.WaitGroup
	for i := range answers {
		all.Go(func() { answers[i] = request(i).Status })
	}
	all.Wait()
	counts := map[int]int{}
	for _, status := range answers {
		counts[status]++
	}
	return counts
}

func want[T any](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if !reflect.DeepEqual(got, wanted) {
		t.Errorf("%s: got %+v, want %+v", what, got, wanted)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
