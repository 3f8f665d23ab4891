package api

import (
	"context"
	"fmt"

	"testhand/server/auth"
	"testhand/server/store"
)

// OfUser is embedded in the input of a route that names a user.
type OfUser struct {
	User string `path:"user" maxLength:"64"`
}

// Invitee is somebody to let in.
type Invitee struct {
	Email string `json:"email" minLength:"1" maxLength:"254"`
	Name  string `json:"name,omitempty" maxLength:"100"`
}

type newUser struct {
	Invitee
	Administrator bool `json:"administrator,omitempty"`
}

type userStanding struct {
	Administrator bool `json:"administrator"`
	Disabled      bool `json:"disabled"`
}

type userLink struct {
	User store.User `json:"user"`
	Link string     `json:"link" doc:"Pass it on: it is shown once, and lets its bearer choose the account's password."`
}

func (a *API) userRoutes() {
	route(a, op(auth.Administrator, "GET /api/users", "List users"), func(ctx context.Context, in *store.Paging) (store.Page[store.User], error) {
		return a.Store.Users(ctx, *in)
	})
	route(a, op(auth.Administrator, "POST /api/users", "Invite a user"), a.inviteUser)
	route(a, op(auth.Administrator, "PUT /api/users/{user}", "Change a user"), a.changeUser)
	route(a, op(auth.Administrator, "POST /api/users/{user}/link", "Make a password link"), a.makePasswordLink)
}

func passwordLink(ctx context.Context, tx *store.Store, user store.User, project string) (string, error) {
	link, err := auth.PasswordLink(ctx, tx, user, project)
	return seenOrigin(ctx) + link, err
}

func (a *API) inviteUser(ctx context.Context, in *struct{ Body newUser }) (out userLink, err error) {
	err = a.audited(ctx, func(tx *store.Store) (deed, error) {
		if out.User, err = tx.CreateUser(ctx, in.Body.Email, in.Body.Name, in.Body.Administrator); err == nil {
			out.Link, err = passwordLink(ctx, tx, out.User, "")
		}
		return deed{"", "user.invite", out.User.Email, fmt.Sprintf("administrator: %t", in.Body.Administrator)}, err
	})
	return out, err
}

func (a *API) changeUser(ctx context.Context, in *struct {
	OfUser
	Body userStanding
}) (user store.User, err error) {
	err = a.audited(ctx, func(tx *store.Store) (deed, error) {
		if err = tx.SetStanding(ctx, in.User, in.Body.Administrator, in.Body.Disabled); err == nil {
			user, err = tx.User(ctx, in.User)
		}
		return deed{"", "user.change", user.Email, fmt.Sprintf("administrator: %t, disabled: %t", user.Administrator, user.Disabled)}, err
	})
	return user, err
}

func (a *API) makePasswordLink(ctx context.Context, in *OfUser) (out userLink, err error) {
	err = a.audited(ctx, func(tx *store.Store) (deed, error) {
		if out.User, err = tx.User(ctx, in.User); err == nil {
			out.Link, err = passwordLink(ctx, tx, out.User, "")
		}
		return deed{"", "user.link", out.User.Email, ""}, err
	})
	return out, err
}
