package author_test

import (
	"strings"
	"testing"

	"testhand/agent/author"
	"testhand/agent/runner"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

// form has a row of 40 pixels for each of its parts, so that a person can aim at one by its number.
const form = `<style>body{margin:0} body>*{display:block;box-sizing:border-box;height:40px;width:300px;margin:0}</style>
	<input aria-label=Name id=who><input aria-label=Password type=password><input aria-label=Newsletter type=checkbox>
	<button onclick="out.textContent = 'Welcome, ' + who.value">Join</button><p id=out>Nobody yet</p>`

const (
	nameRow = iota
	passwordRow
	boxRow
	buttonRow
	resultRow
)

func at(verb protocol.Verb, row int) protocol.Command {
	return protocol.Command{Do: verb, X: 30.0 / 1280, Y: float64(40*row+20) / 720, Clicks: 1}
}

// deeds are a person's commands.
type deeds []protocol.Command

func (d deeds) click(row int) deeds {
	return append(d, at(protocol.DoMove, row), at(protocol.DoDown, row), at(protocol.DoUp, row))
}

func (d deeds) press(keys ...string) deeds {
	for _, key := range keys {
		d = append(d, protocol.Command{Do: protocol.DoKeyDown, Key: key}, protocol.Command{Do: protocol.DoKeyUp, Key: key})
	}
	return d
}

func (d deeds) write(text string) deeds { return d.press(strings.Split(text, "")...) }

func (d deeds) expect(row int) deeds {
	return append(d, at(protocol.DoPoint, row), protocol.Command{Do: protocol.DoProve, Question: 1})
}

// attend has a person take control once they are asked for steps, do the deeds, and hand back.
func (s *studio) attend(d deeds) {
	asked := false
	s.Runner.Remote = runner.NewRemote(runner.RemoteConfig{OnPause: func(pause *protocol.Pause) {
		if pause != nil && !asked {
			asked = true
			for _, c := range append(append(deeds{{Do: protocol.DoTake}}, d...), protocol.Command{Do: protocol.DoHandBack}) {
				s.Runner.Remote.Send(c)
			}
		}
	}})
}

func TestRecordingTurnsWhatAPersonDoesIntoSteps(t *testing.T) {
	for typed, written := range map[string]string{"my-own-secret": "<<typed password>>", password: "<<credential:shopper.password>>"} {
		s, url := newStudio(t), site(t, form)
		var live []task.Checkpoint
		s.Runner.Model, s.Runner.DefaultCredential, s.OnCheckpoint = nil, "shopper", func(c task.Checkpoint) { live = append(live, c) }
		s.attend(deeds{}.expect(boxRow).click(nameRow).write("Ada").press("Tab").write(typed).click(buttonRow).expect(resultRow))
		c := testcase.Case{Parameters: map[string]string{"baseUrl": url, "name": "Ada"}, Steps: []testcase.Step{{Action: `Tick "Newsletter"`}, {Action: `Click "Never played"`}}}
		steps, err := author.New(s.Config).Record(t.Context(), task.RecordRequest{Case: c, After: 1})
		if err != nil {
			t.Fatal(err)
		}
		wantSteps(t, steps, `=> The "Newsletter" checkbox is checked`, `Type "<<name>>" into the "Name" field`, `Type "`+written+`" into the "Password" field`,
			`Click the "Join" button => "Welcome, Ada" is shown`)
		if len(live) < len(steps) || strings.Contains(asJSON(live), typed[:4]) {
			t.Errorf("the steps were reported as %s", asJSON(live))
		}
		c.Steps, c.Parameters["typed password"], s.Runner.Remote = append(c.Steps[:1], steps...), "whatever", nil
		if r := s.rerun(c, url, nil); r.Verdict != run.Passed {
			t.Errorf("the recorded case is %s: %s", r.Verdict, r.Reason)
		}
	}
}

func TestRecordingSaysWhichStepCouldNotBePlayed(t *testing.T) {
	s := newStudio(t)
	s.Runner.Model = nil
	c := testcase.Case{Parameters: map[string]string{"baseUrl": site(t, form)}, Steps: []testcase.Step{{Action: "Do the usual thing somehow"}}}
	for after, why := range map[int]string{1: "step 1 could not be played", 2: "the case has no step 2", 0: "nobody can take control"} {
		if _, err := author.New(s.Config).Record(t.Context(), task.RecordRequest{Case: c, After: after}); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("after %d steps: got %v, want %s", after, err, why)
		}
	}
}

func TestABuildTakesBackWhatAPersonDidByHand(t *testing.T) {
	s := newStudio(t, turn("ask: Who joins?", `1 Tick "Newsletter"`), turn("done", `1 Click the "Join" button => "Welcome, Ada" is shown`))
	r := request(site(t, form), "Join", "Join")
	r.Checkpoint, r.Answer = s.build(r, task.NeedsInput).Checkpoint, &task.Answer{ByHand: true}

	s.attend(deeds{}.click(nameRow).write("Ada").click(passwordRow).write("my-own-secret").click(buttonRow))
	again := s.build(r, task.NeedsInput)
	if has(t, again.Reason, "Store it as a credential"); len(again.Checkpoint.Steps) != 3 || strings.Contains(asJSON([]any{again, s.activity}), "my-own") {
		t.Errorf("got %s", asJSON(again))
	}

	s.attend(deeds{}.click(nameRow).write("Ada"))
	result := s.build(r, task.Built)
	wantSteps(t, result.Case.Steps, "Open <<baseUrl>>", `Tick "Newsletter"`, `Type "Ada" into the "Name" field`, `Click the "Join" button => "Welcome, Ada" is shown`)
	if steps := result.Checkpoint.Steps; !steps[2].ByPerson || steps[3].ByPerson {
		t.Errorf("got %s", asJSON(steps))
	}
}
