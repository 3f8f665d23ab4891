package api

import (
	"context"
	"strings"

	"testhand/server/auth"
	"testhand/server/notify"
	"testhand/server/store"
)

const deliveriesShown = 20

// DestinationState is a destination, and what was last sent to it.
type DestinationState struct {
	Destination store.Destination `json:"destination"`
	Deliveries  []store.Delivery  `json:"deliveries" doc:"The latest first."`
}

type destinationChange struct {
	store.Destination
	store.Hook
}

func (a *API) notificationRoutes() {
	const path = " /api/projects/{project}/destinations"
	route(a, op(auth.ProjectAdmin, "GET"+path, "List destinations"), a.listDestinations)
	route(a, op(auth.ProjectAdmin, "POST"+path, "Create a destination"), func(ctx context.Context, in *withBody[destinationChange]) (store.Destination, error) {
		return a.saveDestination(ctx, in.Project, "", "destination.create", in.Body)
	})
	route(a, op(auth.ProjectAdmin, "PUT"+path+"/{id}", "Update a destination"), func(ctx context.Context, in *struct {
		OfDocument
		Body destinationChange
	}) (store.Destination, error) {
		return a.saveDestination(ctx, in.Project, in.ID, "destination.update", in.Body)
	})
	command(a, op(auth.ProjectAdmin, "DELETE"+path+"/{id}", "Delete a destination"), func(ctx context.Context, in *OfDocument) error {
		return a.audited(ctx, func(tx *store.Store) (deed, error) {
			d, err := tx.Destinations().Get(ctx, in.Project, in.ID)
			if err == nil {
				err = tx.Destinations().Delete(ctx, in.Project, d.ID)
			}
			return deed{in.Project, "destination.delete", d.Name, ""}, err
		})
	})
	route(a, op(auth.ProjectAdmin, "POST"+path+"/{id}/test", "Send a test to a destination"), func(ctx context.Context, in *OfDocument) ([]store.Delivery, error) {
		d, err := a.Store.Destinations().Get(ctx, in.Project, in.ID)
		if err != nil {
			return nil, err
		}
		return a.Notify.Test(ctx, in.Project, d, auth.From(ctx).Name)
	})
	route(a, op(auth.Administrator, "GET /api/webhook-hosts", "Get the hosts that webhooks may go to"), func(ctx context.Context, _ *nothing) (store.WebhookHosts, error) {
		return a.Store.WebhookHosts(ctx)
	})
	command(a, op(auth.Administrator, "PUT /api/webhook-hosts", "Set the hosts that webhooks may go to"), func(ctx context.Context, in *struct{ Body store.WebhookHosts }) error {
		if _, err := notify.ParseHosts(in.Body.Hosts); err != nil {
			return err
		}
		return a.audited(ctx, func(tx *store.Store) (deed, error) {
			return deed{"", "webhook-hosts.set", strings.Join(in.Body.Hosts, ", "), ""}, tx.SetWebhookHosts(ctx, in.Body)
		})
	})
}

func (a *API) listDestinations(ctx context.Context, in *InProject) ([]DestinationState, error) {
	all, err := a.Store.Destinations().List(ctx, in.Project)
	states := make([]DestinationState, len(all))
	for i := 0; i < len(all) && err == nil; i++ {
		states[i].Destination = all[i]
		states[i].Deliveries, err = a.Store.Deliveries(ctx, all[i].ID, deliveriesShown)
	}
	return states, err
}

func (a *API) saveDestination(ctx context.Context, project, id, action string, change destinationChange) (d store.Destination, err error) {
	change.ID = id
	err = a.audited(ctx, func(tx *store.Store) (deed, error) {
		d, err = a.Notify.Save(ctx, tx, project, change.Destination, change.Hook)
		return deed{project, action, d.Name, d.Origin + strings.Join(d.Recipients, ", ")}, err
	})
	return d, err
}
