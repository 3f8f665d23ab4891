package cli

import (
	"fmt"

	"testhand/agent/runner"
	"testhand/shared/mailbox"
)

// mailboxFlags switch on the test mailbox.
type mailboxFlags struct {
	Mailbox       string `placeholder:"HOST:PORT" help:"Receive the app's mail here, by SMTP, for cases that use <<mailbox>>."`
	MailboxDomain string `placeholder:"DOMAIN" help:"The domain of the mailbox's addresses (default: mailbox.test)."`
}

// openMailbox gives runs a mailbox of this process's own, if one is asked for.
func (f mailboxFlags) openMailbox(config *runner.Config) (stop func(), err error) {
	if f.Mailbox == "" {
		return func() {}, nil
	}
	if err := mailbox.CheckDomain(f.MailboxDomain); err != nil {
		return nil, fmt.Errorf("--mailbox-domain: %w", err)
	}
	box := mailbox.NewMemory(f.MailboxDomain)
	server, err := mailbox.Listen(f.Mailbox, box)
	if err != nil {
		return nil, fmt.Errorf("--mailbox: %w", err)
	}
	config.Mailbox = box
	return server.Close, nil
}
