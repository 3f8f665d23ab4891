// Package store keeps the server's truth in SQLite or PostgreSQL, with one text of each query for both.
// Times are milliseconds since 1970. Whatever belongs to a project is only ever found by that project's ID.
package store

import (
	"context"
	"crypto/cipher"
	"embed"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jmoiron/sqlx"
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

// Alone is Tx for work that reads before it writes, and that no WHERE clause can guard: no two run at once, on any server.
func (s *Store) Alone(ctx context.Context, work func(*Store) error) error {
	return s.Tx(ctx, func(tx *Store) error {
		if err := tx.do(ctx, `UPDATE site SET doc = doc WHERE name = 'lock'`); err != nil {
			return err
		}
		return work(tx)
	})
}
