package cli

import (
	"context"
	"fmt"

	"testhand/server"
	"testhand/server/refusal"
)

func printSetUpLink(ctx context.Context, opened *server.Server, address string) error {
	link, err := opened.Auth.SetUpLink(ctx)
	if err == nil && link != "" {
		fmt.Printf("To make the first administrator, open this link. It works once, within a day:\n%s%s\n", address, link)
	}
	return err
}

func (c serveCommand) printRecoveryLink(ctx context.Context, config server.Config) error {
	link, err := server.RecoveryLink(ctx, config, c.ResetPassword)
	if refusal.IsNotFound(err) {
		return fmt.Errorf("no user has the email %s in %s. Check it, and give the server's own --data or --database", c.ResetPassword, c.database())
	} else if err != nil {
		return fmt.Errorf("--reset-password %s: %w", c.ResetPassword, err)
	}
	fmt.Printf("To choose a new password, open this link while the server runs. It works once:\n%s%s\n", c.address(c.Listen), link)
	return nil
}
