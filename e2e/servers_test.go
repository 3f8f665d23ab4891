//go:build linux

package e2e

import (
	"net/http"
	"testing"

	"testhand/server/store"
	"testhand/shared/services"
)

func TestASecondServerLeavesTheFirstItsOwnRobot(t *testing.T) {
	t.Parallel()
	c := newCluster(t, nil, "--database", services.Postgres(t), "--redis", services.Redis(t).URL, "--robots", "1")
	tokens := func() int { return len(call[[]store.Token](c, http.MethodGet, "/api/robot-tokens", nil)) }
	before := tokens()
	second := launch(t, c.dir, c.env, append(c.serves, "--listen", freeAddress(t))...)
	second.awaitOutput(t, "Testhand is at")
	if got := tokens(); got != before+1 {
		t.Errorf("%d robot tokens became %d", before, got)
	}
}
