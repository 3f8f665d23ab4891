package auth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"testhand/server/refusal"
	"testhand/server/store"
)

// identity is what a provider says of a person.
type identity struct {
	issuer, subject, name, email string
	verified                     bool
	// groups is nil if the provider said nothing of them.
	groups []string
}

// read fills in what is still missing. Providers differ in the types of their claims.
func (who *identity) read(decode func(any) error, groupsClaim string) error {
	var claims map[string]any
	if err := decode(&claims); err != nil {
		return err
	}
	text := func(name string) string { value, _ := claims[name].(string); return value }
	who.name = fmt.Sprintf("%.100s", cmp.Or(who.name, text("name"), text("preferred_username")))
	if email := store.EmailKey(text("email")); who.email == "" && store.IsEmail(email) {
		// Lower case turns a few other letters into plain ones, and so into somebody else's address.
		sameAddress := len(email) == len(strings.TrimSpace(text("email")))
		who.email, who.verified = email, sameAddress && (claims["email_verified"] == true || claims["email_verified"] == "true")
	}
	if who.groups != nil {
		return nil
	}
	switch groups := claims[groupsClaim].(type) {
	case string:
		who.groups = []string{groups}
	case []any:
		who.groups = []string{}
		for _, group := range groups {
			who.groups = append(who.groups, fmt.Sprint(group))
		}
	}
	return nil
}

// admit brings a person's account up to date with their groups, and starts a session.
func (s *SSO) admit(ctx context.Context, who identity) (session Session, err error) {
	err = s.store.Alone(ctx, func(tx *store.Store) error {
		roles, err := tx.GroupRoles(ctx)
		if err != nil {
			return err
		}
		roles = slices.DeleteFunc(roles, func(r store.GroupRole) bool { return !slices.Contains(who.groups, r.Group) })
		user, err := tx.UserByIdentity(ctx, who.issuer, who.subject)
		if refusal.IsNotFound(err) {
			user, err = who.link(ctx, tx, len(roles) > 0)
		}
		if err != nil {
			return err
		} else if user.Disabled {
			return SSODisabled
		}
		if user, err = who.refresh(ctx, tx, user.ID, roles); err == nil {
			session, err = startSessionFor(ctx, tx, user, "by single sign-on, "+who.inGroups(), SSOSessionLife)
		}
		return err
	})
	if problem, refused := errors.AsType[SSOProblem](err); refused {
		entry := From(ctx).Did("", "user.sso-refused", cmp.Or(who.email, who.subject), string(problem)+", "+who.inGroups())
		err = cmp.Or(s.store.Audit(ctx, entry), err)
	}
	return session, err
}

// inGroups lets an administrator see in the audit log how the provider spells them.
func (who identity) inGroups() string {
	return "in the groups: " + cmp.Or(strings.Join(who.groups, ", "), "none")
}

func (who identity) refresh(ctx context.Context, tx *store.Store, user string, roles []store.GroupRole) (store.User, error) {
	err := tx.GiveGroupRoles(ctx, user, roles)
	if err == nil && who.verified {
		err = tx.FollowEmail(ctx, user, who.email)
	}
	if err != nil {
		return store.User{}, err
	}
	return tx.User(ctx, user)
}

// link finds or makes the account of somebody who signs in for the first time.
func (who identity) link(ctx context.Context, tx *store.Store, mapped bool) (store.User, error) {
	user, err := tx.UserByEmail(ctx, who.email)
	switch isNew := refusal.IsNotFound(err); {
	case isNew && !mapped:
		return user, SSONoAccess
	case isNew && who.verified:
		user, err = tx.CreateUser(ctx, who.email, who.name, false)
	case isNew:
		// With an address that is only claimed, it would get what is later given to that address's owner.
		user, err = tx.CreateAccount(ctx, "sso-"+store.NewID(), cmp.Or(who.name, who.email, who.subject), false)
	case err == nil && !who.verified:
		return user, SSOUnverified
	case err == nil:
		err = who.takeOver(ctx, tx, user)
	}
	if err != nil {
		return user, err
	}
	if linked, err := tx.LinkIdentity(ctx, who.issuer, who.subject, user.ID); err != nil || !linked {
		return user, cmp.Or[error](err, SSOTaken)
	}
	return user, nil
}

// takeOver ends the other ways into an account. Any project's admin can invite an address and use the invitation
// themselves, and must not get the rights of its owner's groups by that. An administrator has none to gain.
func (who identity) takeOver(ctx context.Context, tx *store.Store, user store.User) error {
	if user.Name == user.Email && strings.TrimSpace(who.name) != "" {
		if err := tx.RenameUser(ctx, user.ID, who.name); err != nil {
			return err
		}
	}
	if user.Administrator {
		return nil
	}
	if err := tx.SetPasswordHash(ctx, user.ID, "", ""); err != nil {
		return err
	}
	return tx.DropTokens(ctx, store.APIToken, user.ID)
}
