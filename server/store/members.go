package store

import "context"

// Role is what a member may do in a project.
type Role string

// The roles, each with the rights of those before it.
const (
	Viewer Role = "viewer"
	Tester Role = "tester"
	Admin  Role = "admin"
)

// Member is a user in a project.
type Member struct {
	UserID      string `json:"user_id" db:"user_id"`
	Email       string `json:"email" db:"email"`
	Name        string `json:"name" db:"name"`
	Role        Role   `json:"role" db:"role" enum:"viewer,tester,admin"`
	Disabled    bool   `json:"disabled" db:"disabled"`
	HasPassword bool   `json:"has_password" db:"has_password" doc:"False until an invitation is accepted."`
	SSO         bool   `json:"sso,omitempty" db:"sso" doc:"Has signed in by single sign-on."`
	ByGroup     bool   `json:"by_group,omitempty" db:"by_group" doc:"The role came from a group, and follows it at each sign-in."`
}

const selectMembers = `SELECT user_id, email, name, role, disabled, password_hash <> '' AS has_password, by_group, ` + ssoColumn + `
	FROM members JOIN users ON users.id = user_id WHERE project_id = ?`

// Members lists a project's members.
func (s *Store) Members(ctx context.Context, project string) ([]Member, error) {
	return all[Member](ctx, s, selectMembers+` ORDER BY email`, project)
}

// Member returns one member.
func (s *Store) Member(ctx context.Context, project, user string) (Member, error) {
	return one[Member](ctx, s, "member", selectMembers+` AND user_id = ?`, project, user)
}

// SetMember gives a user a role in a project, by hand: no group changes it.
func (s *Store) SetMember(ctx context.Context, project, user string, role Role) error {
	return s.do(ctx, `INSERT INTO members (project_id, user_id, role) VALUES (?, ?, ?)
		ON CONFLICT (project_id, user_id) DO UPDATE SET role = excluded.role, by_group = FALSE`, project, user, role)
}

// RemoveMember takes a user out of a project.
func (s *Store) RemoveMember(ctx context.Context, project, user string) error {
	return s.execOne(ctx, "member", `DELETE FROM members WHERE project_id = ? AND user_id = ?`, project, user)
}

// ProjectRole is a project, and what one user is in it.
type ProjectRole struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Role Role   `json:"role" enum:"viewer,tester,admin"`
}

// selectRoles has a row for each project of an enabled user. An administrator is an admin of all.
const selectRoles = ` FROM projects JOIN users ON users.id = ? AND NOT disabled
	LEFT JOIN members ON members.project_id = projects.id AND members.user_id = users.id
	WHERE (administrator OR role IS NOT NULL)`

const roleColumn = `CASE WHEN administrator THEN 'admin' ELSE role END AS role`

// Role returns what a user is in a project. To a stranger, there is no such project.
func (s *Store) Role(ctx context.Context, project, user string) (Role, error) {
	return one[Role](ctx, s, "project", `SELECT `+roleColumn+selectRoles+` AND projects.id = ?`, user, project)
}

// ProjectsOf lists a user's projects by name.
func (s *Store) ProjectsOf(ctx context.Context, user string) ([]ProjectRole, error) {
	return all[ProjectRole](ctx, s, `SELECT projects.id, projects.name, `+roleColumn+selectRoles+` ORDER BY name_key`, user)
}
