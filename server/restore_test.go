package server_test

import (
	"bytes"
	"database/sql"
	"errors"
	"log/slog"
	"net/http"
	"regexp"
	"testing"

	"testhand/server"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/run"
	"testhand/shared/services"
)

func TestARestoreNeedsNoOrderOfTablesAndSendsNothingAgain(t *testing.T) {
	s := servertest.Start(t, func(t testing.TB, c *server.Config) { c.Database = services.Postgres(t) })
	db, err := sql.Open("pgx", s.Config.Database)
	must(t, err)
	defer db.Close()
	// This makes a table younger than one that refers to it, as pg_restore does.
	_, err = db.ExecContext(t.Context(), `CREATE TABLE younger (LIKE credential_folders INCLUDING ALL); INSERT INTO younger SELECT * FROM credential_folders;
		DROP TABLE credential_folders CASCADE; ALTER TABLE younger RENAME TO credential_folders;
		ALTER TABLE folder_projects ADD FOREIGN KEY (folder) REFERENCES credential_folders (name);
		ALTER TABLE folder_users ADD FOREIGN KEY (folder) REFERENCES credential_folders (name);
		ALTER TABLE credentials ADD FOREIGN KEY (folder) REFERENCES credential_folders (name);
		INSERT INTO credential_folders (name) VALUES ('moved'); INSERT INTO folder_projects (folder, project_id) SELECT 'moved', id FROM projects`)
	must(t, err)
	must(t, s.Store.AddDelivery(t.Context(), store.Delivery{ID: "late", ProjectID: s.Project, DestinationID: "hook", State: store.DeliveryWaiting, DueAt: store.Now() + 3_600_000}))
	var backup bytes.Buffer
	must(t, server.Backup(t.Context(), s.Config, &backup))

	restored := server.Config{Dir: t.TempDir()}
	must(t, restore(t, restored, backup.Bytes()))
	opened, err := store.Open(t.Context(), store.Config{Dir: restored.Dir})
	must(t, err)
	defer opened.Close()
	if deliveries, err := opened.Deliveries(t.Context(), "hook", 1); err != nil || len(deliveries) != 1 || deliveries[0].State != store.DeliveryFailed {
		t.Errorf("the deliveries are %+v, %v", deliveries, err)
	}
}

func TestARestoredServerHasNoRobotsAndSaysIfItLacksItsKey(t *testing.T) {
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Robot(1)
		s.Admin.Must(http.MethodPost, project+"/environments", map[string]any{"name": "Staging", "settings": run.Settings{Parameters: map[string]string{"pin": "4471"}}})
		s.Admin.Must(http.MethodPut, "/api/webhook-hosts", store.WebhookHosts{Hosts: []string{s.URL}})
		s.Admin.Must(http.MethodPost, project+"/destinations", map[string]any{"name": "Hook", "kind": "slack", "url": s.URL, "events": []string{}})
		if count, err := s.Store.Unreadable(t.Context()); count != 0 || err != nil {
			t.Errorf("with its own key, %d are unreadable: %v", count, err)
		}
		var backup, log bytes.Buffer
		must(t, server.Backup(t.Context(), s.Config, &backup))
		config := server.Config{Dir: t.TempDir(), Log: slog.New(slog.NewTextHandler(&log, nil))}
		must(t, restore(t, config, backup.Bytes()))
		restored, err := server.Open(t.Context(), config)
		must(t, err)
		pools, err := restored.Store.Pools(t.Context())
		must(t, errors.Join(err, restored.Close()))
		if pools[0].Robots != 0 || !regexp.MustCompile(`under another key.* count=2`).Match(log.Bytes()) {
			t.Errorf("got %+v, and the log %s", pools, &log)
		}
	})
}
