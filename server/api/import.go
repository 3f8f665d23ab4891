package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path"
	"strings"

	"testhand/server/auth"
	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/casefile"
	"testhand/shared/testcase"
)

const (
	// importsAtOnce bounds memory: reading a file takes many times its size.
	importsAtOnce = 2
	sampleCases   = 50
	sampleSteps   = 50
	shownProblems = 200
)

// ImportReport says what an import did, or would do.
type ImportReport struct {
	Refusal      string            `json:"refusal,omitempty" doc:"In a preview, why the file cannot be imported. Other roles for its columns may help."`
	New          int               `json:"new"`
	Changed      int               `json:"changed"`
	Unchanged    int               `json:"unchanged"`
	Sample       []ImportSample    `json:"sample" doc:"Up to 50 cases: changed ones first, then new, then unchanged."`
	Problems     []ImportProblem   `json:"problems" doc:"The first 200."`
	ProblemCount int               `json:"problem_count"`
	Columns      []casefile.Column `json:"columns" doc:"A role of auto is one that was recognised and cannot be chosen."`
	Roles        []string          `json:"roles" doc:"What a column can be said to hold."`
	Archive      *ArchiveContents  `json:"archive,omitempty" doc:"What else a project's zip holds."`
}

// ImportSample is a case as it was read, with up to 50 of its steps.
type ImportSample struct {
	ID        string          `json:"id,omitempty" doc:"Missing for a new case in a preview."`
	Effect    store.Effect    `json:"effect" enum:"new,changed,unchanged"`
	Source    testcase.Source `json:"source"`
	Case      testcase.Case   `json:"case"`
	StepCount int             `json:"step_count"`
}

// ImportProblem is a part of a file that was left out, or needs a look.
type ImportProblem struct {
	Source  testcase.Source `json:"source"`
	Message string          `json:"message"`
}

type upload struct {
	InProject
	Name    string   `query:"name" required:"true" maxLength:"255" doc:"The file's name, whose extension gives the format."`
	Folder  string   `query:"folder" maxLength:"500" doc:"A folder to put the file's own folders and cases in."`
	Columns []string `query:"column,explode" maxItems:"200" doc:"KEY=ROLE, for each column whose role is to be another than was found."`
	RawBody []byte   `contentType:"application/octet-stream"`
}

func (a *API) importRoutes() {
	turns, validate := make(chan struct{}, importsAtOnce), validator[Archive](a)
	handler := func(preview bool) func(context.Context, *upload) (ImportReport, error) {
		return func(ctx context.Context, in *upload) (ImportReport, error) {
			select {
			case turns <- struct{}{}:
				defer func() { <-turns }()
			default:
				return ImportReport{}, refusal.New(http.StatusTooManyRequests, "", "The server is busy with other imports. Try again in a moment.")
			}
			report := ImportReport{Sample: []ImportSample{}, Problems: []ImportProblem{}, Columns: []casefile.Column{}, Roles: casefile.Roles()}
			var err error
			if strings.EqualFold(path.Ext(in.Name), ".zip") {
				err = a.importArchive(ctx, in, validate, preview, &report)
			} else {
				err = a.importFile(ctx, in, preview, &report)
			}
			if refused, ok := errors.AsType[*refusal.Error](err); ok && preview {
				report.Refusal, err = refused.Message, nil
			}
			if err != nil || preview {
				return report, err
			}
			return report, a.audit(ctx, in.Project, "case.import", in.Name, fmt.Sprintf("%d new, %d changed", report.New, report.Changed))
		}
	}
	route(a, taking(casefile.MaxFileBytes, op(auth.Tester, "POST /api/projects/{project}/import/preview", "Preview an import")), handler(true))
	route(a, taking(casefile.MaxFileBytes, op(auth.Tester, "POST /api/projects/{project}/import", "Import a file")), handler(false))
}

func (a *API) importFile(ctx context.Context, in *upload, preview bool, report *ImportReport) error {
	options := casefile.Options{Upload: true, Columns: map[string]string{}}
	for _, pair := range in.Columns {
		at := strings.LastIndex(pair, "=")
		if at < 0 {
			return refusal.Invalid("column", "Write a column's role like Steps=step.")
		} else if role := pair[at+1:]; role != casefile.AutoRole {
			options.Columns[pair[:at]] = role
		}
	}
	read, err := casefile.Parse(in.Name, in.RawBody, options)
	if report.Columns = append(report.Columns, read.Columns...); err != nil {
		return refusal.Invalid("", "%v.", err)
	}
	file := store.Import{Name: in.Name}
	for _, c := range read.Cases {
		if in.Folder != "" {
			c.Folder = in.Folder + "/" + c.Folder
		}
		file.Cases = append(file.Cases, store.CaseContent{Case: c})
	}
	if err := a.checkCredentials(ctx, in.Project, "", file.Cases); err != nil {
		return err
	}
	var imported store.Imported
	if preview {
		imported, err = a.Store.PreviewImport(ctx, in.Project, file)
	} else {
		imported, err = a.Store.ImportCases(ctx, in.Project, auth.From(ctx).UserID, file)
	}
	imported.Problems = append(read.Problems, imported.Problems...)
	report.add(imported)
	return err
}

func (r *ImportReport) add(imported store.Imported) {
	counts := map[store.Effect]int{}
	for _, c := range imported.Cases {
		counts[c.Effect]++
	}
	r.New, r.Changed, r.Unchanged = counts[store.Added], counts[store.Changed], counts[store.Unchanged]
	for _, effect := range []store.Effect{store.Changed, store.Added, store.Unchanged} {
		for _, c := range imported.Cases {
			if shown := c.Content.Case; c.Effect == effect && len(r.Sample) < sampleCases {
				shown.Steps, shown.DataTable.Rows = first(shown.Steps, sampleSteps), first(shown.DataTable.Rows, sampleSteps)
				r.Sample = append(r.Sample, ImportSample{c.ID, effect, shown.Source, shown, len(c.Content.Case.Steps)})
			}
		}
	}
	r.ProblemCount = len(imported.Problems)
	for _, p := range first(imported.Problems, shownProblems) {
		r.Problems = append(r.Problems, ImportProblem(p))
	}
}

func first[T any](list []T, count int) []T { return list[:min(len(list), count)] }
