package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/jmoiron/sqlx"
)

// dumpLine is one line of a dump: first the format, then for each table its columns and then its rows, and last the end.
type dumpLine struct {
	Format  int64    `json:"format,omitempty"`
	Table   string   `json:"table,omitempty"`
	Columns []string `json:"columns,omitempty"`
	Row     []any    `json:"row,omitempty"`
	End     bool     `json:"end,omitempty"`
}

// tables lists them so that each comes after those that it refers to.
func (s *Store) tables(ctx context.Context) ([]string, error) {
	query := `SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name <> 'goose_db_version' ORDER BY rowid`
	if s.pools.postgres {
		// The order in which they were made is lost in a database that has been through pg_dump.
		query = `WITH RECURSIVE chain (id, depth) AS (
				SELECT oid, 0 FROM pg_class WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace AND relname <> 'goose_db_version'
				UNION SELECT conrelid, depth + 1 FROM chain JOIN pg_constraint ON confrelid = id AND conrelid <> id AND contype = 'f' WHERE depth < 100)
			SELECT relname FROM chain JOIN pg_class ON oid = id GROUP BY relname ORDER BY MAX(depth), relname`
	}
	return all[string](ctx, s, query)
}

// Dump writes a database as it is at one moment, in lines of JSON that either kind of database can load.
// It changes nothing, not even the format of an older database.
func Dump(ctx context.Context, config Config, out io.Writer) error {
	p, err := connect(config)
	if err != nil {
		return err
	}
	s := &Store{pools: p}
	defer s.Close()
	options := &sql.TxOptions{}
	if p.postgres {
		options = &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true}
	}
	tx, err := p.read.BeginTxx(ctx, options)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // It has only read.
	s.reader, s.writer = tx, tx
	tables, err := s.tables(ctx)
	if err != nil {
		return err
	} else if !slices.Contains(tables, "projects") {
		return errors.New("the database holds nothing of Testhand's")
	}
	format, err := one[int64](ctx, s, "format", `SELECT MAX(version_id) FROM goose_db_version`)
	lines := json.NewEncoder(out)
	err = errors.Join(err, lines.Encode(dumpLine{Format: format}))
	for i := 0; i < len(tables) && err == nil; i++ {
		err = s.dumpTable(ctx, tables[i], lines)
	}
	if err != nil {
		return err
	}
	return lines.Encode(dumpLine{End: true})
}

func (s *Store) dumpTable(ctx context.Context, table string, lines *json.Encoder) error {
	rows, err := s.reader.QueryxContext(ctx, `SELECT * FROM "`+table+`"`)
	if err != nil {
		return err
	}
	defer rows.Close()
	types, err := rows.ColumnTypes()
	head := dumpLine{Table: table}
	for _, column := range types {
		head.Columns = append(head.Columns, column.Name())
	}
	for err = errors.Join(err, lines.Encode(head)); err == nil && rows.Next(); {
		var row []any
		if row, err = rows.SliceScan(); err != nil {
			break
		}
		for i, value := range row {
			switch value := value.(type) {
			case []byte:
				row[i] = string(value)
			case int64:
				if types[i].DatabaseTypeName() == "BOOLEAN" { // SQLite keeps them as numbers.
					row[i] = value != 0
				}
			}
		}
		err = lines.Encode(dumpLine{Row: row})
	}
	return errors.Join(err, rows.Err())
}

// Restore fills an empty database from a dump, in the dump's format: the next Open brings it up to date.
// Rest is called when the dump has been read. If that fails too, nothing is stored.
func Restore(ctx context.Context, config Config, in io.Reader, rest func() error) error {
	lines := json.NewDecoder(in)
	lines.UseNumber()
	var first dumpLine
	if err := lines.Decode(&first); err != nil || first.Format < 1 {
		return errors.New("this is not a backup of Testhand's")
	}
	config.format = first.Format
	s, err := Open(ctx, config)
	if err != nil {
		return err
	}
	defer s.Close()
	return s.Tx(ctx, func(tx *Store) error {
		if used, err := one[bool](ctx, tx, "site", `SELECT EXISTS (SELECT 1 FROM projects) OR EXISTS (SELECT 1 FROM users)`); err != nil || used {
			return errors.Join(err, errors.New("the database is in use: restore into a new one, before a server has started on it"))
		}
		if err := tx.load(ctx, lines); err != nil {
			return err
		}
		if err := errors.Join(tx.holdRestoredRuns(ctx), tx.dropRestoredDeliveries(ctx), tx.do(ctx, `UPDATE robots SET online_until = 0`)); err != nil {
			return err
		}
		return rest()
	})
}

func (s *Store) load(ctx context.Context, lines *json.Decoder) error {
	tables, err := s.tables(ctx)
	var head dumpLine
	var batch []any
	insert := s.repeating()
	for err == nil {
		var line dumpLine
		if err := lines.Decode(&line); err != nil {
			return fmt.Errorf("the backup is cut off or damaged: %w", err)
		}
		if len(batch) > 0 && (line.Row == nil || len(batch) == 20) {
			err = insert(ctx, fmt.Sprintf(`INSERT INTO "%s" ("%s") VALUES (?)%s`, head.Table, strings.Join(head.Columns, `", "`), strings.Repeat(", (?)", len(batch)-1)), batch...)
			batch = nil
		}
		switch {
		case err != nil || line.End:
			return err
		case line.Row != nil:
			batch = append(batch, numbered(line.Row))
		case !slices.Contains(tables, line.Table) || strings.ContainsAny(strings.Join(line.Columns, ""), `"?`):
			return fmt.Errorf("the backup has a table %q, which this database lacks", line.Table)
		default:
			head, err = line, s.do(ctx, `DELETE FROM "`+line.Table+`"`) // Migrations put in some rows of their own.
		}
	}
	return err
}

// repeating returns a do that parses each statement once. It must be inside Tx, whose end closes them.
func (s *Store) repeating() func(ctx context.Context, query string, args ...any) error {
	statements := map[string]*sql.Stmt{}
	return func(ctx context.Context, query string, args ...any) error {
		query, args, err := s.prepared(query, args)
		if err == nil && statements[query] == nil {
			statements[query], err = s.writer.(*sqlx.Tx).PrepareContext(ctx, query)
		}
		if err == nil {
			_, err = statements[query].ExecContext(ctx, args...)
		}
		return err
	}
}

func numbered(row []any) []any {
	for i, value := range row {
		if number, is := value.(json.Number); is {
			var err error
			if row[i], err = number.Int64(); err != nil {
				row[i], _ = number.Float64() // JSON has vouched for it.
			}
		}
	}
	return row
}

// holdRestoredRuns makes pending what was still to run, since it may have been run after the backup was taken.
func (s *Store) holdRestoredRuns(ctx context.Context) error {
	return errors.Join(
		s.do(ctx, `UPDATE runs SET state = 'pending', released_at = 0, lease_until = 0, robot_id = '', robot = '' WHERE state IN ('queued', 'assigned') AND type = 'autonomous'`),
		s.do(ctx, `DELETE FROM locks WHERE run_id IN (SELECT id FROM runs WHERE state = 'pending')`),
		s.do(ctx, `UPDATE executions SET state = 'pending', released = (SELECT COUNT(*) FROM runs WHERE execution_id = executions.id AND lease_until > 0)
			WHERE state = 'running' AND EXISTS (SELECT 1 FROM runs WHERE execution_id = executions.id AND state = 'pending')`),
	)
}

// dropRestoredDeliveries gives up the notifications that were still to send, since they may have been sent meanwhile.
func (s *Store) dropRestoredDeliveries(ctx context.Context) error {
	return s.do(ctx, `UPDATE deliveries SET state = ?, problem = ? WHERE state = ?`,
		DeliveryFailed, "It was restored from a backup, and may have been sent after that was taken.", DeliveryWaiting)
}
