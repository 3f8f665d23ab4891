package agent

import (
	"strings"
	"testing"

	"testhand/shared/protocol"
	"testhand/shared/run"
)

func TestAFullOutboxStillTakesStepsAndTheFinish(t *testing.T) {
	var o outbox
	picture, kept := make([]byte, 1<<20), 0
	for range 100 {
		if o.add(protocol.Event{Artifact: "a.jpg"}, picture) {
			kept++
		}
	}
	if kept != maxUnsentBytes>>20 || !o.add(protocol.Event{Step: &protocol.StepEvent{}}, nil) {
		t.Fatalf("%d pictures were kept, or a step was not", kept)
	}
	if o.acknowledge(1); !o.add(protocol.Event{Artifact: "b.jpg"}, picture) {
		t.Error("an Ack made no room")
	}
	for o.add(protocol.Event{Resume: true}, nil) {
	}
	if !o.add(protocol.Event{Finish: &protocol.Finish{}}, nil) || o.add(protocol.Event{Finish: &protocol.Finish{}}, nil) {
		t.Error("a run has one finish")
	}
	for want := int64(2); want <= protocol.MaxRunEvents+1; want++ {
		if event, _, _ := o.next(); event.Number != want {
			t.Fatalf("got event %d, want %d", event.Number, want)
		}
	}
}

func TestAHugeResultKeepsItsVerdicts(t *testing.T) {
	failure := run.Outcome{Verdict: run.Failed}
	huge := run.Step{Number: 1, Outcome: failure, Action: strings.Repeat("a", protocol.MaxMessageBytes)}
	r := fitted(protocol.Finish{Result: run.Run{Outcome: failure, Steps: []run.Step{huge}}}).Result
	if r.Verdict != run.Failed || r.Steps[0].Verdict != run.Failed || r.Steps[0].Action != "" {
		t.Errorf("got %s, with a step of %s", r.Verdict, r.Steps[0].Verdict)
	}
}

func TestAStepThatNoMessageCanCarryIsLeftOut(t *testing.T) {
	h := hold{robot: &Robot{}}
	huge := protocol.StepEvent{Trace: run.Step{Action: strings.Repeat("a", protocol.MaxMessageBytes)}}
	if h.send(protocol.Event{Step: &huge}, nil) || !h.send(protocol.Event{Step: &protocol.StepEvent{}}, nil) {
		t.Error("the huge step was kept, or the next was not")
	}
}
