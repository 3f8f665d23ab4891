package cli

import (
	"context"
	"errors"
	"os"

	"testhand/server/client"
)

// serverFlags choose a project on a server. The token is no flag, to stay out of process lists.
type serverFlags struct {
	Server  string `placeholder:"URL" help:"A Testhand server. Its token goes in TESTHAND_TOKEN."`
	Project string `placeholder:"NAME" help:"With --server: the project (default: the token's only one)."`
}

// connect returns a client, and the project's path.
func (f serverFlags) connect(ctx context.Context) (*client.Client, string, error) {
	if f.Server == "" {
		return nil, "", errors.New("give the server's address with --server")
	}
	api, err := client.New(f.Server, os.Getenv("TESTHAND_TOKEN"))
	if err != nil {
		return nil, "", err
	}
	project, err := api.Project(ctx, f.Project)
	return api, project, err
}
