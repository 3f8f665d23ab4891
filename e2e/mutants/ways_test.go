//go:build linux

package mutants

import (
	"maps"
	"slices"

	"testhand/shared/run"
)

// controls runs the true statement of each mutant, once for all that share it, and leaves out those that do not pass.
func (tr *trial) controls(mutants []mutant, probeOf func(mutant) *probe) map[mutant]*probe {
	type statement struct {
		*scene
		truth string
	}
	shared, controls := map[statement]*probe{}, map[mutant]*probe{}
	for _, m := range mutants {
		s := statement{m.scene, m.truth}
		if shared[s] == nil {
			shared[s] = probeOf(m)
		}
		controls[m] = shared[s]
	}
	tr.execute(slices.Collect(maps.Values(shared)))
	for m, control := range controls {
		if control.result.Verdict != run.Passed || control.derailed {
			tr.dropUnproven(tr.Name, m, control)
			delete(controls, m)
		}
	}
	return controls
}

// attempt is a mutant that is run in one way.
type attempt struct {
	mutant mutant
	way    string
}

func (tr *trial) conclude(attempts map[*probe]attempt) {
	tr.execute(slices.Collect(maps.Keys(attempts)))
	for p, a := range attempts {
		tr.add(outcomeOf(tr.Name, a.way, a.mutant, p))
	}
}

func (tr *trial) tryFresh(mutants []mutant) {
	attempts := map[*probe]attempt{}
	expecting := func(m mutant, expected string, control *probe) *probe {
		p := tr.probe(m.scene, expected, control)
		if control == nil || *packed {
			p.shares = m.ID
		}
		return p
	}
	for m, control := range tr.controls(mutants, func(m mutant) *probe { return expecting(m, m.truth, nil) }) {
		attempts[expecting(m, m.falsehood, control)] = attempt{m, fresh}
	}
	tr.conclude(attempts)
}

// tryRecipes has the scripted model teach a true statement, whose value is a parameter. Then the value is made false:
// in the parameter, with no model, and in the step's text, with the model at hand.
func (tr *trial) tryRecipes(mutants []mutant) {
	loosely := func(m mutant, written, value string, control *probe) *probe {
		p := tr.probe(m.scene, m.pointer.sentence(written), control)
		p.Parameters = map[string]string{"wanted": value}
		maps.Copy(p.Parameters, m.Parameters)
		p.Fields, p.asksModel = map[string]string{"guidance": p.ID}, control == nil || written == value
		tr.model.pointers.Store(p.ID, m.pointer)
		return p
	}
	attempts := map[*probe]attempt{}
	for m, control := range tr.controls(mutants, func(m mutant) *probe { return loosely(m, "<<wanted>>", m.pointer.truth, nil) }) {
		attempts[loosely(m, "<<wanted>>", m.wrong, control)] = attempt{m, replayed}
		attempts[loosely(m, m.wrong, m.wrong, control)] = attempt{m, edited}
	}
	tr.conclude(attempts)
}
