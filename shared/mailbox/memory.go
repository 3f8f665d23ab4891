package mailbox

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

// Memory is the mailbox of one process.
type Memory struct {
	domain  string
	mu      sync.Mutex
	inboxes map[string]*inbox
}

type inbox struct {
	opened   time.Time
	messages []Message
}

func (i *inbox) expired() bool { return time.Since(i.opened) > Life }

// NewMemory returns a mailbox whose addresses are at a domain, or else at DefaultDomain.
func NewMemory(domain string) *Memory { return &Memory{domain: domain, inboxes: map[string]*inbox{}} }

// NewAddress hands out an address.
func (m *Memory) NewAddress(context.Context) (string, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	maps.DeleteFunc(m.inboxes, func(_ string, i *inbox) bool { return i.expired() })
	if len(m.inboxes) >= MaxAddresses {
		return "", ErrFull
	}
	address := NewAddress(m.domain)
	m.inboxes[address] = &inbox{opened: time.Now()}
	return address, nil
}

// Messages returns an address's mail, the oldest first.
func (m *Memory) Messages(_ context.Context, address string) (messages []Message, err error) {
	err = m.with(address, func(i *inbox) error {
		messages = slices.Clone(i.messages)
		return nil
	})
	return messages, err
}

// Expects implements Keeper.
func (m *Memory) Expects(_ context.Context, address string) error {
	return m.with(address, func(*inbox) error { return nil })
}

// Keep implements Keeper.
func (m *Memory) Keep(_ context.Context, address string, message Message) error {
	return m.with(address, func(i *inbox) error {
		if len(i.messages) >= MaxMessages {
			return ErrFull
		}
		i.messages = append(i.messages, message)
		return nil
	})
}

func (m *Memory) with(address string, use func(*inbox) error) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if i := m.inboxes[address]; i != nil && !i.expired() {
		return use(i)
	}
	return ErrUnknown
}
