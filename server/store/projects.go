package store

import (
	"context"
	"crypto/rand"
	"fmt"
	"regexp"
	"strings"

	"testhand/server/refusal"
	"testhand/shared/run"
)

// Project is a team's cases, and everything that runs them.
type Project struct {
	ID      string `json:"id" readOnly:"true"`
	Name    string `json:"name" minLength:"1" maxLength:"100"`
	Version int64  `json:"version" required:"false"`
	// Settings are the lowest layer of every run's, and hold the default credential folder.
	Settings run.Settings `json:"settings" required:"false"`
}

// Project returns one project.
func (s *Store) Project(ctx context.Context, id string) (Project, error) {
	return document[Project](ctx, s, "project", `SELECT doc FROM projects WHERE id = ?`, id)
}

// CreateProject adds a project, with a new credential folder of its own as its default.
func (s *Store) CreateProject(ctx context.Context, name string) (Project, error) {
	p := Project{ID: NewID(), Name: strings.TrimSpace(name), Version: 1}
	p.Settings.CredentialFolder = ownFolderName(p.Name)
	return p, s.Alone(ctx, func(tx *Store) error {
		if err := tx.checkProjectName(ctx, p); err != nil {
			return err
		}
		err := tx.do(ctx, `INSERT INTO projects (id, name, name_key, version, doc) VALUES (?, ?, ?, ?, ?)`, p.ID, p.Name, strings.ToLower(p.Name), p.Version, asJSON(p))
		if err != nil {
			return err
		}
		return tx.SetCredentialFolder(ctx, CredentialFolder{Name: p.Settings.CredentialFolder, Projects: []string{p.ID}})
	})
}

var notInFolderName = regexp.MustCompile(`[^a-z0-9]+`)

// ownFolderName ends at random, because Vault may still hold the credentials of a deleted project of the same name.
func ownFolderName(project string) string {
	words := fmt.Sprintf("%.30s", notInFolderName.ReplaceAllString(strings.ToLower(project), "-"))
	return strings.TrimLeft(strings.Trim(words, "-")+"-"+strings.ToLower(rand.Text()[:10]), "-")
}

func (s *Store) checkProjectName(ctx context.Context, p Project) error {
	if p.Name == "" {
		return refusal.Invalid("name", "Give the project a name.")
	}
	taken, err := one[bool](ctx, s, "project", `SELECT EXISTS (SELECT 1 FROM projects WHERE name_key = ? AND id <> ?)`, strings.ToLower(p.Name), p.ID)
	if err == nil && taken {
		return refusal.Conflict("name", "Another project is named %q.", p.Name)
	}
	return err
}

// UpdateProject saves a project, unless somebody has changed it since p.Version.
func (s *Store) UpdateProject(ctx context.Context, p Project) (Project, error) {
	p.Name, p.Version = strings.TrimSpace(p.Name), p.Version+1
	return p, s.Alone(ctx, func(tx *Store) error {
		if err := tx.checkProjectName(ctx, p); err != nil {
			return err
		}
		changed, err := tx.exec(ctx, `UPDATE projects SET name = ?, name_key = ?, version = ?, doc = ? WHERE id = ? AND version = ?`,
			p.Name, strings.ToLower(p.Name), p.Version, asJSON(p), p.ID, p.Version-1)
		if err == nil && changed == 0 {
			return refusal.Conflict("version", "Somebody has changed the project since you opened it. Load it again.")
		}
		return err
	})
}

// DeleteProject removes a project and all that it holds, unless an execution of it has not finished.
func (s *Store) DeleteProject(ctx context.Context, id string) error {
	return s.Tx(ctx, func(tx *Store) error {
		// On PostgreSQL a change of key waits for, and then holds off, whoever is adding an execution.
		if err := tx.execOne(ctx, "project", `UPDATE projects SET name_key = ? WHERE id = ?`, " "+id, id); err != nil {
			return err
		}
		busy, err := one[bool](ctx, tx, "project", `SELECT EXISTS (SELECT 1 FROM executions WHERE project_id = ? AND finished_at = 0)`, id)
		if err != nil {
			return err
		} else if busy {
			return refusal.Conflict("", "An execution or a task of this project has not finished. Stop it first.")
		}
		if err := tx.do(ctx, `DELETE FROM tokens WHERE project_id = ?`, id); err != nil {
			return err
		}
		return tx.do(ctx, `DELETE FROM projects WHERE id = ?`, id)
	})
}

// holdProject makes whoever else calls it wait until the Tx ends.
func (s *Store) holdProject(ctx context.Context, id string) error {
	return s.execOne(ctx, "project", `UPDATE projects SET version = version WHERE id = ?`, id)
}
