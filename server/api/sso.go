package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"unicode"

	"testhand/server/auth"
	"testhand/server/refusal"
	"testhand/server/store"
)

const ssoCallback = "/api/sso/callback"

type redirect struct {
	Location string        `header:"Location"`
	Cookies  []http.Cookie `header:"Set-Cookie"`
}

type ssoAnswer struct {
	Kept  string `cookie:"testhand_sso" hidden:"true"`
	State string `query:"state"`
	Code  string `query:"code"`
	Error string `query:"error"`
}

// GroupMapping says what the provider's groups get.
type GroupMapping struct {
	Groups []store.GroupRole `json:"groups" maxItems:"1000"`
}

func (a *API) ssoRoutes() {
	begin, finish := op(auth.Anyone, "GET /api/sso/start", "Start a single sign-on"), op(auth.Anyone, "GET "+ssoCallback, "Finish a single sign-on")
	begin.DefaultStatus, finish.DefaultStatus = http.StatusSeeOther, http.StatusSeeOther
	handle(a, begin, a.beginSSO)
	handle(a, finish, a.finishSSO)
	route(a, op(auth.Administrator, "GET /api/group-mapping", "Get the mapping of groups"), func(ctx context.Context, _ *nothing) (GroupMapping, error) {
		groups, err := a.Store.GroupRoles(ctx)
		return GroupMapping{groups}, err
	})
	command(a, op(auth.Administrator, "PUT /api/group-mapping", "Set the mapping of groups"), func(ctx context.Context, in *struct{ Body GroupMapping }) error {
		var roles []string
		for _, r := range in.Body.Groups {
			roles = append(roles, fmt.Sprint(r.Group, ": ", r.Role))
		}
		return a.audited(ctx, func(tx *store.Store) (deed, error) {
			return deed{"", "group-mapping.set", strings.Join(roles, ", "), ""}, tx.SetGroupRoles(ctx, in.Body.Groups)
		})
	})
}

func (a *API) beginSSO(ctx context.Context, in *struct {
	Next string `query:"next" doc:"The page of this site to go to afterwards."`
}) (*redirect, error) {
	if a.SSO == nil {
		return nil, refusal.NotFound("single sign-on")
	}
	next := ownPage(in.Next)
	page, kept, err := a.SSO.Begin(ctx, seenOrigin(ctx)+ssoCallback, next)
	if err != nil {
		return a.backToSignIn(next, err), nil
	}
	return &redirect{page, []http.Cookie{ssoCookie(ctx, kept, int(auth.SSOAttemptLife.Seconds()))}}, nil
}

func (a *API) finishSSO(ctx context.Context, in *ssoAnswer) (*redirect, error) {
	if a.SSO == nil {
		return nil, refusal.NotFound("single sign-on")
	}
	session, next, err := a.SSO.Finish(ctx, in.Kept, in.State, in.Code)
	if errors.Is(err, auth.SSODenied) && in.Error != "access_denied" {
		err = fmt.Errorf("the provider answered %.50q", in.Error)
	}
	if err != nil {
		return a.backToSignIn(next, err), nil
	}
	return &redirect{next, []http.Cookie{cookieOf(ctx, session.Secret, int(auth.SSOSessionLife.Seconds())), ssoCookie(ctx, "", -1)}}, nil
}

// backToSignIn passes on a word and no text, so that no link can put its own on the sign-in screen.
func (a *API) backToSignIn(next string, err error) *redirect {
	problem, known := errors.AsType[auth.SSOProblem](err)
	if !known {
		problem = "failed"
		a.Log.Warn("a single sign-on failed", "error", err)
	}
	return &redirect{Location: "/sign-in?" + url.Values{"problem": {string(problem)}, "next": {ownPage(next)}}.Encode()}
}

func ssoCookie(ctx context.Context, kept string, seconds int) http.Cookie {
	cookie := cookieOf(ctx, kept, seconds)
	cookie.Name, cookie.Path = "testhand_sso", ssoCallback
	return cookie
}

// ownPage returns a path that no browser reads as another site's, and that fits in a cookie; or else the home page.
func ownPage(path string) string {
	if len(path) > 1000 || !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") || strings.ContainsFunc(path, func(r rune) bool { return r == '\\' || unicode.IsControl(r) }) {
		return "/"
	}
	return path
}
