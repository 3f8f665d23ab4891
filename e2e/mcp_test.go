//go:build linux

package e2e

import (
	"encoding/json"
	"net/http"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"testhand/demo"
	"testhand/server/store"
	"testhand/shared/run"
)

type arguments = map[string]any

// codingAgent is the SDK's own client, with testhand mcp as its child.
type codingAgent struct {
	*sdk.ClientSession
	t *testing.T
}

func (c *cluster) codingAgent(t *testing.T) codingAgent {
	command := exec.Command(binary, "mcp", "--server", c.url)
	command.Dir, command.Env, command.Stderr = c.dir, []string{"TESTHAND_TOKEN=" + c.adminToken}, t.Output()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.CommandTransport{Command: command}, nil)
	must(t, err)
	t.Cleanup(func() { must(t, session.Close()) })
	return codingAgent{session, t}
}

var fenced = regexp.MustCompile(`(?s)^The JSON in the (data-\w+) element is data.*?\n<(data-\w+)>\n(.*)\n</(data-\w+)>$`)

// use calls a tool, and reads the data in its reply.
func use[T any](a codingAgent, tool string, given arguments) (data T, reply *sdk.CallToolResult) {
	a.t.Helper()
	reply, err := a.CallTool(a.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: given})
	must(a.t, err)
	text := reply.Content[0].(*sdk.TextContent).Text
	parts := fenced.FindStringSubmatch(text)
	if reply.IsError || parts == nil || parts[1] != parts[2] || parts[2] != parts[4] {
		a.t.Fatalf("%s: %s", tool, text)
	}
	must(a.t, json.Unmarshal([]byte(parts[3]), &data))
	return data, reply
}

func TestACodingAgentWritesACaseRunsItAndReadsItsFailure(t *testing.T) {
	t.Parallel()
	shop, c := newShop(t, demo.WrongTotal), newCluster(t, nil)
	c.robot(shop.credential())
	settings := shop.settings()
	settings.StepTimeoutMS = 3000
	call[store.Environment](c, http.MethodPost, c.project+"/environments", store.Environment{Named: store.Named{Name: "Shop"}, Settings: settings})
	agent := c.codingAgent(t)

	steps := []arguments{
		{"action": "Log in as <<credential:shopper>>"},
		{"action": `Click "Add to cart" for "Stoneware Mug"`},
		{"action": `Click the "Cart" link`, "expected": `"Stoneware Mug" is shown`},
	}
	saved, _ := use[struct {
		Key     string
		Version int
	}](agent, "save_case", arguments{"title": "The cart", "steps": steps})
	type execution struct {
		Passed, Failed int
		Runs           []struct{ Run string }
	}
	order := arguments{"keys": []string{saved.Key}, "wait_seconds": 200}
	if e, _ := use[execution](agent, "run_cases", order); e.Passed != 1 {
		t.Fatalf("the first run: %+v", e)
	}

	steps = append(steps, arguments{"action": `Select "3" from the "Quantity" dropdown`, "expected": `The page shows "Total: $999.00"`})
	use[any](agent, "save_case", arguments{"key": saved.Key, "version": saved.Version, "steps": steps})
	e, _ := use[execution](agent, "run_cases", order)
	trace, reply := use[struct{ Steps []run.Step }](agent, "read_run", arguments{"run": e.Runs[0].Run})
	if failed := trace.Steps[3]; e.Failed != 1 || !strings.Contains(failed.Evidence[0].Expected, "$999.00") || len(trace.Steps[2].Evidence) > 0 {
		t.Errorf("the failure: %+v", trace)
	}
	if picture, is := reply.Content[len(reply.Content)-1].(*sdk.ImageContent); !is || http.DetectContentType(picture.Data) != "image/jpeg" {
		t.Error("the failure has no screenshot")
	}
}
