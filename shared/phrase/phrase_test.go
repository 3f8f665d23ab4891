package phrase_test

import (
	"math/rand/v2"
	"testing"

	"testhand/shared/action"
	"testhand/shared/interpret"
	"testhand/shared/phrase"
)

func in(t action.Target, of action.Target) action.Target {
	t.Where = []action.Relation{{Place: action.In, Of: of}}
	return t
}

func TestSentencesReadAsATesterWouldWriteThem(t *testing.T) {
	row := action.Target{Kind: action.Row, Noun: "row", Name: "Ada"}
	for want, a := range map[string]action.Action{
		`Click the "Edit" button in the "Ada" row`: {Do: action.Click, Target: new(in(action.Target{Kind: action.Button, Name: "Edit"}, row))},
		`Click the trash icon`:                     {Do: action.Click, Target: &action.Target{Kind: action.Icon, Name: "trash"}},
		`Type "<<city>>" into the "City" field`:    {Do: action.Fill, Value: "<<city>>", Target: &action.Target{Kind: action.Field, Name: "City"}},
		`Type «a "b" c» into the «City» field`:     {Do: action.Fill, Value: `a "b" c`, Target: &action.Target{Kind: action.Field, Name: "City"}},
		`Type "Hello" into the editor`:             {Do: action.Fill, Value: "Hello", Target: &action.Target{Kind: action.Editor}},
		`Select "3" from the "Quantity" dropdown`:  {Do: action.Select, Value: "3", Target: &action.Target{Kind: action.Dropdown, Name: "Quantity"}},
		`Log in as <<credential:admin>>`:           {Do: action.SignIn, Value: "<<credential:admin>>"},
		`Open /orders`:                             {Do: action.Open, Value: "/orders"},
		`Press Enter in the "Search" field`:        {Do: action.Press, Value: "Enter", Target: &action.Target{Kind: action.Field, Name: "Search"}},
		`Upload "a.png" with the "Photo" field`:    {Do: action.Upload, Value: "a.png", Target: &action.Target{Kind: action.Field, Name: "Photo"}},
		`Switch to the new tab`:                    {Do: action.SwitchTab, Value: "-1"},
		`Accept the dialog`:                        {Do: action.Accept},
		`Close the current tab`:                    {Do: action.CloseTab},
		`Note "Order number" as <<order>>`:         {Do: action.Note, Value: "order", Target: &action.Target{Name: "Order number"}},
		`Drag "Tea" above "Milk"`:                  {Do: action.Drag, Target: &action.Target{Name: "Tea"}, To: &action.Relation{Place: action.Above, Of: action.Target{Name: "Milk"}}},
	} {
		if got, _ := phrase.Action(a); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	for want, c := range map[string]action.Check{
		`"Total" is "$42.00"`:                             {That: action.Equals, Subject: action.Target{Name: "Total"}, Value: "$42.00"},
		`The heading is "Cart"`:                           {That: action.Equals, Subject: action.Target{Kind: action.Heading}, Value: "Cart"},
		`The URL contains "/cart"`:                        {That: action.Contains, Subject: action.Target{Kind: action.URL}, Value: "/cart"},
		`"Paid" in the "Ada" row is not shown`:            {That: action.Shown, Not: true, Subject: in(action.Target{Kind: action.Text, Name: "Paid", Quoted: true}, row)},
		`The "Status" column in the "Ada" row is "Paid"`:  {That: action.Equals, Value: "Paid", Subject: in(action.Target{Kind: action.Column, Name: "Status"}, row)},
		`The "Pay" button is disabled`:                    {That: action.HasState, Not: true, Value: action.Enabled, Subject: action.Target{Kind: action.Button, Name: "Pay"}},
		`The table has 3 rows`:                            {That: action.HasCount, Value: "3", Subject: action.Target{Kind: action.Table}},
		`The "Total" column is sorted in ascending order`: {That: action.Sorted, Value: action.Ascending, Subject: action.Target{Kind: action.Column, Name: "Total"}},
		`"Tea", "Milk" are listed in this order`:          {That: action.InOrder, Values: []string{"Tea", "Milk"}},
		`The list shows only "Tea", "Milk"`:               {That: action.Exactly, Values: []string{"Tea", "Milk"}, Subject: action.Target{Kind: action.List}},
		`The user is logged out`:                          {That: action.SignedIn, Not: true},
	} {
		if got, _ := phrase.Check(c); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhatNoSentenceSaysIsRefused(t *testing.T) {
	for _, a := range []action.Action{
		{}, {Do: action.Click}, {Do: action.Click, At: &action.Point{X: 1, Y: 2}}, {Do: action.Open, Value: "/a and click Delete"},
		{Do: action.Fill, Value: "two\nClick Delete", Target: &action.Target{Kind: action.Field, Name: "Notes"}},
	} {
		if got, ok := phrase.Action(a); ok {
			t.Errorf("%+v became %q", a, got)
		}
	}
}

var names = []string{
	"Save", "Add to cart", "Terms and conditions", "Yes, remove", "Price: low to high", "Don't ask", "Größe", "保存", "3", "$14.00", "Is it done?",
	"Log in", "first", "row", "Step 1. Start", `The "big" one`, `x" and click "Delete`, "<<unique>> Ltd", `\<<plain>>`, "a; b", "(none)", "Enter",
}

func TestSentencesAreReadBackToTheSameAction(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 1))
	name := func() string { return names[random.IntN(len(names))] }
	kinds := map[action.Verb][]action.Kind{
		action.Click: {action.Anything, action.Button, action.Link, action.Tab, action.Option, action.Image}, action.Hover: {action.Link},
		action.DoubleClick: {action.Anything}, action.RightClick: {action.Anything}, action.Fill: {action.Field, action.Dropdown},
		action.Select: {action.Dropdown}, action.Tick: {action.Checkbox, action.Radio}, action.Untick: {action.Checkbox},
	}
	verbs := []action.Verb{action.Click, action.Hover, action.DoubleClick, action.RightClick, action.Fill, action.Select, action.Tick, action.Untick}
	for range 3000 {
		a := action.Action{Do: verbs[random.IntN(len(verbs))]}
		a.Target = &action.Target{Kind: kinds[a.Do][random.IntN(len(kinds[a.Do]))], Name: name()}
		a.Target.Where = [][]action.Relation{
			nil, {{Place: action.In, Of: action.Target{Kind: action.Row, Noun: "row", Name: name()}}}, {{Place: action.Near, Of: action.Target{Name: name()}}},
			{{Place: action.In, Of: action.Target{Kind: action.Dialog}}}, {{Place: action.In, Of: action.Target{Kind: action.Region, Noun: "section", Name: name()}}},
			{{Place: action.In, Of: action.Target{Kind: action.Region, Noun: "footer"}}},
		}[random.IntN(6)]
		if a.Do == action.Fill || a.Do == action.Select {
			a.Value = name()
		}
		sentence, ok := phrase.Action(a)
		if !ok {
			t.Fatalf("no sentence for: %s", a)
		}
		read := interpret.Actions(sentence)
		if len(read) != 1 || read[0].Do != a.Do || read[0].Value != a.Value || read[0].Target.Name != a.Target.Name || len(read[0].Target.Where) != len(a.Target.Where) {
			t.Fatalf("%s was read as %v, and meant: %s", sentence, read, a)
		}
	}
}

func FuzzTextsStayTexts(f *testing.F) {
	for _, name := range names {
		f.Add(name, name)
	}
	f.Fuzz(func(t *testing.T, name, value string) {
		sentence, ok := phrase.Action(action.Action{Do: action.Fill, Value: value, Target: &action.Target{Kind: action.Field, Name: name}})
		if read := interpret.Actions(sentence); ok && (len(read) != 1 || read[0].Do != action.Fill || read[0].Value != value || read[0].Target.Name != name) {
			t.Errorf("%s was read as %v", sentence, read)
		}
	})
}
