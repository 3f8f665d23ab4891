package api

import (
	"context"
	"fmt"
	"strings"

	"testhand/server/auth"
	"testhand/server/store"
)

// ChangedCases counts what a bulk action did.
type ChangedCases struct {
	Changed int `json:"changed"`
}

// PickedCases names the cases of a bulk action.
type PickedCases struct {
	Cases []string `json:"cases" minItems:"1" maxItems:"20000"`
}

// CaseMove puts cases in a folder.
type CaseMove struct {
	PickedCases
	Folder string `json:"folder" maxLength:"500" doc:"Such as Shop/Cart. Empty is the top."`
}

// CaseTagging changes the tags of cases.
type CaseTagging struct {
	PickedCases
	Add    []string `json:"add,omitempty" maxItems:"50"`
	Remove []string `json:"remove,omitempty" maxItems:"50"`
}

// FolderMove renames or moves a folder. If there is one at the new path, the two are merged.
type FolderMove struct {
	From string `json:"from" minLength:"1" maxLength:"500"`
	To   string `json:"to" maxLength:"500" doc:"Its whole new path."`
}

func (a *API) caseListRoutes() {
	route(a, op(auth.Viewer, "GET /api/projects/{project}/cases", "List cases"), func(ctx context.Context, in *struct {
		InProject
		store.CaseFilter
		store.CaseOrder
		store.Paging
	}) (store.Page[store.CaseSummary], error) {
		return a.Store.ListCases(ctx, in.Project, in.CaseFilter, in.CaseOrder, in.Paging)
	})
	route(a, op(auth.Viewer, "GET /api/projects/{project}/case-ids", "List the IDs of matching cases"), func(ctx context.Context, in *struct {
		InProject
		store.CaseFilter
		store.CaseOrder
	}) ([]string, error) {
		return a.Store.CaseIDs(ctx, in.Project, in.CaseFilter, in.CaseOrder)
	})
	route(a, op(auth.Viewer, "GET /api/projects/{project}/folders", "List folders"), func(ctx context.Context, in *InProject) ([]store.Folder, error) {
		return a.Store.Folders(ctx, in.Project)
	})
	route(a, op(auth.Viewer, "GET /api/projects/{project}/tags", "List tags"), func(ctx context.Context, in *InProject) ([]store.Label, error) {
		return a.Store.Tags(ctx, in.Project)
	})
	route(a, op(auth.Viewer, "GET /api/projects/{project}/priorities", "List priorities"), func(ctx context.Context, in *InProject) ([]store.Label, error) {
		return a.Store.Priorities(ctx, in.Project)
	})
	route(a, op(auth.Tester, "POST /api/projects/{project}/folders/move", "Move a folder"), func(ctx context.Context, in *withBody[FolderMove]) (ChangedCases, error) {
		moved, err := a.Store.MoveFolder(ctx, in.Project, auth.From(ctx).UserID, in.Body.From, in.Body.To)
		return ChangedCases{moved}, err
	})
	route(a, op(auth.Tester, "POST /api/projects/{project}/cases/move", "Move cases"), func(ctx context.Context, in *withBody[CaseMove]) (ChangedCases, error) {
		moved, err := a.Store.MoveCases(ctx, in.Project, auth.From(ctx).UserID, in.Body.Cases, in.Body.Folder)
		return ChangedCases{moved}, err
	})
	route(a, op(auth.Tester, "POST /api/projects/{project}/cases/tag", "Tag cases"), func(ctx context.Context, in *withBody[CaseTagging]) (ChangedCases, error) {
		tagged, err := a.Store.TagCases(ctx, in.Project, auth.From(ctx).UserID, in.Body.Cases, in.Body.Add, in.Body.Remove)
		return ChangedCases{tagged}, err
	})
	route(a, op(auth.Tester, "POST /api/projects/{project}/cases/delete", "Delete cases"), func(ctx context.Context, in *withBody[PickedCases]) (ChangedCases, error) {
		deleted, err := a.deleteCases(ctx, in.Project, in.Body.Cases)
		return ChangedCases{deleted}, err
	})
}

func (a *API) deleteCases(ctx context.Context, project string, ids []string) (int, error) {
	keys, err := a.Store.DeleteCases(ctx, project, auth.From(ctx).UserID, ids)
	if err != nil || len(keys) == 0 {
		return 0, err
	}
	return len(keys), a.audit(ctx, project, "case.delete", strings.Join(keys, ", "), fmt.Sprintf("%d deleted", len(keys)))
}
