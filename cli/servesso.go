package cli

import (
	"os"

	"testhand/server/auth"
)

type ssoFlags struct {
	OIDCIssuer      string   `name:"oidc-issuer" placeholder:"URL" help:"An OpenID Connect provider, for single sign-on."`
	OIDCClientID    string   `name:"oidc-client-id" placeholder:"ID" help:"Testhand's ID there. Its secret is TESTHAND_OIDC_CLIENT_SECRET."`
	OIDCName        string   `name:"oidc-name" placeholder:"NAME" help:"What the sign-in screen calls the provider."`
	OIDCScopes      []string `name:"oidc-scopes" placeholder:"SCOPE" help:"What to ask for beside openid (default: profile, email and, if offered, groups)."`
	OIDCGroupsClaim string   `name:"oidc-groups-claim" placeholder:"NAME" help:"The claim that lists a person's groups (default: groups)."`
}

func (f ssoFlags) sso() auth.SSOSettings {
	return auth.SSOSettings{
		Issuer: f.OIDCIssuer, ClientID: f.OIDCClientID, ClientSecret: os.Getenv("TESTHAND_OIDC_CLIENT_SECRET"),
		Name: f.OIDCName, Scopes: f.OIDCScopes, GroupsClaim: f.OIDCGroupsClaim,
	}
}
