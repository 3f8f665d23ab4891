package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	_ "github.com/jackc/pgx/v5/stdlib" // The driver.
	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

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
