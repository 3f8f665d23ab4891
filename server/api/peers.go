package api

import (
	"context"
	"log/slog"
	"net/http/httputil"
	"net/url"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
)

// passedOnHeader keeps two servers from passing a viewer back and forth.
const passedOnHeader = "Testhand-Passed-On"

// robotsServer returns the address of the server that has a run's robot, if that is another one.
func (a *API) robotsServer(ctx context.Context, project, run string) *url.URL {
	if a.PeerURL == "" {
		return nil
	}
	address, err := a.Store.ServerOfRun(ctx, project, run)
	if err != nil || address == "" || address == a.PeerURL {
		return nil
	}
	peer, _ := url.Parse(address) // That server has checked it.
	return peer
}

// viaRobotsServer passes a viewer's WebSocket on to the robot's server, which checks the viewer's rights itself.
// So all of a run's viewers meet in one place, and only one of them can be in control.
func (a *API) viaRobotsServer(ctx huma.Context, next func(huma.Context)) {
	peer := a.robotsServer(ctx.Context(), ctx.Param("project"), ctx.Param("run"))
	if peer == nil || ctx.Header(passedOnHeader) != "" {
		next(ctx)
		return
	}
	proxy := httputil.ReverseProxy{ErrorLog: slog.NewLogLogger(a.Log.Handler(), slog.LevelWarn), Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(peer)
		r.Out.Host = r.In.Host
		r.Out.Header.Set("X-Forwarded-For", humagin.Unwrap(ctx).ClientIP())
		r.Out.Header.Set(passedOnHeader, "1")
	}}
	proxy.ServeHTTP(humagin.Unwrap(ctx).Writer, humagin.Unwrap(ctx).Request)
}
