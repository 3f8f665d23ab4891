package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"testhand/shared/mailbox"
	"testhand/shared/protocol"
)

const mailboxLimit = 30 * time.Second

// jobMailbox is the server's test mailbox, as far as it belongs to one run.
type jobMailbox struct{ *job }

func (m jobMailbox) NewAddress(ctx context.Context) (address string, err error) {
	err = m.ask(ctx, http.MethodPost, "", &address)
	return address, err
}

func (m jobMailbox) Messages(ctx context.Context, address string) (messages []mailbox.Message, err error) {
	err = m.ask(ctx, http.MethodGet, "?address="+url.QueryEscape(address), &messages)
	return messages, err
}

// ask may repeat either request: an address that never arrived only expires.
func (m jobMailbox) ask(ctx context.Context, method, query string, answer any) error {
	ctx, cancel := context.WithTimeout(ctx, mailboxLimit)
	defer cancel()
	return persist(ctx, func() error {
		reply, err := m.request(ctx, method, protocol.MailboxPath+query)
		if err != nil {
			return err
		}
		defer reply.Body.Close()
		switch reply.StatusCode {
		case http.StatusOK:
			return json.NewDecoder(io.LimitReader(reply.Body, protocol.MaxMessageBytes)).Decode(answer)
		case protocol.MailboxOff:
			return refusal{mailbox.ErrOff}
		}
		said, _ := io.ReadAll(io.LimitReader(reply.Body, 200)) // The status says enough.
		return statusError(reply, fmt.Sprintf("%s: %s", reply.Status, said))
	})
}
