// Package store keeps the server's truth in SQLite or PostgreSQL, with one text of each query for both.
// Times are milliseconds since 1970. Whatever belongs to a project is only ever found by that project's ID.
package store

import (
	"cmp"
	"context"
	"crypto/cipher"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	_ "github.com/jackc/pgx/v5/stdlib" // The "pgx" driver.
	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

//go:embed migrations/*.sql
var migrations embed.FS

// Config says where the data is.
type Config struct {
	// Dir holds the SQLite file.
	Dir string
	// URL, if set, is a PostgreSQL database to use instead.
	URL string
	// Key encrypts parameters whose names sound secret.
	Key string
	// format, if set, is the migration to stop at.
	format int64
}

// Store is a database or, inside Tx, one transaction of it.
type Store struct {
	reader, writer sqlx.ExtContext
	pools          *pools
	cipher         cipher.AEAD
}

type pools struct {
	read, write *sqlx.DB
	postgres    bool
	catalogs    catalogs
}

// Open connects, and brings the tables up to date.
func Open(ctx context.Context, config Config) (*Store, error) {
	p, err := connect(config)
	if err != nil {
		return nil, err
	}
	s := &Store{reader: p.read, writer: p.write, pools: p}
	if s.cipher, err = newCipher(config.Key); err == nil {
		err = p.migrate(ctx, config.format)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("the database: %w", brief(err)), s.Close())
	}
	return s, nil
}

// Reach reports whether a PostgreSQL database answers. It changes nothing.
func Reach(ctx context.Context, address string) error {
	p, err := openPostgres(Config{URL: address})
	if err != nil {
		return err
	}
	s := &Store{pools: p}
	return errors.Join(brief(s.Ping(ctx)), s.Close())
}

// brief leaves one cause of a failure to connect. The driver lists each of its tries, with and without TLS.
func brief(err error) error {
	failed, connecting := errors.AsType[*pgconn.ConnectError](err)
	if !connecting {
		return err
	}
	cause := failed.Unwrap()
	if refused, answered := errors.AsType[*pgconn.PgError](err); answered {
		cause = refused
	} else if tries, several := errors.AsType[joined](cause); several {
		cause = tries.Unwrap()[len(tries.Unwrap())-1]
	}
	return fmt.Errorf("cannot connect to %q at %s as %q: %w", failed.Config.Database, failed.Config.Host, failed.Config.User, cause)
}

type joined interface {
	error
	Unwrap() []error
}

func connect(config Config) (*pools, error) {
	if config.URL != "" {
		return openPostgres(config)
	}
	return openSQLite(config)
}

func openSQLite(config Config) (*pools, error) {
	path, err := filepath.Abs(filepath.Join(config.Dir, "testhand.db"))
	if err != nil {
		return nil, err
	}
	// SQLite would let everybody read it, and gives its other files the same mode.
	file, err := os.OpenFile(path, os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	file.Close()
	// FULL, because a start that a power cut made us forget would run twice.
	address := "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath() +
		"?_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)&_pragma=cache_size(-32000)&_dqs=0"
	write, err := sqlx.Open("sqlite", address+"&_txlock=immediate")
	if err != nil {
		return nil, err
	}
	write.SetMaxOpenConns(1)
	read, err := sqlx.Open("sqlite", address+"&_query_only=1")
	if err != nil {
		return nil, errors.Join(err, write.Close())
	}
	read.SetMaxOpenConns(4)
	read.SetMaxIdleConns(4)
	return &pools{read: read, write: write}, nil
}

func openPostgres(config Config) (*pools, error) {
	if !strings.HasPrefix(config.URL, "postgres://") && !strings.HasPrefix(config.URL, "postgresql://") {
		return nil, errors.New("write the database's address like postgres://user:password@host/testhand")
	}
	// Writers queue for the row of their execution, and in one pool they would leave readers no connection.
	p := &pools{postgres: true}
	for _, pool := range []**sqlx.DB{&p.read, &p.write} {
		db, err := sqlx.Open("pgx", config.URL)
		if err != nil {
			return nil, err
		}
		db.SetMaxOpenConns(10)
		db.SetMaxIdleConns(10)
		*pool = db
	}
	return p, nil
}

func (p *pools) migrate(ctx context.Context, format int64) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	dialect, options := goose.DialectSQLite3, []goose.ProviderOption{}
	if p.postgres {
		locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 300))
		if err != nil {
			return err
		}
		dialect, options = goose.DialectPostgres, append(options, goose.WithSessionLocker(locker))
	}
	provider, err := goose.NewProvider(dialect, p.write.DB, files, options...)
	if err != nil {
		return err
	}
	if _, err := provider.UpTo(ctx, cmp.Or(format, math.MaxInt64)); err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if stored = max(stored, format); err == nil && stored > known {
		return fmt.Errorf("it was written by a newer Testhand (format %d, and this one knows %d): upgrade, or restore a backup", stored, known)
	}
	return err
}

// IsFull reports whether an error is the database's, for want of space.
func IsFull(err error) bool {
	lite, isLite := errors.AsType[*sqlite.Error](err)
	postgres, isPostgres := errors.AsType[*pgconn.PgError](err)
	return isLite && lite.Code() == sqlite3.SQLITE_FULL || isPostgres && postgres.Code == "53100"
}

// Close ends the connections.
func (s *Store) Close() error { return errors.Join(s.pools.read.Close(), s.pools.write.Close()) }

// Ping reports whether the database answers.
func (s *Store) Ping(ctx context.Context) error { return s.pools.read.PingContext(ctx) }

// Tx runs work as one transaction, or as part of the one that s already is. Work must use only the Store that it
// is given: SQLite has one writer. On PostgreSQL transactions overlap, so guard a write by its WHERE clause.
func (s *Store) Tx(ctx context.Context, work func(*Store) error) error {
	if _, inside := s.writer.(*sqlx.Tx); inside {
		return work(s)
	}
	tx, err := s.pools.write.BeginTxx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // It has nothing to do after a commit.
	if err := work(&Store{reader: tx, writer: tx, pools: s.pools, cipher: s.cipher}); err != nil {
		return err
	}
	return tx.Commit()
}
