package cli

import (
	"os"

	"testhand/server/notify"
)

type mailFlags struct {
	SMTP         string `name:"smtp" placeholder:"URL" help:"A mail server for notifications: smtp://host:587 (STARTTLS) or smtps://host:465."`
	SMTPFrom     string `name:"smtp-from" placeholder:"ADDRESS" help:"The sender of that mail."`
	SMTPUsername string `name:"smtp-username" placeholder:"NAME" help:"Who signs in to it, with TESTHAND_SMTP_PASSWORD."`
	SMTPCACert   string `name:"smtp-ca-cert" placeholder:"FILE" help:"The PEM certificate of its authority, if that is a private one."`
}

func (f mailFlags) mail() notify.MailSettings {
	return notify.MailSettings{Server: f.SMTP, From: f.SMTPFrom, Username: f.SMTPUsername, Password: os.Getenv("TESTHAND_SMTP_PASSWORD"), CACert: f.SMTPCACert}
}
