//go:build linux

package mutants

import (
	"encoding/json"
	"flag"
	"net/http"
	"os"
	"testing"
	"time"

	"testhand/cli"
	"testhand/demo"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

var (
	whole    = flag.Bool("all", false, "measure on every case, not on a small sample")
	appsFile = flag.String("apps", "", "a JSON list of more apps: Name, Cases, Up, Ready, Params, Env")
	binary   = flag.String("testhand", "", "the absolute path of the binary to measure (default: this source)")
	out      = flag.String("out", "", "a JSON file for every outcome")
	seed     = flag.Uint64("seed", 1, "chooses the mutants")
	timeout  = flag.Duration("step-timeout", time.Second, "what each false expectation costs")
	atOnce   = flag.Int("at-once", 4, "runs at once on one app")
	packed   = flag.Bool("packed", false, "put a mutant into every step of a run: faster, but a failure may affect later steps")
	most     = flag.Int("mutants", 75, "the most fresh mutants of one app")
	writing  = flag.Int("writing", 4, "how many of those may need a copy of the app of their own")
	recipes  = flag.Int("recipes", 10, "the most mutants of one app that meet recipes")
)

// asTesthand is the variable that makes the test binary Testhand itself.
const asTesthand = "MUTANTS_AS_TESTHAND"

func TestMain(m *testing.M) {
	if os.Getenv(asTesthand) != "" {
		os.Exit(cli.Main(os.Args[1:]))
	}
	m.Run()
}

const shopPassword = "Lantern-Otter-5521"

func shop(config demo.Config) app {
	config.Password = shopPassword
	return app{
		Name: map[bool]string{false: "shop", true: "restyled shop"}[config.Restyle], Cases: "../../demo/cases.csv", handler: demo.New(config),
		Env: map[string]string{"TESTHAND_CREDENTIAL_SHOPPER_USERNAME": demo.Username, "TESTHAND_CREDENTIAL_SHOPPER_PASSWORD": shopPassword},
	}
}

func TestNoFalseExpectationPasses(t *testing.T) {
	apps := []app{{Name: "office", Cases: "testdata/cases.csv", handler: http.FileServer(http.Dir("testdata/pages"))}}
	size, results := sampleSize{fresh: 16, recipes: 3}, &tally{Dropped: map[string]int{}}
	if *whole {
		apps, size = append(apps, shop(demo.Config{}), shop(demo.Config{Restyle: true})), sampleSize{*most, *writing, *recipes}
	}
	if *appsFile != "" {
		var more []app
		list, err := os.ReadFile(*appsFile)
		must(t, err)
		must(t, json.Unmarshal(list, &more))
		apps = append(more, apps...)
	}
	t.Run("on", func(t *testing.T) {
		for _, a := range apps {
			t.Run(a.Name, func(t *testing.T) {
				t.Parallel()
				cases := a.read(t)
				measure(t, a, map[bool][]testcase.Case{true: cases, false: cases[:1]}[*whole], size, results)
				must(t, results.save(*out))
			})
		}
		t.Run("bugs", func(t *testing.T) {
			if t.Parallel(); *whole {
				tryBugs(t, results)
			}
		})
	})
	results.print(os.Stdout)
	must(t, results.save(*out))
	passed, failed, all := count(results.Outcomes, run.Passed), count(results.Outcomes, run.Failed), len(results.Outcomes)
	if passed > 0 || 10*failed < 9*all || all == 0 {
		t.Errorf("of %d mutants, %d passed and %d failed: none may pass, and nine in ten must fail", all, passed, failed)
	}
}
