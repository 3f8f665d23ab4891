package cli

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"testhand/server/mcp"
)

type mcpCommand struct {
	serverFlags
}

// Run serves one coding agent on standard input and output, until it hangs up.
func (c *mcpCommand) Run(ctx context.Context) error {
	api, project, err := c.connect(ctx)
	if err != nil {
		return err
	}
	if err := mcp.New(api, project).Run(ctx, &sdk.StdioTransport{}); ctx.Err() == nil {
		return err
	}
	return nil
}
