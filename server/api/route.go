package api

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"syscall"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"testhand/server/auth"
	"testhand/server/refusal"
	"testhand/server/store"
)

// NeedExtension is the key under which the OpenAPI description gives each operation's auth.Need.
const NeedExtension = "x-needs"

// InProject is embedded in the input of every route under /api/projects/{project}.
type InProject struct {
	Project string `path:"project" maxLength:"64"`
}

// nothing is the input of a route that takes none.
type nothing struct{}

// op describes a route, such as op(auth.Tester, "POST /api/projects/{project}/cases", "Create a case").
func op(need auth.Need, pattern, summary string) huma.Operation {
	method, path, _ := strings.Cut(pattern, " ")
	return huma.Operation{
		OperationID: strings.ToLower(strings.Join(strings.Fields(strings.NewReplacer("'", "", ",", "").Replace(summary)), "-")),
		Method:      method, Path: path, Summary: summary, Extensions: map[string]any{NeedExtension: need},
	}
}

// handle adds a route whose output sets its own headers or body, as huma has it.
func handle[I, O any](a *API, operation huma.Operation, handler func(context.Context, *I) (*O, error)) {
	huma.Register(a.huma, operation, func(ctx context.Context, in *I) (*O, error) {
		out, err := handler(ctx, in)
		return out, a.worded(ctx, err)
	})
}

// route adds a route that answers with JSON.
func route[I, O any](a *API, operation huma.Operation, handler func(context.Context, *I) (O, error)) {
	handle(a, operation, func(ctx context.Context, in *I) (*struct{ Body O }, error) {
		body, err := handler(ctx, in)
		return &struct{ Body O }{body}, err
	})
}

// command adds a route that answers with nothing.
func command[I any](a *API, operation huma.Operation, handler func(context.Context, *I) error) {
	handle(a, operation, func(ctx context.Context, in *I) (*struct{}, error) { return nil, handler(ctx, in) })
}

// worded gives the caller a refusal's words, and keeps those of any other error for the log.
func (a *API) worded(ctx context.Context, err error) error {
	refused, isRefusal := errors.AsType[*refusal.Error](err)
	switch {
	case err == nil:
		return nil
	case isRefusal && refused.Field == "":
		return huma.NewError(refused.Status, refused.Message)
	case isRefusal:
		return huma.NewError(refused.Status, refused.Message, &huma.ErrorDetail{Location: "body." + refused.Field, Message: refused.Message})
	case errors.Is(err, syscall.ENOSPC) || store.IsFull(err):
		a.Log.ErrorContext(ctx, "the disk is full", "error", err)
		return huma.NewError(http.StatusInsufficientStorage, "The server's disk is full, so nothing was changed. Ask an administrator to make room.")
	case ctx.Err() == nil:
		a.Log.ErrorContext(ctx, "a request failed", "error", err)
	}
	return huma.NewError(http.StatusInternalServerError, "The server could not do that. Its log says why.")
}

// withoutValues keeps what was sent, which may be a password, out of the reply that refuses it.
func withoutValues(_ huma.Context, _ string, body any) (any, error) {
	if problem, ok := body.(*huma.ErrorModel); ok {
		for _, detail := range problem.Errors {
			detail.Value = nil
		}
	}
	return body, nil
}

// taking lets a route's body be of a size, and gives it the time to arrive.
func taking(size int64, operation huma.Operation) huma.Operation {
	operation.MaxBodyBytes, operation.BodyReadTimeout = size, 5*time.Minute
	return operation
}

// withBody is the input of a project's route that takes only a body.
type withBody[T any] struct {
	InProject
	Body T
}
