//go:build unix

package cli_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"testhand/demo"
)

const (
	cartOutline = `{"name":"The total follows the quantity","tasks":[{"title":"Fill the cart","validation":"The total is price times quantity"}]}`
	cartSteps   = `{"status":"%s","message":"The total ignores the quantity.","steps":[{"task":1,"action":"Log in as <<credential:shopper>>"},
		{"task":1,"action":"Click \"Add to cart\" for \"Stoneware Mug\""},{"task":1,"action":"Click the \"Cart\" link"},
		{"task":1,"action":"Select \"3\" from the \"Quantity\" dropdown","expected":["\"Total\" is \"$42.00\""]}]}`
)

// scriptedModel returns the flags for a model that gives these replies, and then the last one again and again.
func scriptedModel(t *testing.T, replies ...string) []string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"choices":[{"finish_reason":"stop","message":{"role":"assistant","content":%q}}]}`, replies[0])
		replies = replies[min(1, len(replies)-1):]
	}))
	t.Cleanup(server.Close)
	return []string{"--model", "openai:scripted", "--model-url", server.URL}
}

func TestAuthorWritesACaseThatRuns(t *testing.T) {
	w := workplace{T: t, dir: t.TempDir()}
	account := []string{"TESTHAND_CREDENTIAL_SHOPPER_USERNAME=" + demo.Username, "TESTHAND_CREDENTIAL_SHOPPER_PASSWORD=correct-horse-9"}
	author := func(code int, out string, model []string, bugs ...demo.Bug) string {
		shop := httptest.NewServer(demo.New(demo.Config{Password: "correct-horse-9", Bugs: bugs}))
		t.Cleanup(shop.Close)
		w.app = shop.URL
		return w.run(code, slices.Concat(account, []string{"author", "Buy three mugs", "--url", shop.URL, "--out", out, "--credential", "shopper", "--step-timeout", "3s"}, model)...)
	}
	says := func(output string, texts ...string) {
		t.Helper()
		for _, text := range texts {
			if !strings.Contains(output, text) {
				t.Errorf("%q is not in:\n%s", text, output)
			}
		}
	}

	says(author(0, "cart.md", scriptedModel(t, cartOutline, fmt.Sprintf(cartSteps, "done"))), "1. Fill the cart", "Wrote cart.md (5 steps)", "2 model calls")
	says(author(2, "cart.md", scriptedModel(t, cartOutline, fmt.Sprintf(cartSteps, "done"))), "cart.md exists", "--force")
	says(author(3, "cart.md", append(scriptedModel(t, "Bananas!"), "--force")), "No case was written")
	w.run(0, append(account, "run", "cart.md")...)
	says(author(1, "bug.csv", scriptedModel(t, cartOutline, fmt.Sprintf(cartSteps, "bug")), demo.WrongTotal), "Possible bug at step 5", "$14.00", "Wrote bug.csv")

	says(author(3, "none.csv", scriptedModel(t, cartOutline, "Bananas!")), "No case was written", "no usable reply")
	says(author(3, "none.csv", scriptedModel(t, cartOutline, `{"status":"ask","message":"Which mug?"}`)), "needs input: Which mug?")
	says(author(2, "none.csv", nil), "needs a model")
	says(author(2, "none.txt", nil), "--out", "cannot write this kind of file")
	if _, err := os.Stat(filepath.Join(w.dir, "none.csv")); err == nil {
		t.Error("a file was written with no case")
	}
}
