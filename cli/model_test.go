package cli

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"testhand/agent/model"
	"testhand/shared/run"
)

// chooseModel parses flags with only the given key variables set, each to its own name.
func chooseModel(t *testing.T, args, variables string) (*model.Client, error) {
	for _, name := range []string{"GOOGLE_API_KEY", "GEMINI_API_KEY", "ANTHROPIC_API_KEY", "OPENAI_API_KEY", modelKeyVariable} {
		t.Setenv(name, "")
	}
	for name := range strings.FieldsSeq(variables) {
		t.Setenv(name, name)
	}
	var flags modelFlags
	if _, err := kong.Must(&flags).Parse(strings.Fields(args)); err != nil {
		t.Fatal(err)
	}
	return flags.client(t.Context())
}

func TestAKeyAloneChoosesNoModel(t *testing.T) {
	if client, err := chooseModel(t, "", "GEMINI_API_KEY OPENAI_API_KEY"); client != nil || err != nil {
		t.Errorf("got %v, %v", client, err)
	}
}

func TestModelNames(t *testing.T) {
	for _, c := range []struct{ args, variables, want string }{
		{"--model gemini", "GEMINI_API_KEY", "gemini:gemini-3.8-flash"},
		{"--model Anthropic --model-timeout 5s", "ANTHROPIC_API_KEY", "anthropic:claude-haiku-5-5"},
		{"--model openai", modelKeyVariable, "openai:gpt-6-luna"},
		{"--model openai:qwen:7b --model-url http://127.0.0.1:1/v1", "", "openai:qwen:7b"},
	} {
		if client, err := chooseModel(t, c.args, c.variables); err != nil || client.Name() != c.want {
			t.Errorf("%s gave %v; want %s", c.args, err, c.want)
		}
	}
}

func TestBadModelFlagsSayWhatToDo(t *testing.T) {
	for args, want := range map[string]string{
		"--model gpt-4":                                           "gemini, anthropic or openai",
		"--model gemini":                                          "GEMINI_API_KEY",
		"--model anthropic:x":                                     "ANTHROPIC_API_KEY",
		"--model openai":                                          "OPENAI_API_KEY",
		"--model openai --model-timeout=-1s":                      "negative",
		"--model-url http://127.0.0.1:1":                          "add --model",
		"--model openai --model-url http://127.0.0.1:1":           "openai:NAME",
		"--model openai:x --model-url 127.0.0.1:1":                "http or https",
		"--model openai:x --model-url http://127.0.0.1:1?k=hush":  modelKeyVariable,
		"--model openai:x --model-url http://a:hush@127.0.0.1:1/": modelKeyVariable,
	} {
		if _, err := chooseModel(t, args, ""); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hush") {
			t.Errorf("%s gave %v; want %q", args, err, want)
		}
	}
}

func TestAnotherModelServerGetsOnlyTheKeyMeantForIt(t *testing.T) {
	headers := make(chan string, 10)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		headers <- fmt.Sprint(r.Header)
		w.Header().Set("Content-Type", "application/json")
		// A reply in all three APIs at once, with no usage.
		_, _ = io.WriteString(w, `{"choices":[{"message":{"content":"{}"}}],"content":[{"type":"text","text":"{}"}],
			"candidates":[{"content":{"parts":[{"text":"{}"}]}}]}`)
	}))
	defer server.Close()
	for _, provider := range []string{"gemini", "anthropic", "openai"} {
		for _, meant := range []string{"", modelKeyVariable} {
			client, err := chooseModel(t, "--model "+provider+":x --model-url "+server.URL, "GEMINI_API_KEY ANTHROPIC_API_KEY OPENAI_API_KEY "+meant)
			if err != nil {
				t.Fatal(err)
			}
			usage, err := client.Ask(t.Context(), model.Request{Text: "step"}, func(string) error { return nil })
			if err != nil || usage != (run.Usage{ModelCalls: 1}) {
				t.Fatalf("%s gave %+v, %v", provider, usage, err)
			}
			if got := <-headers; strings.Contains(got, "_API_KEY") || !strings.Contains(got, meant) {
				t.Errorf("%s sent %s", provider, got)
			}
		}
	}
}

func TestARobotKeepsItsOwnServersKeyFromOtherProviders(t *testing.T) {
	if _, err := chooseModel(t, "", modelKeyVariable); err != nil {
		t.Fatal(err)
	}
	open, err := robotModelFlags{ModelServer: map[string]string{"openai": "http://127.0.0.1:1/v1"}}.models()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := open(t.Context(), "openai:qwen"); err != nil {
		t.Error(err)
	}
	for choice, want := range map[string]string{"gemini": "no key for gemini", "openai": "openai:NAME", "other:x": "only the providers"} {
		if _, err := open(t.Context(), choice); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "--") {
			t.Errorf("%s gave %v, want %q", choice, err, want)
		}
	}
}
