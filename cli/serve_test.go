package cli_test

import (
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestEachFlagsVariableIsItsNameInCapitals(t *testing.T) {
	w := newWorkplace(t, "")
	for _, command := range []string{"serve", "robot", "run"} {
		for _, flag := range regexp.MustCompile(`(?m)^ {6}--`).Split(w.run(0, command, "--help"), -1)[1:] {
			name := strings.FieldsFunc(flag, func(c rune) bool { return c == '=' || c == ' ' })[0]
			if want := "$TESTHAND_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_")) + ")"; name != "version" && !strings.Contains(flag, want) {
				t.Errorf("%s --%s", command, flag)
			}
		}
	}
}

func TestAServerThatCannotStartSaysWhatToChange(t *testing.T) {
	w := newWorkplace(t, "")
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	w.write("name.yaml", "robots: 0\nkeep_days: 3\n")
	w.write("value.yaml", "robots: 0\nkeep-days: ten\n")
	w.write("secret.yaml", "vault-token: marker\n")
	for says, flags := range map[string][]string{
		"is in use":             {"--listen", taken.Addr().String()},
		"like 127.0.0.1:8080":   {"--listen", "8080"},
		"a token in TESTHAND_V": {"--vault", "http://" + taken.Addr().String()},
		`name.yaml, line 2: there is no setting "keep_days". Did you mean "keep-days"?`: {"--settings", "name.yaml"},
		"value.yaml, line 2: expected": {"--settings", "value.yaml"},
		"goes in a variable":           {"--settings", "secret.yaml"},
	} {
		if output := w.run(2, append([]string{"TESTHAND_LISTEN=127.0.0.1:0", "serve"}, flags...)...); !strings.Contains(output, says) || strings.Contains(output, "marker") {
			t.Errorf("%q gave %s", flags, output)
		}
	}
	if _, err := os.Stat(filepath.Join(w.dir, "testhand-data")); err == nil {
		t.Error("a server that did not start made its data folder")
	}
}
