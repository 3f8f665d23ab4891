package phrase

import (
	"reflect"
	"strings"

	"testhand/shared/action"
	"testhand/shared/testcase"
)

// Steps words what somebody did, an action a step. The checks of a Verify become expected results of the step before,
// which has no action if there is none. It also counts what it has no sentence for.
func Steps(actions []action.Action) (steps []testcase.Step, unworded int) {
	for i, a := range actions {
		if i+1 < len(actions) && supersedes(actions[i+1], a) {
			continue
		}
		if a.Do != action.Verify {
			if sentence, worded := Action(a); worded {
				steps = append(steps, testcase.Step{Action: sentence})
			} else {
				unworded++
			}
		}
		for _, c := range a.Checks {
			sentence, worded := Check(c)
			if !worded {
				unworded++
				continue
			}
			if len(steps) == 0 {
				steps = []testcase.Step{{}}
			}
			last := &steps[len(steps)-1]
			last.Expected = strings.TrimPrefix(last.Expected+"\n"+sentence, "\n")
		}
	}
	return steps, unworded
}

// supersedes reports whether typing makes the action before it needless: the way to the field, or an earlier text in it.
func supersedes(next, a action.Action) bool {
	return next.Do == action.Fill && (a.Do == action.Press && strings.HasSuffix(a.Value, "Tab") || a.Do == action.Fill && reflect.DeepEqual(a.Target, next.Target))
}
