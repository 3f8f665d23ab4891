package cli

import (
	"context"
	"crypto/rand"
	"maps"
	"net"

	"testhand/demo"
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
	bugs, err := demoBugs("--bug", c.Bug)
	if err != nil {
		return err
	}
	cases, err := demoCases(c.Goals)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", anyLoopbackPort)
	if err != nil {
		return err
	}
	shop := serveShop(listener, demo.Config{Bugs: bugs, Restyle: c.Restyle, Password: rand.Text()})
	defer shop.Close()

	parameters := c.parameters(*file)
	// The settings may name the user's own app, in any spelling.
	maps.DeleteFunc(parameters, func(name, _ string) bool { return testcase.IsBaseURL(name) })
	parameters[testcase.BaseURL] = shop.address
	return c.execute(ctx, cases, parameters, shop.environ)
}
