package planner

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/run"
)

type plannedCheck struct {
	Claim  int      `json:"claim"`
	That   string   `json:"that"`
	Refs   []int    `json:"refs"`
	Value  string   `json:"value"`
	Values []string `json:"values"`
	Not    bool     `json:"not"`
}

var errNoPlace = errors.New("that element cannot be told from the others: name the row, field or part that it is in, or use judge")

// checks returns the checks of each claim, provided that they say what it says.
func (r reading) checks(planned []plannedCheck) ([][]action.Check, error) {
	all := make([][]action.Check, len(r.Claims))
	for i, p := range planned {
		if p.Claim < 1 || p.Claim > len(all) {
			return nil, fmt.Errorf("check %d: there is no claim %d", i+1, p.Claim)
		}
		c, err := r.check(p, r.Claims[p.Claim-1])
		if err != nil {
			return nil, fmt.Errorf("check %d: %w", i+1, err)
		}
		all[p.Claim-1] = append(all[p.Claim-1], c)
	}
	for i, claim := range r.Claims {
		if err := r.faithful(claim, all[i]); err != nil {
			return nil, fmt.Errorf("claim %d: %w", i+1, err)
		}
	}
	return all, nil
}

func (r reading) check(p plannedCheck, claim action.Check) (c action.Check, err error) {
	var nodes []*page.Node
	for _, ref := range p.Refs {
		if n := r.outline.Node(ref); n != nil {
			nodes = append(nodes, n)
		} else if ref != 0 {
			return c, fmt.Errorf("there is no element #%d", ref)
		}
	}
	if strings.HasPrefix(p.That, "judge") {
		return r.opinion(claim, nodes, p.That != "judge"), nil
	}
	var n *page.Node
	if len(nodes) > 0 {
		n = nodes[0].Closest(func(above *page.Node) bool {
			return !slices.ContainsFunc(nodes, func(m *page.Node) bool { return !above.Holds(m) })
		})
	}
	return r.checkOn(n, p, claim)
}

// checkOn makes a check of an element, or of the page if there is none.
func (r reading) checkOn(n *page.Node, p plannedCheck, claim action.Check) (c action.Check, err error) {
	value := r.expand(p.Value)
	c = action.Check{Value: value, Not: p.Not, Literal: true}
	for _, entry := range p.Values {
		c.Values = append(c.Values, r.expand(entry))
	}
	switch p.That {
	case "shows", "equals", "listed":
		c, err = r.textCheck(p.That, c, n)
	case "url":
		c.That, c.Subject = action.Contains, action.Target{Kind: action.URL}
	case "present", "state":
		c, err = r.elementCheck(p.That, c, n)
	case "first", "last":
		c = r.placeCheck(p.That, c, n)
	case "count", "order", "sorted":
		c, err = r.listCheck(p.That, c, n)
	default:
		err = fmt.Errorf("there is no check %q", p.That)
	}
	if c.OwnPlace = r.View.LooksInVain(); err == nil && c.OwnPlace && c.Subject.Kind == action.Text && len(c.Subject.Where) == 0 && !c.Not {
		err = errNoPlace
	}
	texts := append([]string{value}, c.Values...)
	fromCase := func(text string) bool { return page.Says(r.caseText(), text) }
	c.Judged = p.That != "state" && !slices.ContainsFunc(texts, fromCase) || p.That == "state" && !fromCase(c.Subject.Name)
	// Words that are neither the case's nor the page's prove nothing, be they there or not.
	if invented := c.Judged && (p.That == "shows" || p.That == "equals" || p.That == "listed" || p.That == "url"); err == nil && invented {
		if before := (page.View{Snapshot: r.View.Before, History: &page.History{}}); !r.holds(r.View, c) && (!c.Not || before.Snapshot == nil || !r.holds(before, c)) {
			err = fmt.Errorf("%q is neither in the case nor there on the page: use judge", value)
		}
	}
	// The model can still choose another way, which a check that ends undecided could not.
	if err == nil {
		err = r.decidable(c)
	}
	c = c.Map(r.Template)
	c.Clause = claim.Clause
	return c, err
}

// holds reports whether what a check looks for is there, whichever way the check is meant.
func (r reading) holds(v page.View, c action.Check) bool {
	c.Not = false
	return v.Check(c).Verdict == run.Passed
}

func (r reading) opinion(claim action.Check, nodes []*page.Node, picture bool) action.Check {
	question := &action.Question{About: action.OnPage, Picture: picture}
	for _, n := range nodes {
		part, found := r.View.IdentifyPart(n, r.caseText())
		if !found {
			question.Parts = nil
			break
		}
		question.Parts = append(question.Parts, part.Map(r.Template))
	}
	return action.Check{That: action.Opinion, Value: claim.Clause, Question: question, Judged: true, Clause: claim.Clause}
}

func (r reading) textCheck(that string, c action.Check, n *page.Node) (action.Check, error) {
	if strings.TrimSpace(c.Value) == "" {
		return c, errors.New("the value is empty")
	}
	if n != nil && that != "listed" {
		if t, found := r.View.IdentifyValue(n, r.caseText()); found {
			c.That, c.Subject = action.Contains, t
			held, _, _ := r.View.Read(t)
			// In "Total: 30", the label has become the subject.
			if page.Says(c.Value, t.Name) && !page.Says(held, c.Value) && page.Says(n.Text(), c.Value) {
				return r.placedText(action.Shown, c, n)
			}
			if that == "equals" || page.SameText(held, c.Value) {
				c.That = action.Equals
			}
			return c, nil
		}
	}
	if that == "listed" {
		return r.placedText(action.Listed, c, n)
	}
	shown, err := r.placedText(action.Shown, c, n)
	if n == nil || err != nil || shown.That != action.Shown {
		return shown, err
	}
	// Words that merely stand in the same part of the page are not this element's value.
	if that == "equals" && n.Closest(func(above *page.Node) bool { return above.Role == "heading" }) != nil {
		shown.Subject.Kind = action.Heading
	}
	if len(shown.Subject.Where) > 0 && !c.Not && r.holds(r.View, shown) {
		if found := r.View.Check(shown).Node; found != nil && !n.Holds(found) && !found.Holds(n) && !page.Says(n.Text(), c.Value) {
			return c, errNoPlace
		}
	}
	return shown, nil
}

// placedText looks for a text in the part of the page that an element stands in.
func (r reading) placedText(that action.Predicate, c action.Check, n *page.Node) (action.Check, error) {
	text := action.Target{Kind: action.Text, Name: c.Value, Quoted: true}
	var place action.Target
	placed := false
	if n != nil {
		place, placed = r.View.IdentifyPlace(n, r.caseText())
	}
	shown := action.Check{That: that, Subject: text, Not: c.Not}
	switch {
	case placed && place.Kind.IsField():
		c.That, c.Subject = action.Contains, place
		return c, nil
	case placed:
		shown.Subject.Where = []action.Relation{{Place: action.In, Of: place}}
		// Part of a cell is what the model means, where the claim's own words are only that.
		if line := n.Text(); place.Kind == action.Row && n.Role != "row" && !c.Not && !r.holds(r.View, shown) && page.Says(line, c.Value) && r.View.Shows(line) {
			shown.Subject.Name = line
		}
	case n != nil && !c.Not && !page.Says(n.Text(), c.Value) && r.holds(r.View, shown):
		return c, errNoPlace
	case isBareNumber(c.Value) && that == action.Shown:
		if n == nil || !page.Says(n.Text(), c.Value) {
			return c, errors.New("a number alone could stand anywhere: give the words beside it too, or the element that it belongs in")
		}
		shown.Subject.Name = n.Text()
	case n == nil && !r.View.Shows(c.Value) && slices.ContainsFunc(r.View.NewText(), func(line string) bool { return page.Says(line, c.Value) && !r.View.Shows(line) }):
		shown.Subject.Kind = action.Message
	}
	return shown, nil
}

func isBareNumber(text string) bool {
	_, err := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64)
	return err == nil
}

func (r reading) elementCheck(that string, c action.Check, n *page.Node) (action.Check, error) {
	if n == nil {
		return c, errors.New("the check needs an element")
	}
	t, found := r.View.Identify(n, r.caseText())
	if !found {
		if t, found = r.View.IdentifyPlace(n, r.caseText()); !found || !t.Kind.Container() {
			return c, errNoPlace
		}
	}
	if that == "present" {
		return action.Check{That: action.Shown, Subject: t, Not: c.Not}, nil
	}
	c.That, c.Subject = action.HasState, t
	return c, nil
}

func (r reading) placeCheck(end string, c action.Check, n *page.Node) action.Check {
	c.That, c.Subject, c.Value = action.HasPlace, action.Target{Kind: action.Text, Name: c.Value, Quoted: true}, map[string]string{"first": "1", "last": "-1"}[end]
	if n != nil {
		c.Subject.Where = []action.Relation{{Place: action.In, Of: r.View.IdentifyList(n)}}
	}
	return c
}

func (r reading) listCheck(that string, c action.Check, n *page.Node) (action.Check, error) {
	c.That = map[string]action.Predicate{"count": action.HasCount, "order": action.InOrder, "sorted": action.Sorted}[that]
	switch {
	case n == nil && that != "order":
		return c, errors.New("the check needs an element")
	case that == "sorted":
		var found bool
		if c.Subject, found = r.View.IdentifySorted(n); !found || c.Value != action.Ascending && c.Value != action.Descending {
			return c, errors.New("sorted needs a column heading or one of the values, and ascending or descending")
		}
	case n != nil:
		c.Subject = r.View.IdentifyList(n)
	}
	return c, nil
}

func (r reading) decidable(c action.Check) error {
	if f := r.View.Check(c); f.Verdict == run.Blocked {
		return errors.New(f.Observed + ": use another check, or judge")
	}
	return nil
}

// faithful makes sure that a claim's checks keep its literals, its sense and its scope.
// With an opinion among them, the literals are looked for when that is judged.
func (r reading) faithful(claim action.Check, checks []action.Check) error {
	if len(checks) == 0 {
		return errors.New("it has no check")
	}
	judged := slices.ContainsFunc(checks, func(c action.Check) bool { return c.That == action.Opinion })
	words := claim.Clause
	if claim.That != action.Unchecked {
		words = claim.String()
		if err := r.keepsReading(claim, checks, judged); err != nil {
			return err
		}
	}
	for _, l := range Literals(words) {
		text := r.expand(l.Text)
		if !slices.ContainsFunc(Literals(claim.Clause), func(own Literal) bool { return own.Text == l.Text }) {
			continue
		}
		has := func(not bool) bool {
			return slices.ContainsFunc(checks, func(c action.Check) bool { return c.That != action.Opinion && c.Not == not && r.uses(c, text) })
		}
		denies := slices.ContainsFunc(checks, func(c action.Check) bool {
			return c.Not && c.That != action.HasState && page.Says(r.expand(c.Value+"\n"+c.Subject.Name), text)
		})
		switch {
		case denies && !l.Denied:
			return fmt.Errorf("the claim does not deny %q", text)
		case judged:
		case !has(false) && !has(true):
			return fmt.Errorf("no check has %q", text)
		case l.Denied && !slices.ContainsFunc(checks, func(c action.Check) bool { return c.Not || c.That == action.HasState || c.That == action.HasCount }):
			return fmt.Errorf("the claim denies something about %q, and no check does", text)
		}
	}
	return nil
}

// keepsReading holds the model to what the interpreter has read, where it only could not find it on the page.
func (r reading) keepsReading(claim action.Check, checks []action.Check, judged bool) error {
	scoped := len(claim.Subject.Where) > 0 || claim.That == action.Equals || claim.That == action.Contains
	for _, c := range checks {
		if c.That == action.Shown && c.Subject.Kind == action.Text && len(c.Subject.Where) == 0 && scoped && !c.Not && !judged &&
			page.SameText(r.expand(c.Subject.Name), r.expand(claim.Value)) {
			return errors.New("the claim is about one part of the page: name its element")
		}
		if c.That == claim.That && c.Not != claim.Not && len(checks) == 1 {
			return errors.New("the check says the opposite of the claim")
		}
	}
	return nil
}

// uses reports whether a check looks for a text, as its value or to find its place.
func (r reading) uses(c action.Check, text string) (found bool) {
	c.Map(func(part string) string {
		found = found || page.Says(r.expand(part), text)
		return part
	})
	return found
}
