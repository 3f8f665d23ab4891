package notify

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	netmail "net/mail"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/wneessen/go-mail"

	"testhand/server/refusal"
	"testhand/shared/origin"
)

// MailSettings say how mail is sent. With no Server, none is.
type MailSettings struct {
	// Server is smtp://host:port for STARTTLS, or smtps://host:port for TLS from the start.
	Server             string
	From               string
	Username, Password string
	// CACert is the PEM file of a private authority.
	CACert string
}

type mailer struct {
	host, from string
	options    []mail.Option
}

func mailIsOff() error {
	return refusal.Invalid("kind", "This server sends no mail. An administrator can start it with --smtp and --smtp-from.")
}

func newMailer(settings MailSettings) (*mailer, error) {
	if settings.Server == "" {
		return nil, nil
	}
	server, err := url.Parse(settings.Server)
	if err != nil || server.Scheme != "smtp" && server.Scheme != "smtps" || server.Hostname() == "" || server.User != nil {
		return nil, errors.New("--smtp: write it like smtp://mail.example.com:587 or smtps://mail.example.com:465, with no user or password")
	}
	if _, err := netmail.ParseAddress(settings.From); err != nil {
		return nil, errors.New("--smtp-from: give the sender, like testhand@example.com or Testhand <testhand@example.com>")
	}
	m := &mailer{host: server.Hostname(), from: settings.From}
	secure, err := trusting(m.host, settings.CACert)
	if err != nil {
		return nil, fmt.Errorf("--smtp-ca-cert: %w", err)
	}
	port, signIn := mail.DefaultPortTLS, mail.SMTPAuthAutoDiscover
	m.options = []mail.Option{mail.WithTLSConfig(secure), mail.WithTLSPolicy(mail.TLSMandatory), mail.WithoutRset()}
	if server.Scheme == "smtps" {
		port, m.options = mail.DefaultPortSSL, append(m.options, mail.WithSSL())
	} else if origin.Loopback(m.host) && settings.CACert == "" {
		signIn, m.options = mail.SMTPAuthPlainNoEnc, append(m.options, mail.WithTLSPolicy(mail.NoTLS))
	}
	if given, err := strconv.Atoi(server.Port()); err == nil {
		port = given
	}
	if m.options = append(m.options, mail.WithPort(port)); settings.Username != "" {
		m.options = append(m.options, mail.WithSMTPAuth(signIn), mail.WithUsername(settings.Username), mail.WithPassword(settings.Password))
	}
	if _, err := mail.NewClient(m.host, m.options...); err != nil {
		return nil, fmt.Errorf("--smtp: %w", err)
	}
	return m, nil
}

func trusting(host, authority string) (*tls.Config, error) {
	config := &tls.Config{ServerName: host}
	if authority == "" {
		return config, nil
	}
	pem, err := os.ReadFile(authority)
	if config.RootCAs = x509.NewCertPool(); err == nil && !config.RootCAs.AppendCertsFromPEM(pem) {
		err = errors.New("the file holds no PEM certificate")
	}
	return config, err
}

func (m *mailer) send(ctx context.Context, recipient string, notice Notice) error {
	if m == nil {
		return mailIsOff()
	}
	message := mail.NewMsg(mail.WithNoDefaultUserAgent())
	if err := errors.Join(message.From(m.from), message.To(recipient)); err != nil {
		return refusal.Invalid("recipients", "%v", err)
	}
	// A mail program would decode what looks like an encoded word.
	message.Subject(strings.ReplaceAll(notice.heading(), "=?", "="+zeroWidth+"?"))
	message.SetMessageIDWithValue(notice.ID + "@testhand")
	message.SetGenHeader("Auto-Submitted", "auto-generated")
	message.SetBodyString(mail.TypeTextPlain, notice.text()+"\n")
	client, err := mail.NewClient(m.host, m.options...)
	if err == nil {
		err = client.DialAndSendWithContext(ctx, message)
	}
	// Once the server has taken it, a bad goodbye is no reason to send it again.
	if err == nil || message.IsDelivered() {
		return nil
	}
	if refused, ok := errors.AsType[*mail.SendError](err); ok && refused.ErrorCode() >= 500 {
		return refusal.Invalid("recipients", "The mail server refused it: %v", refused)
	}
	return setback("The mail server did not take it: " + err.Error())
}
