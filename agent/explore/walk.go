package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"testhand/agent/page"
	"testhand/agent/runner"
	"testhand/shared/action"
	"testhand/shared/exploration"
	"testhand/shared/interpret"
	"testhand/shared/phrase"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

const sourceLimit = 30_000

var errCaptcha = errors.New("a CAPTCHA is in the way, and Testhand solves none")

// walk is one fresh browser, and the steps that it has been through.
type walk struct {
	*Explorer
	stepper           *runner.Stepper
	signedIn, mapping bool
	doing             intent
	steps             []testcase.Step
	// sight is the page after the latest step, and before the page before it. Either may have no snapshot.
	sight  runner.Sight
	before page.View
	// stopped are the requests that were refused.
	stopped []*refusal
	// discovered says that it has come upon a page, or a state of one, that was not known.
	discovered bool
}

// begin opens a fresh browser, and gets it into the signed-in area if asked to.
func (e *Explorer) begin(ctx context.Context, signedIn bool) (*walk, error) {
	// A walk can use only the credential that its case names, whatever a model writes later.
	var c testcase.Case
	var components []testcase.Case
	if e.Credential != "" {
		c.Steps = []testcase.Step{e.signIn()}
	}
	if e.state.Entry != nil {
		components = append(components, *e.state.Entry)
	}
	if signedIn {
		c.Preconditions = []string{e.enter()}
	}
	stepper, err := e.runner.Open(ctx, c, components...)
	if err != nil {
		return nil, err
	}
	w := &walk{Explorer: e, stepper: stepper}
	e.guard.reset()
	if w.intend(intent{account: w.gate(), browsing: true}); signedIn {
		outcome := stepper.Prepare(ctx)
		w.signedIn, w.sight, w.stopped = true, stepper.Sight(), e.guard.take()
		if outcome.Verdict != run.Passed {
			stepper.Close()
			return nil, &setback{"it could not get in: " + outcome.Reason}
		}
	}
	return w, nil
}

// setback is the app not doing what a step wanted.
type setback struct{ reason string }

func (s *setback) Error() string { return s.reason }

func failure(done runner.Stepped) error {
	if done.Verdict == run.Passed {
		return nil
	}
	// Trials use no model, since their cases are to need none.
	return &setback{strings.TrimSuffix(done.Reason, runner.NoModelAdvice)}
}

func (w *walk) intend(doing intent) {
	doing.mapping = w.mapping
	w.doing = doing
	w.guard.change(func() { w.guard.doing = doing })
}

// gate is what a request may do to get in.
func (w *walk) gate() effect {
	if w.Access == exploration.BySignUp {
		return signsIn | signsUp
	}
	return signsIn
}

// do carries out a step within the limits. Its error is a *refusal or errCaptcha: how the step itself went is in the result.
func (w *walk) do(ctx context.Context, step testcase.Step) (runner.Stepped, error) {
	if err := w.prepare(step); err != nil {
		return runner.Stepped{Step: run.Step{Outcome: run.Outcome{Verdict: run.Skipped, Reason: err.Error()}}}, err
	}
	w.before = page.View{Snapshot: w.sight.View.Snapshot, History: &page.History{}}
	w.shot = nil
	done := w.stepper.Do(ctx, step)
	w.steps = append(w.steps, step)
	w.sight = w.stepper.Sight()
	if w.sight.View.Snapshot != nil && w.doing.account != 0 {
		w.signedIn = w.doing.account != signsOut && w.sight.View.SignOutLink() != nil
	}
	if done.Code == run.Captcha {
		return done, errCaptcha
	}
	return done, w.refused()
}

// look lets the page come to rest, so that what it sends by itself is judged too.
func (w *walk) look(ctx context.Context) error {
	sight, err := w.stepper.Look(ctx)
	if err != nil {
		return &setback{err.Error()}
	}
	if sight.View.Snapshot != w.sight.View.Snapshot {
		w.shot = nil
	}
	w.sight = sight
	return w.refused()
}

func (w *walk) refused() error {
	if w.stopped = append(w.stopped, w.guard.take()...); len(w.stopped) == 0 {
		return nil
	}
	// One that no answer can help outweighs those that one can.
	return w.stopped[max(0, slices.IndexFunc(w.stopped, func(r *refusal) bool { return r.question == "" }))]
}

// prepare tells the guard what a step is for, and refuses one that uses a control which is to be left alone.
func (w *walk) prepare(step testcase.Step) error {
	view, doing := w.sight.View, intent{browsing: true}
	if w.state.Entry != nil && step.Action == w.enter() || w.Access == exploration.BySignUp && !w.signedIn && !w.mapping {
		doing.account = w.gate()
	}
	for _, a := range interpret.Actions(step.Action) {
		name := ""
		if a.Target != nil && !a.Target.Kind.IsField() && a.Do != action.Fill && a.Do != action.Press {
			name = a.Target.Name
		}
		var control *page.Node
		if name != "" && view.Snapshot != nil {
			if control, _ = view.Find(*a.Target); control != nil {
				name = control.Name()
			}
		}
		if !w.signedIn && !w.mapping && (a.Do == action.SignIn || sendsSignIn(view, control)) {
			doing.account |= signsIn
		}
		if a.Do == action.SignOut {
			name = "Sign out"
		}
		if command(name)&signsOut != 0 && !w.mapping {
			doing.account = signsOut
		}
		if why := w.guard.shuns(name, intent{account: doing.account, mapping: w.mapping}); why != "" {
			return &refusal{reason: fmt.Sprintf("%s %s", action.Quote(w.runner.Redact(name)), why)}
		}
		isLink := control != nil && control.Role == "link" && control.Href != "#"
		sends := a.Do == action.SignIn || a.Do == action.Press || a.Do == action.Click && !isLink
		if sends && view.Snapshot != nil && hasCaptcha(view, control) {
			return errCaptcha
		}
		if a.Do == action.Accept {
			name = w.doing.control
		}
		doing.control = strings.TrimSpace(doing.control + " " + name)
		doing.browsing = doing.browsing && (isLink || a.Do == action.Open || a.Do == action.Reload || a.Do == action.SignIn)
	}
	w.intend(doing)
	return nil
}

// sendsSignIn reports whether a control, or else the focused field, is part of a form for signing in.
func sendsSignIn(view page.View, control *page.Node) bool {
	if view.Snapshot == nil {
		return false
	}
	form := view.SignInForm()
	return form.Submit != nil && page.IsSignIn(form.Submit.Name()) && form.Form.Holds(cmp.Or(control, view.FocusedField()))
}

// hasCaptcha looks in the form that a control, or else the focused field, would send.
func hasCaptcha(view page.View, control *page.Node) bool {
	scope := view.Root
	if form := cmp.Or(control, view.FocusedField()).Closest(isForm); form != nil {
		scope = form
	}
	return len(scope.All(func(n *page.Node) bool { return (n.IsField() || n.Tag == "iframe" || n.Role == "img") && n.InCaptcha() })) > 0
}

func isForm(n *page.Node) bool { return n.Tag == "form" }

// capture keeps the page for whoever is told of this task.
func (w *walk) capture(ctx context.Context) {
	if w.scene = (exploration.Scene{}); w.sight.View.Snapshot != nil {
		if w.scene.JPEG = w.shot; w.shot == nil {
			w.scene.JPEG, _ = w.stepper.Picture(ctx) // A scene may lack its picture.
		}
		w.scene.Source = w.outline(sourceLimit)
	}
}

// url is where the browser is, without secrets.
func (w *walk) url() string {
	if w.sight.View.Snapshot == nil {
		return ""
	}
	return w.runner.Redact(withoutAnchor(w.sight.View.URL))
}

// step words an action on a control of the page. It reports false if the control cannot be told from the others.
func (w *walk) step(verb action.Verb, n *page.Node, value string) (testcase.Step, bool) {
	target, found := w.sight.Identify(n)
	if !found || target.Name != "" && !stable(target.Name) {
		return testcase.Step{}, false
	}
	// A link in a row is mostly that row's name, and then needs no other.
	if bare := (action.Target{Kind: action.Link, Name: n.Name()}); target.Kind == action.Link && len(target.Where) > 0 {
		if only, _ := w.sight.View.Find(bare); only == n && n.Closest(isRecord) != nil && slices.Contains(entryNames(w.sight.View), n.Name()) {
			target.Where = nil
		}
	}
	sentence, worded := phrase.Action(action.Action{Do: verb, Target: &target, Value: value})
	return testcase.Step{Action: sentence}, worded && w.runner.Redact(sentence) == sentence
}

// local drops the app's own origin from an address, so that cases follow baseUrl.
func (e *Explorer) local(address string) string {
	if rest, own := strings.CutPrefix(address, e.BaseURL()); own && (rest == "" || strings.ContainsAny(rest[:1], "/?#")) {
		return "/" + strings.TrimPrefix(rest, "/")
	}
	return address
}

func (e *Explorer) open(address string) testcase.Step {
	return testcase.Step{Action: "Open " + testcase.Escape(strings.ReplaceAll(e.local(address), " ", "%20"))}
}

func (e *Explorer) credential(field string) string {
	return testcase.Placeholder{Name: e.Credential, Credential: true, Field: field}.String()
}

func (e *Explorer) signIn() testcase.Step {
	return testcase.Step{Action: "Log in as " + e.credential("")}
}

// enter is the sentence that calls the Entry.
func (e *Explorer) enter() string { return "Call " + action.Quote(e.state.Entry.Title) }
