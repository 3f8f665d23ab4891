package api

import (
	"cmp"
	"context"

	"testhand/server/auth"
	"testhand/server/refusal"
	"testhand/server/store"
)

type ofToken struct {
	Token string `path:"token" maxLength:"64" doc:"Its ID."`
}

type newToken struct {
	Name      string `json:"name" minLength:"1" maxLength:"100"`
	Project   string `json:"project,omitempty" maxLength:"64" doc:"The ID of the only project that it reaches."`
	ExpiresAt int64  `json:"expires_at,omitempty" minimum:"0"`
}

type newRobotToken struct {
	Name string `json:"name" minLength:"1" maxLength:"100"`
	Pool string `json:"pool,omitempty" maxLength:"64" pattern:"^[A-Za-z0-9._-]*$" patternDescription:"letters, digits, dots and dashes" doc:"The only pool that it joins."`
}

// IssuedToken is a token that has just been made.
type IssuedToken struct {
	store.Token
	Secret string `json:"secret" doc:"It is shown this once."`
}

func (a *API) tokenRoutes() {
	route(a, op(auth.SignedIn, "GET /api/tokens", "List my tokens"), func(ctx context.Context, _ *nothing) ([]store.Token, error) {
		if auth.From(ctx).OnlyProject != "" {
			return nil, refusal.Forbidden("", "This token reaches only its project.")
		}
		return a.Store.Tokens(ctx, store.APIToken, auth.From(ctx).UserID)
	})
	route(a, op(auth.SignedIn, "POST /api/tokens", "Create a token"), a.createToken)
	command(a, op(auth.SignedIn, "DELETE /api/tokens/{token}", "Revoke a token"), func(ctx context.Context, in *ofToken) error {
		return a.revoke(ctx, store.APIToken, auth.From(ctx).UserID, in.Token)
	})
	route(a, op(auth.Administrator, "GET /api/robot-tokens", "List robot tokens"), func(ctx context.Context, _ *nothing) ([]store.Token, error) {
		return a.Store.Tokens(ctx, store.RobotToken, "")
	})
	route(a, op(auth.Administrator, "POST /api/robot-tokens", "Create a robot token"), func(ctx context.Context, in *struct{ Body newRobotToken }) (IssuedToken, error) {
		return a.issue(ctx, store.Token{Kind: store.RobotToken, Name: in.Body.Name, Pool: in.Body.Pool})
	})
	command(a, op(auth.Administrator, "DELETE /api/robot-tokens/{token}", "Revoke a robot token"), func(ctx context.Context, in *ofToken) error {
		return a.revoke(ctx, store.RobotToken, "", in.Token)
	})
}

func (a *API) createToken(ctx context.Context, in *struct{ Body newToken }) (IssuedToken, error) {
	caller, asked := auth.From(ctx), in.Body
	if asked.ExpiresAt != 0 && asked.ExpiresAt <= store.Now() {
		return IssuedToken{}, refusal.Invalid("expires_at", "That time has passed. Give it in milliseconds since 1970.")
	}
	if until := caller.Until(); until != 0 && asked.ExpiresAt > until {
		return IssuedToken{}, refusal.Invalid("expires_at", "A token cannot outlast the token that makes it.")
	}
	if asked.Project != "" {
		if err := a.Auth.Allow(ctx, caller, asked.Project, auth.Viewer); err != nil {
			return IssuedToken{}, refusal.MissingAs("project", err)
		}
	}
	return a.issue(ctx, store.Token{Kind: store.APIToken, Name: asked.Name, UserID: caller.UserID, Project: asked.Project, ExpiresAt: cmp.Or(asked.ExpiresAt, caller.Until())})
}

func (a *API) issue(ctx context.Context, token store.Token) (issued IssuedToken, err error) {
	err = a.audited(ctx, func(tx *store.Store) (deed, error) {
		if err = tx.RoomForToken(ctx, token.Kind, token.UserID); err == nil {
			issued.Token, issued.Secret, err = auth.Issue(ctx, tx, token)
		}
		return deed{token.Project, string(token.Kind) + "-token.create", token.Name, issued.ID}, err
	})
	return issued, err
}

func (a *API) revoke(ctx context.Context, kind store.TokenKind, user, id string) error {
	return a.audited(ctx, func(tx *store.Store) (deed, error) {
		name, err := tx.RevokeToken(ctx, kind, user, id)
		return deed{"", string(kind) + "-token.revoke", name, id}, err
	})
}
