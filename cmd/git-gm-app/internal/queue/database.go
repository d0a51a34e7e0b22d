package queue

import (
	"context"
	"database/sql"
	"errors"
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
	`CREATE TABLE IF NOT EXISTS gm1_pace (installation bigint PRIMARY KEY, pace {bytes} NOT NULL)`,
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
	// Nothing may outlast a transaction, since PgBouncer can give each another session: so no named statements.
	config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(16)
	db.SetMaxIdleConns(16)
	return &database{DB: db, driver: riverdatabasesql.New(db), shared: true, dialect: strings.NewReplacer(
		"{now}", "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS bigint)", "{bytes}", "bytea", "{serial}", "bigserial PRIMARY KEY",
	)}, nil
}

func (db *database) sql(query string) string { return db.dialect.Replace(query) }

// migrate makes the tables that are missing.
func (db *database) migrate(ctx context.Context) error {
	migrator, err := rivermigrate.New(db.driver, nil)
	if err != nil {
		return err
	}
	for range migrator.AllVersions() {
		err := db.changeSchema(ctx, func(tx *sql.Tx) error {
			//nolint:staticcheck // deprecated since some versions cannot share a transaction, and here none does
			_, err := migrator.MigrateTx(ctx, tx, rivermigrate.DirectionUp, &rivermigrate.MigrateOpts{MaxSteps: 1})
			return err
		})
		if err != nil {
			return err
		}
	}
	return db.changeSchema(ctx, func(tx *sql.Tx) error {
		for _, statement := range schema {
			if _, err := tx.ExecContext(ctx, db.sql(statement)); err != nil {
				return err
			}
		}
		return nil
	})
}

// changeSchema lets one at a time of the replicas that start together change the tables.
func (db *database) changeSchema(ctx context.Context, change func(*sql.Tx) error) error {
	const lock = 0x676d // "gm"
	return db.transact(ctx, func(tx *sql.Tx) error {
		if db.shared {
			if _, err := tx.ExecContext(ctx, `SELECT pg_advisory_xact_lock($1)`, lock); err != nil {
				return err
			}
		}
		return change(tx)
	})
}

func (db *database) transact(ctx context.Context, work func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if db.shared {
		// A server that vanishes in a transaction must not keep its locks. PgBouncer refuses this as a startup parameter.
		if _, err := tx.ExecContext(ctx, `SET LOCAL idle_in_transaction_session_timeout = 5000`); err != nil {
			return err
		}
	}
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
