// Package server joins the server's parts into one HTTP handler.
package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"testhand/server/api"
	"testhand/server/auth"
	"testhand/server/blob"
	"testhand/server/live"
	"testhand/server/notify"
	"testhand/server/runs"
	"testhand/server/store"
	"testhand/server/tasks"
	"testhand/shared/mailbox"
	"testhand/shared/origin"
	"testhand/shared/vault"
)

// Config is a server's settings. Only Dir is needed.
type Config struct {
	// Dir holds the files, the key and, with no Database, the SQLite database.
	Dir string
	// Database is the URL of a PostgreSQL database.
	Database string
	// Redis is the URL of the Redis that delivers runs. With none, the server must be the only one.
	Redis string
	// S3, if its URL is set, holds the files in place of Dir.
	S3 blob.S3Config
	// KeepFiles, if set, is how long screenshots and recordings are kept.
	KeepFiles time.Duration
	// Lease is how long a silent robot keeps its runs.
	Lease time.Duration
	// TaskLimit is how long a task may work unattended.
	TaskLimit time.Duration
	// Key encrypts secret parameters. With none, one is made and kept in Dir.
	Key string
	// AdminToken and RobotToken are accepted as first tokens.
	AdminToken, RobotToken string
	// PublicURL is the origin at which people reach the server.
	PublicURL string
	// PeerURL is where other servers reach this one, if there may be any.
	PeerURL string
	// TrustedProxies are the addresses and networks whose X-Forwarded-For is believed.
	TrustedProxies []string
	Video          live.Settings
	Mail           notify.MailSettings
	SSO            auth.SSOSettings
	// Mailbox, if set, is the host and port at which the mail of apps under test is received, for addresses at MailboxDomain.
	Mailbox, MailboxDomain string
	// Vault, if set, takes the credentials that people set. It stays its giver's to close.
	Vault *vault.Client
	Log   *slog.Logger
}

// Server is an open server. It listens nowhere: serve its Handler.
type Server struct {
	Store  *store.Store
	Blobs  blob.Store
	Auth   *auth.Service
	Runs   *runs.Service
	Tasks  *tasks.Service
	Live   *live.Relay
	Notify *notify.Sender
	API    *api.API
	// SMTP is nil if the test mailbox is off.
	SMTP *mailbox.Server

	handler http.Handler
	// closers run last to first.
	closers []func() error
}

// Open opens the data, and makes it at the first start.
func Open(ctx context.Context, config Config) (*Server, error) {
	s := &Server{}
	if err := s.open(ctx, config); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Server) open(ctx context.Context, config Config) (err error) {
	config.Log = cmp.Or(config.Log, slog.Default())
	if config.PublicURL, err = publicOrigin(config.PublicURL); err != nil {
		return err
	}
	if err := s.openData(ctx, config); err != nil {
		return err
	}
	if count, err := s.Store.Unreadable(ctx); err != nil {
		return err
	} else if count > 0 {
		config.Log.Warn("webhooks or secret parameters were encrypted under another key, and do not work: "+
			"put the earlier server.key or TESTHAND_SERVER_KEY back and start again, or enter them again", "count", count)
	}
	s.Auth = auth.New(s.Store)
	if err := s.seed(ctx, config); err != nil {
		return err
	}
	sso, err := auth.NewSSO(s.Store, config.SSO)
	if err != nil {
		return err
	}
	if s.Notify, err = notify.New(notify.Config{Store: s.Store, Mail: config.Mail, PublicURL: config.PublicURL, Log: config.Log}); err != nil {
		return err
	}
	s.background(s.Notify.Run)
	s.background(s.Store.ReadCatalogs)
	router, err := s.newRouter(config)
	if err != nil {
		return err
	}
	if err := s.startDispatch(router, config); err != nil {
		return err
	}
	s.API = api.Mount(router, api.Config{Mailbox: s.SMTP != nil, Runs: s.Runs, Tasks: s.Tasks, Live: s.Live, Store: s.Store, Blobs: s.Blobs, Auth: s.Auth, SSO: sso, Notify: s.Notify, Vault: config.Vault, Log: config.Log, PublicURL: config.PublicURL, PeerURL: config.PeerURL})
	s.closers = append(s.closers, func() error { s.API.Close(); return nil })
	s.handler, err = protected(router, config.PublicURL)
	return err
}

func publicOrigin(address string) (string, error) {
	public, ok := origin.Of(address)
	if address != "" && (!ok || strings.Count(strings.TrimSuffix(address, "/"), "/") > 2) {
		return "", fmt.Errorf("the public URL %s: write it like https://testhand.example.com, with no path", address)
	}
	return public, nil
}

func (s *Server) openData(ctx context.Context, config Config) error {
	files, err := config.openFiles(ctx)
	if err != nil {
		return err
	}
	s.Blobs, s.closers = files, append(s.closers, files.Close)
	if config.Key == "" {
		if config.Key, err = keptKey(filepath.Join(config.Dir, "server.key")); err != nil {
			return err
		}
	}
	if len(config.Key) < minKeyLength {
		return fmt.Errorf("the server's key must have at least %d characters", minKeyLength)
	}
	if s.Store, err = store.Open(ctx, store.Config{Dir: config.Dir, URL: config.Database, Key: config.Key}); err == nil {
		s.closers = append(s.closers, s.Store.Close)
	}
	return err
}

func (c Config) openFiles(ctx context.Context) (blob.Store, error) {
	if err := os.MkdirAll(c.Dir, 0o700); err != nil {
		return nil, fmt.Errorf("the data folder: %w", err)
	}
	if c.S3.URL != "" {
		return blob.OpenS3(ctx, c.S3)
	}
	return blob.OpenDisk(filepath.Join(c.Dir, "files"))
}

const minKeyLength = 16

func keptKey(path string) (string, error) {
	kept, err := os.ReadFile(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return strings.TrimSpace(string(kept)), err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return "", err
	}
	key := rand.Text() + rand.Text()
	_, err = file.WriteString(key + "\n")
	return key, errors.Join(err, file.Sync(), file.Close())
}

// seed takes in the first tokens, and makes the first project.
func (s *Server) seed(ctx context.Context, config Config) error {
	if config.AdminToken != "" && config.AdminToken == config.RobotToken {
		return errors.New("TESTHAND_ADMIN_TOKEN and TESTHAND_ROBOT_TOKEN must differ, or every robot would be an administrator")
	}
	if config.AdminToken != "" {
		if err := s.Auth.AdoptAdminToken(ctx, "TESTHAND_ADMIN_TOKEN", config.AdminToken); err != nil {
			return err
		}
	}
	if config.RobotToken != "" {
		if err := s.Auth.AdoptRobotToken(ctx, "TESTHAND_ROBOT_TOKEN", config.RobotToken); err != nil {
			return err
		}
	}
	return s.Store.Alone(ctx, func(tx *store.Store) error {
		first, err := tx.FirstStart(ctx)
		if first {
			_, err = tx.CreateProject(ctx, "My project")
		}
		return err
	})
}

// Handler answers people and robots.
func (s *Server) Handler() http.Handler { return s.handler }

// Close ends the WebSockets, and closes the data.
func (s *Server) Close() (err error) {
	for _, closer := range slices.Backward(s.closers) {
		err = errors.Join(err, closer())
	}
	s.closers = nil
	return err
}
