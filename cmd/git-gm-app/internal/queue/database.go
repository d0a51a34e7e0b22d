package queue

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
	_ "modernc.org/sqlite" // the driver
)

// schema holds our own tables, beside River's. The version is in their names.
var schema = []string{
	`CREATE TABLE IF NOT EXISTS gm1_repository (
		installation bigint NOT NULL, id bigint NOT NULL, name text NOT NULL,
		job bigint, due bigint NOT NULL DEFAULT 0, refreshed bigint NOT NULL,
		PRIMARY KEY (installation, id))`,
	`CREATE TABLE IF NOT EXISTS gm1_state (
		installation bigint NOT NULL, id bigint NOT NULL, state {bytes} NOT NULL,
		PRIMARY KEY (installation, id))`,
	`CREATE TABLE IF NOT EXISTS gm1_task (
		position {serial}, installation bigint NOT NULL, id bigint NOT NULL, task text NOT NULL)`,
	`CREATE INDEX IF NOT EXISTS gm1_task_repository ON gm1_task (installation, id, position)`,
}

// database is SQLite or PostgreSQL, behind one way of writing SQL.
type database struct {
	*sql.DB
	driver riverdriver.Driver[*sql.Tx]
	// shared is set when other servers may use it too.
	shared bool
	// dialect fills in {now}, which is the database's clock in milliseconds, {bytes} and {serial}.
	dialect *strings.Replacer
}

func openSQLite(dir string) (*database, error) {
	file, err := filepath.Abs(filepath.Join(dir, "queue.db"))
	if err != nil {
		return nil, err
	}
	// An acknowledged delivery must outlive a power cut, so every commit is synced.
	source := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/"),
		RawQuery: "_pragma=busy_timeout(10000)&_pragma=journal_mode(wal)&_pragma=synchronous(full)&_pragma=secure_delete(on)&_txlock=immediate"}
	db, err := sql.Open("sqlite", source.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	return &database{DB: db, driver: riversqlite.New(db), dialect: strings.NewReplacer(
		"{now}", "CAST(unixepoch('subsec') * 1000 AS integer)", "{bytes}", "blob", "{serial}", "integer PRIMARY KEY AUTOINCREMENT",
	)}, nil
}

func openPostgres(address string) (*database, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		// The parser's own message may quote the password.
		return nil, errors.New("the database's address must look like postgres://user:password@host/name")
	}
	// A server that vanishes in a transaction must not keep a repository's row locked.
	config.RuntimeParams["idle_in_transaction_session_timeout"] = "5000"
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(16)
	db.SetMaxIdleConns(16)
	return &database{DB: db, driver: riverdatabasesql.New(db), shared: true, dialect: strings.NewReplacer(
		"{now}", "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS bigint)", "{bytes}", "bytea", "{serial}", "bigserial PRIMARY KEY",
	)}, nil
}

func (db *database) sql(query string) string { return db.dialect.Replace(query) }

func (db *database) migrate(ctx context.Context) error {
	if db.shared {
		// Replicas start together, and one at a time may change the tables.
		const lock = 0x676d // "gm"
		conn, err := db.Conn(ctx)
		if err != nil {
			return err
		}
		defer conn.Close()
		if _, err := conn.ExecContext(ctx, `SELECT pg_advisory_lock($1)`, lock); err != nil {
			return err
		}
		// If this fails, the lock ends with the connection.
		defer func() { _, _ = conn.ExecContext(ctx, `SELECT pg_advisory_unlock($1)`, lock) }()
	}
	migrator, err := rivermigrate.New(db.driver, nil)
	if err != nil {
		return err
	}
	if _, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return fmt.Errorf("River's tables: %w", err) //nolint:staticcheck // a name
	}
	for _, statement := range schema {
		if _, err := db.ExecContext(ctx, db.sql(statement)); err != nil {
			return err
		}
	}
	return nil
}

func (db *database) transact(ctx context.Context, work func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// collect reads every row. Fields returns where one value's columns go.
func collect[T any](ctx context.Context, from querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := from.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	values := []T{}
	for rows.Next() {
		var value T
		if err := rows.Scan(fields(&value)...); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}
