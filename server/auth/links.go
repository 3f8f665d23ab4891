package auth

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"testhand/server/refusal"
	"testhand/server/store"
)

// A link is a path whose fragment is a one-time token. Browsers send no fragment, so no proxy's log has it.
const (
	LinkPrefix     = "/link#"
	invitationLife = 7 * 24 * time.Hour
	linkLife       = 24 * time.Hour
)

// localAccount is the word that "Local administrator" has for an email.
const localAccount = "local"

// Link says what a one-time link will do.
type Link struct {
	Purpose string `json:"purpose" enum:"set-up,invitation,reset,sign-in" doc:"set-up takes an email, a name and a password; invitation a password, and a name if wished; reset a password; sign-in nothing."`
	Email   string `json:"email,omitempty"`
	Name    string `json:"name,omitempty"`

	token store.Token
	user  store.User
}

// Account is what the user of a link says of themselves.
type Account struct {
	Email    string `json:"email,omitempty" maxLength:"254"`
	Name     string `json:"name,omitempty" maxLength:"100"`
	Password string `json:"password,omitempty" maxLength:"1000" doc:"At least 12 characters."`
}

func newLink(ctx context.Context, s *store.Store, token store.Token, life time.Duration) (string, error) {
	token.ExpiresAt = after(life)
	_, secret, err := Issue(ctx, s, token)
	return LinkPrefix + secret, err
}

// SetUpLink returns a link that makes an administrator, or nothing if one can sign in already.
func (s *Service) SetUpLink(ctx context.Context) (string, error) {
	if done, err := s.store.AdministratorCanSignIn(ctx); done || err != nil {
		return "", err
	}
	return newLink(ctx, s.store, store.Token{Kind: store.SetUpLink}, linkLife)
}

// LocalAdministrator returns the account that stands in for an administrator, or nobody once the site has been set up.
func (s *Service) LocalAdministrator(ctx context.Context) (store.User, error) {
	if done, err := s.store.AdministratorCanSignIn(ctx); done || err != nil {
		return store.User{}, err
	}
	return s.ownAccount(ctx, localAccount, "Local administrator", true)
}

// DemoLink returns a link that signs in with no password: as a local administrator until the site has been set up,
// and after that as a guest who is only a tester of the demo's project.
func (s *Service) DemoLink(ctx context.Context, project string) (string, error) {
	user, err := s.LocalAdministrator(ctx)
	if err == nil && user.ID == "" {
		if user, err = s.ownAccount(ctx, "demo-guest", "Demo guest", false); err == nil {
			err = s.store.SetMember(ctx, project, user.ID, store.Tester)
		}
	}
	if err != nil {
		return "", err
	}
	return newLink(ctx, s.store, store.Token{Kind: store.SignInLink, UserID: user.ID}, linkLife)
}

// PasswordLink returns a link with which a user chooses a password, in place of any earlier link.
// One that a project's admin made names the project, and opens only an account that reaches nothing else.
func PasswordLink(ctx context.Context, tx *store.Store, user store.User, project string) (string, error) {
	if user.Disabled {
		return "", refusal.Conflict("", "%s is disabled. Enable the account first.", user.Name)
	} else if !store.IsEmail(user.Email) {
		return "", refusal.Conflict("", "%s is one of the server's own accounts, which have no password.", user.Name)
	}
	if err := tx.DropTokens(ctx, store.PasswordLink, user.ID); err != nil {
		return "", err
	}
	life := invitationLife
	if user.HasPassword {
		life = linkLife
	}
	return newLink(ctx, tx, store.Token{Kind: store.PasswordLink, UserID: user.ID, Project: project}, life)
}

// RecoveryLink is PasswordLink for whoever has the server's data, and has been locked out.
func (s *Service) RecoveryLink(ctx context.Context, email string) (link string, err error) {
	err = s.store.Tx(ctx, func(tx *store.Store) error {
		user, err := tx.UserByEmail(ctx, email)
		if err != nil {
			return err
		}
		if link, err = PasswordLink(ctx, tx, user, ""); err != nil {
			return err
		}
		return tx.Audit(ctx, Caller{Name: "The command line"}.Did("", "user.link", user.Email, ""))
	})
	return link, err
}

// ReadLink says what a link's token will do, and does not use it up.
func (s *Service) ReadLink(ctx context.Context, secret string) (Link, error) {
	return readLink(ctx, s.store, secret)
}

func deadLink() error {
	return refusal.New(http.StatusGone, "token", "This link has been used or replaced, or has expired. Ask an administrator for a new one.")
}

func readLink(ctx context.Context, s *store.Store, secret string) (Link, error) {
	token, err := s.LiveToken(ctx, digest(secret), store.SetUpLink, store.PasswordLink, store.SignInLink)
	if refusal.IsNotFound(err) {
		return Link{}, deadLink()
	} else if err != nil {
		return Link{}, err
	}
	if token.Kind == store.SetUpLink {
		done, err := s.AdministratorCanSignIn(ctx)
		if done {
			err = deadLink()
		}
		return Link{Purpose: string(token.Kind), token: token}, err
	}
	user, err := s.User(ctx, token.UserID)
	if err != nil {
		return Link{}, err
	} else if user.Disabled {
		return Link{}, deadLink()
	}
	// A demo's link that was printed before the set-up must not lead past the sign-in after it.
	if token.Kind == store.SignInLink && user.Administrator {
		if done, err := s.AdministratorCanSignIn(ctx); done || err != nil {
			return Link{}, cmp.Or(err, deadLink())
		}
	}
	link := Link{Purpose: string(token.Kind), Email: user.Email, Name: user.Name, token: token, user: user}
	if token.Kind == store.PasswordLink {
		link.Purpose = map[bool]string{false: "invitation", true: "reset"}[user.HasPassword]
	}
	return link, withinProject(ctx, s, user, token.Project)
}

func withinProject(ctx context.Context, s *store.Store, user store.User, project string) error {
	if project == "" {
		return nil
	}
	projects, err := s.ProjectsOf(ctx, user.ID)
	if user.Administrator || slices.ContainsFunc(projects, func(p store.ProjectRole) bool { return p.ID != project }) {
		return refusal.New(http.StatusGone, "token", "This invitation was to one project, and the account has got more rights since. Ask an administrator for a new link.")
	}
	return err
}

// UseLink does what a link is for, and signs its user in. A request that is refused leaves the link as it was.
func (s *Service) UseLink(ctx context.Context, secret string, account Account) (session Session, err error) {
	link, err := s.ReadLink(ctx, secret)
	if err != nil {
		return session, err
	}
	var hash string
	if link.token.Kind != store.SignInLink {
		if hash, err = s.hashNew(ctx, account.Password); err != nil {
			return session, err
		}
	}
	err = s.store.Alone(ctx, func(tx *store.Store) error {
		// Somebody else may have used it while the password was hashed.
		link, err := readLink(ctx, tx, secret)
		if err != nil {
			return err
		}
		user, err := link.apply(ctx, tx, account, hash)
		if err == nil {
			session, err = startSession(ctx, tx, user, "by a link: "+link.Purpose)
		}
		return err
	})
	if err == nil {
		s.attempts.forget(session.Caller.Email)
	}
	return session, err
}

func (l Link) apply(ctx context.Context, tx *store.Store, account Account, hash string) (user store.User, err error) {
	if _, err := tx.RevokeToken(ctx, l.token.Kind, l.token.UserID, l.token.ID); err != nil {
		return user, err
	}
	switch user = l.user; {
	case l.token.Kind == store.SignInLink:
		return user, nil
	case l.token.Kind == store.SetUpLink:
		user, err = tx.CreateUser(ctx, account.Email, account.Name, true)
	case account.Name != "":
		err = tx.RenameUser(ctx, user.ID, account.Name)
	}
	if err == nil {
		err = tx.SetPasswordHash(ctx, user.ID, hash, "")
	}
	if err != nil {
		return user, err
	}
	return tx.User(ctx, user.ID)
}
