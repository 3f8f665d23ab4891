package server

import (
	"context"
	"errors"
	"fmt"
	"os"

	"testhand/server/auth"
)

// RecoveryLink returns the path of a link with which a user chooses a new password.
// It opens only the data, so the server may be running meanwhile.
func RecoveryLink(ctx context.Context, config Config, email string) (link string, err error) {
	if _, err := os.Stat(config.Dir); err != nil {
		return "", fmt.Errorf("the data folder: %w", err)
	}
	s := &Server{}
	if err = s.openData(ctx, config); err == nil {
		link, err = auth.New(s.Store).RecoveryLink(ctx, email)
	}
	return link, errors.Join(err, s.Close())
}
