//go:build linux

package mutants

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"testhand/shared/testcase"
)

// patient is the step timeout of the survey, and of a second try on a busy machine.
const patient = 10 * time.Second

// The ways in which a mutant is run.
const (
	fresh    = "fresh"
	edited   = "edited, with the true step's recipe"
	replayed = "same recipe, false parameter"
)

// trial measures one app.
type trial struct {
	app
	*tally
	t      *testing.T
	model  scriptedModel
	memory string
	// url is of a copy of the app that nobody writes to.
	url, modelURL string
	probes        int
}

func measure(t *testing.T, a app, cases []testcase.Case, size sampleSize, into *tally) {
	tr := &trial{app: a, tally: into, t: t, memory: t.TempDir()}
	mutants := tr.sample(tr.survey(cases), size)
	url, stop := a.start(t)
	defer stop()
	model := httptest.NewServer(&tr.model)
	defer model.Close()
	tr.url, tr.modelURL = url, model.URL
	tr.tryFresh(mutants[fresh])
	tr.tryRecipes(mutants[replayed])
}

// survey runs the cases as they are, under the eyes of a witness.
func (tr *trial) survey(cases []testcase.Case) (scenes []scene) {
	url, stop := tr.start(tr.t)
	defer func() { stop() }()
	for i, c := range cases {
		w, lingering := &witness{passwords: tr.passwords()}, c
		lingering.Steps = append(slices.Clone(c.Steps), testcase.Step{Action: "Wait 0.3 seconds"})
		proxy := w.serve(url)
		r := tr.run(tr.t, proxy.URL, []testcase.Case{lingering}, "--memory", "off", "--pace", pause.String(), "--step-timeout", patient.String())
		proxy.Close()
		passed := w.scenes(c, r[0])
		tr.drop("steps that did not pass as written", len(c.Steps)-len(passed))
		scenes = append(scenes, passed...)
		if len(w.writes) > 0 && tr.handler == nil && i+1 < len(cases) {
			stop()
			url, stop = tr.start(tr.t)
		}
	}
	return scenes
}

// sampleSize is how many mutants of one app are run fresh, how many of those may need a copy of the app, and how many meet recipes.
type sampleSize struct{ fresh, writing, recipes int }

// sample takes distinct mutants from each kind in turn, written and derived alike.
func (tr *trial) sample(scenes []scene, size sampleSize) map[string][]mutant {
	random, groups := rand.New(rand.NewPCG(*seed, 0)), map[string][]mutant{}
	for i := range scenes {
		s := &scenes[i]
		s.writes = s.writes && tr.handler == nil
		m := mutator{scene: s, random: rand.New(rand.NewPCG(*seed, uint64(i)))}
		m.written(tr.expand(s.Steps[len(s.Steps)-1].Expected))
		m.derived()
		tr.drop("changes that might be true", m.doubtful)
		for _, made := range m.mutants {
			group := fmt.Sprint(made.kind, made.written)
			groups[group] = append(groups[group], made)
		}
	}
	names, longest := slices.Sorted(maps.Keys(groups)), 0
	for _, name := range names {
		random.Shuffle(len(groups[name]), func(i, j int) { groups[name][i], groups[name][j] = groups[name][j], groups[name][i] })
		longest = max(longest, len(groups[name]))
	}
	taken, known := map[string][]mutant{}, map[string]bool{}
	for round := range longest {
		for _, at := range random.Perm(len(names)) {
			group := groups[names[at]]
			if round >= len(group) || known[group[round].falsehood] {
				continue
			}
			m := group[round]
			known[m.falsehood] = true
			if len(taken[fresh]) < size.fresh && (!m.writes || size.writing > 0) {
				if taken[fresh] = append(taken[fresh], m); m.writes {
					size.writing--
				}
			}
			if len(taken[replayed]) < size.recipes && m.pointer != nil && !m.writes {
				taken[replayed] = append(taken[replayed], m)
			}
		}
	}
	return taken
}

func (tr *trial) expand(text string) string {
	expanded, _ := testcase.Expand(text, func(p testcase.Placeholder) (string, error) {
		if value, given := tr.Params[p.Name]; given && !p.Credential {
			return value, nil
		}
		return p.String(), nil
	})
	return expanded
}
