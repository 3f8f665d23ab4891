package api

import (
	"context"

	"testhand/server/auth"
	"testhand/server/store"
)

func (a *API) robotRoutes() {
	route(a, op(auth.SignedIn, "GET /api/pools", "List pools"), func(ctx context.Context, _ *nothing) ([]store.Pool, error) {
		return a.Store.Pools(ctx)
	})
	route(a, op(auth.SignedIn, "GET /api/robots", "List robots"), func(ctx context.Context, in *store.Paging) (store.Page[store.Robot], error) {
		return a.Store.Robots(ctx, *in)
	})
	rekey := op(auth.Administrator, "PUT /api/pools/{pool}/key", "Give a pool the key of one of its robots")
	rekey.Description = "For when the pool's private key is lost. Credentials that were sealed to the old key must be set again."
	command(a, rekey, func(ctx context.Context, in *struct {
		Pool string `path:"pool" maxLength:"64"`
		Body struct {
			Robot string `json:"robot" maxLength:"64"`
		}
	}) error {
		if err := a.Store.RekeyPool(ctx, in.Pool, in.Body.Robot); err != nil {
			return err
		}
		return a.audit(ctx, "", "pool.rekey", in.Pool, "")
	})
}
