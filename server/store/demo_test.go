package store_test

import (
	"testing"

	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/testcase"
)

func TestTheDemoIsMadeOnceAndKeepsEdits(t *testing.T) {
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		refresh := func(address string) string {
			t.Helper()
			demo, err := s.Store.RefreshDemo(t.Context(), store.DemoContent{Name: "Demo", Address: address, Cases: []testcase.Case{
				{ID: "A", Title: "First", Steps: []testcase.Step{{Action: "Open /"}}},
				{ID: "B", Title: "Second", Steps: []testcase.Step{{Action: "Open /"}}},
			}})
			if err != nil {
				t.Fatal(err)
			}
			return "/api/projects/" + demo.Project
		}
		cases := func(project string) []struct{ ID string } {
			return servertest.Call[store.Page[struct{ ID string }]](s.Admin, "GET", project+"/cases", nil).Items
		}
		wantAddress := func(project, want string) store.Environment {
			t.Helper()
			all := servertest.Call[[]store.Environment](s.Admin, "GET", project+"/environments", nil)
			if len(all) != 1 || all[0].Settings.Parameters[testcase.BaseURL] != want {
				t.Fatalf("the environments are %+v, want one at %s", all, want)
			}
			return all[0]
		}

		project := refresh("http://127.0.0.1:1")
		s.Admin.Must("DELETE", project+"/cases/"+cases(project)[0].ID, nil)
		s.Admin.Must("PUT", project, store.Project{Name: "Renamed", Version: 1})
		if again := refresh("http://127.0.0.1:2"); again != project || len(cases(project)) != 1 {
			t.Fatalf("starting again gave %s with %v, want %s with one case", again, cases(again), project)
		}

		environment := wantAddress(project, "http://127.0.0.1:2")
		environment.Settings.Parameters[testcase.BaseURL] = "https://own.example.com"
		s.Admin.Must("PUT", project+"/environments/"+environment.ID, environment)
		wantAddress(refresh("http://127.0.0.1:3"), "https://own.example.com")

		s.Admin.Must("DELETE", project, nil)
		if anew := refresh("http://127.0.0.1:4"); len(cases(anew)) != 2 {
			t.Fatalf("after its deletion the demo has %v, want both cases", cases(anew))
		}
	})
}

func TestTheDemoTakesOverNobodysProject(t *testing.T) {
	s := servertest.Start(t)
	s.NewProject("Demo")
	if demo, err := s.Store.RefreshDemo(t.Context(), store.DemoContent{Name: "Demo"}); err == nil {
		t.Fatalf("got %+v, want a refusal of the name", demo)
	}
}
