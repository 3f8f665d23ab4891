package interpret_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"testhand/shared/action"
	"testhand/shared/interpret"
	"testhand/shared/testcase"
)

// salad makes text of the grammar's own words, which is the most likely to mislead it.
func salad(random *rand.Rand, most int, extra ...string) string {
	words := append(strings.Fields(`click enter select verify and then or not no is are should be shown the a in into for with of to as by
		button field row dialog page list error only both it if Save 12 , . ; : (x) > = & é 日本 log set see has key neither nor says first its Ann's saying again (not) (top right) instead search replace`), extra...)
	picked := make([]string, 1+random.IntN(most))
	for i := range picked {
		picked[i] = words[random.IntN(len(words))]
	}
	return strings.Join(picked, " ")
}

func TestAQuotedValueComesThroughExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		value := salad(random, 12, "it's", "<<name>>", "two  spaces", "buton")
		if got := interpret.Actions(`Type "` + value + `" into the Remarks field`); len(got) != 1 || got[0].Do != action.Fill || got[0].Value != value {
			t.Fatalf("typing %q: %s", value, plain(got))
		}
		for not, verb := range map[bool]string{false: "is", true: "is not"} {
			got := interpret.Checks(fmt.Sprintf(`"%s" %s shown`, value, verb))
			if len(got) != 1 || got[0].That != action.Shown || got[0].Subject.Name != value || !got[0].Subject.Quoted || got[0].Not != not {
				t.Fatalf("%q %s shown: %s", value, verb, plain(got))
			}
		}
	}
}

func readAll(t *testing.T, text string) {
	reading := interpret.Step(testcase.Step{Action: text, Expected: text})
	for _, a := range append(reading.Actions, interpret.Precondition(text)...) {
		if a.Do == "" || a.Clause == "" || a.String() == "" {
			t.Fatalf("%q gave the action %+v", text, a)
		}
	}
	for _, c := range reading.Checks {
		if c.That == "" || c.Clause == "" || c.String() == "" {
			t.Fatalf("%q gave the check %+v", text, c)
		}
	}
}

func TestAnyWordsGiveAReading(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 30_000 {
		readAll(t, salad(random, 9, `"A"`, `""`, `"`, "()", "<<x>>", "\n"))
	}
}

// Without the fuel, the nested places would take longer than any test may.
func TestLongInputEndsUnread(t *testing.T) {
	for _, text := range []string{
		"Click " + strings.Repeat(`"A" in the row for `, 23) + "(x) is",
		"Enter " + strings.Repeat("A in B and ", 29) + "is",
		strings.Repeat(`A and B in C, `, 23) + "if",
		strings.Repeat("( ' ", 20_000),
		strings.Repeat("Click "+strings.Repeat("A in ", 55)+"is\n", 300),
	} {
		if r := interpret.Step(testcase.Step{Action: text, Expected: text}); r.Complete() {
			t.Errorf("%.60q was read", text)
		}
	}
}

func FuzzStep(f *testing.F) {
	for _, seed := range []string{
		`In the dialog, type "a" into Name and press Enter`, `No error is shown; the list is A, B and C`,
		`Enter a code (e.g. 1) in <<field>>`, "Error:\nSorry.", `Log in with ann / pw1`,
		`Click A (not B), then C to sort it`, `In the row for A, B: 1, C is listed with price 2 but neither D nor E`,
	} {
		f.Add(seed)
	}
	f.Fuzz(readAll)
}

func BenchmarkStep(b *testing.B) {
	steps := []testcase.Step{
		{Action: `Type "Oslo" into the Destination field and press Enter`, Expected: `The table has 4 rows and "Attic" is listed`},
		{Action: `Click "Amend" in the row for Ottilie`, Expected: "The Booking page is displayed"},
		{Action: "Book the cheapest room for a week in the summer", Expected: "The price of the stay is worked out correctly for the season"},
	}
	for i := 0; b.Loop(); i++ {
		interpret.Step(steps[i%len(steps)])
	}
}
