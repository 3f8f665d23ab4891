package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"testhand/server/auth"
	"testhand/server/refusal"
	"testhand/server/store"
)

const sessionCookie = "testhand_session"

type originKey struct{}

// guard stands before every route, and before any of its input is read.
func (a *API) guard(ctx huma.Context, next func(huma.Context)) {
	request := humagin.Unwrap(ctx)
	ctx.SetHeader("Cache-Control", "no-store")
	caller, err := a.admit(request, needOf(ctx.Operation()))
	if problem, refused := errors.AsType[*huma.ErrorModel](a.worded(ctx.Context(), err)); refused {
		if problem.Status == http.StatusUnauthorized {
			ctx.SetHeader("WWW-Authenticate", "Bearer")
		}
		_ = huma.WriteErr(a.huma, ctx, problem.Status, problem.Detail) // The caller has gone.
		return
	}
	caller.Address = request.ClientIP()
	next(huma.WithValue(huma.WithContext(ctx, auth.With(ctx.Context(), caller)), originKey{}, a.originOf(request.Request)))
}

// needOf gives a route that states no need to administrators alone.
func needOf(operation *huma.Operation) auth.Need {
	need, _ := operation.Extensions[NeedExtension].(auth.Need)
	return cmp.Or(need, auth.Administrator)
}

func (a *API) admit(c *gin.Context, need auth.Need) (auth.Caller, error) {
	if need == auth.Anyone {
		return auth.Caller{}, nil
	}
	kind, secret := store.APIToken, auth.Bearer(c.Request.Header)
	if secret == "" {
		kind = store.SessionToken
		secret, _ = c.Cookie(sessionCookie)
	}
	caller, err := a.Auth.Identify(c.Request.Context(), kind, secret)
	if err != nil {
		return caller, err
	}
	if need == auth.SignedIn && caller.OnlyProject != "" && c.Request.Method != http.MethodGet {
		return caller, refusal.Forbidden("", "This token can change nothing outside its project.")
	}
	return caller, a.Auth.Allow(c.Request.Context(), caller, c.Param("project"), need)
}

// seenOrigin is the origin at which a request's caller sees this server.
func seenOrigin(ctx context.Context) string {
	origin, _ := ctx.Value(originKey{}).(string)
	return origin
}

func (a *API) originOf(r *http.Request) string {
	// Whoever forges the header only spoils their own links and cookie.
	if r.TLS != nil || strings.EqualFold(r.Header.Get("X-Forwarded-Proto"), "https") {
		return cmp.Or(a.PublicURL, "https://"+r.Host)
	}
	return cmp.Or(a.PublicURL, "http://"+r.Host)
}

// deed is what an entry of the audit log says was done.
type deed struct{ project, action, subject, detail string }

// audited makes a change and its entry in the log together, or neither. No two such changes overlap.
func (a *API) audited(ctx context.Context, change func(tx *store.Store) (deed, error)) error {
	return a.Store.Alone(ctx, func(tx *store.Store) error {
		did, err := change(tx)
		if err != nil {
			return err
		}
		return tx.Audit(ctx, auth.From(ctx).Did(did.project, did.action, did.subject, did.detail))
	})
}

// audit notes in the log what the caller did. It must hold no secret.
func (a *API) audit(ctx context.Context, project, action, subject, detail string) error {
	// What was done stays done if the caller hangs up.
	return a.Store.Audit(context.WithoutCancel(ctx), auth.From(ctx).Did(project, action, subject, detail))
}
