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
	database, bucket := services.Postgres(t), services.S3(t)
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Set("Content-Type", "application/json"); r.URL.Path != "/v1/chat/completions" {
			w.WriteHeader(http.StatusNotFound)
		}
		fmt.Fprint(w, `{"choices": [{"finish_reason": "stop", "message": {"content": "{\"ok\": true}"}}]}`)
	}))
	defer model.Close()
	examine := func(code int, want, vaultToken string, flags ...string) {
		t.Helper()
		env := []string{"TESTHAND_TOKEN=" + c.adminToken, "TESTHAND_VAULT_TOKEN=" + vaultToken,
			"TESTHAND_DATABASE=" + database, "TESTHAND_S3=" + bucket.URL, "TESTHAND_S3_ACCESS_KEY=" + bucket.AccessKey, "TESTHAND_S3_SECRET_KEY=" + bucket.SecretKey}
		p := launch(t, c.dir, env, append([]string{"doctor", "--server", c.url, "--vault", vault.URL, "--model", "openai:scripted"}, flags...)...)
		if p.exit(t) != code || !regexp.MustCompile(want).MatchString(p.output()) {
			t.Errorf("want exit code %d and %s", code, want)
		}
	}
	examine(1, `^(FAIL .*\n +[A-Z].*\n){7}$`, "wrong", "--database", "postgres://"+freeAddress(t), "--s3", bucket.URL+"-not",
		"--browser", "/no/such/browser", "--redis", "redis://"+freeAddress(t), "--model-url", model.URL)
	c.robot(nil)
	examine(0, `^(ok .*\n){5}ok +vault +it may read .*\nok .*\n$`, vault.Token("robot"), "--redis", redis.URL, "--model-url", model.URL+"/v1")
	examine(0, `redis +not set.*\nok +vault +it may list `, vault.Token("server"), "--model-url", model.URL+"/v1")
	c.robot([]string{"TESTHAND_VAULT_TOKEN=wrong"}, "--vault", vault.URL)
	examine(1, `FAIL +server +a robot of the pool default takes no runs, as permission was denied`, vault.Token("server"), "--model-url", model.URL+"/v1")
}
