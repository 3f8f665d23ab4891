package cli

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"net"
	"net/http"
	"slices"
	"time"

	"testhand/agent/secret"
	"testhand/demo"
	"testhand/shared/casefile"
	"testhand/shared/testcase"
)

type demoCommand struct {
	Bug     []string `placeholder:"NAME" help:"Switch a bug on, to see it caught. --bug list names them."`
	Restyle bool     `help:"Give the shop other markup and another look."`
	Goals   bool     `help:"Run the cases that are worded as goals, which need a model."`
	runFlags
}

// Run is called by kong.
func (c demoCommand) Run(ctx context.Context, file *settings) error {
	config := demo.Config{Restyle: c.Restyle, Password: rand.Text()}
	for _, name := range c.Bug {
		if !slices.ContainsFunc(demo.Bugs(), func(info demo.BugInfo) bool { return string(info.Bug) == name }) {
			list := "the shop's bugs are:"
			for _, info := range demo.Bugs() {
				list += fmt.Sprintf("\n  %-18s %s", info.Bug, info.Description)
			}
			return fmt.Errorf("--bug %s: %s", name, list)
		}
		config.Bugs = append(config.Bugs, demo.Bug(name))
	}
	name, text := "cases.csv", demo.Cases
	if c.Goals {
		name, text = "goals.csv", demo.Goals
	}
	read, err := casefile.Parse("demo/"+name, text, casefile.Options{})
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	server := &http.Server{Handler: demo.New(config), ReadHeaderTimeout: 10 * time.Second}
	defer server.Close()
	go server.Serve(listener) //nolint:errcheck // It ends with Close, and a shop that is down shows in the verdicts.

	parameters := c.parameters(*file)
	// The settings may name the user's own app, in any spelling.
	maps.DeleteFunc(parameters, func(name, _ string) bool { return testcase.NameKey(name) == testcase.NameKey(testcase.BaseURL) })
	parameters[testcase.BaseURL] = "http://" + listener.Addr().String()
	return c.execute(ctx, read.Cases, parameters, []string{
		secret.Variable("shopper", testcase.Username) + "=" + demo.Username,
		secret.Variable("shopper", testcase.Password) + "=" + config.Password,
	})
}
