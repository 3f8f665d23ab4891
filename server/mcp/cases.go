package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"testhand/server/api"
	"testhand/server/client"
	"testhand/server/store"
	"testhand/shared/readiness"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

const casesInPage = 100

func (t tools) addCaseTools(server *sdk.Server) {
	add(server, reading("list_cases", "List the project's cases and components, 100 at a time, with their last verdicts."), t.listCases)
	add(server, reading("get_case", "Read a case."), t.getCase)
	add(server, reading("check_case", "Say how each step of a case would be read, which steps need a model, and what is missing. It saves nothing, and opens no browser."), t.checkCase)
	add(server, changing("save_case", "Create a case or, with its key and version, change one. What is left out of a change stays as it is."), t.saveCase)
	add(server, reading("list_environments", "List the environments that cases can run in, and the sets of cases."), t.listEnvironments)
}

type caseSearch struct {
	Search      string `json:"search,omitempty" jsonschema:"Words that must all be in the case."`
	Folder      string `json:"folder,omitempty"`
	Tag         string `json:"tag,omitempty" jsonschema:"Components have the tag component."`
	LastVerdict string `json:"last_verdict,omitempty" jsonschema:"passed, failed, blocked, error or none."`
	Offset      int    `json:"offset,omitempty"`
}

type listedCase struct {
	Key         string      `json:"key"`
	Title       string      `json:"title"`
	Folder      string      `json:"folder,omitempty"`
	Tags        []string    `json:"tags,omitempty"`
	LastVerdict run.Verdict `json:"last_verdict,omitempty"`
	LastRun     string      `json:"last_run,omitempty"`
}

func (t tools) listCases(ctx context.Context, in caseSearch) (store.Page[listedCase], error) {
	query := url.Values{"limit": {strconv.Itoa(casesInPage)}, "offset": {strconv.Itoa(in.Offset)}}
	for name, value := range map[string]string{"search": in.Search, "folder": in.Folder, "tag": in.Tag, "last_verdict": in.LastVerdict} {
		if value != "" {
			query.Set(name, value)
		}
	}
	found, err := get[store.Page[store.CaseSummary]](ctx, t, "/cases?"+query.Encode())
	page := store.Page[listedCase]{Items: []listedCase{}, Total: found.Total}
	for _, c := range found.Items {
		listed := listedCase{Key: c.Key, Title: c.Title, Folder: c.Folder, Tags: c.Tags}
		if len(c.Results) > 0 {
			listed.LastVerdict, listed.LastRun = c.Results[0].Verdict, c.Results[0].RunID
		}
		page.Items = append(page.Items, listed)
	}
	return page, err
}

// idOf finds a case by the key that people know.
func (t tools) idOf(ctx context.Context, key string) (string, error) {
	for offset := 0; key != ""; {
		found, err := get[store.Page[store.CaseSummary]](ctx, t, fmt.Sprintf("/cases?sort=key&limit=500&offset=%d&search=%s", offset, url.QueryEscape(key)))
		if err != nil {
			return "", err
		}
		if at := slices.IndexFunc(found.Items, func(c store.CaseSummary) bool { return c.Key == key }); at >= 0 {
			return found.Items[at].ID, nil
		}
		if offset += len(found.Items); offset >= found.Total {
			break
		}
	}
	return "", fmt.Errorf("no case has the key %q: list_cases gives the keys", key)
}

func (t tools) stored(ctx context.Context, key string) (store.Case, error) {
	id, err := t.idOf(ctx, key)
	if err != nil {
		return store.Case{}, err
	}
	return get[store.Case](ctx, t, "/cases/"+id)
}

type shownCase struct {
	Key     string `json:"key"`
	Version int64  `json:"version"`
	Link    string `json:"link"`
	testcase.Case
}

func (t tools) show(c store.Case) shownCase {
	shown := shownCase{c.Case.ID, c.Version, t.link("/cases/" + c.ID), c.Case}
	shown.Parameters = maps.Clone(shown.Parameters)
	maps.DeleteFunc(shown.Parameters, func(name, _ string) bool { return testcase.SecretName(name) })
	shown.DataTable.Rows = nil
	for _, row := range c.Case.DataTable.Rows {
		row = slices.Clone(row)
		for i, column := range c.Case.DataTable.Columns {
			if i < len(row) && testcase.SecretName(column) {
				row[i] = "(secret)"
			}
		}
		shown.DataTable.Rows = append(shown.DataTable.Rows, row)
	}
	return shown
}

type caseKey struct {
	Key string `json:"key" jsonschema:"Such as TC-12."`
}

func (t tools) getCase(ctx context.Context, in caseKey) (shownCase, error) {
	c, err := t.stored(ctx, in.Key)
	return t.show(c), err
}

// Wording is a case as an agent writes it.
type Wording struct {
	Title         string          `json:"title,omitempty"`
	Description   string          `json:"description,omitempty"`
	Folder        string          `json:"folder,omitempty" jsonschema:"Such as Shop/Cart."`
	Tags          []string        `json:"tags,omitempty"`
	Preconditions []string        `json:"preconditions,omitempty"`
	Steps         []testcase.Step `json:"steps,omitempty" jsonschema:"All the steps. Each has an action, an expected result or both."`
}

func (w Wording) over(c testcase.Case) testcase.Case {
	c.Title, c.Description, c.Folder = cmp.Or(w.Title, c.Title), cmp.Or(w.Description, c.Description), cmp.Or(w.Folder, c.Folder)
	c.Tags, c.Preconditions, c.Steps = given(w.Tags, c.Tags), given(w.Preconditions, c.Preconditions), given(given(w.Steps, c.Steps), []testcase.Step{})
	return c
}

func given[T any](list, otherwise []T) []T {
	if list == nil {
		return otherwise
	}
	return list
}

type caseToCheck struct {
	Key string `json:"key,omitempty" jsonschema:"A stored case. The other fields then replace its own."`
	Wording
	Environment string `json:"environment,omitempty"`
}

func (t tools) checkCase(ctx context.Context, in caseToCheck) (reading readiness.Case, err error) {
	var c store.Case
	if in.Key != "" {
		if c, err = t.stored(ctx, in.Key); err != nil {
			return reading, err
		}
	}
	c.Case = in.over(c.Case)
	return post[readiness.Case](ctx, t, "/reading", api.CaseDraft{CaseContent: c.CaseContent, Environment: in.Environment})
}

type caseToSave struct {
	Key     string `json:"key,omitempty" jsonschema:"The case to change. Leave it out to create one."`
	Version int64  `json:"version,omitempty" jsonschema:"The version that get_case gave, so that nobody's later change is lost."`
	Wording
}

func (t tools) saveCase(ctx context.Context, in caseToSave) (shownCase, error) {
	if in.Key == "" {
		c, err := post[store.Case](ctx, t, "/cases", store.CaseContent{Case: in.over(testcase.Case{})})
		return t.show(c), err
	}
	if in.Version == 0 {
		return shownCase{}, errors.New("give the version that get_case gave, or leave the key out to create a case")
	}
	c, err := t.stored(ctx, in.Key)
	if err == nil {
		c.Case = in.over(c.Case)
		c, err = client.Call[store.Case](ctx, t.api, http.MethodPut, t.project+"/cases/"+c.ID, api.CaseUpdate{CaseContent: c.CaseContent, Version: in.Version})
	}
	return t.show(c), err
}

type places struct {
	Environments []environment `json:"environments"`
	Sets         []string      `json:"sets,omitempty"`
}

type environment struct {
	Name       string   `json:"name"`
	Parameters []string `json:"parameters,omitempty"`
	Credential string   `json:"credential,omitempty"`
}

func (t tools) listEnvironments(ctx context.Context, _ struct{}) (all places, err error) {
	environments, err := get[[]store.Environment](ctx, t, "/environments")
	if err != nil {
		return all, err
	}
	all.Environments = []environment{}
	for _, e := range environments {
		all.Environments = append(all.Environments, environment{e.Name, slices.Sorted(maps.Keys(e.Settings.Parameters)), e.Settings.Credential})
	}
	sets, err := get[[]store.Set](ctx, t, "/sets")
	for _, set := range sets {
		all.Sets = append(all.Sets, set.Name)
	}
	return all, err
}

// orOnly returns an environment's name or, with none, that of the project's only one.
func (t tools) orOnly(ctx context.Context, name string) (string, error) {
	if name != "" {
		return name, nil
	}
	environments, err := get[[]store.Environment](ctx, t, "/environments")
	if len(environments) == 1 {
		name = environments[0].Name
	}
	return name, err
}
