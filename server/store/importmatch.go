package store

import (
	"cmp"
	"hash/fnv"
	"path"
	"regexp"
	"strings"

	"testhand/shared/testcase"
)

// copyMark is what a browser adds to the name of a file that it downloads again.
var copyMark = regexp.MustCompile(` ?\(\d+\)$`)

// likeness is what a case with no key is known by. Steps is 0 if it has none.
type likeness struct {
	folder, title string
	steps         uint64
}

func (e *entry) likeness() likeness { return likeness{e.path, e.title, e.steps} }

func stepsPrint(c testcase.Case) uint64 {
	if len(c.Steps) == 0 {
		return 0
	}
	hash := fnv.New64a()
	for _, step := range c.Steps {
		hash.Write([]byte(step.Action + "\x00" + step.Expected + "\x00" + step.Data + "\x00"))
	}
	return hash.Sum64()
}

func byKey(entries []*entry) map[string]*entry {
	found := make(map[string]*entry, len(entries))
	for _, e := range entries {
		found[e.Key] = e
	}
	return found
}

// matchCases finds the stored case that each of a file's stands for, if any. No two get the same.
func matchCases(fileName string, cases []ImportedCase, entries []*entry) {
	keyed, taken := byKey(entries), map[*entry]bool{}
	looks := map[int]likeness{}
	for i, imported := range cases {
		if c := imported.Content.Case; c.ID == "" {
			looks[i] = likeness{sortable(c.Folder), sortable(c.Title), stepsPrint(c)}
		} else if e := keyed[c.ID]; e != nil {
			cases[i].match, taken[e] = e, true
		}
	}
	if len(looks) == 0 {
		return
	}
	candidates, origin := fromSameFile(fileName, looks, entries)
	for i := range looks {
		cases[i].origin = origin
	}
	// The surest signs go first, so that twins and edited cases find their own.
	for _, sign := range []func(likeness) likeness{
		func(l likeness) likeness { return l },
		func(l likeness) likeness { return likeness{title: l.title, steps: l.steps} },
		func(l likeness) likeness { return likeness{folder: l.folder, title: l.title} },
		func(l likeness) likeness { return likeness{title: l.title} },
		func(l likeness) likeness { return likeness{steps: l.steps} },
	} {
		free := map[likeness][]*entry{}
		for _, e := range candidates {
			if key := sign(e.likeness()); !taken[e] && key != (likeness{}) {
				free[key] = append(free[key], e)
			}
		}
		for i := range cases {
			if key := sign(looks[i]); cases[i].match == nil && len(free[key]) > 0 {
				cases[i].match, free[key] = free[key][0], free[key][1:]
				taken[cases[i].match] = true
			}
		}
	}
}

// fromSameFile returns the cases that came from this file, and its origin. An earlier file of its name is the same if
// half of its cases are still alike, and one of another name if most are identical.
func fromSameFile(fileName string, looks map[int]likeness, entries []*entry) (cases []*entry, origin string) {
	inFile := map[likeness]bool{}
	for _, l := range looks {
		inFile[likeness{title: l.title, steps: l.steps}], inFile[likeness{title: l.title}], inFile[likeness{steps: l.steps}] = true, true, l.steps != 0
	}
	size, identical, alike := map[string]int{}, map[string]int{}, map[string]int{}
	for _, e := range entries {
		if size[e.origin]++; inFile[likeness{title: e.title, steps: e.steps}] {
			identical[e.origin]++
		}
		if inFile[likeness{title: e.title}] || inFile[likeness{steps: e.steps}] {
			alike[e.origin]++
		}
	}
	name := "/" + copyMark.ReplaceAllString(fold(strings.TrimSuffix(fileName, path.Ext(fileName))), "")
	best := ""
	for _, e := range entries {
		switch smaller := min(size[e.origin], len(looks)); {
		case e.origin == "":
		case strings.HasSuffix(e.origin, name) && 2*alike[e.origin] >= smaller:
			if cases = append(cases, e); best == "" || alike[e.origin] > alike[best] {
				best = e.origin
			}
		case 2*identical[e.origin] > smaller:
			cases = append(cases, e)
		}
	}
	return cases, cmp.Or(best, NewID()+name)
}
