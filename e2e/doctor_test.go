//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"

	"testhand/shared/services"
)

func TestTheDoctorTriesEachPartAndSaysHowToMendIt(t *testing.T) {
	t.Parallel()
	c, redis, vault := newCluster(t, nil), services.Redis(t), services.Vault(t)
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Set("Content-Type", "application/json"); r.URL.Path != "/v1/chat/completions" {
			w.WriteHeader(http.StatusNotFound)
		}
		fmt.Fprint(w, `{"choices": [{"finish_reason": "stop", "message": {"content": "{\"ok\": true}"}}]}`)
	}))
	defer model.Close()
	examine := func(code int, want, vaultToken string, flags ...string) {
		t.Helper()
		env := []string{"TESTHAND_TOKEN=" + c.adminToken, "TESTHAND_VAULT_TOKEN=" + vaultToken}
		p := launch(t, c.dir, env, append([]string{"doctor", "--server", c.url, "--vault", vault.URL, "--model", "openai:scripted"}, flags...)...)
		if p.exit(t) != code || !regexp.MustCompile(want).MatchString(p.output()) {
			t.Errorf("want exit code %d and %s", code, want)
		}
	}
	examine(1, `^(FAIL .*\n +[A-Z].*\n){5}$`, "wrong", "--browser", "/no/such/browser", "--redis", "redis://"+freeAddress(t), "--model-url", model.URL)
	c.robot(nil)
	examine(0, `^(ok .*\n){3}ok +vault +it may read .*\nok .*\n$`, vault.Token("robot"), "--redis", redis.URL, "--model-url", model.URL+"/v1")
	examine(0, `redis +not set.*\nok +vault +it may list `, vault.Token("server"), "--model-url", model.URL+"/v1")
}
