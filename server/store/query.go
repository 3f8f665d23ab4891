package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jmoiron/sqlx"

	"testhand/server/refusal"
)

// NewID returns an ID that sorts by time, which keeps indexes compact.
func NewID() string {
	return strconv.FormatInt(time.Now().UnixMilli(), 36) + strings.ToLower(rand.Text()[:12])
}

// Now is the present time, as it is stored.
func Now() int64 { return time.Now().UnixMilli() }

// Paging picks a part of a list.
type Paging struct {
	Offset int `query:"offset" minimum:"0" maximum:"10000000"`
	Limit  int `query:"limit" minimum:"1" maximum:"5000" default:"100"`
}

// Page is a part of a list, and the length of the whole.
type Page[T any] struct {
	Items []T `json:"items"`
	Total int `json:"total"`
}

// prepared spells a query for the database, with a slice among args spread over its "IN (?)".
func (s *Store) prepared(query string, args []any) (string, []any, error) {
	query, args, err := sqlx.In(query, args...)
	for i, arg := range args {
		// PostgreSQL refuses text that SQLite takes.
		if value := reflect.ValueOf(arg); value.Kind() == reflect.String {
			args[i] = strings.ReplaceAll(strings.ToValidUTF8(value.String(), "\uFFFD"), "\x00", "\uFFFD")
		}
	}
	return s.writer.Rebind(query), args, err
}

// exec returns how many rows it changed.
func (s *Store) exec(ctx context.Context, query string, args ...any) (int64, error) {
	query, args, err := s.prepared(query, args)
	if err != nil {
		return 0, err
	}
	result, err := s.writer.ExecContext(ctx, query, args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// do is exec for when the count does not matter.
func (s *Store) do(ctx context.Context, query string, args ...any) error {
	_, err := s.exec(ctx, query, args...)
	return err
}

// execOne is exec for a row that must be there. What names it, for the refusal.
func (s *Store) execOne(ctx context.Context, what, query string, args ...any) error {
	changed, err := s.exec(ctx, query, args...)
	if err == nil && changed == 0 {
		return refusal.NotFound(what)
	}
	return err
}

// all returns a query's rows, and never nil. A query that writes must be inside Tx.
func all[T any](ctx context.Context, s *Store, query string, args ...any) ([]T, error) {
	rows := []T{}
	query, args, err := s.prepared(query, args)
	if err == nil {
		err = sqlx.SelectContext(ctx, s.reader, &rows, query, args...)
	}
	return rows, err
}

// one returns a query's first row. What names it, for the refusal if there is none.
func one[T any](ctx context.Context, s *Store, what, query string, args ...any) (row T, err error) {
	if query, args, err = s.prepared(query, args); err == nil {
		err = sqlx.GetContext(ctx, s.reader, &row, query, args...)
	}
	if errors.Is(err, sql.ErrNoRows) {
		err = refusal.NotFound(what)
	}
	return row, err
}

// page returns a part of "SELECT columns FROM source ORDER BY order", where source may end in a WHERE clause.
func page[T any](ctx context.Context, s *Store, paging Paging, columns, source, order string, args ...any) (p Page[T], err error) {
	p.Items, err = all[T](ctx, s, "SELECT "+columns+" FROM "+source+" ORDER BY "+order+" LIMIT ? OFFSET ?", append(args[:len(args):len(args)], paging.Limit, paging.Offset)...)
	if p.Total = paging.Offset + len(p.Items); err == nil && (len(p.Items) == paging.Limit || len(p.Items) == 0 && paging.Offset > 0) {
		p.Total, err = one[int](ctx, s, "count", "SELECT COUNT(*) FROM "+source, args...)
	}
	return p, err
}

// document returns the value in the one JSON column of a query's first row.
func document[T any](ctx context.Context, s *Store, what, query string, args ...any) (value T, err error) {
	text, err := one[[]byte](ctx, s, what, query, args...)
	if err == nil {
		err = json.Unmarshal(text, &value)
	}
	return value, err
}

// documents returns the values in the one JSON column of a query's rows.
func documents[T any](ctx context.Context, s *Store, query string, args ...any) ([]T, error) {
	texts, err := all[[]byte](ctx, s, query, args...)
	values := make([]T, len(texts))
	for i := 0; i < len(texts) && err == nil; i++ {
		err = json.Unmarshal(texts[i], &values[i])
	}
	return values, err
}

// asJSON is a value for a JSON column. The store's own types always have one.
func asJSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// rowsInInsert is a size that is quick on both databases.
const rowsInInsert = 25

// insert stores rows, each an []any, several to a statement. Into is the table with its columns.
func (s *Store) insert(ctx context.Context, into string, rows []any, tail string) error {
	for some := range slices.Chunk(rows, rowsInInsert) {
		if err := s.do(ctx, "INSERT INTO "+into+" VALUES (?)"+strings.Repeat(", (?)", len(some)-1)+" "+tail, some...); err != nil {
			return err
		}
	}
	return nil
}
