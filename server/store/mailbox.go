package store

import (
	"context"

	"testhand/server/refusal"
	"testhand/shared/mailbox"
)

// Mailbox is the test mailbox of all the servers on a store. It is a mailbox.Keeper.
type Mailbox struct {
	store  *Store
	domain string
}

// Mailbox returns the test mailbox. New addresses are at the domain.
func (s *Store) Mailbox(domain string) *Mailbox { return &Mailbox{s, domain} }

func oldestMail() int64 { return Now() - mailbox.Life.Milliseconds() }

// NewAddress hands out an address that belongs to a run.
func (m *Mailbox) NewAddress(ctx context.Context, run string) (string, error) {
	inUse, err := one[int](ctx, m.store, "count", `SELECT COUNT(*) FROM mailbox_addresses WHERE created_at > ?`, oldestMail())
	if err != nil {
		return "", err
	} else if inUse >= mailbox.MaxAddresses {
		return "", mailbox.ErrFull
	}
	address := mailbox.NewAddress(m.domain)
	return address, m.store.do(ctx, `INSERT INTO mailbox_addresses (address, run_id, created_at) VALUES (?)`, []any{address, run, Now()})
}

// runOf returns the run that an address belongs to.
func (m *Mailbox) runOf(ctx context.Context, address string) (string, error) {
	run, err := one[string](ctx, m.store, "address", `SELECT run_id FROM mailbox_addresses WHERE address = ? AND created_at > ?`, address, oldestMail())
	if refusal.IsNotFound(err) {
		err = mailbox.ErrUnknown
	}
	return run, err
}

// Messages returns the mail of one of a run's addresses, the oldest first.
func (m *Mailbox) Messages(ctx context.Context, run, address string) ([]mailbox.Message, error) {
	if owner, err := m.runOf(ctx, address); err != nil {
		return nil, err
	} else if owner != run {
		return nil, mailbox.ErrUnknown
	}
	return documents[mailbox.Message](ctx, m.store, `SELECT doc FROM mailbox_messages WHERE address = ? ORDER BY number`, address)
}

// Expects implements mailbox.Keeper.
func (m *Mailbox) Expects(ctx context.Context, address string) error {
	_, err := m.runOf(ctx, address)
	return err
}

// Keep implements mailbox.Keeper.
func (m *Mailbox) Keep(ctx context.Context, address string, message mailbox.Message) error {
	return m.store.Tx(ctx, func(tx *Store) error {
		number, err := one[int](ctx, tx, "address", `UPDATE mailbox_addresses SET messages = messages + 1 WHERE address = ? AND messages < ? RETURNING messages`,
			address, mailbox.MaxMessages)
		if refusal.IsNotFound(err) {
			return mailbox.ErrFull
		} else if err != nil {
			return err
		}
		return tx.do(ctx, `INSERT INTO mailbox_messages (address, number, doc) VALUES (?)`, []any{address, number, asJSON(message)})
	})
}

// Expire removes the addresses that are past their life, with their mail.
func (m *Mailbox) Expire(ctx context.Context) error {
	return m.store.do(ctx, `DELETE FROM mailbox_addresses WHERE created_at <= ?`, oldestMail())
}
