package tasks_test

import (
	"strings"
	"testing"

	"testhand/server/api"
	"testhand/server/runs"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/server/tasks"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

func TestAPromptBecomesACaseOnlyWhenItIsAccepted(t *testing.T) {
	onBoth(t, func(t *testing.T, d desk) {
		path := d.ask("Buy a mug")
		d.wantStatus(path, store.TaskQueued, "")
		wantIn(t, d.task(path).Waiting, "none is online")
		robot := d.Robot(1)
		conclude(robot, robot.Start(), planned)
		d.wantStatus(path, store.TaskReady, "")

		edited := tasks.Draft{Info: planned.Info, Outline: planned.Outline, References: []string{}}
		edited.Info.Name = "Order a mug"
		d.Admin.Must("PUT", path+"/authoring", edited)
		d.Admin.Must("POST", path+"/messages", api.Words{Text: "Two mugs"})
		d.Admin.Refused(409, "", "POST", path+"/build", nil)
		job := robot.Start()
		turn := inputOf[task.PlanRequest](t, job)
		want(t, "the conversation", turn.Conversation, []task.Message{{From: task.FromAgent, Text: planned.Reply}, {From: task.FromPerson, Text: "Two mugs"}})
		want(t, "the edit", turn.Info.Name, "Order a mug")
		want(t, "the summary", turn.Project.Summary, planned.Summary)
		conclude(robot, job, planned)

		d.Admin.Must("POST", path+"/build", nil)
		job = robot.Start()
		report(robot, job, task.Report{Activity: &task.Note{Text: "Opened the shop"}}, 1, 2, 3)
		d.wantStatus(path, store.TaskWorking, "")
		activity := servertest.Call[store.Page[store.TaskActivity]](d.Admin, "GET", path+"/activity", nil).Items[0]
		want(t, "the screenshot", d.Admin.Do("GET", project+"/"+activity.Screenshot, nil).Body, []byte{1, 2, 3})
		want(t, "runs under way", d.total(project+"/runs"), 0)
		conclude(robot, job, built)
		d.wantStatus(path, store.TaskReview, "")
		want(t, "cases before the review", d.total(project+"/cases"), 0)

		saved := servertest.Call[store.Case](d.Admin, "POST", path+"/cases/1/accept", tasks.Filing{Folder: "Orders"})
		d.Admin.Refused(409, "", "POST", path+"/cases/1/accept", tasks.Filing{})
		d.wantStatus(path, store.TaskDone, "")
		want(t, "what it spent", d.task(path).Spending, store.Spending{ModelCalls: 3, Tokens: 3_000_000, Cost: 6})
		want(t, "completed tasks", d.total(project+"/tasks?completed=true"), 1)
		want(t, "executions", d.total(project+"/executions"), 0)
		if overview := string(d.Admin.Do("GET", project+"/overview", nil).Body); strings.Contains(overview, "3000000") {
			t.Errorf("the overview counts the task: %s", overview)
		}

		e := d.Admin.Execute(runs.Order{Selection: &store.Selection{Cases: []string{saved.ID}}})
		want(t, "the first execution's number", e.Number, 1)
		want(t, "the recipes of its run", robot.Start().Recipes, built.Recipes)

		d.Admin.Must("DELETE", path, nil)
		d.Admin.Refused(404, "", "GET", project+"/"+activity.Screenshot, nil)
		want(t, "cases after the task is deleted", d.total(project+"/cases"), 1)
	})
}

func TestNothingStartsWithoutAModel(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, servertest.Quiet)
	wantIn(t, string(s.Admin.Do("POST", project+"/authoring", object{"prompt": "Buy"}).Body), "none is allowed on this server")
	d := newDesk(t, s)
	wantIn(t, string(s.Admin.Do("POST", project+"/authoring", object{"prompt": "Buy"}).Body), "none is chosen. Choose from: "+model)
	for field, body := range map[string]object{
		"settings.model": {"prompt": "Buy", "settings": object{"model": "openai:other"}},
		"prompt":         {"prompt": " ", "environment": "Shop"},
		"environment":    {"prompt": "Buy", "environment": "Moon"},
		"url":            {"prompt": "Buy", "environment": "Shop", "url": "ftp://shop"},
		"references":     {"prompt": "Buy", "environment": "Shop", "references": []string{"gone"}},
	} {
		d.Admin.Refused(422, field, "POST", project+"/authoring", body)
	}
	want(t, "tasks", d.total(project+"/tasks"), 0)

	path := d.planned(d.Robot(1))
	d.Admin.Must("PUT", "/api/model-policy", object{"models": []object{}})
	d.Admin.Refused(422, "settings.model", "POST", path+"/build", nil)
	d.wantStatus(path, store.TaskReady, "")
}

func TestNonsenseStopsATaskAndSavesNoCase(t *testing.T) {
	onBoth(t, func(t *testing.T, d desk) {
		robot := d.Robot(1)
		path := d.ask("Buy a mug")
		end(robot, robot.Start(), nil, "The model's reply was not an outline.")
		d.wantStatus(path, store.TaskStopped, "was not an outline")
		d.Admin.Refused(422, "outline.tasks", "POST", path+"/build", nil)

		for reason, result := range map[string]any{
			"The model talked nonsense.": task.Result{Ending: task.GaveUp, Reason: "The model talked nonsense.", Case: built.Case},
			"did not say why":            task.Result{Ending: "marvellous", Case: built.Case},
			"checks nothing":             task.Result{Ending: task.Built, Case: &testcase.Case{Title: "Empty", Steps: []testcase.Step{{Action: "Open the app"}}}},
			"could not be used":          "a string",
		} {
			path, job := d.building(robot)
			conclude(robot, job, result)
			d.wantStatus(path, store.TaskStopped, reason)
			d.Admin.Refused(404, "", "POST", path+"/cases/1/accept", tasks.Filing{})
		}
		want(t, "cases", d.total(project+"/cases"), 0)
	})
}

func TestPlanningIsToldOfTheProjectAndOfNoSecret(t *testing.T) {
	onBoth(t, func(t *testing.T, d desk) {
		const secret = "Walrus-8214-Tide"
		cart := d.Case(store.CaseContent{Case: testcase.Case{Title: "Empty the cart", Data: "Password: " + secret, Parameters: map[string]string{"password": secret}}})
		d.Case(store.CaseContent{Case: testcase.Case{Title: "Rename a colleague"}})
		d.Case(store.CaseContent{Case: testcase.Case{Title: "Enter", Tags: []string{"component"}, Steps: []testcase.Step{{Action: `Type "` + secret + `" into the "Password" field`}}}})
		robot := d.Robot(1)
		d.Admin.Execute(runs.Order{Selection: &store.Selection{Cases: []string{cart}}})
		job := robot.Start()
		robot.Report(job.Lease, protocol.Event{Artifact: "screenshots/one.jpg"}, 7)
		passed := servertest.Result(job, run.Passed)
		passed.Steps[0].URL, passed.Steps[0].Screenshot, passed.Steps[1].Done = "https://shop.example.com/cart?token="+secret, "screenshots/one.jpg", []string{`Clicked "Buy"`}
		passed.Steps[1].Done = append(passed.Steps[1].Done, `Typed "`+secret+`" into the "API key" field`)
		robot.Report(job.Lease, protocol.Event{Finish: &protocol.Finish{Result: passed}})

		path := d.ask("Put a mug in the cart")
		job = robot.Start()
		told := inputOf[task.PlanRequest](t, job).Project
		want(t, "related cases", len(told.Related), 1)
		want(t, "components", told.Components[0].Title, "Enter")
		want(t, "references", told.References, []task.Reference{{Title: "Empty the cart", Screenshots: [][]byte{{7}}}})
		wantIn(t, told.Summary, `/cart: Clicked "Buy"; Typed a value into the "API key" field`)
		if strings.Contains(string(asJSON(job)), secret) {
			t.Errorf("the job holds a secret: %s", asJSON(job))
		}
		echo := planned
		echo.Summary = "A shop.\n" + told.Summary
		conclude(robot, job, echo)
		want(t, "the summary that is kept", servertest.Call[api.AppSummary](d.Admin, "GET", project+"/app-summary", nil).Text, "A shop.")
		shown := servertest.Call[api.Authoring](d.Admin, "GET", path+"/authoring", nil).References[0]
		want(t, "the reference's screenshot", d.Admin.Do("GET", project+"/"+shown.Screenshots[0], nil).Body, []byte{7})
	})
}

func TestABuildGetsOnlyCredentialsThatItsStarterMayUse(t *testing.T) {
	onBoth(t, func(t *testing.T, d desk) {
		d.Case(store.CaseContent{Case: testcase.Case{Title: "Enter", Tags: []string{"component"}, Steps: []testcase.Step{{Action: "Log in as <<credential:clerk>>"}}}})
		d.Case(store.CaseContent{Case: testcase.Case{Title: "Rule", Tags: []string{"component"}, Steps: []testcase.Step{{Action: "Log in as <<credential:root>>"}}}})
		robot, tester := d.Robot(1), d.User(d.Project, store.Tester)
		path, plan := d.ask("Buy a mug"), planned
		plan.Info.Credential, plan.Outline.Components = "shopper", []task.Suggestion{{Component: "Enter"}}
		job := robot.Start()
		want(t, "planning's credentials", job.Task.Credentials, nil)
		conclude(robot, job, plan)

		folder := servertest.Call[store.Project](d.Admin, "GET", project, nil).Settings.CredentialFolder
		d.Admin.Must("PUT", "/api/credential-folders/"+folder, object{"projects": []string{}, "users": []string{d.Admin.UserID}})
		tester.Refused(403, "settings.credential_folder", "POST", path+"/build", nil)
		d.Admin.Must("POST", path+"/build", nil)
		job = robot.Start()
		want(t, "the build's credentials", job.Task.Credentials, []string{"clerk", "shopper"})

		report(robot, job, task.Report{Question: &task.Note{Text: "Which mug?"}})
		tester.Refused(403, "settings.credential_folder", "POST", d.answerPath(path, 1), task.Answer{Text: "While it works"})
		end(robot, job, &task.Conclusion{Waiting: true}, "")
		tester.Refused(403, "settings.credential_folder", "POST", d.answerPath(path, 1), task.Answer{ByHand: true})
		want(t, "the refused answer", d.task(path).Questions[0].Answer, nil)
		d.Admin.Must("POST", d.answerPath(path, 1), task.Answer{Text: "Any"})
		conclude(robot, robot.Start(), task.Result{Ending: task.Built, Case: &testcase.Case{Title: "Buy", Steps: []testcase.Step{{Action: `Call "Enter"`, Expected: `"Hi" is shown`}}}})
		tester.Refused(403, "", "POST", path+"/cases/1/accept", tasks.Filing{})
		signIn := object{"case": object{"id": "", "title": "", "steps": []object{{"action": "Log in as <<credential:clerk>>"}}}, "after": 1}
		tester.Refused(403, "settings.credential_folder", "POST", project+"/recording", signIn)
	})
}

func TestOtherTasksInTheOutlineVoidWhatWasBuilt(t *testing.T) {
	onBoth(t, func(_ *testing.T, d desk) {
		robot := d.Robot(1)
		path, job := d.building(robot)
		conclude(robot, job, built)
		draft := tasks.Draft{Info: planned.Info, Outline: planned.Outline, References: []string{}}
		d.Admin.Must("PUT", path+"/authoring", draft)
		d.wantStatus(path, store.TaskReview, "")
		draft.Outline.Goals = []task.Goal{{Title: "Sell"}}
		d.Admin.Must("PUT", path+"/authoring", draft)
		d.wantStatus(path, store.TaskReady, "")
		d.Admin.Refused(404, "", "POST", path+"/cases/1/accept", tasks.Filing{})
	})
}

func TestARecordingNeedsNoModelAndIsInNoList(t *testing.T) {
	t.Parallel()
	d := desk{servertest.Start(t, servertest.Quiet), t}
	playback := tasks.Playback{After: 4}
	playback.Case.Steps = []testcase.Step{{Action: "Open the app"}, {}, {Action: "Log in as <<credential:clerk>>"}}
	d.Admin.Refused(422, "after", "POST", project+"/recording", playback)
	playback.After = 2
	path := project + "/tasks/" + servertest.Call[store.Task](d.Admin, "POST", project+"/recording", playback).ID
	robot := d.Robot(1)
	job := robot.Start()
	want(t, "the steps that are played", inputOf[task.RecordRequest](t, job).Case.Steps, playback.Case.Steps[:1])
	want(t, "its credentials", job.Task.Credentials, nil)
	want(t, "active tasks", d.total(project+"/tasks"), 0)
	conclude(robot, job, []testcase.Step{{Action: `Click "Buy"`}})
	want(t, "the steps", servertest.Call[task.Checkpoint](d.Admin, "GET", path+"/steps", nil).Steps, []task.Step{{Action: `Click "Buy"`}})
	want(t, "completed tasks", d.total(project+"/tasks?completed=true"), 0)
}
