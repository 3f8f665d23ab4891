package cli

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"

	"testhand/agent"
	"testhand/shared/origin"
)

const robotTokenVariable = "TESTHAND_ROBOT_TOKEN"

// robotFlags say what a robot works with, whether it is a server's own or not.
type robotFlags struct {
	programFlags
	AllowedHosts   []string `placeholder:"HOST" help:"The only hosts that any run may reach, such as app.example.com,*.cdn.example.com."`
	AllowLinkLocal bool     `help:"Let pages reach link-local addresses and clouds' metadata services."`
	robotModelFlags
}

// config leaves the server, the token, the pool, the data folder and Vault to the caller.
func (f robotFlags) config() (config agent.Config, err error) {
	config = agent.Config{AllowLinkLocal: f.AllowLinkLocal, Environ: os.Environ()}
	if config.AllowedHosts, err = origin.ParseHosts(f.AllowedHosts); err != nil {
		return config, fmt.Errorf("--allowed-hosts: %w", err)
	}
	if config.Models, err = f.models(); err != nil {
		return config, err
	}
	return config, f.find(&config.Browser)
}

type robotCommand struct {
	Server string `required:"" placeholder:"URL" help:"The server to work for. The token goes in TESTHAND_ROBOT_TOKEN."`
	Pool   string `default:"default" placeholder:"NAME" help:"The pool to join (default: ${default})."`
	Slots  int    `default:"1" placeholder:"N" help:"How many runs at once (default: ${default})."`
	Data   string `placeholder:"DIR" help:"Where the pool's private key is kept (default: testhand/robot in your configuration folder)."`
	Name   string `placeholder:"NAME" help:"What the server calls this robot (default: the machine's name)."`
	CACert string `name:"ca-cert" placeholder:"FILE" help:"The PEM certificate of the server's authority, if that is a private one."`
	robotFlags
	vaultFlags
	logFlags
}

// Run is called by kong.
func (c robotCommand) Run(ctx context.Context) error {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(signals)
	config, err := c.wholeConfig()
	if err != nil {
		return err
	}
	if config.Vault, err = c.open("TESTHAND_VAULT"); err != nil {
		return err
	} else if config.Vault != nil {
		defer config.Vault.Close()
	}
	robot, err := agent.New(config)
	if err != nil || ctx.Err() != nil {
		return err
	}
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	// The first signal has ended ctx, and must not end the runs.
	working, cancel := context.WithCancel(context.WithoutCancel(ctx))
	ended := make(chan error, 1)
	go func() { ended <- robot.Run(working) }()
	defer cancel()
	for draining := false; ; draining = true {
		select {
		case err := <-ended:
			return err
		case <-signals:
		}
		if draining {
			cancel()
			signal.Stop(signals)
		} else {
			config.Log.Info("finishing the runs under way; a second signal cancels them")
			robot.Drain()
		}
	}
}

func (c robotCommand) wholeConfig() (agent.Config, error) {
	token := strings.TrimSpace(os.Getenv(robotTokenVariable))
	if token == "" {
		return agent.Config{}, errors.New("set " + robotTokenVariable + " to a robot token, which an administrator of the server makes")
	}
	if c.Slots < 1 {
		return agent.Config{}, errors.New("--slots must be at least 1")
	}
	config, err := c.config()
	if err != nil {
		return config, err
	}
	config.Server, config.Token, config.Name, config.Pool, config.Slots, config.Data = c.Server, token, c.Name, c.Pool, c.Slots, c.Data
	config.Log = c.logger(slog.LevelInfo)
	if c.Data == "" {
		folder, err := os.UserConfigDir()
		if err != nil {
			return config, fmt.Errorf("give --data a folder: %w", err)
		}
		config.Data = filepath.Join(folder, "testhand", "robot")
	}
	config.TLS, err = trusting(c.CACert)
	return config, err
}

// trusting returns settings that trust only the authorities in a PEM file, or nil if none is named.
func trusting(file string) (*tls.Config, error) {
	if file == "" {
		return nil, nil
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("--ca-cert: %w", err)
	}
	authorities := x509.NewCertPool()
	if !authorities.AppendCertsFromPEM(text) {
		return nil, fmt.Errorf("--ca-cert: %s holds no PEM certificate", file)
	}
	return &tls.Config{RootCAs: authorities}, nil
}
