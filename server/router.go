package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"testhand/server/blob"
	"testhand/web"
)

// contentPolicy is for every reply but the web app's page, which sets its own.
const contentPolicy = "default-src 'none'; img-src 'self' data:; media-src 'self'; style-src 'unsafe-inline'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

func (s *Server) newRouter(config Config) (*gin.Engine, error) {
	if gin.Mode() != gin.ReleaseMode {
		gin.SetMode(gin.ReleaseMode)
	}
	router := gin.New()
	router.RemoteIPHeaders = []string{"X-Forwarded-For"}
	if err := router.SetTrustedProxies(config.TrustedProxies); err != nil {
		return nil, fmt.Errorf("the trusted proxies: %w", err)
	}
	// With no writer, since gin's own report would print the request's cookies.
	router.Use(gin.CustomRecoveryWithWriter(nil, func(c *gin.Context, cause any) {
		config.Log.Error("a request failed", "route", c.FullPath(), "panic", cause, "stack", string(debug.Stack()))
		c.AbortWithStatus(http.StatusInternalServerError)
	}))
	app, err := web.Load()
	if err != nil {
		return nil, fmt.Errorf("the web app: %w", err)
	}
	router.NoRoute(func(c *gin.Context) {
		reading := c.Request.Method == http.MethodGet || c.Request.Method == http.MethodHead
		if !reading || strings.HasPrefix(c.Request.URL.Path+"/", "/api/") {
			refuse(c.Writer, http.StatusNotFound, "There is no such route.")
			return
		}
		app.ServeHTTP(c.Writer, c.Request)
	})
	router.GET("/healthz", func(c *gin.Context) { c.String(http.StatusOK, "ok\n") })
	router.GET("/readyz", func(c *gin.Context) {
		if err := s.ready(c.Request.Context()); err != nil {
			refuse(c.Writer, http.StatusServiceUnavailable, "The server is not ready: "+err.Error()+".")
			return
		}
		c.String(http.StatusOK, "ready\n")
	})
	return router, nil
}

// ready leaves Redis out, since runs go on without it. Anybody may ask, so its errors name no cause.
func (s *Server) ready(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	if s.Store.Ping(ctx) != nil {
		return errors.New("the database does not answer")
	}
	if _, err := blob.Has(ctx, s.Blobs, "absent"); err != nil {
		return errors.New("the files cannot be reached")
	}
	return nil
}

// protected refuses changes that another site's page asks for, and tells browsers what to allow.
func protected(next http.Handler, publicURL string) (http.Handler, error) {
	protection := http.NewCrossOriginProtection()
	protection.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		refuse(w, http.StatusForbidden, "A page of another site may not do that. Behind a proxy, set --public-url.")
	}))
	if publicURL != "" {
		if err := protection.AddTrustedOrigin(publicURL); err != nil {
			return nil, err
		}
	}
	next = protection.Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		if strings.HasPrefix(publicURL, "https:") {
			header.Set("Strict-Transport-Security", "max-age=31536000")
		}
		next.ServeHTTP(w, r)
	}), nil
}

// refuse answers as the API's routes do.
func refuse(w http.ResponseWriter, status int, message string) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(huma.NewError(status, message)) // The caller has gone.
}
