package api_test

import (
	"strings"
	"testing"

	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/run"
)

func TestEnvironmentsAndSets(t *testing.T) {
	inEachLibrary(t, func(t *testing.T, l library) {
		const path = libraryPath + "/environments"
		asked := store.Environment{Named: store.Named{Name: "Prüfung"}, Settings: run.Settings{Parameters: map[string]string{"password": "marker"}}}
		saved := servertest.Call[store.Environment](l.Client, "POST", path, asked)
		if strings.Contains(string(l.Must("GET", path, nil).Body), "marker") {
			t.Error("a secret parameter came back")
		}
		asked.Name = " PRÜFUNG"
		l.Refused(409, "name", "POST", path, asked)
		l.Refused(404, "", "PUT", path+"/unknown", asked)
		asked.Settings.CredentialFolder = "others"
		l.Refused(403, "settings.credential_folder", "POST", path, asked)

		saved.Name = "Staging"
		l.equal("settings", servertest.Call[store.Environment](l.Client, "PUT", path+"/"+saved.ID, saved).Settings, saved.Settings)
		l.Refused(409, "version", "PUT", path+"/"+saved.ID, saved)
		l.server.Admin.Refused(404, "", "PUT", "/api/projects/"+l.server.NewProject("Other")+"/environments/"+saved.ID, saved)

		set := store.Set{Named: store.Named{Name: "Staging"}, Environment: "unknown", Selection: store.Selection{Cases: []string{"unknown"}}}
		l.Refused(422, "environment", "POST", libraryPath+"/sets", set)
		set.Environment = saved.ID
		l.Refused(422, "selection.cases", "POST", libraryPath+"/sets", set)
		set.Selection.Cases = nil
		set = servertest.Call[store.Set](l.Client, "POST", libraryPath+"/sets", set)
		l.Refused(409, "", "DELETE", path+"/"+saved.ID, nil)
		l.Refused(404, "", "DELETE", path+"/"+set.ID, nil)
		l.Must("DELETE", libraryPath+"/sets/"+set.ID, nil)
		l.Must("DELETE", path+"/"+saved.ID, nil)
		l.equal("environments", servertest.Call[[]store.Environment](l.Client, "GET", path, nil), []store.Environment{})
	})
}
