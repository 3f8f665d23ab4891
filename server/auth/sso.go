package auth

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"testhand/server/store"
	"testhand/shared/origin"
)

const (
	// SSOAttemptLife is how long a person may take at the provider.
	SSOAttemptLife = 15 * time.Minute
	// SSOSessionLife is short, since only a sign-in learns that somebody has left a group, or the company.
	SSOSessionLife = 24 * time.Hour
	providerLimit  = 15 * time.Second
	attemptPurpose = "a single sign-on"
)

// SSOProblem is why a single sign-on let nobody in. The sign-in screen has words for each.
type SSOProblem string

// The problems. Any other error is the provider's or the server's.
const (
	SSOExpired    SSOProblem = "expired"
	SSODenied     SSOProblem = "denied"
	SSONoAccess   SSOProblem = "no-access"
	SSOUnverified SSOProblem = "unverified"
	SSOTaken      SSOProblem = "taken"
	SSODisabled   SSOProblem = "disabled"
)

func (p SSOProblem) Error() string { return string(p) }

// SSOSettings name an OpenID Connect provider. With no Issuer, there is no single sign-on.
type SSOSettings struct {
	Issuer, ClientID, ClientSecret string
	// Name is what the sign-in screen calls it.
	Name string
	// Scopes are asked for beside openid. The default is profile, email and, if the provider offers it, groups.
	Scopes      []string
	GroupsClaim string
}

// SSO signs people in through a provider. It keeps nothing of a sign-in under way, so any server can finish one.
type SSO struct {
	SSOSettings
	store  *store.Store
	client *http.Client
	found  atomic.Pointer[oidc.Provider]
}

// NewSSO returns nil if there is no issuer. It does not call the provider: a server must start while that is down.
func NewSSO(s *store.Store, settings SSOSettings) (*SSO, error) {
	if settings.Issuer == "" {
		return nil, nil
	}
	issuer, err := url.Parse(settings.Issuer)
	if err != nil || issuer.Host == "" || issuer.Scheme != "https" && (issuer.Scheme != "http" || !origin.Loopback(issuer.Hostname())) {
		return nil, errors.New("--oidc-issuer: write it like https://login.example.com, exactly as the provider does")
	}
	if settings.ClientID == "" {
		return nil, errors.New("--oidc-client-id: give the ID that the provider has for Testhand")
	}
	settings.Name, settings.GroupsClaim = cmp.Or(settings.Name, "single sign-on"), cmp.Or(settings.GroupsClaim, "groups")
	return &SSO{SSOSettings: settings, store: s, client: &http.Client{Timeout: providerLimit}}, nil
}

// ssoAttempt is a sign-in under way. The browser keeps it, encrypted.
type ssoAttempt struct {
	State, Nonce, Verifier, Callback, Next string
	Until                                  int64
}

func (s *SSO) discover(ctx context.Context, callback string) (provider *oidc.Provider, config oauth2.Config, err error) {
	if provider = s.found.Load(); provider == nil {
		if provider, err = oidc.NewProvider(oidc.ClientContext(ctx, s.client), s.Issuer); err != nil {
			return nil, config, fmt.Errorf("reading the provider's settings: %w", err)
		}
		s.found.Store(provider)
	}
	var offered struct {
		Scopes []string `json:"scopes_supported"`
	}
	scopes := s.Scopes
	if len(scopes) == 0 {
		if scopes, err = []string{"profile", "email"}, provider.Claims(&offered); slices.Contains(offered.Scopes, "groups") {
			scopes = append(scopes, "groups")
		}
	}
	return provider, oauth2.Config{
		ClientID: s.ClientID, ClientSecret: s.ClientSecret, Endpoint: provider.Endpoint(), RedirectURL: callback, Scopes: append([]string{oidc.ScopeOpenID}, scopes...),
	}, err
}

// Begin returns the provider's page to send a browser to, and what that browser must bring to Finish.
func (s *SSO) Begin(ctx context.Context, callback, next string) (page, kept string, err error) {
	_, config, err := s.discover(ctx, callback)
	if err != nil {
		return "", "", err
	}
	attempt := ssoAttempt{rand.Text(), rand.Text(), oauth2.GenerateVerifier(), callback, next, after(SSOAttemptLife)}
	return config.AuthCodeURL(attempt.State, oidc.Nonce(attempt.Nonce), oauth2.S256ChallengeOption(attempt.Verifier)), s.store.Encrypt(attemptPurpose, attempt), nil
}

// Finish takes the provider's answer, and starts a session. Next is what Begin was given.
func (s *SSO) Finish(ctx context.Context, kept, state, code string) (session Session, next string, err error) {
	var attempt ssoAttempt
	if !s.store.Decrypt(attemptPurpose, kept, &attempt) || attempt.Until < store.Now() || subtle.ConstantTimeCompare([]byte(state), []byte(attempt.State)) != 1 {
		return session, "", SSOExpired
	}
	if code == "" {
		return session, attempt.Next, SSODenied
	}
	who, err := s.identify(oidc.ClientContext(ctx, s.client), attempt, code)
	if err == nil {
		session, err = s.admit(ctx, who)
	}
	return session, attempt.Next, err
}

func (s *SSO) identify(ctx context.Context, attempt ssoAttempt, code string) (who identity, err error) {
	provider, config, err := s.discover(ctx, attempt.Callback)
	if err != nil {
		return who, err
	}
	tokens, err := config.Exchange(ctx, code, oauth2.VerifierOption(attempt.Verifier))
	if refused, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		// Its description may repeat the client's secret.
		return who, fmt.Errorf("the provider refused the code: %d %.50q", refused.Response.StatusCode, refused.ErrorCode)
	} else if err != nil {
		return who, err
	}
	raw, _ := tokens.Extra("id_token").(string)
	token, err := provider.Verifier(&oidc.Config{ClientID: s.ClientID}).Verify(ctx, raw)
	if err != nil {
		return who, err
	}
	if token.Nonce != attempt.Nonce || token.Subject == "" {
		return who, errors.New("the provider's ID token has no subject, or is for another sign-in")
	}
	who = identity{issuer: s.Issuer, subject: token.Subject}
	if err := who.read(token.Claims, s.GroupsClaim); err != nil || who.email != "" && who.groups != nil || provider.UserInfoEndpoint() == "" {
		return who, err
	}
	// Some providers keep their ID tokens small.
	more, err := provider.UserInfo(ctx, oauth2.StaticTokenSource(tokens))
	if err != nil {
		return who, fmt.Errorf("asking the provider about the user: %w", err)
	} else if more.Subject != token.Subject {
		return who, errors.New("the provider told of another user than its ID token names")
	}
	return who, who.read(more.Claims, s.GroupsClaim)
}
