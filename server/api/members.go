package api

import (
	"context"

	"testhand/server/auth"
	"testhand/server/refusal"
	"testhand/server/store"
)

// MemberRole is what a member is to be.
type MemberRole struct {
	Role store.Role `json:"role" enum:"viewer,tester,admin"`
}

type newMember struct {
	Invitee
	MemberRole
}

type addedMember struct {
	Member store.Member `json:"member"`
	Link   string       `json:"link,omitempty" doc:"The invitation, if the account is new. Pass it on: it is shown once."`
}

func (a *API) memberRoutes() {
	route(a, op(auth.Viewer, "GET /api/projects/{project}/members", "List members"), func(ctx context.Context, in *InProject) ([]store.Member, error) {
		return a.Store.Members(ctx, in.Project)
	})
	route(a, op(auth.ProjectAdmin, "POST /api/projects/{project}/members", "Add a member"), a.addMember)
	route(a, op(auth.ProjectAdmin, "PUT /api/projects/{project}/members/{user}", "Change a member's role"), a.changeMember)
	command(a, op(auth.ProjectAdmin, "DELETE /api/projects/{project}/members/{user}", "Remove a member"), a.removeMember)
}

func (a *API) addMember(ctx context.Context, in *withBody[newMember]) (out addedMember, err error) {
	err = a.audited(ctx, func(tx *store.Store) (deed, error) {
		user, link, err := findOrInvite(ctx, tx, in.Project, in.Body.Invitee)
		if err != nil {
			return deed{}, err
		}
		if _, err := tx.Member(ctx, in.Project, user.ID); err == nil {
			return deed{}, refusal.Conflict("email", "%s is a member already.", user.Email)
		} else if !refusal.IsNotFound(err) {
			return deed{}, err
		}
		if err = tx.SetMember(ctx, in.Project, user.ID, in.Body.Role); err == nil {
			out.Member, err = tx.Member(ctx, in.Project, user.ID)
		}
		out.Link = link
		return deed{in.Project, "member.add", user.Email, string(in.Body.Role)}, err
	})
	return out, err
}

// findOrInvite gives a link only for an account that it makes.
func findOrInvite(ctx context.Context, tx *store.Store, project string, invitee Invitee) (user store.User, link string, err error) {
	if user, err = tx.UserByEmail(ctx, invitee.Email); !refusal.IsNotFound(err) {
		return user, "", err
	}
	if user, err = tx.CreateUser(ctx, invitee.Email, invitee.Name, false); err != nil {
		return user, "", err
	}
	if auth.From(ctx).Administrator {
		project = "" // An administrator's link needs no bounds.
	}
	link, err = passwordLink(ctx, tx, user, project)
	return user, link, err
}

func (a *API) changeMember(ctx context.Context, in *struct {
	InProject
	OfUser
	Body MemberRole
}) (member store.Member, err error) {
	err = a.audited(ctx, func(tx *store.Store) (deed, error) {
		if member, err = tx.Member(ctx, in.Project, in.User); err == nil {
			member.Role, member.ByGroup, err = in.Body.Role, false, tx.SetMember(ctx, in.Project, in.User, in.Body.Role)
		}
		return deed{in.Project, "member.change", member.Email, string(member.Role)}, err
	})
	return member, err
}

func (a *API) removeMember(ctx context.Context, in *struct {
	InProject
	OfUser
}) error {
	return a.audited(ctx, func(tx *store.Store) (deed, error) {
		member, err := tx.Member(ctx, in.Project, in.User)
		if err == nil {
			err = tx.RemoveMember(ctx, in.Project, in.User)
		}
		return deed{in.Project, "member.remove", member.Email, ""}, err
	})
}
