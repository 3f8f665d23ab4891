package api

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"testhand/server/refusal"
	"testhand/shared/report"
)

// executionReport gives the files that "testhand run" writes, for somebody who has no account.
func (a *API) executionReport(ctx context.Context, in *InExecution) (*huma.StreamResponse, error) {
	e, err := a.execution(ctx, in)
	if err != nil {
		return nil, err
	}
	results, err := a.Runs.Results(ctx, e)
	if err != nil {
		return nil, err
	}
	return a.download(fmt.Sprintf("execution-%d.zip", e.Number), func(w io.Writer) error {
		out := zip.NewWriter(w)
		if err := report.Archive(out, results.Execution); err != nil {
			return err
		}
		for _, name := range slices.Sorted(maps.Keys(results.Pictures)) {
			// A picture that a lost robot never sent must not cost the report.
			if err := a.zipBlob(ctx, out, name, results.Pictures[name]); err != nil && !refusal.IsNotFound(err) {
				return err
			}
		}
		return out.Close()
	}), nil
}
