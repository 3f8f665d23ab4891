package page_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"testhand/agent/page"
	"testhand/shared/action"
)

// phrases calls test with seeded phrases of plain words, each with a number above zero.
func phrases(test func(r *rand.Rand, phrase string, number int)) {
	words := strings.Fields("order saved café größe книга total basket ready invoice paid")
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		phrase := make([]string, 1+r.IntN(3))
		for i := range phrase {
			phrase[i] = words[r.IntN(len(words))]
		}
		test(r, strings.Join(phrase, " "), 1+r.IntN(999))
	}
}

func TestCaseSpacingAndQuoteStyleDoNotMatter(t *testing.T) {
	phrases(func(r *rand.Rand, phrase string, number int) {
		wanted := fmt.Sprintf(`%d "%s" left`, number, phrase)
		space := []string{"  ", "\u00a0", "\t", " \u200b"}[r.IntN(4)]
		shown := strings.ReplaceAll(fmt.Sprintf("%d “%s” Left", number, strings.ToUpper(phrase)), " ", space)
		if !page.SameText(shown, wanted) || !page.SameText(wanted, shown) || !page.Says("Note: "+shown+".", wanted) {
			t.Fatalf("%q is not read as %q", shown, wanted)
		}
	})
}

func TestAPartOfANumberOrWordIsNoMatch(t *testing.T) {
	phrases(func(r *rand.Rand, phrase string, number int) {
		digit := 1 + r.IntN(9)
		wanted := fmt.Sprintf("%d %s %d", number, phrase, number)
		for _, shown := range []string{
			fmt.Sprint(digit) + wanted, wanted + fmt.Sprint(digit), fmt.Sprintf("%d.%s", digit, wanted), fmt.Sprintf("%s.%d", wanted, digit),
			fmt.Sprintf("%d:%s", digit, wanted), "-" + wanted, "." + wanted, wanted + "k", strings.Replace(wanted, " ", " un", 1),
		} {
			if page.Says(shown, wanted) || page.SameText(shown, wanted) {
				t.Fatalf("%q is found in %q", wanted, shown)
			}
		}
	})
}

func TestADeniedPhraseIsNotSaid(t *testing.T) {
	phrases(func(_ *rand.Rand, phrase string, _ int) {
		wanted := "was " + phrase
		for _, denial := range []string{"Not ", "Never ", "It isn’t yet ", "Nothing "} {
			if page.Says(denial+wanted, wanted) || !page.Says(denial+wanted, denial+wanted) {
				t.Fatalf("%q is misread for %q", denial+wanted, wanted)
			}
		}
	})
}

// A page writes its own snapshot's texts and attributes, so no tree may bring the reader down.
func FuzzParse(f *testing.F) {
	element := func(depth, ref int, tag string, flags page.Flags, rest string) string {
		return fmt.Sprintf("%d\t%d\t%s\t%d\t0\t%d\t90\t20\t%s\n", depth, ref, tag, flags, 20*ref, rest)
	}
	f.Add("", "a")
	f.Add("1\ttoo deep", "")
	f.Add(element(0, 1, "p", page.Block, "total\t")+"1\tTotal: -$3\n1\thidden\t", "Total")
	f.Add(element(0, 1, "table", page.Block, "\t")+element(1, 2, "tr", page.Block, "\t")+element(2, 3, "th", page.Block, "\t")+"3\tName", "Name")
	f.Add(element(0, 1, "select", page.Unseen, "\t"+`{"options":["A"],"label":"Size"}`)+element(0, 2, "input", page.Secret, "\t"+`{"type":"password"}`), "Size")
	f.Fuzz(func(t *testing.T, lines, name string) {
		root, err := page.Parse(1, lines)
		if err != nil {
			return
		}
		view := page.View{Snapshot: page.New(root, nil), History: &page.History{}}
		for n := range root.Elements() {
			if !root.Holds(n) || n != root && !n.Parent.Holds(n) {
				t.Fatalf("%s is outside its parent", page.Describe(n))
			}
		}
		for _, kind := range []action.Kind{action.Anything, action.Button, action.Field, action.Row, action.Column, action.Region, action.List, action.Page} {
			for _, that := range []action.Predicate{action.Shown, action.Listed, action.Equals, action.HasState, action.Sorted, action.SignedIn} {
				c := action.Check{That: that, Subject: action.Target{Kind: kind, Name: name, Quoted: true}, Value: name}
				if view.Check(c).Verdict == "" {
					t.Fatalf("%s has no verdict", c)
				}
			}
		}
	})
}
