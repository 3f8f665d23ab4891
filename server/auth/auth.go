package auth

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"testhand/server/refusal"
	"testhand/server/store"
)

// Service answers from the database each time, so that a change of rights holds at once, on every server.
type Service struct {
	store    *store.Store
	hashing  chan struct{}
	attempts attempts
}

// New returns a Service for a store.
func New(s *store.Store) *Service {
	return &Service{store: s, hashing: make(chan struct{}, maxHashing), attempts: attempts{windows: map[string]*window{}}}
}

// Caller is who made a request. With no UserID it is nobody.
type Caller struct {
	UserID, Name, Email string
	// Administrator is false for a token with an OnlyProject, whoever owns it.
	Administrator bool
	// OnlyProject, if set, is the one project that the caller's token reaches.
	OnlyProject string
	// Address is the IP address that the request came from.
	Address string

	token store.Token
}

type callerKey struct{}

// With returns a context that carries a caller.
func With(ctx context.Context, caller Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

// From returns the caller of a request that the guard has let in.
func From(ctx context.Context) Caller {
	caller, _ := ctx.Value(callerKey{}).(Caller)
	return caller
}

// Did makes an entry for the audit log. It must hold no secret.
func (c Caller) Did(project, action, subject, detail string) store.AuditEntry {
	return store.AuditEntry{Project: project, UserID: c.UserID, UserName: c.Name, Address: c.Address, Action: action, Subject: subject, Detail: detail}
}

// Until is when the caller's API token expires, or 0.
func (c Caller) Until() int64 {
	if c.token.Kind != store.APIToken {
		return 0
	}
	return c.token.ExpiresAt
}

func unknownCaller() error {
	return refusal.New(http.StatusUnauthorized, "", "Sign in, or send a token that is neither expired nor revoked.")
}

// Identify returns the owner of a session or an API token.
func (s *Service) Identify(ctx context.Context, kind store.TokenKind, secret string) (Caller, error) {
	return s.owner(ctx, kind, digest(secret))
}

func (s *Service) owner(ctx context.Context, kind store.TokenKind, hash string) (Caller, error) {
	token, err := s.use(ctx, kind, hash)
	if err != nil {
		return Caller{}, err
	}
	user, err := s.store.User(ctx, token.UserID)
	if err != nil {
		return Caller{}, err
	} else if user.Disabled {
		return Caller{}, unknownCaller()
	}
	// The stand-in's time ends with the set-up. It is not disabled, so that the cases and schedules that it saved still run.
	if user.Email == localAccount {
		if done, err := s.store.AdministratorCanSignIn(ctx); done || err != nil {
			return Caller{}, cmp.Or(err, unknownCaller())
		}
	}
	return callerOf(user, token), nil
}

func callerOf(user store.User, token store.Token) Caller {
	return Caller{
		UserID: user.ID, Name: user.Name, Email: user.Email,
		Administrator: user.Administrator && token.Project == "", OnlyProject: token.Project, token: token,
	}
}

// Allow refuses a caller, just identified, who lacks a need. To a stranger, there is no such project.
func (s *Service) Allow(ctx context.Context, caller Caller, project string, need Need) error {
	roles := []Need{Viewer, Tester, ProjectAdmin}
	switch {
	case need == Anyone:
		return nil
	case caller.UserID == "":
		return unknownCaller()
	case need == SignedIn, need == Administrator && caller.Administrator:
		return nil
	case !slices.Contains(roles, need):
		return refusal.Forbidden("", "Only an administrator of this server may do that.")
	case caller.OnlyProject != "" && caller.OnlyProject != project:
		return refusal.NotFound("project")
	}
	role, err := s.store.Role(ctx, project, caller.UserID)
	if err == nil && slices.Index(roles, Need(role)) < slices.Index(roles, need) {
		return refusal.Forbidden("", "That takes the role %s in this project, and yours is %s.", need, role)
	}
	return err
}

// Check is Allow for a caller who was identified some time ago: the token is read again.
func (s *Service) Check(ctx context.Context, caller Caller, project string, need Need) error {
	caller, err := s.owner(ctx, caller.token.Kind, caller.token.Hash)
	if err != nil {
		return err
	}
	return s.Allow(ctx, caller, project, need)
}

// MayUseFolder reports whether a user may use a folder's credentials in a project. Naming no folder takes no right.
func (s *Service) MayUseFolder(ctx context.Context, user, project, folder string) (bool, error) {
	if folder == "" {
		return true, nil
	}
	folders, err := s.store.UsableFolders(ctx, project, user)
	return slices.Contains(folders, folder), err
}
