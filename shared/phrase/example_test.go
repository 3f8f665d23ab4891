package phrase

import (
	"strings"
	"testing"

	"testhand/shared/interpret"
)

func TestEveryExampleIsOfferedAndNeedsNoModel(t *testing.T) {
	for _, e := range actionExamples {
		cue, _, _ := strings.Cut(e.cues, " ")
		if got := ActionLike("Somehow " + cue + " it"); got != e.sentence || !(interpret.Reading{Actions: interpret.Actions(got)}).Complete() {
			t.Errorf("%q gives %q, want %q and that it is read", cue, got, e.sentence)
		}
	}
	for _, e := range checkExamples {
		cue, _, _ := strings.Cut(e.cues, " ")
		if got := CheckLike("It is " + cue); got != e.sentence || !(interpret.Reading{Checks: interpret.Checks(got)}).Complete() {
			t.Errorf("%q gives %q, want %q and that it is read", cue, got, e.sentence)
		}
	}
}
