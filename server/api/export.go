package api

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"maps"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"testhand/server/auth"
	"testhand/server/blob"
	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/casefile"
	"testhand/shared/testcase"
)

// CaseExport asks for cases as a file.
type CaseExport struct {
	Format    string          `json:"format" enum:"xlsx,csv,tsv,md,json"`
	Selection store.Selection `json:"selection" doc:"The components that these cases call come with them. An empty filter picks every case."`
}

func (a *API) exportRoutes() {
	handle(a, givingFile(op(auth.Viewer, "POST /api/projects/{project}/export", "Export cases")), a.exportCases)
	handle(a, givingFile(op(auth.Viewer, "GET /api/projects/{project}/export", "Export a project")), a.exportProject)
}

func (a *API) exportCases(ctx context.Context, in *withBody[CaseExport]) (*huma.StreamResponse, error) {
	picked, err := a.casesAndComponents(ctx, in.Project, in.Body.Selection)
	if err != nil {
		return nil, err
	} else if len(picked) == 0 {
		return nil, refusal.Invalid("selection", "No case is picked.")
	}
	components, err := a.Store.Components(ctx, in.Project)
	if err != nil {
		return nil, err
	}
	var cases []testcase.Case
	included, called := map[string]bool{}, map[string]bool{}
	for _, c := range picked {
		cases, included[c.Case.ID] = append(cases, c.Case), true
		inlined, _ := withCalls(c.Case, components) // A broken call is exported as it is written.
		for _, key := range inlined.Calls {
			called[key] = true
		}
	}
	for _, c := range components {
		if called[c.Case.ID] && !included[c.Case.ID] {
			cases = append(cases, c.Case)
		}
	}
	var file bytes.Buffer
	name := "cases." + in.Body.Format
	if err := casefile.Write(&file, name, cases); err != nil {
		return nil, refusal.Invalid("format", "%v.", err)
	}
	return a.download(name, func(w io.Writer) error {
		_, err := file.WriteTo(w)
		return err
	}), nil
}

// casesAndComponents is store.SelectCases, but its filter matches components too.
func (a *API) casesAndComponents(ctx context.Context, project string, selection store.Selection) ([]store.Case, error) {
	if selection.Filter != nil {
		matches, err := a.Store.CaseIDs(ctx, project, *selection.Filter, store.CaseOrder{})
		if err != nil {
			return nil, err
		}
		selection.Cases = append(selection.Cases, matches...)
	}
	return a.Store.Cases(ctx, project, selection.Cases)
}

func (a *API) exportProject(ctx context.Context, in *InProject) (*huma.StreamResponse, error) {
	archive, err := a.archiveOf(ctx, in.Project)
	if err != nil {
		return nil, err
	}
	return a.download("project.zip", func(w io.Writer) error {
		out := zip.NewWriter(w)
		entry, err := out.Create(archiveEntry)
		if err != nil {
			return err
		}
		if err := json.NewEncoder(entry).Encode(archive); err != nil {
			return err
		}
		for _, digest := range archive.digests() {
			if err := a.zipBlob(ctx, out, attachmentEntries+digest, blob.AttachmentKey(in.Project, digest)); err != nil {
				return err // With no index at its end, nothing takes the zip for a whole one.
			}
		}
		return out.Close()
	}), nil
}

func (a *API) archiveOf(ctx context.Context, project string) (archive Archive, err error) {
	cases, err := a.casesAndComponents(ctx, project, store.Selection{Filter: &store.CaseFilter{}})
	if err != nil {
		return archive, err
	}
	archive.Format = archiveFormat
	keys, names := map[string]string{}, map[string]string{}
	for _, c := range cases {
		archive.Cases, keys[c.ID] = append(archive.Cases, c.CaseContent), c.Case.ID
	}
	if archive.Environments, err = a.Store.Environments().List(ctx, project); err != nil {
		return archive, err
	}
	for i, environment := range archive.Environments {
		names[environment.ID], archive.Environments[i].Settings.CredentialFolder = environment.Name, ""
		maps.DeleteFunc(environment.Settings.Parameters, func(name, _ string) bool { return testcase.SecretName(name) })
	}
	if archive.Sets, err = a.Store.Sets().List(ctx, project); err != nil {
		return archive, err
	}
	for i, set := range archive.Sets {
		archive.Sets[i] = translated(set, keys, names)
	}
	if archive.Guidance, err = a.Store.Guidance().List(ctx, project); err != nil {
		return archive, err
	}
	archive.Recipes, err = a.Store.AllRecipes(ctx, project)
	return archive, err
}

// translated returns a set that calls its cases and its environment otherwise, without those that have no other name.
func translated(set store.Set, cases, environments map[string]string) store.Set {
	for _, list := range []*[]string{&set.Selection.Cases, &set.Selection.Manual} {
		var names []string
		for _, name := range *list {
			names = append(names, cases[name])
		}
		*list = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	}
	set.Environment = environments[set.Environment]
	return set
}
