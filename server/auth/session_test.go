package auth_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"testhand/server"
	"testhand/server/servertest"
	"testhand/server/store"
)

func TestSigningInAndOut(t *testing.T) {
	for public, secure := range map[string]bool{"": false, "https://testhand.example.com": true} {
		s := servertest.Start(t, servertest.With(func(c *server.Config) { c.PublicURL = public }))
		person(s, "a@example.com", false)
		reply := s.Client("").Must("POST", "/api/session", object{"email": " A@Example.com ", "password": password})
		cookie, err := http.ParseSetCookie(reply.Header.Get("Set-Cookie"))
		must(t, err)
		if !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Secure != secure {
			t.Errorf("at %q the cookie is %s", public, cookie)
		}
		wantSignedOut(s.Client(cookie.Value))
		// A copy of the cookie, which the reply to signing out does not remove.
		copied := s.Client("")
		copied.Header.Set("Cookie", cookie.Name+"="+cookie.Value)
		copied.Must("GET", "/api/me", nil)
		copied.Must("DELETE", "/api/session", nil)
		wantSignedOut(copied)
	}
}

func TestWrongPasswordsAreLimitedAlikeForAllAccounts(t *testing.T) {
	s := servertest.Start(t)
	person(s, "real@example.com", false)
	person(s, "other@example.com", false)
	nobody := s.Client("")
	var answers []string
	for _, email := range []string{"real@example.com", "unknown@example.com"} {
		guess := object{"email": email, "password": "a wrong password"}
		answers = append(answers, string(nobody.Do("POST", "/api/session", guess).Body))
		want(t, email, statuses(14, func(int) servertest.Reply { return nobody.Do("POST", "/api/session", guess) }), map[int]int{401: 9, 429: 5})
	}
	want(t, "the answer for an unknown account", answers[1], answers[0])
	nobody.Refused(429, "", "POST", "/api/session", object{"email": "REAL@example.com", "password": password})
	signIn(s, "other@example.com", password)

	link, err := s.Auth.RecoveryLink(t.Context(), "real@example.com")
	must(t, err)
	useLink(s, link, object{"password": password})
	signIn(s, "real@example.com", password)

	// The address has 30 tries left, whatever it says of itself.
	for i := range 30 {
		nobody.Header.Set("X-Forwarded-For", fmt.Sprint("192.0.2.", i))
		nobody.Refused(401, "", "POST", "/api/session", object{"email": fmt.Sprint(i, "@example.com"), "password": password})
	}
	nobody.Refused(429, "", "POST", "/api/session", object{"email": "other@example.com", "password": password})
}

func TestATrustedProxySaysWhoAsks(t *testing.T) {
	s := servertest.Start(t, servertest.With(func(c *server.Config) { c.TrustedProxies = []string{"127.0.0.1"} }))
	s.Admin.Header.Set("X-Forwarded-For", "192.0.2.1, 192.0.2.2")
	s.Admin.Must("POST", "/api/projects", object{"name": "Other"})
	want(t, "address", servertest.Call[store.Page[store.AuditEntry]](s.Admin, "GET", "/api/audit", nil).Items[0].Address, "192.0.2.2")
}

func TestChangingAPasswordEndsTheOtherSessions(t *testing.T) {
	servertest.OnBoth(t, func(_ *testing.T, s *servertest.Server) {
		here := person(s, "a@example.com", false)
		there := signIn(s, "a@example.com", password)
		here.Refused(422, "current", "PUT", "/api/me/password", object{"current": "wrong", "password": "a caf\u00e9 of one's own"})
		here.Refused(422, "password", "PUT", "/api/me/password", object{"current": password, "password": "short"})
		there.Must("GET", "/api/me", nil)
		here.Must("PUT", "/api/me/password", object{"current": password, "password": "a caf\u00e9 of one's own"})
		here.Must("GET", "/api/me", nil)
		wantSignedOut(there)
		signIn(s, "a@example.com", "a cafe\u0301 of one's own")
	})
}

func TestAnotherSiteCannotUseASession(t *testing.T) {
	s := servertest.Start(t, servertest.With(func(c *server.Config) { c.PublicURL = "http://testhand.example.com" }))
	browser := person(s, "a@example.com", true)
	for _, origin := range []string{"http://other.example.com", "http://127.0.0.1:1", "null"} {
		browser.Header.Set("Origin", origin)
		browser.Refused(403, "", "POST", "/api/projects", object{"name": "Forged"})
		browser.Refused(403, "", "GET", "/api/projects/{project}/events", nil)
	}
	for _, origin := range []string{s.URL, s.Config.PublicURL} {
		browser.Header.Set("Origin", origin)
		browser.Must("POST", "/api/projects", object{"name": origin})
		browser.Dial("/api/projects/{project}/events")
	}
	header := browser.Must("GET", "/api/me", nil).Header
	if header.Get("Cache-Control") != "no-store" || !strings.Contains(header.Get("Content-Security-Policy"), "frame-ancestors 'none'") {
		t.Errorf("the headers are %v", header)
	}
}
