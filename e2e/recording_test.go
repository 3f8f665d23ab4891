//go:build linux

package e2e

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"testhand/server/runs"
	"testhand/server/store"
	"testhand/shared/recording"
	"testhand/shared/run"
)

// played is what a player made of a recording: its length or place, and the colours at the times asked for.
type played struct {
	Seconds float64
	Corners []colour
}

// inspection is viewer.ts's Inspection.
type inspection struct {
	Frames, Red int
	Last        []int
}

func (c colour) like(other colour) bool {
	for i := range c {
		if max(c[i]-other[i], other[i]-c[i]) > 10 {
			return false
		}
	}
	return true
}

// frameTimes gives a time, in seconds, at which each frame of a recording is shown.
func frameTimes(data []byte) (times []float64) {
	for frame := range recording.Frames(bytes.NewReader(data)) {
		times = append(times, frame.At.Seconds()+0.0005)
	}
	return times
}

// playRecording shows each frame of a run's recording in the viewer's browser.
func (c *cluster) playRecording(v *viewer, r store.Run) played {
	c.t.Helper()
	address := v.door.URL + c.project + "/runs/" + r.ID + "/files/" + runs.RecordingName
	reply, err := http.Get(address)
	must(c.t, err)
	defer reply.Body.Close()
	data, err := io.ReadAll(reply.Body)
	must(c.t, err)
	if len(frameTimes(data)) == 0 {
		c.t.Fatalf("there is no recording: %s", reply.Status)
	}
	return ask[played](v, "play", address, frameTimes(data))
}

// paintings has three steps. Each waits for the page to say that it has shown a colour for a while.
const paintings = `<script>function show(colour, word) { paint(colour); setTimeout(() => document.body.insertAdjacentHTML("beforeend", "<p>" + word), 900) }</script>
	<p style="margin-top: 40px"><button onclick="show('rgb(40,80,200)', 'One')">Blue</button><button onclick="show('rgb(250,250,120)', 'Two')">Yellow</button></p>`

func runRecorded(t *testing.T, a *app, steps string) (*process, string) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "cases.csv"), []byte("ID,Title,Step,Expected Result\n"+steps), 0o600))
	return launch(t, dir, nil, "run", "cases.csv", "--record", "--step-timeout", patience.String(), "--param", "baseUrl="+a.URL, "--out", "."), dir
}

func TestClickingAStepInTheReportSeeksItsRecording(t *testing.T) {
	command, dir := runRecorded(t, newApp(t, paintings), "W-1,Paint,Click Blue,One is shown\n,,Click Yellow,Two is shown\n,,Click Blue,Two is shown\n")
	if code := command.exit(t); code != 0 {
		t.Fatalf("exit code %d", code)
	}
	var results run.Execution
	text, err := os.ReadFile(filepath.Join(dir, "results.json"))
	must(t, err)
	must(t, json.Unmarshal(text, &results))
	r, v := results.Runs[0], openViewer(t, "file://"+dir+"/report.html")
	for i, before := range map[int]colour{1: blue, 2: yellow} {
		got := ask[played](v, "clickStep", i)
		if int64(got.Seconds*1000+0.5) != r.Steps[i].AtMS || !got.Corners[0].like(before) {
			t.Errorf("step %d, which began at %d ms on %v, is at %+v", i+1, r.Steps[i].AtMS, before, got)
		}
	}
	if got := ask[played](v, "play", r.Recording, []float64{1e6}); got.Seconds*1000 < float64(r.Steps[2].AtMS) || !got.Corners[0].like(blue) {
		t.Errorf("the recording does not end as the run did: %+v", got)
	}
}

func TestARecordingThatACrashCutOffPlays(t *testing.T) {
	a := newApp(t, "")
	command, dir := runRecorded(t, a, "W-1,Wait,Open the app,\"\"\"Done\"\" is shown\"\n")
	a.paint(blue)
	path := filepath.Join(dir, "recordings", "case1.webm")
	count := func() int {
		data, _ := os.ReadFile(path)
		return len(frameTimes(data))
	}
	frames := count()
	eventually(t, "more is written", func() bool { return count() > frames+8 })
	command.kill()
	if got := ask[colour](openViewer(t, ""), "playThrough", "file://"+path); !got.like(blue) {
		t.Errorf("it ends on %v", got)
	}
}

func TestAKilledRobotLeavesARecordingAndAPassUnderFailuresLeavesNone(t *testing.T) {
	c, a := newCluster(t, nil, "--lease", "5s"), newApp(t, "")
	robot, settings := c.robot(nil), a.settings()
	settings.Record = run.RecordFailures
	passing := c.execute(caseOf(untilDone), settings)
	a.finish()
	if c.ends(passing, run.Passed).Run.Recorded {
		t.Error("a run that passed kept its recording")
	}

	a = newApp(t, "")
	settings.Parameters = a.settings().Parameters
	r := c.execute(caseOf(untilDone), settings)
	a.paint(green)
	pieces := func() int {
		found, _ := filepath.Glob(filepath.Join(c.dir, "server", "files", "*", "runs", r.ID, "video", "*"))
		return len(found)
	}
	before := pieces()
	eventually(t, "more pieces are stored", func() bool { return pieces() >= before+3 })
	robot.kill()
	if !c.ends(r, run.Error).Run.Recorded {
		t.Fatal("the run has no recording")
	}
	if got := c.playRecording(c.viewer(), r); got.Seconds <= 0 || !got.Corners[len(got.Corners)-1].like(green) || pieces() > 0 {
		t.Errorf("it played as %+v, and %d pieces are left", got, pieces())
	}
}

// The page draws the password in red, and nothing else. An encoder's output depends on its timing, so frames of two
// runs are compared within its noise, and each single frame is searched for red.
func TestNoFrameDependsOnThePassword(t *testing.T) {
	const page = `<style>* { font: bold 20px monospace; caret-color: transparent; outline: none } input:not([type=password]), p { color: #f00 }</style>
		<label><input type="password" style="margin: 10px"><span style="position: absolute; left: 400px">Password</span></label><p></p>
		<button style="position: absolute; top: 300px" onclick="reveal()">Show</button>
		<script>const {promise: revealed, resolve: tell} = Promise.withResolvers()
		async function reveal() {
			const pause = () => new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), 80))
			for (const shown of [true, false, true, false, true, false, true]) {
				await pause()
				$("input").type = shown ? "text" : "password"
				$("p").textContent = shown ? $("input").value : ""
			}
			tell()
		}</script>`
	c := newCluster(t, nil)
	c.robot([]string{
		"TESTHAND_CREDENTIAL_A_PASSWORD=first-Marker-1", "TESTHAND_CREDENTIAL_A_ORIGINS=http://127.0.0.1:*",
		"TESTHAND_CREDENTIAL_B_PASSWORD=OTHER+secret+2", "TESTHAND_CREDENTIAL_B_ORIGINS=http://127.0.0.1:*",
	})
	v := c.viewer()
	film := func(value, then string) (live, recorded inspection) {
		a := newApp(t, page)
		settings := a.settings()
		settings.Record = run.RecordAll
		r := c.execute(caseOf(`Open the app => "Ready" is shown`, `Type `+value+` into "Password"`, `Click "Show" => "Done" is shown`), settings)
		v.watch(r).until(playsVideo)
		v.do("inspect")
		a.do(`$("button").after(Object.assign(document.createElement("b"), {textContent: "Ready", style: "position: absolute; top: 400px"}))`)
		a.do(then)
		v.sees(yellow)
		a.do(`$("b").append(" Done")`)
		c.ends(r, run.Passed)
		v.until(inPhase("ended"))
		v.sees(yellow)
		live = ask[inspection](v, "takeInspection")
		c.playRecording(v, r)
		return live, ask[inspection](v, "takeInspection")
	}
	const whenRevealed = `revealed.then(() => paint("rgb(250,250,120)"))`
	differing := func(a, b inspection) (count int) {
		for i := range a.Last {
			if max(a.Last[i]-b.Last[i], b.Last[i]-a.Last[i]) > 48 {
				count++
			}
		}
		return count
	}
	firstLive, firstRecorded := film(`<<credential:a.password>>`, whenRevealed)
	otherLive, otherRecorded := film(`<<credential:b.password>>`, whenRevealed)
	plainLive, plainRecorded := film(`"x"`, whenRevealed+`.then(() => $("p").textContent = "plain-to-see-3")`)
	for name, films := range map[string][]inspection{"live": {firstLive, otherLive, plainLive}, "recorded": {firstRecorded, otherRecorded, plainRecorded}} {
		first, other, plain := films[0], films[1], films[2]
		if plain.Red == 0 || differing(first, plain) == 0 || slices.ContainsFunc(films, func(film inspection) bool { return film.Frames < 2 }) {
			t.Fatalf("%s: a text that is no secret is not seen either, so this proves nothing", name)
		}
		if first.Red+other.Red > 0 || differing(first, other) > 0 {
			t.Errorf("%s: %d frames show a password, and %d pixels of the last differ", name, first.Red+other.Red, differing(first, other))
		}
		t.Logf("%s: %d and %d frames", name, first.Frames, other.Frames)
	}
}
