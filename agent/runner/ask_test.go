package runner_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"testhand/agent/runner"
	"testhand/shared/protocol"
	"testhand/shared/run"
)

func TestUnansweredQuestionBlocksAsBefore(t *testing.T) {
	c := caseOf(counterPage.serve(t), `Click "Add" => It all looks sensible`, `Do the usual => Count is 2`)
	p := attend(t, c, setup{options: []func(*runner.Config){asking(time.Second / 2)}})
	r := p.end()
	want(t, r, run.Blocked, 1)
	traced(t, r, "nobody answered in time")
	if r.Assisted || r.Code != run.NotUnderstood || len(p.pauses) != 2 || !strings.Contains(p.pauses[0].Need, "It all looks sensible") {
		t.Errorf("assisted: %t, code: %s, pauses: %s", r.Assisted, r.Code, asJSON(p.pauses))
	}
}

func TestDeadlineWaitsForSomebodyInControl(t *testing.T) {
	const ask = 3 * time.Second
	p := attend(t, caseOf(counterPage.serve(t), `Do the usual => Count is 1`), setup{options: []func(*runner.Config){asking(ask)}})
	p.asked(1, protocol.AskAction)
	p.take()
	<-time.After(ask)
	p.click(0)
	if r := p.handBack(); r.Steps[0].DecidedBy != run.ByPerson {
		t.Errorf("decided by %s", r.Steps[0].DecidedBy)
	}
}

func TestAQuestionSaysWhatItsParametersStandFor(t *testing.T) {
	c := caseOf(counterPage.serve(t), `Do the usual for <<city>> with <<pin>>`)
	c.Parameters["city"], c.Parameters["pin"] = "Oslo", "471100"
	p := attend(t, c, setup{})
	state := p.await("a question", func(s protocol.ControlState) bool { return s.Question != nil })
	if why := state.Question.Why; !strings.HasSuffix(why, `<<city>> is "Oslo".`) || strings.Contains(why, "471100") {
		t.Errorf("the person is told: %s", why)
	}
	p.send(protocol.Command{Do: protocol.DoGiveUp, Question: 1})
	want(t, p.end(), run.Blocked, 1)
}

func TestHandingBackWithNothingDoneIsNoPass(t *testing.T) {
	p := attend(t, caseOf(counterPage.serve(t), `Do the usual`, `=> Count is 0`), setup{})
	p.asked(1, protocol.AskAction)
	p.take()
	p.click(9)
	p.send(protocol.Command{Do: protocol.DoWheel, DY: 100})
	p.do(protocol.DoHandBack)
	p.noticed("Nothing was done")
	p.send(protocol.Command{Do: protocol.DoYes, Question: 2}) // It answers another question.
	p.send(protocol.Command{Do: protocol.DoGiveUp, Question: 1})
	want(t, p.end(), run.Blocked, 1)
}

func TestAPersonsWorkIsStillChecked(t *testing.T) {
	p := attend(t, caseOf(counterPage.serve(t), `Do the usual => Count is 2. It all looks sensible.`), setup{})
	p.asked(1, protocol.AskAction)
	p.take()
	p.click(0)
	p.do(protocol.DoHandBack)
	r := p.end() // Nobody is asked about the second half: the first is contradicted.
	if want(t, r, run.Failed, 1); p.taught() != "" {
		t.Errorf("a failed run proposes: %s", p.taught())
	}
}

func TestAnswersToAnExpectation(t *testing.T) {
	for verb, verdict := range map[protocol.Verb]run.Verdict{protocol.DoYes: run.Passed, protocol.DoFail: run.Failed, protocol.DoGiveUp: run.Blocked} {
		p := attend(t, caseOf(counterPage.serve(t), `Click "Add" => It all looks sensible`), setup{})
		p.asked(1, protocol.AskExpectation)
		p.take()
		p.click(0)
		p.do(protocol.DoHandBack) // That decides nothing.
		p.asked(2, protocol.AskExpectation)
		p.send(protocol.Command{Do: verb, Question: 2, Text: "I looked twice"})
		r := p.end()
		traced(t, r, `"I looked twice"`)
		if r.Verdict != verdict || !r.Assisted || p.taught() != "" || verb == protocol.DoFail && !strings.Contains(r.Reason, "I looked twice") {
			t.Errorf("%s gave %s (%s), assisted: %t, taught: %s", verb, r.Verdict, r.Reason, r.Assisted, p.taught())
		}
	}
}

func TestPointedProofBecomesACheckThatCanFail(t *testing.T) {
	app := func(status string) site {
		return site{"/": inRows + fmt.Sprintf(`<button onclick="$('p').textContent = 'Status: %s'">Send</button><p>Status: Draft</p>`, status)}
	}
	const step = `Click "Send" => The parcel has begun its journey`
	p := attend(t, caseOf(app("Shipped").serve(t), step), setup{})
	p.asked(1, protocol.AskExpectation)
	p.take()
	p.send(at(protocol.DoPoint, 1))
	p.await("proofs", func(s protocol.ControlState) bool { return len(s.Proofs) > 0 })
	p.send(protocol.Command{Do: protocol.DoProve, Question: 1})
	r := p.end()
	if want(t, r, run.Passed, 0); !r.Assisted || r.Judged || !strings.Contains(p.taught(), "Shipped") {
		t.Errorf("assisted: %t, judged: %t, taught: %s", r.Assisted, r.Judged, p.taught())
	}
	later := p.approved()
	want(t, later.run(t, app("Shipped"), step), run.Passed, 0)
	want(t, later.run(t, app("Lost"), step), run.Failed, 1)
}

func TestAProofMustKeepTheExpectationsLiterals(t *testing.T) {
	p := attend(t, caseOf(counterPage.serve(t), `Click "Add" => Things have evidently reached 30 by now`), setup{})
	p.asked(1, protocol.AskExpectation)
	p.take()
	p.send(at(protocol.DoPoint, 1))
	p.noticed(`"30"`)
	p.send(protocol.Command{Do: protocol.DoProve, Question: 1})
	p.send(protocol.Command{Do: protocol.DoGiveUp, Question: 1})
	want(t, p.end(), run.Blocked, 1)
}

func TestCaptchaGoesToAPersonAndNowhereElse(t *testing.T) {
	const box = `<label><input type=checkbox onchange="document.body.innerHTML = '<h1>Welcome</h1><button>Enter</button>'">I'm not a robot</label>`
	app := site{"/": inRows + box}
	model := scripted(func(a asked) string {
		t.Errorf("the model was asked: %s", a.Text)
		return acts("unclear")
	})
	alone := newBench(t, withModel(model))
	for _, step := range []string{
		`Tick "I'm not a robot" => "Welcome" is shown`, `Get past the CAPTCHA somehow => "Welcome" is shown`,
		`Click "Enter" => "Welcome" is shown`, `Open the app => "Welcome" is shown`,
	} {
		if r := alone.run(t, app, step); r.Verdict != run.Blocked || r.Code != run.Captcha {
			t.Errorf("%s, with nobody to ask: %s %s", step, r.Verdict, r.Reason)
		}
		p := attend(t, caseOf(app.serve(t), step), setup{options: []func(*runner.Config){withModel(model)}})
		p.asked(1, protocol.AskCaptcha)
		p.take()
		p.click(0)
		if p.handBack(); p.taught() != "" {
			t.Errorf("%s taught: %s", step, p.taught())
		}
	}
	if r := alone.run(t, app, `Do the usual => "Welcome" is shown`); r.Code != run.Captcha {
		t.Errorf("a vague step: %s %s", r.Verdict, r.Reason)
	}
	settings := site{"/": `<label><input type=checkbox id=use_captcha>Enable CAPTCHA</label><label>CAPTCHA site key <input name=captcha_key></label>`}
	want(t, alone.run(t, settings, `Tick "Enable CAPTCHA" => The "Enable CAPTCHA" checkbox is checked`), run.Passed, 0)
}
