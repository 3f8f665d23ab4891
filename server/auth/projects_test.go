package auth_test

import (
	"strings"
	"testing"

	"testhand/server/blob"
	"testhand/server/refusal"
	"testhand/server/servertest"
	"testhand/server/store"
)

func TestChangingAProject(t *testing.T) {
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		admin := s.User(s.Project, store.Admin)
		other := servertest.Call[store.Project](s.Admin, "POST", "/api/projects", object{"name": "Other"})
		s.Admin.Refused(409, "name", "POST", "/api/projects", object{"name": " other"})
		s.Admin.Refused(422, "name", "POST", "/api/projects", object{"name": " "})
		admin.Refused(409, "name", "PUT", thisProject, object{"name": "OTHER", "version": 1})
		for field, settings := range map[string]object{
			"model":              {"model": "gemini"},
			"browser.time_zone":  {"browser": object{"time_zone": "Mars/Base"}},
			"parameters.baseUrl": {"parameters": object{"baseUrl": "file:///etc"}},
			"parameters":         {"parameters": object{"order id": "1", "order_id": "2"}},
		} {
			admin.Refused(422, "settings."+field, "PUT", thisProject, object{"name": "Shop", "version": 1, "settings": settings})
		}
		admin.Refused(403, "settings.credential_folder", "PUT", thisProject, object{"name": "Shop", "version": 1, "settings": other.Settings})

		want(t, "saves of one version at once", statuses(3, func(int) servertest.Reply {
			return admin.Do("PUT", thisProject, object{"id": other.ID, "name": "Shop", "version": 1, "settings": object{"parameters": object{"baseUrl": "localhost:3000"}}})
		}), map[int]int{200: 1, 409: 2})
		want(t, "name", servertest.Call[store.Project](admin, "GET", thisProject, nil).Name, "Shop")
		want(t, "the other project", servertest.Call[store.Project](s.Admin, "GET", "/api/projects/"+other.ID, nil), other)
	})
}

func TestTheModelPolicyBoundsAProject(t *testing.T) {
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		policy := store.ModelPolicy{Models: []store.AllowedModel{{Name: "gemini:small", InputPrice: 0.3, OutputPrice: 2.5}}}
		s.Admin.Refused(422, "models[0].name", "PUT", "/api/model-policy", object{"models": []object{{"name": "other:model"}}})
		s.Admin.Refused(422, "models", "PUT", "/api/model-policy", object{"models": append(policy.Models, policy.Models...)})
		s.Admin.Must("PUT", "/api/model-policy", policy)
		want(t, "the policy", servertest.Call[store.ModelPolicy](s.User(s.Project, store.Viewer), "GET", "/api/model-policy", nil), policy)
		s.Admin.Refused(422, "settings.model", "PUT", thisProject, object{"name": "Shop", "version": 1, "settings": object{"model": "gemini:large"}})
		s.Admin.Must("PUT", thisProject, object{"name": "Shop", "version": 1, "settings": object{"model": "gemini:small"}})
	})
}

func TestDeletingAProject(t *testing.T) {
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		old := servertest.Call[store.Project](s.Admin, "GET", thisProject, nil)
		owned := furnish(t, s, s.Project, "ours")
		s.Admin.Refused(409, "", "DELETE", thisProject, nil)
		s.Admin.Must("POST", thisProject+"/executions/"+owned["execution"]+"/cancel", nil)
		s.Admin.Must("DELETE", thisProject, nil)
		s.Admin.Refused(404, "", "GET", thisProject, nil)
		if _, err := s.Blobs.Get(t.Context(), blob.AttachmentKey(s.Project, owned["digest"])); !refusal.IsNotFound(err) {
			t.Errorf("reading its attachment gives %v", err)
		}

		again := servertest.Call[store.Project](s.Admin, "POST", "/api/projects", object{"name": old.Name})
		folders := servertest.Call[[]string](s.User(again.ID, store.Admin), "GET", "/api/projects/"+again.ID+"/credential-folders", nil)
		if len(folders) != 1 || folders[0] == old.Settings.CredentialFolder || !strings.HasPrefix(folders[0], "my-project-") {
			t.Errorf("after %s, a project of the same name has the folders %q", old.Settings.CredentialFolder, folders)
		}
	})
}
