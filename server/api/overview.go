package api

import (
	"context"
	"time"
	_ "time/tzdata" // The server's machine may have no time zones.

	"testhand/server/auth"
	"testhand/server/refusal"
	"testhand/server/store"
)

func (a *API) overviewRoutes() {
	route(a, op(auth.Viewer, "GET /api/projects/{project}/overview", "Get the overview"), func(ctx context.Context, in *struct {
		InProject
		Days     int    `query:"days" minimum:"1" maximum:"366" default:"30"`
		TimeZone string `query:"time_zone" maxLength:"100" default:"UTC" doc:"Such as Europe/Oslo."`
	}) (store.Overview, error) {
		zone, err := time.LoadLocation(in.TimeZone)
		if err != nil {
			return store.Overview{}, refusal.Invalid("time_zone", "There is no time zone %q. Write it like Europe/Oslo.", in.TimeZone)
		}
		return a.Store.Overview(ctx, in.Project, time.Now().In(zone), in.Days)
	})
}
