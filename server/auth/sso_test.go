package auth_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/oauth2-proxy/mockoidc"

	"testhand/server"
	"testhand/server/api"
	"testhand/server/auth"
	"testhand/server/servertest"
	"testhand/server/store"
)

type provider struct {
	*mockoidc.MockOIDC
	t *testing.T
}

func newProvider(t *testing.T) (provider, servertest.Option) {
	mock, err := mockoidc.Run()
	must(t, err)
	t.Cleanup(func() { _ = mock.Shutdown() })
	return provider{mock, t}, servertest.With(func(config *server.Config) {
		config.SSO = auth.SSOSettings{Issuer: mock.Issuer(), ClientID: mock.ClientID, ClientSecret: mock.ClientSecret}
	})
}

// hop is one request of a browser, and returns where that is sent next and the cookies that it is given.
func (p provider) hop(address, cookies string) (*url.URL, string) {
	p.t.Helper()
	request, err := http.NewRequestWithContext(p.t.Context(), "GET", address, nil)
	must(p.t, err)
	request.Header.Set("Cookie", cookies)
	response, err := http.DefaultTransport.RoundTrip(request)
	must(p.t, err)
	defer response.Body.Close()
	to, err := url.Parse(response.Header.Get("Location"))
	must(p.t, err)
	var given []string
	for _, cookie := range response.Cookies() {
		given = append(given, cookie.Name+"="+cookie.Value)
	}
	return to, strings.Join(given, "; ")
}

// attempt is a browser that has been to the provider, and is about to come back.
type attempt struct{ back, cookies string }

func (p provider) begin(s *servertest.Server, who mockoidc.User, next string, change func(url.Values)) attempt {
	page, cookies := p.hop(s.URL+"/api/sso/start?next="+url.QueryEscape(next), "")
	if query := page.Query(); change != nil {
		change(query)
		page.RawQuery = query.Encode()
	}
	p.QueueUser(who)
	back, _ := p.hop(page.String(), "")
	return attempt{back.RequestURI(), cookies}
}

// finish returns the browser, and its problem or else the page that it has come to.
func (p provider) finish(s *servertest.Server, a attempt) (*servertest.Client, string) {
	to, cookies := p.hop(s.URL+a.back, a.cookies)
	browser := s.Client("")
	browser.Header.Set("Cookie", cookies)
	return browser, cmp.Or(to.Query().Get("problem"), to.String())
}

func (p provider) signIn(s *servertest.Server, who *mockoidc.MockUser) api.Me {
	p.t.Helper()
	browser, page := p.finish(s, p.begin(s, who, "/account?a=b", nil))
	want(p.t, "the page", page, "/account?a=b")
	return servertest.Call[api.Me](browser, "GET", "/api/me", nil)
}

func (p provider) wantRefused(s *servertest.Server, a attempt, problem string) {
	p.t.Helper()
	browser, got := p.finish(s, a)
	want(p.t, "the problem", got, problem)
	wantSignedOut(browser)
}

func employee(name string, groups ...string) *mockoidc.MockUser {
	return &mockoidc.MockUser{Subject: name, Email: name + "@example.com", EmailVerified: true, PreferredUsername: name, Groups: groups}
}

func mapGroups(s *servertest.Server, roles ...store.GroupRole) {
	s.Admin.Must("PUT", "/api/group-mapping", api.GroupMapping{Groups: append(roles, store.GroupRole{Group: "qa", Project: s.Project, Role: store.Tester})})
}

func TestGroupsGiveAndTakeRolesButNotThoseGivenByHand(t *testing.T) {
	p, option := newProvider(t)
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		p.t = t
		other := s.NewProject("Other")
		mapGroups(s, store.GroupRole{Group: "all", Project: s.Project, Role: store.Viewer}, store.GroupRole{Group: "qa", Project: other, Role: store.Admin},
			store.GroupRole{Group: "it", Role: store.AdministratorRole})
		var me api.Me
		expect := func(rights string, groups ...string) {
			t.Helper()
			me = p.signIn(s, employee("ann", groups...))
			got := fmt.Sprint(me.Administrator)
			for _, project := range me.Projects {
				got += " " + project.Name + ":" + string(project.Role)
			}
			want(t, fmt.Sprint(groups), got, rights)
		}
		expect("false My project:tester Other:admin", "all", "qa")
		expect("false My project:viewer", "all")
		expect("true My project:admin Other:admin", "it")
		expect("false")
		expect("false My project:tester Other:admin", "qa")
		s.Admin.Must("PUT", "/api/projects/"+other+"/members/"+me.ID, object{"role": "viewer"})
		expect("false My project:tester Other:viewer", "qa")
		expect("false Other:viewer")
		s.Admin.Must("PUT", "/api/users/"+me.ID, object{"administrator": true, "disabled": false})
		expect("true My project:admin Other:admin", "it")
		expect("true My project:admin Other:admin")

		for _, bad := range []store.GroupRole{{Group: "x", Role: store.Tester}, {Group: "x", Project: other, Role: store.AdministratorRole}, {Group: "x", Project: "none", Role: store.Viewer}} {
			s.Admin.Refused(422, "groups", "PUT", "/api/group-mapping", api.GroupMapping{Groups: []store.GroupRole{bad}})
		}
		s.Admin.Must("DELETE", "/api/projects/"+other, nil)
		want(t, "roles left", len(servertest.Call[api.GroupMapping](s.Admin, "GET", "/api/group-mapping", nil).Groups), 3)
	}, option)
}

func TestWhoseAccountASignOnOpens(t *testing.T) {
	p, option := newProvider(t)
	s := servertest.Start(t, option)
	mapGroups(s)
	refused := func(who *mockoidc.MockUser, problem string) {
		t.Helper()
		p.wantRefused(s, p.begin(s, who, "/", nil), problem)
	}
	refused(employee("stranger", "sales"), "no-access")

	earlier := person(s, "kim@example.com", false)
	token := s.Client(servertest.Call[api.IssuedToken](earlier, "POST", "/api/tokens", object{"name": "Mine"}).Secret)
	refused(&mockoidc.MockUser{Subject: "claims", Email: "kim@example.com", Groups: []string{"qa"}}, "unverified")
	refused(&mockoidc.MockUser{Subject: "kelvin", Email: "\u212aim@example.com", EmailVerified: true}, "unverified")
	kim := p.signIn(s, employee("kim"))
	want(t, "the account", kim.ID, earlier.UserID)
	wantSignedOut(earlier)
	wantSignedOut(token)
	s.Client("").Refused(401, "", "POST", "/api/session", object{"email": "kim@example.com", "password": password})
	refused(&mockoidc.MockUser{Subject: "successor", Email: "kim@example.com", EmailVerified: true}, "taken")
	renamed := p.signIn(s, &mockoidc.MockUser{Subject: "kim", Email: "kim.new@example.com", EmailVerified: true})
	want(t, "by subject", []string{renamed.ID, renamed.Email}, []string{kim.ID, "kim.new@example.com"})

	unverified := p.signIn(s, &mockoidc.MockUser{Subject: "bo", Email: "bo@example.com", Groups: []string{"qa"}})
	want(t, "a claimed address is kept", store.IsEmail(unverified.Email), false)

	person(s, "root@example.com", true)
	p.signIn(s, employee("root"))
	signIn(s, "root@example.com", password)

	for _, id := range []string{kim.ID, person(s, "left@example.com", false).UserID} {
		s.Admin.Must("PUT", "/api/users/"+id, object{"administrator": false, "disabled": true})
	}
	refused(employee("kim", "qa"), "disabled")
	refused(employee("left", "qa"), "disabled")
}

func TestASignOnIsBoundToItsBrowserAndNotToItsServer(t *testing.T) {
	p, option := newProvider(t)
	s := servertest.Start(t, option)
	mapGroups(s)
	ann := employee("ann", "qa")
	ours, theirs := p.begin(s, ann, "/", nil), p.begin(s, ann, "/", nil)
	p.wantRefused(s, attempt{theirs.back, ours.cookies}, "expired")
	p.wantRefused(s, attempt{theirs.back, ""}, "expired")
	p.wantRefused(s, attempt{strings.Replace(ours.back, "code=", "error=access_denied&x=", 1), ours.cookies}, "denied")
	p.wantRefused(s, p.begin(s, ann, "/", func(query url.Values) { query.Set("nonce", "another") }), "failed")
	p.wantRefused(s, p.begin(s, ann, "/", func(query url.Values) {
		want(t, "PKCE", query.Get("code_challenge_method"), "S256")
		query.Set("code_challenge", "another")
	}), "failed")

	s = s.Restart()
	browser, _ := p.finish(s, ours)
	browser.Must("GET", "/api/me", nil)
	p.wantRefused(s, ours, "failed")
	for _, next := range []string{"https://example.com", "//example.com", `/\example.com`, "/\t/example.com"} {
		_, page := p.finish(s, p.begin(s, ann, next, nil))
		want(t, next, page, "/")
	}
	p.FastForward(-24 * time.Hour)
	p.wantRefused(s, p.begin(s, ann, "/", nil), "failed")
}

// terse is somebody whose ID token holds no more than it must.
type terse struct {
	*mockoidc.MockUser
	about string
}

func (terse) Claims(_ []string, claims *mockoidc.IDTokenClaims) (jwt.Claims, error) {
	return claims, nil
}
func (u terse) Userinfo([]string) ([]byte, error) { return []byte(u.about), nil }

func TestASignOnAsksForWhatTheTokenLacks(t *testing.T) {
	p, option := newProvider(t)
	s := servertest.Start(t, option)
	mapGroups(s)
	const about = `{"sub": "ann", "name": "Ann", "email": "Ann@example.com", "email_verified": "true", "groups": "qa"}`
	p.wantRefused(s, p.begin(s, terse{employee("bo"), about}, "/", nil), "failed")
	browser, _ := p.finish(s, p.begin(s, terse{employee("ann"), about}, "/", nil))
	me := servertest.Call[api.Me](browser, "GET", "/api/me", nil)
	want(t, "the account", fmt.Sprint(me.Name, " ", me.Email, " ", len(me.Projects)), "Ann ann@example.com 1")
}

func TestAServerStartsWhileItsProviderIsDown(t *testing.T) {
	p, option := newProvider(t)
	s := servertest.Start(t, option)
	p.QueueError(&mockoidc.ServerError{Code: http.StatusServiceUnavailable})
	page, _ := p.hop(s.URL+"/api/sso/start", "")
	want(t, "the page", page.String(), "/sign-in?next=%2F&problem=failed")
	mapGroups(s)
	p.signIn(s, employee("ann", "qa"))
	for _, bad := range []auth.SSOSettings{{Issuer: "http://login.example.com", ClientID: "id"}, {Issuer: p.Issuer()}} {
		if _, err := auth.NewSSO(s.Store, bad); err == nil {
			t.Errorf("%+v was taken", bad)
		}
	}
}
