package mailbox

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/emersion/go-smtp"
	"golang.org/x/net/netutil"
)

const (
	maxConnections = 32
	maxRecipients  = 10
	idleLimit      = 30 * time.Second
	// maxLineBytes is far above the standard's limit, which apps that send HTML do not keep to.
	maxLineBytes = 256 << 10
)

// Server takes mail by SMTP, with no TLS and no password.
type Server struct {
	smtp     *smtp.Server
	listener net.Listener
	serving  sync.WaitGroup
}

// Listen starts a Server.
func Listen(hostPort string, keeper Keeper) (*Server, error) {
	listener, err := net.Listen("tcp", hostPort)
	if err != nil {
		return nil, err
	}
	s := &Server{listener: netutil.LimitListener(listener, maxConnections)}
	s.smtp = smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &delivery{keeper: keeper}, nil }))
	s.smtp.Domain, s.smtp.ErrorLog = DefaultDomain, log.New(io.Discard, "", 0)
	s.smtp.MaxMessageBytes, s.smtp.MaxRecipients, s.smtp.MaxLineLength = MaxMessageBytes, maxRecipients, maxLineBytes
	s.smtp.ReadTimeout, s.smtp.WriteTimeout = idleLimit, idleLimit
	s.serving.Go(func() { _ = s.smtp.Serve(s.listener) }) // It returns once the listener is closed.
	return s, nil
}

// Address is the host and port that the Server listens at.
func (s *Server) Address() string { return s.listener.Addr().String() }

// Close ends the Server and its connections.
func (s *Server) Close() {
	// Either may find the listener closed by the other.
	_, _ = s.smtp.Close(), s.listener.Close()
	s.serving.Wait()
}

// delivery is one connection's present message.
type delivery struct {
	keeper Keeper
	to     []string
}

func (d *delivery) Mail(string, *smtp.MailOptions) error { return nil }
func (d *delivery) Reset()                               { d.to = nil }
func (d *delivery) Logout() error                        { return nil }

func (d *delivery) Rcpt(address string, _ *smtp.RcptOptions) error {
	ctx, cancel := context.WithTimeout(context.Background(), idleLimit)
	defer cancel()
	address = strings.ToLower(address)
	if err := d.keeper.Expects(ctx, address); err != nil {
		return reply(err)
	}
	if !slices.Contains(d.to, address) {
		d.to = append(d.to, address)
	}
	return nil
}

func (d *delivery) Data(r io.Reader) error {
	raw, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	message, err := Parse(bytes.NewReader(raw))
	if err != nil {
		return &smtp.SMTPError{Code: 554, EnhancedCode: smtp.EnhancedCode{5, 6, 0}, Message: "The message cannot be read"}
	}
	ctx, cancel := context.WithTimeout(context.Background(), idleLimit)
	defer cancel()
	for _, address := range d.to {
		if err := d.keeper.Keep(ctx, address, message); err != nil {
			return reply(err)
		}
	}
	return nil
}

func reply(err error) error {
	switch {
	case errors.Is(err, ErrUnknown):
		return &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 1}, Message: "This test mailbox has no such address, and relays nothing"}
	case errors.Is(err, ErrFull):
		return &smtp.SMTPError{Code: 552, EnhancedCode: smtp.EnhancedCode{5, 2, 2}, Message: "This address has had as much mail as it takes"}
	}
	return &smtp.SMTPError{Code: 451, EnhancedCode: smtp.EnhancedCode{4, 3, 0}, Message: "The message could not be stored"}
}
