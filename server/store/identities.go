package store

import (
	"context"
	"slices"
	"strings"

	"testhand/server/refusal"
)

// AdministratorRole is no role in a project: it makes a group's members administrators of the server.
const AdministratorRole Role = "administrator"

// GroupRole is what the members of one of the provider's groups get.
type GroupRole struct {
	Group   string `json:"group" db:"group_name" minLength:"1" maxLength:"300" doc:"As the provider spells it."`
	Project string `json:"project,omitempty" db:"project_id" maxLength:"64" doc:"An ID. The role administrator has none."`
	Role    Role   `json:"role" db:"role" enum:"viewer,tester,admin,administrator"`
}

// GroupRoles lists the mapping of groups.
func (s *Store) GroupRoles(ctx context.Context) ([]GroupRole, error) {
	return all[GroupRole](ctx, s, `SELECT group_name, COALESCE(project_id, '') AS project_id, role FROM group_roles ORDER BY 1, 2`)
}

// SetGroupRoles replaces the mapping. It must be inside Alone.
func (s *Store) SetGroupRoles(ctx context.Context, roles []GroupRole) error {
	before, err := s.GroupRoles(ctx)
	if err == nil {
		err = s.do(ctx, `DELETE FROM group_roles`)
	}
	if err != nil {
		return err
	}
	for i := range roles {
		r := &roles[i]
		switch r.Group = strings.TrimSpace(r.Group); {
		case r.Group == "":
			return refusal.Invalid("groups", "Give each group its name.")
		case (r.Role == AdministratorRole) != (r.Project == ""):
			return refusal.Invalid("groups", "%s: the role administrator takes no project, and every other role takes one.", r.Group)
		case slices.ContainsFunc(roles[:i], func(other GroupRole) bool { return other.Group == r.Group && other.Project == r.Project }):
			return refusal.Invalid("groups", "%s already has a role there.", r.Group)
		case r.Project != "":
			if _, err := s.Project(ctx, r.Project); err != nil {
				return refusal.MissingAs("groups", err)
			}
		}
		if err := s.do(ctx, `INSERT INTO group_roles (group_name, project_id, role) VALUES (?, NULLIF(?, ''), ?)`, r.Group, r.Project, r.Role); err != nil {
			return err
		}
	}
	for _, old := range before {
		if err == nil && !slices.Contains(roles, old) {
			err = s.takeBack(ctx, old)
		}
	}
	return err
}

// takeBack removes a role from all who have it by any group, since nobody's groups are known between sign-ins.
// Administrators keep theirs if no other could sign in.
func (s *Store) takeBack(ctx context.Context, r GroupRole) error {
	if r.Role != AdministratorRole {
		return s.do(ctx, `DELETE FROM members WHERE by_group AND project_id = ? AND role = ?`, r.Project, r.Role)
	}
	return s.do(ctx, `UPDATE users SET administrator = FALSE, administrator_by_group = FALSE WHERE administrator_by_group
		AND EXISTS (SELECT 1 FROM users WHERE administrator AND NOT administrator_by_group AND NOT disabled AND password_hash <> '')`)
}

// GiveGroupRoles replaces what a user has from groups with the highest of these roles in each project.
// What was given by hand stays as it is.
func (s *Store) GiveGroupRoles(ctx context.Context, user string, roles []GroupRole) error {
	administrator := slices.ContainsFunc(roles, func(r GroupRole) bool { return r.Role == AdministratorRole })
	err := s.do(ctx, `UPDATE users SET administrator = ?, administrator_by_group = ? WHERE id = ? AND (administrator_by_group OR NOT administrator)`, administrator, administrator, user)
	if err == nil {
		err = s.do(ctx, `DELETE FROM members WHERE user_id = ? AND by_group`, user)
	}
	for _, role := range []Role{Admin, Tester, Viewer} {
		for _, r := range roles {
			if r.Role == role && err == nil {
				err = s.do(ctx, `INSERT INTO members (project_id, user_id, role, by_group) VALUES (?, ?, ?, TRUE) ON CONFLICT DO NOTHING`, r.Project, user, role)
			}
		}
	}
	return err
}

// UserByIdentity returns the user whom a provider knows by that subject.
func (s *Store) UserByIdentity(ctx context.Context, issuer, subject string) (User, error) {
	return one[User](ctx, s, "user", `SELECT `+userColumns+` FROM users WHERE id = (SELECT user_id FROM identities WHERE issuer = ? AND subject = ?)`, issuer, subject)
}

// LinkIdentity reports false if the user is somebody else at that provider already.
func (s *Store) LinkIdentity(ctx context.Context, issuer, subject, user string) (bool, error) {
	added, err := s.exec(ctx, `INSERT INTO identities (issuer, subject, user_id) VALUES (?, ?, ?) ON CONFLICT DO NOTHING`, issuer, subject, user)
	return added > 0, err
}

// FollowEmail gives a user who has no password a new address, if nobody has it. It must be inside Alone.
func (s *Store) FollowEmail(ctx context.Context, user, email string) error {
	return s.do(ctx, `UPDATE users SET email = ? WHERE id = ? AND password_hash = '' AND NOT EXISTS (SELECT 1 FROM users WHERE email = ?)`, email, user, email)
}
