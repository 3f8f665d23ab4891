package store

import (
	"context"
	"slices"

	"testhand/server/refusal"
)

// CredentialFolder holds credentials, and says who may use them.
type CredentialFolder struct {
	Name     string   `json:"name" readOnly:"true"`
	Projects []string `json:"projects" maxItems:"1000" doc:"The IDs of the projects whose testers and admins may use it there."`
	Users    []string `json:"users" maxItems:"1000" doc:"The IDs of the users who may use it in any project of theirs."`
}

// CredentialFolders lists every folder with its grants.
func (s *Store) CredentialFolders(ctx context.Context) ([]CredentialFolder, error) {
	grants, err := all[struct{ Folder, Kind, ID string }](ctx, s, `SELECT name AS folder, '' AS kind, '' AS id FROM credential_folders
		UNION ALL SELECT folder, 'project', project_id FROM folder_projects
		UNION ALL SELECT folder, 'user', user_id FROM folder_users ORDER BY folder, kind, id`)
	folders := []CredentialFolder{}
	for _, grant := range grants {
		switch last := len(folders) - 1; grant.Kind {
		case "project":
			folders[last].Projects = append(folders[last].Projects, grant.ID)
		case "user":
			folders[last].Users = append(folders[last].Users, grant.ID)
		default:
			folders = append(folders, CredentialFolder{grant.Folder, []string{}, []string{}})
		}
	}
	return folders, err
}

// SetCredentialFolder makes a folder if it must, and replaces its grants.
func (s *Store) SetCredentialFolder(ctx context.Context, folder CredentialFolder) error {
	return s.Alone(ctx, func(tx *Store) error {
		if err := tx.do(ctx, `INSERT INTO credential_folders (name) VALUES (?) ON CONFLICT DO NOTHING`, folder.Name); err != nil {
			return err
		}
		if err := tx.grantFolder(ctx, folder.Name, "project", folder.Projects); err != nil {
			return err
		}
		return tx.grantFolder(ctx, folder.Name, "user", folder.Users)
	})
}

func (s *Store) grantFolder(ctx context.Context, folder, kind string, ids []string) error {
	table := kind + "s"
	if err := s.do(ctx, `DELETE FROM folder_`+table+` WHERE folder = ?`, folder); err != nil {
		return err
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		if err := s.execOne(ctx, kind, `INSERT INTO folder_`+table+` SELECT CAST(? AS TEXT), id FROM `+table+` WHERE id = ?`, folder, id); err != nil {
			return refusal.MissingAs(table, err)
		}
	}
	return nil
}

// DeleteCredentialFolder removes a folder with its sealed credentials, unless a project still has it.
func (s *Store) DeleteCredentialFolder(ctx context.Context, name string) error {
	return s.Alone(ctx, func(tx *Store) error {
		granted, err := one[bool](ctx, tx, "credential folder", `SELECT EXISTS (SELECT 1 FROM folder_projects WHERE folder = ?)`, name)
		if err != nil {
			return err
		} else if granted {
			return refusal.Conflict("", "A project may still use this folder. Take that right away first.")
		}
		if err := tx.do(ctx, `DELETE FROM credentials WHERE folder = ?`, name); err != nil {
			return err
		}
		return tx.execOne(ctx, "credential folder", `DELETE FROM credential_folders WHERE name = ?`, name)
	})
}

// UsableFolders lists the folders that a user may use in a project. A viewer or a stranger may use none.
func (s *Store) UsableFolders(ctx context.Context, project, user string) ([]string, error) {
	return all[string](ctx, s, `SELECT f.name FROM credential_folders f JOIN users ON users.id = ? AND NOT disabled
		WHERE administrator OR
			EXISTS (SELECT 1 FROM members WHERE project_id = ? AND user_id = users.id AND role <> 'viewer') AND (
				EXISTS (SELECT 1 FROM folder_projects WHERE folder = f.name AND project_id = ?) OR
				EXISTS (SELECT 1 FROM folder_users WHERE folder = f.name AND user_id = users.id))
		ORDER BY f.name`, user, project, project)
}
