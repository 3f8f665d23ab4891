package casefile_test

import (
	"fmt"
	"strings"
	"testing"

	"testhand/shared/casefile"
)

func TestUploadsKeepOnlyRealIDs(t *testing.T) {
	for _, test := range []struct{ name, content, want string }{
		{"a.csv", "ID,Title,Steps,Expected\n7,A,Open /a,Done\n,B,Open /b,Done\n", `["7" ""]`},
		{"a.csv", "S No,Title,Steps,Expected\n1,A,Open /a,Done\n2,A,Open /b,Done\n", `["" ""]`},
		{"a.csv", "#,Title,Steps,Expected\nTC-1,A,Open /a,Done\n", `["TC-1"]`},
		{"a.feature", "Feature: F\nScenario: A\nWhen I open /a\nThen it is done\n", `[""]`},
	} {
		file, err := casefile.Parse(test.name, []byte(test.content), casefile.Options{Upload: true})
		var ids []string
		for _, c := range file.Cases {
			ids = append(ids, c.ID)
		}
		if got := fmt.Sprintf("%q", ids); got != test.want || err != nil || len(file.Problems) > 0 {
			t.Errorf("%s: got %s, %v and %v, want %s", test.content, got, err, file.Problems, test.want)
		}
	}
}

func TestUploadsNameColumnsAndNoFlags(t *testing.T) {
	for content, want := range map[string]string{
		"Was,Dann\nOpen /a,Done\n":                      "[{Was Was other Open /a} {Dann Dann other Done}]",
		"Title,Steps,\nA,Open /a,Done\n":                "[{Title Title title A} {Steps Steps step Open /a} {3  other Done}]",
		"Name,Description,Expected\nA,Open /a,Done\n":   "[{Name Name title A} {Description Description step Open /a} {Expected Expected expected Done}]",
		"Steps,Action,Expected\nOpen /a,Open /b,Done\n": "[{Steps Steps step Open /a} {Action Action step Open /b} {Expected Expected expected Done}]",
	} {
		file, err := casefile.Parse("a.csv", []byte(content), casefile.Options{Upload: true})
		if said := fmt.Sprint(err, file.Problems); !strings.Contains(said, "the list of columns") || strings.Contains(said, "--") {
			t.Errorf("%s: said %s", content, said)
		}
		if got := fmt.Sprint(file.Columns); got != want {
			t.Errorf("%s: got %s, want %s", content, got, want)
		}
	}
}
