//go:build linux

package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"testhand/server/api"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/run"
)

func TestAViewerCompletesABlockedStepAndThenItRunsAlone(t *testing.T) {
	c := newCluster(t, nil)
	c.robot(nil)
	a := newApp(t, `<script>paint("`+blue.String()+`")</script><p></p>
		<input aria-label=Name style="position:fixed;left:20%;top:20%;width:20%;height:10%">
		<button style="position:fixed;left:60%;top:60%;width:20%;height:10%"
			onclick="paint('`+green.String()+`'); $('p').textContent = 'Thanks ' + $('input').value">Order</button>`)
	order := caseOf(`Put in the usual order => "Thanks <<customer>>" is shown`)
	settings := func(customer string, askSeconds int) run.Settings {
		return run.Settings{Parameters: map[string]string{"baseUrl": a.URL, "customer": customer}, AskSeconds: &askSeconds}
	}

	r := c.execute(order, settings("Björn", 600))
	if paused := c.await(r, store.Paused).Run; !strings.Contains(paused.Need, "Put in the usual order") || paused.NeedUntil == 0 {
		t.Fatalf("the run is %s, and needs %q until %d", paused.State, paused.Need, paused.NeedUntil)
	}
	v := c.viewer().watch(r)
	v.until(func(s viewState) bool { return playsVideo(s) && s.Control.Question != nil })
	v.sees(blue)
	eventually(t, "the track is decoded", func() bool { return ask[received](v, "received").FramesDecoded > 0 })
	v.send(protocol.Command{Do: protocol.DoTake})
	v.until(func(s viewState) bool { return s.InControl && s.Control.Controller != "" })
	v.send(click(0.3, 0.25)...)
	v.send(protocol.Command{Do: protocol.DoText, Text: "Björn"})
	v.sees(green, click(0.7, 0.65)...)
	v.send(protocol.Command{Do: protocol.DoHandBack})
	assisted := c.ends(r, run.Passed)
	step := assisted.Result.Steps[0]
	if !assisted.Run.Assisted || step.DecidedBy != run.ByPerson || !slices.ContainsFunc(step.Done, func(line string) bool { return strings.HasSuffix(line, `clicked the "Order" button`) }) {
		t.Errorf("assisted: %t, decided by %s: %q", assisted.Run.Assisted, step.DecidedBy, step.Done)
	}

	c.ends(c.execute(order, settings("Carla", 0)), run.Blocked)
	proposals := call[store.Page[api.RecipeProposal]](c, http.MethodGet, c.project+"/recipe-proposals?run="+r.ID, nil).Items
	if len(proposals) != 1 {
		t.Fatalf("the run proposes %+v", proposals)
	}
	must(t, c.Do(t.Context(), http.MethodPost, c.project+"/recipe-proposals/"+proposals[0].ID+"/approve", nil))
	alone := c.ends(c.execute(order, settings("Carla", 0)), run.Passed)
	if alone.Run.Assisted || alone.Result.Steps[0].DecidedBy != run.ByRecipe {
		t.Errorf("assisted: %t, decided by %s", alone.Run.Assisted, alone.Result.Steps[0].DecidedBy)
	}
}
