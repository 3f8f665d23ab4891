// Package recipe keeps what a model has worked out for a case's steps, in files that are fit to commit.
package recipe

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"testhand/shared/action"
	"testhand/shared/testcase"
)

const (
	format = 1
	// maxVariants bounds the recipes of one clause, which has one for each page that it was met on.
	maxVariants = 50
)

// Step identifies a step by its text as written, so that an edit drops its recipes.
type Step struct {
	Action   string `json:"action,omitempty"`
	Expected string `json:"expected,omitempty"`
	Data     string `json:"data,omitempty"`
	// Repeat counts the earlier steps of the case that have the same text.
	Repeat int `json:"repeat,omitempty"`
}

// Steps are the keys of a case's preconditions and steps so far, in order.
type Steps []Step

// Next adds the key of the case's next step, and returns it.
func (s *Steps) Next(step testcase.Step, caseData string) Step {
	key := Step{Action: step.Action, Expected: step.Expected, Data: strings.TrimSpace(step.Data + "\n" + caseData)}
	for slices.Contains(*s, key) {
		key.Repeat++
	}
	*s = append(*s, key)
	return key
}

// Recipe is how to carry out, or to check, one clause of a step. It holds no verdict.
type Recipe struct {
	Step   Step   `json:"step"`
	Clause string `json:"clause"`
	// Page is the path that the browser was at, and Row the data row if the recipe holds for that row only.
	Page string `json:"page"`
	Row  string `json:"row,omitempty"`
	// Values is a fingerprint of the placeholders' values, for a recipe that would not follow new ones.
	Values string `json:"values,omitempty"`
	// Seen is a fingerprint of the page, for actions that point at it and so hold only while it is the same.
	Seen    string          `json:"seen,omitempty"`
	Adapted bool            `json:"adapted,omitempty"`
	Actions []action.Action `json:"actions,omitempty"`
	Checks  []action.Check  `json:"checks,omitempty"`
}

func (r Recipe) compare(other Recipe) int {
	return cmp.Or(cmp.Compare(r.Clause, other.Clause), cmp.Compare(r.Page, other.Page), cmp.Compare(r.Row, other.Row))
}

// Merge adds a case's new recipes to those kept, and drops those of steps that it no longer has. Steps gives the order.
func Merge(kept []Recipe, steps []Step, learned []Recipe) []Recipe {
	for _, r := range learned {
		kept = slices.DeleteFunc(kept, func(old Recipe) bool { return old.Step == r.Step && old.compare(r) == 0 })
		variants := slices.DeleteFunc(slices.Clone(kept), func(old Recipe) bool { return old.Step != r.Step || old.Clause != r.Clause })
		if len(variants) < maxVariants {
			kept = append(kept, r)
		}
	}
	kept = slices.DeleteFunc(kept, func(r Recipe) bool { return !slices.Contains(steps, r.Step) })
	slices.SortFunc(kept, func(a, b Recipe) int {
		return cmp.Or(slices.Index(steps, a.Step)-slices.Index(steps, b.Step), min(len(a.Checks), 1)-min(len(b.Checks), 1), a.compare(b))
	})
	return kept
}

type file struct {
	Format  int      `json:"format"`
	Case    string   `json:"case"`
	Recipes []Recipe `json:"recipes"`
}

// Folder holds a file for each case that has recipes. It is safe for concurrent use.
type Folder struct {
	dir string
	mu  sync.Mutex
}

// NewFolder returns the recipes in dir, which is made when the first one is stored.
func NewFolder(dir string) *Folder { return &Folder{dir: dir} }

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9_-]+`)

func (f *Folder) path(caseID string) string {
	return filepath.Join(f.dir, fmt.Sprintf("%.60s-%.3x.json", unsafeInName.ReplaceAllString(caseID, "_"), sha256.Sum256([]byte(caseID))))
}

// Load returns a case's recipes.
func (f *Folder) Load(caseID string) ([]Recipe, error) {
	path := f.path(caseID)
	data, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	var stored file
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(&stored)
	}
	if stored.Format > format {
		return nil, fmt.Errorf("%s is from a newer Testhand", path)
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read (%w): mend or delete it", path, err)
	}
	return stored.Recipes, nil
}

// Store merges a case's new recipes into its file.
func (f *Folder) Store(caseID string, steps []Step, learned []Recipe) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	kept, err := f.Load(caseID)
	if err != nil {
		return err
	}
	kept = Merge(kept, steps, learned)
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := errors.Join(encoder.Encode(file{format, caseID, kept}), os.MkdirAll(f.dir, 0o755)); err != nil {
		return err
	}
	// Another process may be reading it.
	draft := fmt.Sprintf("%s.%d.tmp", f.path(caseID), os.Getpid())
	if err := os.WriteFile(draft, data.Bytes(), 0o644); err != nil {
		return err
	}
	return os.Rename(draft, f.path(caseID))
}
