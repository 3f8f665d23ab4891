package runner

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/recipe"
	"testhand/shared/run"
)

// Memory keeps the recipes of cases. *recipe.Folder is one.
type Memory interface {
	Load(caseID string) ([]recipe.Recipe, error)
	Store(caseID string, steps []recipe.Step, learned []recipe.Recipe) error
}

// notebook is a case's recipes: those that it came with, and those that this run has worked out or been taught.
type notebook struct {
	steps                  recipe.Steps
	known, learned, taught []recipe.Recipe
}

func (c *caseRun) loadRecipes() (err error) {
	if c.config.Memory == nil {
		return nil
	}
	if c.recipes.known, err = c.config.Memory.Load(c.ID); err != nil {
		return blocked(run.MissingValue, "%v.", err)
	}
	return nil
}

// storeRecipes keeps what a run that passed has worked out.
func (c *caseRun) storeRecipes() error {
	if c.config.Memory == nil || c.result.Verdict != run.Passed || len(c.recipes.learned) == 0 {
		return nil
	}
	if err := c.config.Memory.Store(c.ID, c.recipes.steps, c.recipes.learned); err != nil {
		return fmt.Errorf("storing the case's recipes: %w", err)
	}
	return nil
}

// handOverTaught gives the Remote what people taught a run that passed. A text may have become a secret since.
func (c *caseRun) handOverTaught() {
	if c.result.Verdict != run.Passed {
		c.recipes.taught = nil
	}
	if c.config.Remote != nil {
		c.config.Remote.end(c.recipes.steps, slices.DeleteFunc(c.recipes.taught, c.holdsSecret))
	}
}

// recipesFor lists the recipes of one clause, on whatever page.
func (s *stepRun) recipesFor(clause string) []recipe.Recipe {
	return slices.DeleteFunc(slices.Clone(s.recipes.known), func(r recipe.Recipe) bool { return r.Step != s.key || r.Clause != clause || !s.fitsValues(r) })
}

// recall picks the recipe for the page that the browser is at.
func (s *stepRun) recall(recipes []recipe.Recipe) (recipe.Recipe, bool) {
	here := s.pagePath()
	at := slices.IndexFunc(recipes, func(r recipe.Recipe) bool {
		return r.Page == here && (r.Row == "" || r.Row == s.DataRow) && (!r.Adapted || s.config.Adapt) && (r.Seen == "" || r.Seen == s.pageFingerprint())
	})
	if at < 0 {
		return recipe.Recipe{}, false
	}
	return recipes[at], true
}

// learn notes a recipe, unless a secret has got into it, or a person may have done a part of its work.
func (s *stepRun) learn(r recipe.Recipe) {
	if r.Step = s.key; !s.meddled && !s.holdsSecret(r) {
		s.recipes.learned = append(s.recipes.learned, s.bind(r))
	}
}

func (c *caseRun) holdsSecret(r recipe.Recipe) (holds bool) {
	eachText(r, func(text string) { holds = holds || c.redactor.Contains(text) })
	return holds
}

// eachText visits the texts that a recipe has taken from the page, a model or a person.
func eachText(r recipe.Recipe, visit func(string)) {
	inspect := func(text string) string {
		visit(text)
		return text
	}
	inspect(r.Page)
	for _, a := range r.Actions {
		inspect(a.Map(inspect).Value)
	}
	for _, c := range r.Checks {
		c.Map(inspect)
	}
}

var serial = regexp.MustCompile(`[^/<>]*\d[^/<>]*`)

// pagePath is the page's path and route, without what differs from run to run.
func (s *stepRun) pagePath() string {
	address, err := url.Parse(s.snapshot.URL)
	if err != nil {
		return ""
	}
	path := address.Path
	if route, _, _ := strings.Cut(address.Fragment, "?"); strings.HasPrefix(strings.TrimPrefix(route, "!"), "/") {
		path += "#" + route
	}
	return serial.ReplaceAllString(s.situation().Template(path), "*")
}

func (s *stepRun) pageFingerprint() string {
	return fingerprint([]byte(s.situation().PageEvidence([]*page.Node{s.snapshot.Root}).Text), fmt.Append(nil, s.snapshot.Viewport))
}

func fingerprint(parts ...[]byte) string {
	sum := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(sum, "%d:%s", len(part), part)
	}
	return fmt.Sprintf("%.12x", sum.Sum(nil))
}

func (s *stepRun) usedRecipe() {
	if s.trace.DecidedBy != run.ByModel {
		s.trace.DecidedBy = run.ByRecipe
	}
}

func pointsAtPage(a action.Action) bool { return a.At != nil }
