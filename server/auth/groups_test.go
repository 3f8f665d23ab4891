package auth_test

import (
	"testing"

	"testhand/server/servertest"
	"testhand/server/store"
)

func TestRemovingAGroupsLineTakesItsRoleBackAtOnce(t *testing.T) {
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		ctx, other := t.Context(), s.NewProject("Other")
		mapping := []store.GroupRole{{Group: "qa", Project: other, Role: store.Tester}, {Group: "it", Role: store.AdministratorRole}}
		keep := func(lines int) {
			must(t, s.Store.Alone(ctx, func(tx *store.Store) error { return tx.SetGroupRoles(ctx, mapping[:lines]) }))
		}
		keep(2)
		person(s, "root@example.com", true)
		byGroup, byHand := s.User(s.Project, store.Viewer), s.User(other, store.Tester)
		must(t, s.Store.GiveGroupRoles(ctx, byGroup.UserID, mapping))
		byGroup.Must("GET", "/api/users", nil)
		keep(1)
		byGroup.Refused(403, "", "GET", "/api/users", nil)
		byGroup.Must("GET", "/api/projects/"+other, nil)
		keep(0)
		byGroup.Refused(404, "", "GET", "/api/projects/"+other, nil)
		byHand.Must("GET", "/api/projects/"+other, nil)
	})
}
