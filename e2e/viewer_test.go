//go:build linux

package e2e

import (
	"context"
	_ "embed"
	"encoding/json"
	"os"
	"path"
	"testing"

	"testhand/agent/browser"
	"testhand/server/store"
	"testhand/shared/protocol"
)

//go:embed dist/viewer.js
var viewerScript string

// viewer is a person's browser.
type viewer struct {
	t       testing.TB
	bench   *browser.Workbench
	door    *door
	project string
}

// viewState is the web app's LiveState.
type viewState struct {
	Phase, Transport, Controller, Refusal string
	Viewers                               int
	InControl, MayControl                 bool
	Control                               protocol.ControlState
}

// received is what WebRTC says of the track.
type received struct {
	FramesDecoded, KeyFramesDecoded, BytesReceived, NackCount, FrameWidth, FrameHeight int
	// Timestamp is in milliseconds.
	Timestamp float64
}

func openViewer(t testing.TB, address string) *viewer {
	program, err := browser.Find(os.Getenv("TESTHAND_BROWSER"))
	must(t, err)
	bench, err := browser.OpenWorkbench(t.Context(), browser.Config{Path: program, Args: []string{
		// It must work on a machine with only loopback, and announce nothing by mDNS.
		"--allow-loopback-in-peer-connection", "--use-fake-ui-for-media-stream", "--disable-features=WebRtcHideLocalIpsWithMdns",
		"--allow-file-access-from-files",
	}}, address, viewerScript)
	must(t, err)
	t.Cleanup(bench.Close)
	return &viewer{t: t, bench: bench}
}

// viewer opens a browser that is signed in as the administrator.
func (c *cluster) viewer() *viewer {
	door := newDoor(c.t, c.url, c.adminToken)
	v := openViewer(c.t, door.URL+blankPath)
	v.door, v.project = door, path.Base(c.project)
	return v
}

// ask runs a function of viewer.ts.
func ask[R any](v *viewer, function string, args ...any) (result R) {
	v.t.Helper()
	ctx, cancel := context.WithTimeout(v.t.Context(), patience)
	defer cancel()
	if err := v.bench.Call(ctx, &result, function, args...); err != nil {
		var state json.RawMessage
		_ = v.bench.Call(v.t.Context(), &state, "state")
		v.t.Fatalf("%s%v: %v, in the state %s", function, args, err, state)
	}
	return result
}

func (v *viewer) do(function string, args ...any) {
	v.t.Helper()
	ask[json.RawMessage](v, function, args...)
}

func (v *viewer) watch(r store.Run) *viewer {
	v.do("watch", v.project, r.ID)
	return v
}

// until waits for a state.
func (v *viewer) until(wanted func(viewState) bool) {
	v.t.Helper()
	for seen := ""; ; {
		var state viewState
		seen = ask[string](v, "change", seen)
		must(v.t, json.Unmarshal([]byte(seen), &state))
		if wanted(state) {
			return
		}
	}
}

func inPhase(phase string) func(viewState) bool {
	return func(s viewState) bool { return s.Phase == phase }
}

func playsVideo(s viewState) bool { return s.Phase == "live" && s.Transport == "video" }

// send gives commands as the web app does: by the data channel while video plays.
func (v *viewer) send(commands ...protocol.Command) {
	v.t.Helper()
	for _, command := range commands {
		v.do("send", command)
	}
}

// click is the commands of a click, at fractions of the picture's width and height.
func click(x, y float64) []protocol.Command {
	return []protocol.Command{{Do: protocol.DoMove, X: x, Y: y}, {Do: protocol.DoDown, X: x, Y: y, Clicks: 1}, {Do: protocol.DoUp, X: x, Y: y, Clicks: 1}}
}

// sees gives any commands, and waits until the picture's top left corner has a colour.
func (v *viewer) sees(c colour, commands ...protocol.Command) {
	v.t.Helper()
	v.do("untilColour", c, commands)
}
