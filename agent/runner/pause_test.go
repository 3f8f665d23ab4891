package runner_test

import (
	"math/rand/v2"
	"net/http"
	"testing"
	"time"

	"testhand/agent/runner"
	"testhand/shared/protocol"
	"testhand/shared/run"
)

var counterPage = site{"/": inRows + `<button onclick="$('p').textContent = 'Count: ' + ++window.n">Add</button><p>Count: 0</p><script>n = 0</script>`}

func standsStill(s protocol.ControlState) bool { return s.Paused }

// signal returns a handler, and a channel that hears of its requests.
func signal() (func(http.ResponseWriter, *http.Request), chan string) {
	heard := make(chan string, 100)
	return func(_ http.ResponseWriter, r *http.Request) { heard <- r.URL.RawQuery }, heard
}

func TestStepByStepIsNotAssisted(t *testing.T) {
	p := attend(t, caseOf(counterPage.serve(t), `Click "Add"`, `Click "Add"`, `Click "Add" => Count is 3`), setup{first: protocol.DoPause})
	for done := range 3 {
		p.await("a pause before the next step", func(s protocol.ControlState) bool { return s.Paused && p.steps == done && len(p.pauses) == 2*done+1 })
		p.do(map[bool]protocol.Verb{true: protocol.DoResume, false: protocol.DoStep}[done == 2])
	}
	r := p.end()
	if want(t, r, run.Passed, 0); r.Assisted || p.pauses[0].Until == 0 || p.pauses[len(p.pauses)-1] != nil {
		t.Errorf("assisted: %t, pauses: %s", r.Assisted, asJSON(p.pauses))
	}
}

func TestTimePausedDoesNotCountAgainstTheStep(t *testing.T) {
	for name, step := range map[string]string{"action": `Click "Late" => "Done" is shown`, "check": `=> "Late" is shown`} {
		t.Run(name, func(t *testing.T) {
			loaded, heard := signal()
			resumed := make(chan struct{})
			// The button comes only after the pause, which outlasts the step's timeout. No request is open meanwhile.
			app := site{"/loaded": loaded, "/ready": func(w http.ResponseWriter, _ *http.Request) {
				select {
				case <-resumed:
				default:
					w.WriteHeader(http.StatusNoContent)
				}
			}, "/": `<p>Soon</p><script>fetch('/loaded'); const poll = setInterval(async () => { if ((await fetch('/ready')).status == 200) {
				clearInterval(poll); document.body.innerHTML = '<button onclick="this.textContent = \'Done\'">Late</button>' } }, 300)</script>`}
			const timeout = 5 * time.Second
			p := attend(t, caseOf(app.serve(t), step), setup{options: []func(*runner.Config){func(c *runner.Config) { c.StepTimeout = timeout }}})
			<-heard
			<-time.After(time.Second / 2)
			p.do(protocol.DoPause)
			p.await("the pause", standsStill)
			<-time.After(timeout)
			p.do(protocol.DoResume)
			p.await("the run to go on", func(s protocol.ControlState) bool { return !s.Paused })
			close(resumed)
			want(t, p.end(), run.Passed, 0)
		})
	}
}

func TestCancelEndsEveryStandstill(t *testing.T) {
	for _, first := range []protocol.Verb{protocol.DoPause, protocol.DoTake, ""} {
		p := attend(t, caseOf(counterPage.serve(t), `Do the usual => Count is 1`), setup{first: first})
		p.await("a standstill", standsStill)
		p.cancel()
		want(t, p.end(), run.Cancelled, 1)
	}
}

func TestNobodyHoldsARunForEver(t *testing.T) {
	for _, leaving := range [][]protocol.Verb{{protocol.DoPause}, {protocol.DoTake}, {protocol.DoTake, protocol.DoDrop}} {
		p := attend(t, caseOf(counterPage.serve(t), `Click "Add" => Count is 1`), setup{first: leaving[0], idle: time.Second / 2})
		p.do(leaving[len(leaving)-1])
		r := p.end()
		want(t, r, run.Passed, 0)
		traced(t, r, "went on by itself")
	}
}

func TestAPacedRunCanBeTakenOverWhileItWaits(t *testing.T) {
	p := attend(t, caseOf(counterPage.serve(t), `Click "Add" => Count is 1`), setup{options: []func(*runner.Config){func(c *runner.Config) { c.Pace = time.Hour }}})
	p.take()
	p.do(protocol.DoHandBack)
	p.await("the run to go on", func(s protocol.ControlState) bool { return !s.Paused })
	p.take()
	p.cancel()
	r := p.end()
	if want(t, r, run.Cancelled, 1); r.Steps[0].URL != "" && r.Steps[0].URL != "about:blank" {
		t.Errorf("the run did not keep its pace, and opened %s", r.Steps[0].URL)
	}
}

func TestUnaskedInputMakesARunAssisted(t *testing.T) {
	p := attend(t, caseOf(counterPage.serve(t), `Click "Add"`, `Click "Add" => Count is 3`), setup{first: protocol.DoPause})
	p.await("the pause", standsStill)
	p.do(protocol.DoStep)
	p.await("the first step's end", func(s protocol.ControlState) bool { return s.Paused && p.steps == 1 })
	p.click(0) // Nobody is in control yet.
	if state := p.take(); state.Width != 1280 || state.Height != 720 {
		t.Errorf("the viewport is %dx%d", state.Width, state.Height)
	}
	for _, other := range []protocol.Command{at(protocol.DoDown, 0), at(protocol.DoUp, 0), {Do: protocol.DoResume}, {Do: protocol.DoHandBack}} {
		other.By = "Bo"
		p.remote.Send(other)
	}
	p.click(0)
	traced(t, p.handBack(), "Ann took control", `Ann clicked the "Add" button`, "Ann handed back")
	if p.taught() != "" {
		t.Errorf("nobody asked, yet this is proposed: %s", p.taught())
	}
}

func TestAPersonCannotMakeAWaitingCheckPass(t *testing.T) {
	clicked, heard := signal()
	app := site{"/log": clicked, "/": inRows + `<button onclick="$('p').textContent = 'Saved'">Mend</button><button onclick="fetch('/log')">Save</button><p>Draft</p>`}
	p := attend(t, caseOf(app.serve(t), `Click "Save" => "Saved" is shown`), setup{options: []func(*runner.Config){asking(0)}})
	<-heard
	p.take()
	p.click(0)
	p.do(protocol.DoHandBack)
	r := p.end()
	want(t, r, run.Blocked, 1)
	wantInTrace(t, r, "only after a person had used the page")
}

func TestWhatIsHeldIsReleasedWhenTheControllerDrops(t *testing.T) {
	log, heard := signal()
	app := site{"/log": log, "/": inRows + `<button>Buy</button><script>for (const type of ['keyup', 'mouseup']) addEventListener(type, (e) => fetch('/log?' + type + (e.key ?? '')))
		$('button').onclick = () => $('button').textContent = 'Bought'</script>`}
	p := attend(t, caseOf(app.serve(t), `Do the usual => "Buy" is shown`), setup{})
	p.asked(1, protocol.AskAction)
	p.take()
	p.send(protocol.Command{Do: protocol.DoKeyDown, Key: "Shift", Code: "ShiftLeft", Modifiers: 8})
	p.send(at(protocol.DoDown, 0))
	p.do(protocol.DoDrop)
	if first, second := <-heard, <-heard; first+second != "keyupShiftmouseup" && second+first != "keyupShiftmouseup" {
		t.Errorf("the page heard %s and %s", first, second)
	}
	p.await("the question to stay", func(s protocol.ControlState) bool { return s.Controller == "" && s.Question != nil })
	p.send(protocol.Command{Do: protocol.DoYes, Question: 1})
	want(t, p.end(), run.Passed, 0)
}

func TestTakingControlOfABlankTabLeavesNothingNew(t *testing.T) {
	app := site{"/": inRows + `<button>Save</button><p>Always here</p>`}
	p := attend(t, caseOf(app.serve(t), `Click "Save" => A message appears`), setup{first: protocol.DoTake, options: []func(*runner.Config){asking(0)}})
	p.await("control", func(s protocol.ControlState) bool { return s.Controller == "Ann" })
	p.do(protocol.DoHandBack)
	if r := p.end(); r.Verdict == run.Passed {
		t.Errorf("passed by %s", asJSON(r.Steps[0].Evidence))
	}
}

func TestNoCommandsBreakARun(t *testing.T) {
	app := site{"/": inRows + `<input aria-label=Name><input type=password aria-label=Pin><select><option>A<option>B</select><input type=range>
		<button onclick="prompt('Why?')">Ask</button><a href="/?again" draggable=true>Again</a><input type=file><input type=date><iframe src=/inner></iframe>`,
		"/inner": `<textarea></textarea>`}
	verbs := []protocol.Verb{
		protocol.DoMove, protocol.DoDown, protocol.DoDown, protocol.DoUp, protocol.DoUp, protocol.DoWheel, protocol.DoKeyDown, protocol.DoKeyDown, protocol.DoKeyUp,
		protocol.DoText, protocol.DoChoose, protocol.DoAccept, protocol.DoDismiss, protocol.DoCredential, protocol.DoAttach, protocol.DoCloseTab,
		protocol.DoPoint, protocol.DoProve, protocol.DoPause, protocol.DoDrop, "unknown",
	}
	keys := []string{"q", "Enter", "Tab", "Backspace", " ", "ArrowDown", "Escape", "ж", "", "NoSuchKey"}
	for seed, step := range []string{`Do the usual => Name is empty`, `=> It all looks sensible`} {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		p := attend(t, caseOf(app.serve(t), step), setup{})
		p.await("the question", standsStill)
		for range 300 {
			c := at(verbs[random.IntN(len(verbs))], random.IntN(10))
			c.Key, c.Text, c.Index, c.Clicks = keys[random.IntN(len(keys))], "zq", random.IntN(3), random.IntN(3)
			c.Button, c.Modifiers = max(random.IntN(9)-6, 0), max(random.IntN(40)-24, 0)
			p.do(protocol.DoTake)
			p.send(c)
		}
		p.send(protocol.Command{Do: protocol.DoFail, Question: 1})
		want(t, p.end(), run.Failed, 1)
	}
}
