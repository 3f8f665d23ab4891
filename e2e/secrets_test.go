//go:build linux

package e2e

import (
	"bytes"
	"database/sql"
	"encoding/base64"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"testhand/demo"
	"testhand/server/store"
	"testhand/shared/services"
)

const secretCases = `ID,Title,Step,Expected
IN,Sign in,Log in as <<credential:shopper>>,"The heading is ""Products"""
ECHO,Echo,Open /echo,
,,Enter <<credential:shopper.password>> in the Password field,
,,"Click ""Check""","""Welcome"" is shown"
PIN,Parameter,Open /echo,
,,Enter <<pin>> in the Password field,
,,"Click ""Check""","""You typed"" is shown"
`

// tape collects bytes from any goroutine.
type tape struct {
	mu   sync.Mutex
	data []byte
}

func (t *tape) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, data...)
	return len(data), nil
}

func (t *tape) bytes() []byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	return bytes.Clone(t.data)
}

// monitor records every command that a Redis gets.
func monitor(t *testing.T, redis *services.RedisServer) *tape {
	conn, err := net.Dial("tcp", redis.Address)
	must(t, err)
	t.Cleanup(func() { conn.Close() })
	fmt.Fprint(conn, "MONITOR\r\n")
	commands := &tape{}
	go io.Copy(commands, conn) //nolint:errcheck // It ends with the connection.
	return commands
}

func dumpPostgres(t *testing.T, url string) (dump []byte) {
	db, err := sql.Open("pgx", url)
	must(t, err)
	defer db.Close()
	must(t, db.QueryRowContext(t.Context(), `SELECT schema_to_xml('public', true, false, '')::text`).Scan(&dump))
	return dump
}

// replies gets every route that takes no more than a project, an execution and a run.
func (c *cluster) replies() (all []byte) {
	description := call[struct{ Paths map[string]map[string]any }](c, http.MethodGet, "/openapi.json", nil)
	e := call[store.Page[store.Execution]](c, http.MethodGet, c.project+"/executions", nil).Items[0]
	for _, r := range call[store.Page[store.Run]](c, http.MethodGet, c.project+"/executions/"+e.ID+"/runs", nil).Items {
		for path := range description.Paths {
			path = strings.NewReplacer("{project}", e.ProjectID, "{execution}", e.ID, "{run}", r.ID).Replace(path)
			if reply, err := c.Open(c.t.Context(), http.MethodGet, path, nil); err == nil {
				text, _ := io.ReadAll(reply)
				all = append(all, text...)
				reply.Close()
			}
		}
	}
	return all
}

func TestAPasswordSignsInAndIsKeptNowhere(t *testing.T) {
	const pin = "Marker-Stoat-5590-Fern"
	for _, source := range []string{"vault", "sealed"} {
		t.Run(source, func(t *testing.T) {
			t.Parallel()
			shop, redis, prompts := newShop(t), services.Redis(t), &tape{}
			commands := monitor(t, redis)
			model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				_, _ = io.Copy(prompts, r.Body)
				w.Header().Set("Content-Type", "application/json")
				fmt.Fprint(w, `{"choices": [{"finish_reason": "stop", "message": {"content": "{\"cause\": \"No welcome.\"}"}}]}`)
			}))
			defer model.Close()
			serve, robot := []string{"--redis", redis.URL}, []string{"--model-server", "openai=" + model.URL}
			var serveEnv, robotEnv []string
			var database string
			if source == "vault" {
				vault := services.Vault(t)
				database = services.Postgres(t)
				serve, robot = append(serve, "--vault", vault.URL, "--database", database), append(robot, "--vault", vault.URL)
				serveEnv, robotEnv = []string{"TESTHAND_VAULT_TOKEN=" + vault.Token("server")}, []string{"TESTHAND_VAULT_TOKEN=" + vault.Token("robot")}
			}
			c := newCluster(t, serveEnv, serve...)
			c.robot(robotEnv, robot...)
			call[any](c, http.MethodPut, "/api/model-policy", store.ModelPolicy{Models: []store.AllowedModel{{Name: "openai:scripted"}}})

			set := exec.CommandContext(t.Context(), binary, "credential", "set", "shopper", "--origins", shop.url, "--server", c.url)
			set.Env, set.Stdin = append(os.Environ(), "TESTHAND_TOKEN="+c.adminToken), strings.NewReader(demo.Username+"\n"+marker+"\n")
			if out, err := set.CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, out)
			}
			cases := filepath.Join(t.TempDir(), "cases.csv")
			must(t, os.WriteFile(cases, []byte(secretCases), 0o600))
			client := c.command("run", cases, "--param", "baseUrl="+shop.url, "--param", "pin="+pin, "--model", "openai:scripted", "--step-timeout", "3s")
			if code := client.exit(t); code != 1 || !strings.Contains(client.output(), "1 failed, 2 passed") {
				t.Fatalf("exit code %d", code)
			}

			// Each place has to show that it was really looked at.
			type place struct {
				content []byte
				proof   string
			}
			places := map[string]place{
				"Redis": {commands.bytes(), "xadd"}, "the model's requests": {prompts.bytes(), "You typed"}, "the API": {c.replies(), "You typed"},
			}
			if database != "" {
				places["PostgreSQL"] = place{dumpPostgres(t, database), "You typed"}
			}
			var files []byte
			must(t, filepath.WalkDir(c.dir, func(path string, _ fs.DirEntry, _ error) error {
				content, _ := os.ReadFile(path)
				files = append(files, content...)
				return nil
			}))
			places["the files and logs"] = place{files, "You typed"}
			for name, p := range places {
				if !bytes.Contains(p.content, []byte(p.proof)) {
					t.Errorf("%s lacks %q", name, p.proof)
				}
				for _, secret := range []string{marker, pin} {
					if bytes.Contains(p.content, []byte(secret)) || bytes.Contains(p.content, []byte(base64.StdEncoding.EncodeToString([]byte(secret))[:24])) {
						t.Errorf("%s is in %s", secret, name)
					}
				}
			}
		})
	}
}
