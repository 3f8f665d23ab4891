package cli

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	"testhand/server"
	"testhand/shared/origin"
)

const (
	shutdownLimit = 10 * time.Second
	minLease      = 3 * time.Second
)

// serveCommand takes its secrets from variables and not from flags, to keep them out of process lists.
type serveCommand struct {
	dataFlags
	Listen         string        `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen (default: ${default})."`
	Redis          string        `placeholder:"URL" help:"A Redis that delivers runs, such as redis://host:6379. Several servers need one."`
	Lease          time.Duration `default:"30s" help:"How long a robot may be silent before its runs count as lost."`
	TLSCert        string        `name:"tls-cert" and:"tls" placeholder:"FILE" help:"A PEM certificate chain, to serve HTTPS."`
	TLSKey         string        `name:"tls-key" and:"tls" placeholder:"FILE" help:"The certificate's private key."`
	PublicURL      string        `name:"public-url" placeholder:"URL" help:"The address at which people reach the server, such as https://testhand.example.com."`
	PeerURL        string        `name:"peer-url" placeholder:"URL" help:"With --redis: where the other servers reach this one (default: --listen, with this machine's name for 0.0.0.0)."`
	TrustedProxies []string      `placeholder:"CIDR" help:"The proxies whose X-Forwarded-For is believed."`
	KeepDays       int           `placeholder:"N" help:"Remove screenshots and recordings after this many days. Verdicts and traces stay (default: keep them)."`
	logFlags
	videoFlags
	mailboxFlags
	ownRobotFlags
	vaultFlags
	mailFlags
	ssoFlags
	serveDemoFlags
	ResetPassword string `placeholder:"EMAIL" help:"Print a link with which that user chooses a new password, and exit."`
}

// Run is called by kong.
func (c serveCommand) Run(ctx context.Context) (err error) {
	bugs, err := c.prepareDemo()
	if err != nil {
		return err
	}
	log, config := c.logger(c.logLevel()), c.data()
	config.Redis, config.Lease, config.KeepFiles, config.Log = c.Redis, c.Lease, time.Duration(c.KeepDays)*24*time.Hour, log
	config.PublicURL, config.TrustedProxies, config.Video = c.PublicURL, c.TrustedProxies, c.settings(c.Listen)
	config.Mail, config.SSO = c.mail(), c.sso()
	config.Key, config.AdminToken, config.RobotToken = os.Getenv("TESTHAND_SERVER_KEY"), os.Getenv("TESTHAND_ADMIN_TOKEN"), os.Getenv(robotTokenVariable)
	config.Mailbox, config.MailboxDomain = c.Mailbox, c.MailboxDomain
	if c.ResetPassword != "" {
		return c.printRecoveryLink(ctx, config)
	}
	if config.PeerURL, err = c.peerURL(); err != nil {
		return err
	}
	if c.KeepDays < 0 || c.KeepDays > 36500 {
		return errors.New("--keep-days must be from 1 to 36500")
	}
	if c.Lease < minLease {
		return fmt.Errorf("--lease must be at least %v", minLease)
	}
	if config.Vault, err = c.open("TESTHAND_VAULT"); err != nil {
		return err
	} else if config.Vault != nil {
		defer config.Vault.Close()
	}
	// First, so that a second server by mistake does not migrate the data of the one that runs.
	listener, err := c.listen()
	if err != nil {
		return err
	}
	defer listener.Close()
	opened, err := server.Open(ctx, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, opened.Close()) }()
	log.Info("the server has opened its data", "database", c.database(), "files", c.files(), "redis", c.Redis != "", "vault", c.Vault != "")
	demo, err := c.openDemo(ctx, opened, bugs)
	if err != nil {
		return err
	}
	defer demo.close()
	stopRobots, err := c.startRobots(ctx, opened, listener.Addr(), demo.environ, log)
	if err != nil {
		return err
	}
	defer stopRobots()
	address := c.address(listener.Addr().String())
	if at, _ := listener.Addr().(*net.TCPAddr); !at.IP.IsLoopback() && !strings.HasPrefix(address, "https:") {
		log.Warn("passwords and tokens cross the network unencrypted: set --tls-cert and --tls-key, or an https --public-url behind a proxy")
	}
	if err := demo.greet(ctx, opened, address); err != nil {
		return err
	}
	return serveUntilDone(ctx, listener, opened.Handler(), log)
}

func (c serveCommand) listen() (net.Listener, error) {
	if _, _, err := net.SplitHostPort(c.Listen); err != nil {
		return nil, fmt.Errorf("write --listen like %s, or like 0.0.0.0:8080 to let other machines in", usualListen)
	}
	listener, err := net.Listen("tcp", c.Listen)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("%s is in use, perhaps by another Testhand. Stop that, or choose another port with --listen", c.Listen)
	} else if err != nil {
		return nil, fmt.Errorf("--listen: %w", err)
	}
	if c.TLSCert == "" {
		return listener, nil
	}
	certificate, err := tls.LoadX509KeyPair(c.TLSCert, c.TLSKey)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("--tls-cert and --tls-key: %w", err), listener.Close())
	}
	return tls.NewListener(listener, &tls.Config{Certificates: []tls.Certificate{certificate}, NextProtos: []string{"h2", "http/1.1"}}), nil
}

func (c serveCommand) peerURL() (string, error) {
	if c.Redis == "" {
		return "", nil
	}
	address := c.PeerURL
	if address == "" {
		host, port, _ := net.SplitHostPort(c.Listen) // Listening will refuse a bad one.
		if ip := net.ParseIP(host); host == "" || ip.IsUnspecified() {
			host, _ = os.Hostname()
		}
		address = c.scheme() + net.JoinHostPort(host, port)
	}
	peer, ok := origin.Of(address)
	if !ok && c.PeerURL != "" {
		return "", errors.New("write --peer-url like http://server-1.internal:8080")
	}
	return peer, nil
}

func (c serveCommand) scheme() string {
	if c.TLSCert != "" {
		return "https://"
	}
	return "http://"
}

// address is where a person finds a server that listens at hostPort.
func (c serveCommand) address(hostPort string) string {
	if at, err := net.ResolveTCPAddr("tcp", hostPort); err == nil && (at.IP == nil || at.IP.IsUnspecified()) {
		hostPort = "localhost:" + strconv.Itoa(at.Port)
	}
	return cmp.Or(strings.TrimSuffix(c.PublicURL, "/"), c.scheme()+hostPort)
}

func serveUntilDone(ctx context.Context, listener net.Listener, handler http.Handler, log *slog.Logger) error {
	web := &http.Server{
		Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	defer web.Close()
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownLimit)
	defer cancel()
	_ = web.Shutdown(grace) // Close ends the requests that outlast it.
	return nil
}
