package secret_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"testhand/agent/secret"
)

func TestValueShowsItsPlaceholder(t *testing.T) {
	v := secret.New("[key]", "hunter2")
	for _, verb := range strings.Fields("%v %+v %#v %s %q %x %d %10.2s") {
		if got := fmt.Sprintf(verb, v); got != "[key]" {
			t.Errorf("%s gives %q", verb, got)
		}
	}
	if got, err := json.Marshal(v); err != nil || string(got) != `"[key]"` {
		t.Errorf("JSON is %s, %v", got, err)
	}
	var log strings.Builder
	slog.New(slog.NewTextHandler(&log, nil)).Info("", "value", v)
	if !strings.Contains(log.String(), "value=[key]") {
		t.Errorf("the log is %q", log.String())
	}
	if v.Reveal() != "hunter2" || v.Empty() {
		t.Error("the value is lost")
	}
}

func TestHoldersOfSecretsPrintNone(t *testing.T) {
	v := secret.New("[key]", "hunter2")
	for _, holder := range []any{
		v, struct{ unexported secret.Value }{v}, secret.Credential{Password: v},
		secret.Environment([]string{"TESTHAND_CREDENTIAL_A_PASSWORD=hunter2"}), secret.NewRedactor(v),
	} {
		for _, verb := range strings.Fields("%v %+v %#v %s %p") {
			if strings.Contains(fmt.Sprintf(verb, holder), "hunter2") {
				t.Errorf("%s of %T shows the secret", verb, holder)
			}
		}
	}
}
