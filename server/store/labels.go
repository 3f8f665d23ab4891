package store

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
)

// Folder is a folder of cases. It exists for as long as a case is in it.
type Folder struct {
	Path  string `json:"path" doc:"Such as Shop/Cart. The empty path is the whole project."`
	Cases int    `json:"cases" doc:"Those directly in it."`
	Total int    `json:"total" doc:"With those of the folders in it."`
}

// Folders lists a project's folders, each before those in it. The first is the whole project.
func (s *Store) Folders(ctx context.Context, project string) ([]Folder, error) {
	entries, err := s.catalog(ctx, project)
	direct, total := map[string]int{}, map[string]int{"": len(entries)}
	for _, e := range entries {
		direct[e.Folder]++
	}
	for path, count := range direct {
		for ; path != ""; path = path[:max(strings.LastIndex(path, "/"), 0)] {
			total[path] += count
		}
	}
	var folders []Folder
	for _, path := range sortedNames(total) {
		folders = append(folders, Folder{path, direct[path], total[path]})
	}
	return folders, err
}

// Label is a tag or a priority, and how many cases have it.
type Label struct {
	Name  string `json:"name"`
	Cases int    `json:"cases"`
}

// Tags lists a project's tags by name. Spellings that differ in letter case are one tag.
func (s *Store) Tags(ctx context.Context, project string) ([]Label, error) {
	entries, err := s.catalog(ctx, project)
	labels := map[string]Label{}
	for _, e := range entries {
		for i, tag := range e.tags {
			labels[tag] = labels[tag].counting(e.Tags[i])
		}
	}
	return inOrder(labels, sortedNames(labels)), err
}

// Priorities lists the priorities that a project's cases have, the highest first.
func (s *Store) Priorities(ctx context.Context, project string) ([]Label, error) {
	entries, err := s.catalog(ctx, project)
	labels := map[string]Label{}
	for _, e := range entries {
		labels[e.priority] = labels[e.priority].counting(e.Priority)
	}
	delete(labels, "")
	return inOrder(labels, slices.SortedFunc(maps.Keys(labels), comparePriorities)), err
}

func (l Label) counting(name string) Label { return Label{cmp.Or(l.Name, name), l.Cases + 1} }

func inOrder(labels map[string]Label, names []string) []Label {
	list := make([]Label, len(names))
	for i, name := range names {
		list[i] = labels[name]
	}
	return list
}

func sortedNames[T any](byName map[string]T) []string {
	keys := make(map[string]string, len(byName))
	for name := range byName {
		keys[name] = sortable(name) + "\x00" + name
	}
	return slices.SortedFunc(maps.Keys(keys), func(a, b string) int { return strings.Compare(keys[a], keys[b]) })
}

// cleanFolder spells a path one way: " Shop / Cart/" is Shop/Cart.
func cleanFolder(path string) string {
	var names []string
	for name := range strings.SplitSeq(path, "/") {
		if name = strings.TrimSpace(name); name != "" {
			names = append(names, name)
		}
	}
	return strings.Join(names, "/")
}

func inFolder(path, folder string) bool {
	rest, found := strings.CutPrefix(path, folder)
	return found && (rest == "" || rest[0] == '/')
}
