package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"testhand/cli"
	"testhand/shared/readiness"
)

const casesToCheck = "ID,Title,Step,Expected,Attachments\n" +
	"A,Sign in,Log in as <<credential:clerk>>,User is logged in,cases.csv\n" +
	"B,Odd \x1b[2J\u009b\u202e,Enter quince in Password,It works properly,\n" +
	"C,Code,Enter <<credential:clerk.totp>> in Code,Total is 1,../cases.csv\n"

// checkOutput runs the command on casesToCheck, and returns its exit code and what it printed.
func checkOutput(t *testing.T, flags ...string) (int, string) {
	path := filepath.Join(t.TempDir(), "cases.csv")
	out, err := os.Create(path + ".out")
	if err != nil || os.WriteFile(path, []byte(casesToCheck), 0o600) != nil {
		t.Fatal("could not write the files:", err)
	}
	defer out.Close()
	t.Setenv("TESTHAND_CREDENTIAL_CLERK_PASSWORD", "quince-too")
	defer func(stdout *os.File) { os.Stdout = stdout }(os.Stdout)
	os.Stdout = out
	code := cli.Main(append([]string{"check", path, "--param", "baseUrl=https://hotel.test"}, flags...))
	text, err := os.ReadFile(out.Name())
	if err != nil || strings.Contains(string(text), "quince") || strings.ContainsAny(string(text), "\x1b\u009b\u202e") {
		t.Errorf("printed %q, %v", text, err)
	}
	return code, string(text)
}

func TestCheck(t *testing.T) {
	code, text := checkOutput(t)
	for _, want := range []string{
		"A Sign in: ready", "sign in as <<credential:clerk>>", "[needs a model] It works properly", "too vague",
		"TESTHAND_CREDENTIAL_CLERK_TOTP", `Put "../cases.csv" beside`, "Ready: 1 of 3 cases (33%)", "free the most",
	} {
		if code != 0 || !strings.Contains(text, want) {
			t.Errorf("exited with %d, and %q is not in:\n%s", code, want, text)
		}
	}
	if code, _ := checkOutput(t, "--only", "Z"); code != 2 {
		t.Errorf("an unknown ID exited with %d", code)
	}
}

func TestCheckAsJSON(t *testing.T) {
	_, text := checkOutput(t, "--json", "--only", "A,B")
	var got readiness.Report
	if err := json.Unmarshal([]byte(text), &got); err != nil || got.Summary.Cases != 2 || got.Cases[1].Status != readiness.NeedsFixes {
		t.Errorf("got %s, %v", text, err)
	}
}
