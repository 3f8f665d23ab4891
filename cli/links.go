package cli

import (
	"context"
	"fmt"

	"testhand/server"
)

func printSetUpLink(ctx context.Context, opened *server.Server, address string) error {
	link, err := opened.Auth.SetUpLink(ctx)
	if err == nil && link != "" {
		fmt.Printf("To make the first administrator, open this link. It works once, within a day:\n%s%s\n", address, link)
	}
	return err
}

func printRecoveryLink(ctx context.Context, config server.Config, address, email string) error {
	link, err := server.RecoveryLink(ctx, config, email)
	if err != nil {
		return fmt.Errorf("--reset-password %s: %w", email, err)
	}
	fmt.Printf("To choose a new password, open this link while the server runs. It works once:\n%s%s\n", address, link)
	return nil
}
