// Package api is the server's HTTP interface for people and their programs.
package api

import (
	"log/slog"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"testhand/server/auth"
	"testhand/server/blob"
	"testhand/server/live"
	"testhand/server/notify"
	"testhand/server/runs"
	"testhand/server/store"
	"testhand/server/tasks"
	"testhand/shared/vault"
)

// Config is what the handlers work with. To describe the API, all of it may be unset.
type Config struct {
	Store  *store.Store
	Blobs  blob.Store
	Auth   *auth.Service
	Runs   *runs.Service
	Live   *live.Relay
	Tasks  *tasks.Service
	Notify *notify.Sender
	// SSO is nil if there is no single sign-on.
	SSO *auth.SSO
	// Vault, if set, takes the credentials that people set.
	Vault *vault.Client
	Log   *slog.Logger
	// PublicURL is the origin at which people reach the server, if a proxy hides it.
	PublicURL string
	// PeerURL is where other servers reach this one, if there may be any.
	PeerURL string
	// Mailbox says that the test mailbox is on.
	Mailbox bool
}

// API holds the routes.
type API struct {
	Config
	huma    huma.API
	sockets openSockets
}

// forbidNullArrays sets a global of huma's, once, since another server of the process may be reading it.
var forbidNullArrays = sync.OnceFunc(func() { huma.DefaultArrayNullable = false })

// Mount adds every route under /api, and /openapi.json, to a router.
func Mount(router *gin.Engine, config Config) *API {
	forbidNullArrays()
	settings := huma.DefaultConfig("Testhand", "1")
	// The docs page comes from a CDN, and the hooks put a link to a schema in every reply.
	settings.DocsPath, settings.SchemasPath, settings.CreateHooks = "", "", nil
	settings.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	settings.Transformers = []huma.Transformer{withoutValues}
	settings.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"token":   {Type: "http", Scheme: "bearer"},
		"session": {Type: "apiKey", In: "cookie", Name: sessionCookie},
	}
	settings.Security = []map[string][]string{{"token": {}}, {"session": {}}}
	a := &API{Config: config, huma: humagin.New(router, settings)}
	a.huma.UseMiddleware(a.guard)
	a.accessRoutes()
	a.libraryRoutes()
	a.executionRoutes()
	a.notificationRoutes()
	a.liveRoutes()
	a.taskRoutes()
	return a
}

// Description returns the OpenAPI description.
func (a *API) Description() *huma.OpenAPI { return a.huma.OpenAPI() }

func (a *API) accessRoutes() {
	a.sessionRoutes()
	a.ssoRoutes()
	a.userRoutes()
	a.tokenRoutes()
	a.siteRoutes()
	a.projectRoutes()
	a.memberRoutes()
	a.credentialFolderRoutes()
	a.credentialRoutes()
}

func (a *API) libraryRoutes() {
	a.caseListRoutes()
	a.caseRoutes()
	a.attachmentRoutes()
	a.readingRoutes()
	a.importRoutes()
	a.exportRoutes()
	a.documentRoutes()
	a.recipeRoutes()
	a.overviewRoutes()
}
