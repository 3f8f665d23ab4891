package api_test

import (
	"fmt"
	"sync"
	"testing"

	"testhand/server/api"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/action"
	"testhand/shared/recipe"
)

func (library) recipeFor(text string) recipe.Recipe {
	return recipe.Recipe{Step: recipe.Step{Action: text}, Clause: text, Page: "/",
		Actions: []action.Action{{Do: action.Click, Target: &action.Target{Name: "Go", Quoted: true}}},
		Checks:  []action.Check{{That: action.SignedIn}}}
}

func (l library) recipes(key string) []api.Recipe {
	l.t.Helper()
	return servertest.Call[[]api.Recipe](l.Client, "GET", libraryPath+"/recipes?case_key="+key, nil)
}

func TestRunsLearnRecipesAtOnce(t *testing.T) {
	inEachLibrary(t, func(t *testing.T, l library) {
		c := l.add(l.draft("Learner"))
		var steps []recipe.Step
		for i := range 8 {
			steps = append(steps, recipe.Step{Action: fmt.Sprint("Step ", i)})
		}
		var runs sync.WaitGroup
		for _, step := range steps {
			runs.Go(func() {
				l.equal("error", l.server.Store.LearnRecipes(t.Context(), l.server.Project, "TC-1", steps, []recipe.Recipe{l.recipeFor(step.Action)}), nil)
			})
		}
		runs.Wait()
		l.Must("DELETE", libraryPath+"/recipes?case_key=TC-1&id="+l.recipes("TC-1")[0].ID, nil)
		l.Refused(404, "", "DELETE", libraryPath+"/recipes?case_key=TC-1&id=unknown", nil)

		c.Case.ID = "NEW"
		l.Must("PUT", libraryPath+"/cases/"+c.ID, api.CaseUpdate{CaseContent: c.CaseContent, Version: 1})
		counts := servertest.Call[store.Page[store.RecipeCount]](l.Client, "GET", libraryPath+"/recipe-cases", nil)
		l.equal("counts", []any{counts.Total, counts.Items[0].CaseID, counts.Items[0].Count}, []any{1, c.ID, 7})
		l.Must("DELETE", libraryPath+"/cases/"+c.ID, nil)
		l.equal("recipes of a deleted case", len(l.recipes("NEW")), 0)
	})
}

func TestTaughtRecipesNeedApproval(t *testing.T) {
	inEachLibrary(t, func(t *testing.T, l library) {
		const path = libraryPath + "/recipe-proposals"
		for _, name := range []string{"good", "good", "bad"} {
			taught := l.recipeFor(name)
			l.ok(l.server.Store.ProposeRecipes(t.Context(), l.server.Project, "K", name, []recipe.Step{taught.Step}, []recipe.Recipe{taught}))
		}
		proposals := func(run string) []api.RecipeProposal {
			return servertest.Call[store.Page[api.RecipeProposal]](l.Client, "GET", path+"?run="+run, nil).Items
		}
		l.equal("proposals and recipes", []int{len(proposals("")), len(l.recipes("K"))}, []int{2, 0})
		good := proposals("good")[0]
		l.equal("in words", good.Recipes[0].Actions, []string{`click "Go"`})
		l.server.Admin.Refused(404, "", "POST", "/api/projects/"+l.server.NewProject("Other")+"/recipe-proposals/"+good.ID+"/approve", nil)
		l.Must("POST", path+"/"+good.ID+"/approve", nil)
		l.Must("POST", path+"/"+proposals("bad")[0].ID+"/reject", nil)
		l.Refused(404, "", "POST", path+"/"+good.ID+"/reject", nil)
		l.equal("recipes", l.recipes("K"), good.Recipes)
		log, err := l.server.Store.AuditLog(t.Context(), l.server.Project, store.Paging{Limit: 2})
		l.ok(err)
		l.equal("audit", []string{log.Items[1].Action, log.Items[0].Action}, []string{"recipe.approve", "recipe.reject"})
	})
}
