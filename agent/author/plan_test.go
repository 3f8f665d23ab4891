package author_test

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"testing"

	"testhand/agent/author"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

const goals = `"tasks":[{"title":"Fill the cart","validation":"The total is right"}]`

func TestAPlanUsesTheProjectAndInventsNothing(t *testing.T) {
	var shot bytes.Buffer
	if err := jpeg.Encode(&shot, image.NewGray(image.Rect(0, 0, 1280, 720)), nil); err != nil {
		t.Fatal(err)
	}
	r := task.PlanRequest{Prompt: "Test the cart. The password is " + password, Project: task.Project{
		Summary: "A shop.", Credentials: []string{"shopper"}, Environments: []task.Environment{{Name: "staging", URL: "http://127.0.0.1:1"}},
		Components: []testcase.Case{{Title: "Sign in", Tags: []string{"component"}}},
		Related:    []testcase.Case{{Title: "Empty cart", Steps: []testcase.Step{{Action: "Click Cart"}}}},
		References: []task.Reference{{Title: "Broken", Screenshots: [][]byte{[]byte("junk")}}, {Title: "Checkout", Screenshots: [][]byte{shot.Bytes(), shot.Bytes()}}},
	}}
	s := newStudio(t, `{"name":"Cart","url":"http://127.0.0.1:2",`+goals+`}`, `{"name":"Cart","credential":"admin",`+goals+`}`,
		`{"name":"Cart","environment":"staging","credential":"shopper",`+goals+`,"components":[{"component":"sign in","preferred":true},{"component":"Made up"}]}`,
		`{"name":"Cart of two","reply":"Renamed.","summary":"A shop with a cart.",`+goals+`}`)
	plan, usage, err := author.New(s.Config).Plan(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	s.told(1, "The app: A shop.", `"Empty cart": Click Cart`, "cases:\n- Checkout\n", "The password is <<")
	s.told(3, "nobody gave the address", `there is no credential "admin"`)
	if size, err := jpeg.DecodeConfig(bytes.NewReader(s.model.Requests()[0].Image)); err != nil || size.Height != 400 {
		t.Errorf("the picture is %+v, %v: want one row", size, err)
	}
	if c := plan.Outline.Components; usage.ModelCalls != 3 || plan.Summary != "A shop." || len(c) != 1 || c[0].Component != "Sign in" {
		t.Errorf("got %s", asJSON(plan))
	}

	r.Info, r.Outline, r.Conversation = plan.Info, plan.Outline, []task.Message{{From: task.FromPerson, Text: "Rename it"}}
	plan, _, err = author.New(s.Config).Plan(t.Context(), r)
	s.told(4, "Task 1: Fill the cart", "person: Rename it")
	if want := (task.Info{Name: "Cart of two", Environment: "staging", Credential: "shopper"}); err != nil || plan.Info != want || plan.Summary != "A shop with a cart." {
		t.Errorf("got %s, %v", asJSON(plan), err)
	}
}

func TestAPlanNeedsAPromptAndAModelThatMakesSense(t *testing.T) {
	s := newStudio(t, "Bananas!", `{"name":"x"}`, `{"name":"x","tasks":[{"title":"y"}]}`)
	for prompt, why := range map[string]string{" ": "the prompt is empty", "Test it": "no usable reply in 3 tries"} {
		if _, _, err := author.New(s.Config).Plan(t.Context(), task.PlanRequest{Prompt: prompt}); err == nil {
			t.Errorf("%q was planned", prompt)
		} else {
			has(t, err.Error(), why)
		}
	}
	if _, _, err := author.New(author.Config{}).Plan(t.Context(), task.PlanRequest{Prompt: "Test it"}); !errors.Is(err, author.ErrNoModel) {
		t.Errorf("with no model: %v", err)
	}
}
