package testcase_test

import (
	"regexp"
	"testing"
	"time"

	"testhand/shared/testcase"
)

func TestGeneratedDates(t *testing.T) {
	now := time.Date(2032, time.January, 31, 23, 0, 0, 0, time.UTC)
	for name, want := range map[string]string{
		"today": "2032-01-31", "Tomorrow": "2032-02-01", "yesterday": "2032-01-30", "today+3": "2032-02-03", "today - 2 weeks": "2032-01-17",
		"today+1m": "2032-02-29", "today+13 months": "2033-02-28", "today-1y": "2031-01-31",
		"today:DD/MM/YYYY": "31/01/2032", "tomorrow:d MMMM yy": "1 February 32", "today:yyyymmdd": "20320131",
	} {
		if got, ok := testcase.Generate(name, "", now); !ok || got != want {
			t.Errorf("<<%s>> is %q, want %q", name, got, want)
		}
	}
	for _, name := range []string{"", "todays", "today+", "uniqueness", "order"} {
		if got, ok := testcase.Generate(name, "", now); ok {
			t.Errorf("<<%s>> was made up: %q", name, got)
		}
	}
}

func TestUniqueValues(t *testing.T) {
	seen := map[string]bool{}
	for name, shape := range map[string]string{
		"unique": `^t[a-z2-7]{8}$`, "unique:team": `^t[a-z2-7]{8}$`, "unique:number": `^[1-9]\d{8}$`,
		"unique:email": `^t\w{8}@example\.com$`, "unique:email2": `^t\w{8}@example\.com$`,
	} {
		for _, seed := range []string{"one run", "another"} {
			got, _ := testcase.Generate(name, seed, time.Time{})
			again, _ := testcase.Generate(name, seed, time.Now())
			if !regexp.MustCompile(shape).MatchString(got) || got != again || seen[got] {
				t.Errorf("<<%s>> in %s is %q, then %q", name, seed, got, again)
			}
			seen[got] = true
		}
	}
}
