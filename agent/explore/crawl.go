package explore

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/exploration"
	"testhand/shared/testcase"
)

const (
	// maxSamples bounds the addresses that are opened for one template, which is what ends a calendar or paging.
	maxSamples = 4
	maxLeads   = 600
	// maxPresses bounds the buttons that are tried on a page, and maxRoute the clicks in a row.
	maxPresses = 6
	maxRoute   = 4
	maxSkipped = 12
	// crawlSteps is how many steps one browser takes before a fresh one goes on.
	crawlSteps = 100
)

// samples counts leads by the template that they lead to.
func (e *Explorer) samples(leads []exploration.Lead) map[sample]int {
	counts := map[sample]int{}
	for _, lead := range leads {
		counts[e.sampleOf(lead)]++
	}
	return counts
}

type sample struct {
	template string
	signedIn bool
}

func (e *Explorer) sampleOf(lead exploration.Lead) sample {
	if lead.URL == "" {
		return sample{"press " + lead.Label, lead.SignedIn}
	}
	return sample{templateOf(lead.URL), lead.SignedIn}
}

// mapping picks the lead that is likeliest to show something new. Of equals, it is the first that needs no other browser.
func (e *Explorer) mapping() task {
	if len(e.state.Followed) >= e.Budget.Pages {
		return nil
	}
	followed, best, least := e.samples(e.state.Followed), -1, 0
	for i, lead := range e.state.Leads {
		to := e.sampleOf(lead)
		cost := 4 * followed[to]
		if alike := e.page(siblingsOf(to.template)); alike != nil {
			cost += 2 * len(alike.URLs)
		}
		if lead.URL == "" {
			cost += 2
		}
		if e.crawl != nil && e.crawl.signedIn != lead.SignedIn {
			cost++
		}
		if ready := lead.Question == "" || e.guard.answers[lead.Question] == exploration.Allow; ready && (best < 0 || cost < least) {
			best, least = i, cost
		}
	}
	if best < 0 {
		return nil
	}
	return func(ctx context.Context) error { return e.follow(ctx, best) }
}

func (e *Explorer) endCrawl() {
	if e.crawl != nil {
		e.crawl.stepper.Close()
		e.crawl = nil
	}
}

func (e *Explorer) follow(ctx context.Context, at int) (err error) {
	lead := e.state.Leads[at]
	e.tell(exploration.Began, "Opening "+cmp.Or(e.local(lead.URL), action.Quote(lead.Label)), "", lead.URL)
	if e.crawl != nil && (e.crawl.signedIn != lead.SignedIn || len(e.crawl.steps) > crawlSteps) {
		e.endCrawl()
	}
	if e.crawl == nil {
		e.crawl, err = e.begin(ctx, lead.SignedIn)
	}
	if _, lockedOut := errors.AsType[*setback](err); err != nil && !lockedOut || ctx.Err() != nil {
		return err
	}
	if err == nil {
		e.crawl.mapping, e.crawl.stopped = true, nil
		if sound := e.crawl.visit(ctx, lead); !sound {
			e.endCrawl()
		}
	}
	if ctx.Err() == nil {
		e.state.Leads = slices.Delete(e.state.Leads, at, at+1)
		e.state.Followed = append(e.state.Followed, exploration.Lead{URL: lead.URL, SignedIn: lead.SignedIn, Label: lead.Label})
	}
	return nil
}

// visit follows a lead and maps where it ends. It reports whether the browser is fit for the next one.
func (w *walk) visit(ctx context.Context, lead exploration.Lead) bool {
	steps := lead.Route
	if lead.URL != "" {
		steps = []testcase.Step{w.open(lead.URL)}
	}
	for _, step := range steps {
		done, _ := w.do(ctx, step)
		err := failure(done)
		if err == nil {
			_ = w.look(ctx) // What was stopped is in w.stopped, and a page that does not rest is mapped as it is.
		}
		w.capture(ctx)
		if w.reportFaults(done, lead.SignedIn, lead.Route); err != nil {
			return false
		}
	}
	view := w.sight.View
	if view.Snapshot == nil || view.Native || view.Popup || ctx.Err() != nil {
		return false
	}
	if lead.URL == "" && len(w.stopped) > 0 || w.before.Snapshot != nil && lead.URL != "" && view.Root.Ref == w.before.Root.Ref && view.URL == w.before.URL && withoutAnchor(view.URL) != lead.URL {
		return true // It is a write, a file, or a way out of the app.
	}
	if w.sight.Status < http.StatusBadRequest || w.isGate() {
		w.survey(lead)
	}
	w.ask()
	if stop, _ := errors.AsType[*refusal](w.refused()); stop != nil && stop.question != "" && len(w.state.Leads) < maxLeads {
		lead.Question = stop.question
		w.state.Leads = append(w.state.Leads, lead)
	}
	// A press may have changed what this browser is shown from now on.
	return lead.URL != ""
}

// gather adds the page's links and buttons to the leads. The route leads to the page as it is now.
func (w *walk) gather(p *exploration.Page, route []testcase.Step, signedIn bool) {
	known := slices.Concat(w.state.Followed, w.state.Leads)
	samples, presses := w.samples(known), 0
	for n := range w.sight.View.Root.Elements() {
		isLink := n.Role == "link" && n.Href != "" && n.Href != "#"
		if !isLink && !opensSomething(n) || len(w.state.Leads) >= maxLeads {
			continue
		}
		lead := exploration.Lead{SignedIn: signedIn, From: p.Template, Label: short(w.runner.Redact(n.Name()), 80)}
		if isLink {
			lead.URL = withoutAnchor(n.Href)
		}
		if why := w.avoids(lead); why != "" {
			if note := action.Quote(lead.Label) + " " + why; len(p.Skipped) < maxSkipped && !slices.Contains(p.Skipped, note) {
				p.Skipped = append(p.Skipped, note)
			}
			continue
		}
		to := w.sampleOf(lead)
		switch {
		case isLink && (!w.guard.origins.Allows(lead.URL) || isFile(lead.URL) || w.runner.Redact(lead.URL) != lead.URL || samples[to] >= maxSamples):
			continue
		case isLink && slices.ContainsFunc(known, func(l exploration.Lead) bool { return l.URL == lead.URL && l.SignedIn == signedIn }):
			continue
		case !isLink && (samples[to] > 0 || presses == maxPresses || len(route) >= maxRoute):
			continue
		}
		if click, worded := w.step(action.Click, n, ""); worded && !n.Is(page.Unseen) {
			lead.Route = append(slices.Clone(route), click)
		} else if isLink {
			lead.Route = []testcase.Step{w.open(lead.URL)}
		} else {
			continue
		}
		if samples[to]++; !isLink {
			presses++
		}
		known, w.state.Leads = append(known, lead), append(w.state.Leads, lead)
	}
}

// opensSomething reports whether a control may be a menu, a tab or a way to another view.
func opensSomething(n *page.Node) bool {
	switch {
	case n.Is(page.Unseen|page.Selected) || n.Unusable() || n.Name() == "" || n.Type == "submit":
		return false
	case n.Role == "tab" || n.Role == "menuitem" || n.Role == "treeitem":
		return true
	}
	tile := n.Role == "" && n.Is(page.Pointer) && n.Tag != "label" && len(n.All((*page.Node).IsControl)) == 1 && n.Parent.Closest((*page.Node).IsControl) == nil
	return (n.Role == "button" || n.Role == "link" || tile) && n.Closest(isForm) == nil
}

// avoids says why a lead is left alone, or is empty.
func (w *walk) avoids(lead exploration.Lead) string {
	if why := w.guard.shuns(lead.Label, intent{mapping: true}); why != "" || !w.guard.origins.Allows(lead.URL) {
		return why
	}
	switch stop := w.guard.judge(browser.Request{Method: http.MethodGet, URL: lead.URL, Page: true}, intent{mapping: true, browsing: true}, false); {
	case stop == nil:
		return ""
	case stop.question != "":
		return "may change something. If it only reads, allow " + action.Quote(w.runner.Redact(stop.question))
	}
	return "may change something"
}
