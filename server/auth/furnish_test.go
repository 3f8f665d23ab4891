package auth_test

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"testhand/server/blob"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/server/tasks"
	"testhand/shared/recipe"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

// belongings gives the ID of one thing of each kind in a project.
type belongings map[string]string

// furnish gives a project one of everything, with a word in all its texts.
func furnish(t *testing.T, s *servertest.Server, project, word string) belongings {
	t.Helper()
	ctx, path := t.Context(), "/api/projects/"+project
	create := func(kind string, body object) string {
		return servertest.Call[struct{ ID string }](s.Admin, "POST", path+"/"+kind, body).ID
	}
	b := belongings{"key": "KEY-" + project, "name": "step.jpg", "version": "1", "step": "1", "token": "none", "pool": "none"}
	b["user"] = s.User(project, store.Viewer).UserID
	b["folder"] = servertest.Call[store.Project](s.Admin, "GET", path, nil).Settings.CredentialFolder
	b["digest"] = servertest.Call[struct{ Digest string }](s.Admin, "PUT", path+"/attachments", []byte(word)).Digest
	b["case"] = create("cases", object{"manual": true, "case": object{"id": b["key"], "title": word, "folder": "Shop", "steps": []object{{"action": word}}}})
	b["environments"] = create("environments", object{"name": word, "settings": object{"parameters": object{"word": word}}})
	b["sets"] = create("sets", object{"name": word, "selection": object{"cases": []string{b["case"]}}})
	b["schedules"] = create("schedules", object{"name": word, "set": b["sets"], "cron": "0 2 * * *", "time_zone": "UTC", "paused": true})
	// The server itself stands in for the receiver.
	s.Admin.Must("PUT", "/api/webhook-hosts", object{"hosts": []string{s.URL}})
	b["destinations"] = create("destinations", object{"name": word, "kind": "slack", "events": []string{}, "url": s.URL + "/api/nothing"})
	b["guidance"] = create("guidance", object{"name": word, "text": word})
	b["execution"] = create("executions", object{"set": b["sets"], "environment": b["environments"]})
	b["run"] = servertest.Call[store.Page[store.Run]](s.Admin, "GET", path+"/executions/"+b["execution"]+"/runs", nil).Items[0].ID
	must(t, s.Blobs.Put(ctx, blob.RunKey(project, b["run"], b["name"]), strings.NewReader(word)))

	steps := []recipe.Step{{Action: word}}
	recipes := []recipe.Recipe{{Step: steps[0], Clause: word}}
	must(t, s.Store.LearnRecipes(ctx, project, b["key"], steps, recipes))
	must(t, s.Store.ProposeRecipes(ctx, project, b["key"], b["run"], steps, recipes))
	b["recipe-proposals"] = servertest.Call[store.Page[struct{ ID string }]](s.Admin, "GET", path+"/recipe-proposals", nil).Items[0].ID

	key, err := s.Store.AddRobot(ctx, store.Robot{ID: "robot", Pool: "default", PublicKey: "key", Credentials: "[]"})
	must(t, err)
	b["sealed"] = fmt.Sprintf(`{"pool": "default", "public_key": %q, "envelope": %q, "origins": "https://%s.example.com"}`, key, base64.StdEncoding.EncodeToString(make([]byte, 100)), word)
	s.Admin.Must("PUT", path+"/credentials/"+b["name"], []byte(`{"sealed": `+b["sealed"]+`}`))
	b["task"], b["explorer"], b["number"] = furnishTask(t, s, project, word, tasks.Author), furnishTask(t, s, project, word, tasks.Explorer), "1"
	return b
}

// furnishTask stores a task in review, with a question and a case.
func furnishTask(t *testing.T, s *servertest.Server, project, word string, kind store.TaskKind) string {
	s.Admin.Must("PUT", "/api/model-policy", object{"models": []object{{"name": "openai:any"}}})
	stored := store.Task{TaskSummary: store.TaskSummary{ID: store.NewID(), ProjectID: project, Kind: kind, Listed: true, Name: word, Status: store.TaskReview}}
	stored.Questions = []task.Inquiry{{Note: task.Note{Text: word}}}
	must(t, s.Store.AddTask(t.Context(), stored.TaskSummary))
	must(t, s.Store.SaveTask(t.Context(), stored))
	must(t, s.Store.SaveTaskCase(t.Context(), stored.ID, store.TaskCase{Number: 1, Proposal: task.Proposal{Case: testcase.Case{Title: word}}}))
	return stored.ID
}

// fill puts IDs in place of each {kind}. In a path, {id} is of the kind that stands before it.
func (b belongings) fill(text string) string {
	text = strings.Replace(text, "{task}/exploration", "{explorer}/exploration", 1)
	for kind, id := range b {
		text = strings.NewReplacer("{"+kind+"}", id, kind+"/{id}", kind+"/"+id).Replace(text)
	}
	return text
}
