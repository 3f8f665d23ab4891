package server

import (
	"context"
	"fmt"
	"time"

	"testhand/server/store"
	"testhand/shared/mailbox"
)

// startMailbox has the server receive the mail of apps under test. It returns nil if that is off.
func (s *Server) startMailbox(config Config) (*store.Mailbox, error) {
	if config.Mailbox == "" {
		return nil, nil
	}
	box := s.Store.Mailbox(config.MailboxDomain)
	err := mailbox.CheckDomain(config.MailboxDomain)
	if err == nil {
		s.SMTP, err = mailbox.Listen(config.Mailbox, box)
	}
	if err != nil {
		return nil, fmt.Errorf("the test mailbox: %w", err)
	}
	s.closers = append(s.closers, func() error { s.SMTP.Close(); return nil })
	s.background(func(ctx context.Context) {
		for minutes := time.Tick(time.Minute); ; {
			select {
			case <-ctx.Done():
				return
			case <-minutes:
			}
			if err := box.Expire(ctx); err != nil && ctx.Err() == nil {
				config.Log.Warn("old test mail could not be removed", "error", err)
			}
		}
	})
	return box, nil
}
