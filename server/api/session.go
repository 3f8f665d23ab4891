package api

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"testhand/server/auth"
	"testhand/server/store"
)

// Me is the caller.
type Me struct {
	store.User
	Projects []store.ProjectRole `json:"projects"`
}

// LinkToken is what follows the # of a one-time link.
type LinkToken struct {
	Token string `json:"token" maxLength:"100"`
}

type signedIn struct {
	Cookie http.Cookie `header:"Set-Cookie"`
	Body   Me
}

type signedOut struct {
	Cookie http.Cookie `header:"Set-Cookie"`
}

type signInRequest struct {
	Email    string `json:"email" maxLength:"254"`
	Password string `json:"password" maxLength:"1000"`
}

type linkUse struct {
	LinkToken
	auth.Account
}

type passwordChange struct {
	Current  string `json:"current" maxLength:"1000"`
	Password string `json:"password" maxLength:"1000" doc:"At least 12 characters."`
}

type ownName struct {
	Name string `json:"name" minLength:"1" maxLength:"100"`
}

func (a *API) sessionRoutes() {
	handle(a, op(auth.Anyone, "POST /api/session", "Sign in"), func(ctx context.Context, in *struct{ Body signInRequest }) (*signedIn, error) {
		session, err := a.Auth.SignIn(ctx, in.Body.Email, in.Body.Password)
		if err != nil {
			return nil, err
		}
		return a.welcome(ctx, session)
	})
	handle(a, op(auth.Anyone, "DELETE /api/session", "Sign out"), func(ctx context.Context, in *struct {
		Session string `cookie:"testhand_session" hidden:"true"`
	}) (*signedOut, error) {
		return &signedOut{cookieOf(ctx, "", -1)}, a.Auth.SignOut(ctx, in.Session)
	})
	route(a, op(auth.Anyone, "POST /api/link/read", "Read a link"), func(ctx context.Context, in *struct{ Body LinkToken }) (auth.Link, error) {
		return a.Auth.ReadLink(ctx, in.Body.Token)
	})
	handle(a, op(auth.Anyone, "POST /api/link/use", "Use a link"), func(ctx context.Context, in *struct{ Body linkUse }) (*signedIn, error) {
		session, err := a.Auth.UseLink(ctx, in.Body.Token, in.Body.Account)
		if err != nil {
			return nil, err
		}
		return a.welcome(ctx, session)
	})
	route(a, op(auth.SignedIn, "GET /api/me", "Get myself"), func(ctx context.Context, _ *nothing) (Me, error) {
		return a.me(ctx, auth.From(ctx))
	})
	route(a, op(auth.SignedIn, "PUT /api/me", "Change my name"), a.changeName)
	command(a, op(auth.SignedIn, "PUT /api/me/password", "Change my password"), func(ctx context.Context, in *struct{ Body passwordChange }) error {
		return a.Auth.ChangePassword(ctx, in.Body.Current, in.Body.Password)
	})
}

func (a *API) welcome(ctx context.Context, session auth.Session) (*signedIn, error) {
	me, err := a.me(ctx, session.Caller)
	return &signedIn{cookieOf(ctx, session.Secret, int(auth.SessionLife.Seconds())), me}, err
}

// cookieOf is Lax, so that a link to a run opens signed in. No GET changes anything.
func cookieOf(ctx context.Context, secret string, seconds int) http.Cookie {
	return http.Cookie{
		Name: sessionCookie, Value: secret, Path: "/", MaxAge: seconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(seenOrigin(ctx), "https:"),
	}
}

func (a *API) me(ctx context.Context, caller auth.Caller) (Me, error) {
	user, err := a.Store.User(ctx, caller.UserID)
	if err != nil {
		return Me{}, err
	}
	user.Administrator = caller.Administrator
	projects, err := a.projectsOf(ctx, caller)
	return Me{user, projects}, err
}

func (a *API) projectsOf(ctx context.Context, caller auth.Caller) ([]store.ProjectRole, error) {
	projects, err := a.Store.ProjectsOf(ctx, caller.UserID)
	return slices.DeleteFunc(projects, func(p store.ProjectRole) bool { return caller.OnlyProject != "" && p.ID != caller.OnlyProject }), err
}

func (a *API) changeName(ctx context.Context, in *struct{ Body ownName }) (Me, error) {
	caller := auth.From(ctx)
	err := a.audited(ctx, func(tx *store.Store) (deed, error) {
		return deed{"", "user.rename", caller.Email, in.Body.Name}, tx.RenameUser(ctx, caller.UserID, in.Body.Name)
	})
	if err != nil {
		return Me{}, err
	}
	return a.me(ctx, caller)
}
