package api

import (
	"cmp"
	"context"
	"errors"

	"testhand/server/auth"
	"testhand/server/refusal"
	"testhand/server/store"
)

// collection is the routes of one kind of document. Viewers read it.
type collection[T any, P store.Document[T]] struct {
	// one and many name it in summaries, such as "an environment" and "environments". Many is also its path.
	one, many string
	writers   auth.Need
	in        func(*store.Store) store.Collection[T, P]
	// check refuses or completes a document before it is saved, and inUse refuses its deletion. Either may be nil.
	check func(ctx context.Context, project string, doc *T) error
	inUse func(ctx context.Context, project string, doc T) error
}

// OfDocument is embedded in the input of the routes of one document.
type OfDocument struct {
	InProject
	ID string `path:"id" maxLength:"100"`
}

func (a *API) documentRoutes() {
	collection[store.Environment, *store.Environment]{
		one: "an environment", many: "environments", writers: auth.Tester, in: (*store.Store).Environments, inUse: a.environmentInUse,
		check: func(ctx context.Context, project string, e *store.Environment) error {
			return a.checkSettings(ctx, project, &e.Settings)
		},
	}.mount(a)
	collection[store.Set, *store.Set]{
		one: "a set", many: "sets", writers: auth.Tester, in: (*store.Store).Sets, check: a.checkSet,
		inUse: func(ctx context.Context, project string, set store.Set) error {
			return a.scheduleUses(ctx, project, set.ID)
		},
	}.mount(a)
	collection[store.Guidance, *store.Guidance]{one: "a guidance note", many: "guidance", writers: auth.Tester, in: (*store.Store).Guidance}.mount(a)
}

func (c collection[T, P]) mount(a *API) {
	path := " /api/projects/{project}/" + c.many
	route(a, op(auth.Viewer, "GET"+path, "List "+c.many), func(ctx context.Context, in *InProject) ([]T, error) {
		return c.in(a.Store).List(ctx, in.Project)
	})
	route(a, op(auth.Viewer, "GET"+path+"/{id}", "Get "+c.one), func(ctx context.Context, in *OfDocument) (T, error) {
		return c.in(a.Store).Get(ctx, in.Project, in.ID)
	})
	route(a, op(c.writers, "POST"+path, "Create "+c.one), func(ctx context.Context, in *withBody[T]) (T, error) {
		return c.save(ctx, a, in.Project, "", in.Body)
	})
	route(a, op(c.writers, "PUT"+path+"/{id}", "Update "+c.one), func(ctx context.Context, in *struct {
		OfDocument
		Body T
	}) (T, error) {
		if stored, err := c.in(a.Store).Get(ctx, in.Project, in.ID); err != nil {
			return stored, err
		}
		return c.save(ctx, a, in.Project, in.ID, in.Body)
	})
	command(a, op(c.writers, "DELETE"+path+"/{id}", "Delete "+c.one), func(ctx context.Context, in *OfDocument) error {
		stored := c.in(a.Store)
		doc, err := stored.Get(ctx, in.Project, in.ID)
		if err == nil && c.inUse != nil {
			err = c.inUse(ctx, in.Project, doc)
		}
		if err == nil {
			err = stored.Delete(ctx, in.Project, P(&doc).Head().ID)
		}
		if err != nil {
			return err
		}
		return a.audit(ctx, in.Project, stored.Kind()+".delete", P(&doc).Head().Name, "")
	})
}

func (c collection[T, P]) save(ctx context.Context, a *API, project, id string, doc T) (T, error) {
	P(&doc).Head().ID = id
	if c.check != nil {
		if err := c.check(ctx, project, &doc); err != nil {
			return doc, err
		}
	}
	stored, action := c.in(a.Store), ".update"
	doc, err := stored.Save(ctx, project, doc)
	if err != nil {
		return doc, err
	} else if id == "" {
		action = ".create"
	}
	return doc, a.audit(ctx, project, stored.Kind()+action, P(&doc).Head().Name, "")
}

func (a *API) checkSet(ctx context.Context, project string, set *store.Set) error {
	if err := a.resolveEnvironment(ctx, project, &set.Environment); err != nil {
		return err
	}
	_, err := a.Store.Cases(ctx, project, set.Selection.Cases)
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		refused.Field = "selection." + refused.Field
	}
	return err
}

// resolveEnvironment turns an environment's name into its ID.
func (a *API) resolveEnvironment(ctx context.Context, project string, name *string) error {
	if *name == "" {
		return nil
	}
	environment, err := a.Store.Environments().Get(ctx, project, *name)
	*name = environment.ID
	return refusal.MissingAs("environment", err)
}

func (a *API) environmentInUse(ctx context.Context, project string, environment store.Environment) error {
	sets, err := a.Store.Sets().List(ctx, project)
	for _, set := range sets {
		if set.Environment == environment.ID {
			return refusal.Conflict("", "The set %q runs in this environment. Choose another for it first.", set.Name)
		}
	}
	return cmp.Or(err, a.scheduleUses(ctx, project, environment.ID))
}
