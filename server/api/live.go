package api

import (
	"context"
	"errors"

	"github.com/gorilla/websocket"

	"testhand/server/auth"
	"testhand/server/live"
	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/protocol"
)

func (a *API) liveRoutes() {
	watch := op(auth.Viewer, "GET /api/projects/{project}/runs/{run}/live", "Watch a run")
	watch.Middlewares = append(watch.Middlewares, a.viaRobotsServer)
	socket(a, watch, a.watch)
}

func (a *API) watch(ctx context.Context, in *InRun) (talk, error) {
	watched, err := a.Store.Run(ctx, in.Project, in.Run)
	if err != nil {
		return nil, err
	}
	if watched.Type == store.Manual {
		return nil, refusal.Conflict("", "A manual run has no video.")
	}
	caller := auth.From(ctx)
	person := live.Person{
		ID: caller.UserID, Name: caller.Name,
		Audit: func(ctx context.Context, do protocol.Verb) error {
			return a.audit(ctx, in.Project, "run."+string(do), in.Run, "")
		},
	}
	return func(ctx context.Context, conn *websocket.Conn) {
		ctx, leave := context.WithCancel(ctx)
		defer leave()
		person.Look = func(ctx context.Context) (live.Standing, error) {
			// The viewer connects again by itself, and is then passed on.
			if a.robotsServer(ctx, in.Project, in.Run) != nil {
				leave()
			}
			return a.standing(ctx, in)
		}
		a.Live.Serve(ctx, conn, in.Run, person)
	}, nil
}

func (a *API) standing(ctx context.Context, in *InRun) (live.Standing, error) {
	watched, err := a.Store.Run(ctx, in.Project, in.Run)
	if refusal.IsNotFound(err) {
		return live.Standing{Finished: true}, nil
	} else if err != nil {
		return live.Standing{}, err
	}
	standing := live.Standing{Finished: watched.State == store.Finished}
	if watched.State == store.Running || watched.State == store.Paused {
		standing.Robot = watched.RobotID
	}
	if err = a.Auth.Check(ctx, auth.From(ctx), in.Project, auth.Tester); err == nil {
		err = a.Runs.CheckSteering(ctx, watched, person(ctx))
	}
	standing.MayControl = err == nil
	if _, refused := errors.AsType[*refusal.Error](err); refused {
		err = nil
	}
	return standing, err
}
