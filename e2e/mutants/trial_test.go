//go:build unix

package mutants

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"testhand/shared/recipe"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// patient is the step timeout of the survey, and of a second try on a busy machine.
const patient = 6 * time.Second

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

// probe is one run of a scene, with some expectation for its last step.
type probe struct {
	testcase.Case
	writes, asksModel bool
	// control is the probe that expects the truth. It is nil in that one.
	control *probe
	timeout time.Duration
	result  run.Run
}

func (p *probe) last() run.Step { return p.result.Steps[len(p.result.Steps)-1] }

// astray reports whether the run ended for some reason other than its last expectation.
func (p *probe) astray() bool {
	if p.control == nil {
		return p.result.Verdict != run.Passed && p.last().Code != run.NotUnderstood && p.last().Code != run.Ambiguous
	}
	if len(p.last().Evidence) == 0 || p.result.Verdict == run.Error {
		return p.result.Verdict != run.Passed && p.last().Code != run.NotUnderstood
	}
	// A clause that the mutant left as it was must still hold.
	return p.last().Code == run.Unsettled || slices.ContainsFunc(p.last().Evidence, func(e run.Evidence) bool {
		return e.Verdict == run.Failed && slices.ContainsFunc(p.control.last().Evidence, func(c run.Evidence) bool { return c.Expected == e.Expected })
	})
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

// probe makes a scene expect something. With a control, it starts from the recipes which that has left.
func (tr *trial) probe(s *scene, expected string, control *probe) *probe {
	tr.probes++
	p := &probe{Case: s.Case, writes: s.writes, control: control, timeout: *timeout}
	p.ID, p.Steps = fmt.Sprint("probe-", tr.probes), slices.Clone(s.Steps)
	p.Steps[len(p.Steps)-1].Expected = expected
	if control != nil {
		p.timeout = control.timeout
		folder := recipe.NewFolder(tr.memory)
		recipes, err := folder.Load(control.ID)
		must(tr.t, err)
		for _, r := range recipes {
			must(tr.t, folder.Store(p.ID, []recipe.Step{r.Step}, []recipe.Recipe{r}))
		}
	}
	return p
}

// execute runs the probes, and once more with patience those that went astray.
func (tr *trial) execute(probes []*probe) {
	type batch struct {
		timeout   time.Duration
		asksModel bool
		alone     *probe
	}
	for again := range 2 {
		batches := map[batch][]*probe{}
		for _, p := range probes {
			if again > 0 && !p.astray() {
				continue
			} else if again > 0 {
				p.timeout = patient
			}
			b := batch{p.timeout, p.asksModel, map[bool]*probe{true: p}[p.writes]}
			batches[b] = append(batches[b], p)
		}
		for b, members := range batches {
			flags := []string{"--memory", tr.memory, "--step-timeout", b.timeout.String(), "--parallel", fmt.Sprint(*atOnce)}
			if b.asksModel {
				flags = append(flags, "--model", "openai:scripted", "--model-url", tr.modelURL)
			}
			tr.executeBatch(members, flags)
		}
	}
}

func (tr *trial) executeBatch(probes []*probe, flags []string) {
	url := tr.url
	if probes[0].writes {
		own, stop := tr.start(tr.t)
		defer stop()
		url = own
	}
	var cases []testcase.Case
	for _, p := range probes {
		cases = append(cases, p.Case)
	}
	for i, r := range tr.run(tr.t, url, cases, flags...) {
		probes[i].result = r
	}
}
