package cli

import (
	"fmt"
	"slices"
	"strings"

	"testhand/shared/report"
	"testhand/shared/task"
)

func printPlan(plan task.Plan) {
	fmt.Println(report.Line(plan.Info.Name))
	if plan.Info.Credential != "" {
		fmt.Println("Credential:", report.Line(plan.Info.Credential))
	}
	for i, goal := range plan.Outline.Goals {
		fmt.Printf("  %d. %s\n     Validation: %s\n", i+1, report.Line(goal.Title), report.Line(goal.Validation))
	}
	for _, note := range plan.Outline.Notes {
		fmt.Println("  Note:", report.Line(note))
	}
	fmt.Println()
}

func printActivity(a task.Activity) {
	label := map[task.ActivityKind]string{
		task.BeganGoal: "Task: ", task.AddedStep: "  + ", task.UndidStep: "  - ", task.Asked: "Question: ", task.FoundBug: "Possible bug: ",
	}[a.Kind]
	fmt.Println(label + report.Line(a.Text))
	for line := range strings.Lines(a.Detail) {
		fmt.Println("      " + report.Line(line))
	}
}

func printCase(title string, steps []task.Step) {
	fmt.Printf("\n%s\n", report.Line(title))
	for i, step := range steps {
		fmt.Printf("%3d. %s\n", i+1, report.Line(step.Action))
		for line := range strings.Lines(step.Expected) {
			if line = strings.TrimSpace(line); slices.Contains(step.Observations, line) {
				line += " (an observation: it held before too)"
			}
			fmt.Println("       Expect:", report.Line(line))
		}
	}
}
