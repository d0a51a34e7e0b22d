// Package queue stores tasks, and has River work them off.
//
// A repository with tasks has exactly one River job, named in its row, which
// takes all of its tasks at once. That keeps two servers off one repository,
// and makes a burst cost one pass. The job shows signs of life in the row;
// when they stop, any server replaces it. River's own rescue would wait for
// longer than the longest job.
package queue

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"gitgm/ghapp"
)

const (
	// lease is how long a job may show no sign of life, and beat how often it shows one.
	lease = 8 * time.Second
	beat  = time.Second
	// refreshEvery bounds how long a delivery that never arrived goes unnoticed.
	refreshEvery = time.Hour
	passTimeout  = 30 * time.Minute
	// maxAttempts is about six hours of retries.
	maxAttempts = 360
)

// Options say where the queue is, and what works it off.
type Options struct {
	// DatabaseURL is PostgreSQL's. Without it the queue is a SQLite file in Dir.
	DatabaseURL, Dir string
	Workers          int
	Process          func(context.Context, []ghapp.Task, ghapp.Memory) (*ghapp.Rest, error)
	Logger           *slog.Logger
}

// Queue is this server's hold on the queue.
type Queue struct {
	opts  Options
	db    *database
	river *river.Client[*sql.Tx]
}

// Open connects, and makes the tables that are missing.
func Open(ctx context.Context, opts Options) (q *Queue, err error) {
	q = &Queue{opts: opts}
	if opts.DatabaseURL != "" {
		q.db, err = openPostgres(opts.DatabaseURL)
	} else {
		q.db, err = openSQLite(opts.Dir)
	}
	if err != nil {
		return nil, err
	}
	err = q.db.migrate(ctx)
	if err == nil {
		workers := river.NewWorkers()
		river.AddWorker(workers, &worker{queue: q})
		q.river, err = river.NewClient(q.db.driver, &river.Config{
			Queues:  map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: opts.Workers}},
			Workers: workers, Logger: opts.Logger, MaxAttempts: maxAttempts, JobTimeout: passTimeout,
			FetchCooldown: 20 * time.Millisecond, FetchPollInterval: 100 * time.Millisecond,
			CompletedJobRetentionPeriod: time.Hour, SoftStopTimeout: 5 * time.Second,
		})
	}
	if err != nil {
		q.db.Close()
		return nil, fmt.Errorf("cannot open the queue: %w", err)
	}
	return q, nil
}

// Close ends the connections, after Run has returned.
func (q *Queue) Close() error { return q.db.Close() }

// Ping reports whether the database answers.
func (q *Queue) Ping(ctx context.Context) error { return q.db.PingContext(ctx) }

// Add stores tasks, all or none.
func (q *Queue) Add(ctx context.Context, tasks []ghapp.Task) error {
	return q.db.transact(ctx, func(tx *sql.Tx) error {
		for _, task := range tasks {
			repos, err := q.addressees(ctx, tx, task.Repository)
			for i := 0; err == nil && i < len(repos); i++ {
				task.Repository = repos[i]
				err = q.add(ctx, tx, task)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func repositoryFields(repo *ghapp.Repository) []any {
	return []any{&repo.Installation, &repo.ID, &repo.Name}
}

// addressees spells out the repositories of a task about a whole installation.
func (q *Queue) addressees(ctx context.Context, tx *sql.Tx, repo ghapp.Repository) ([]ghapp.Repository, error) {
	if repo.ID != 0 {
		return []ghapp.Repository{repo}, nil
	}
	return collect(ctx, tx, repositoryFields, `SELECT installation, id, name FROM gm1_repository WHERE installation = $1 ORDER BY id`, repo.Installation)
}

func (q *Queue) add(ctx context.Context, tx *sql.Tx, task ghapp.Task) error {
	repo := task.Repository
	// The write locks the row, so a job that is ending either sees this task or leaves no job behind.
	var job sql.NullInt64
	err := tx.QueryRowContext(ctx, q.db.sql(`
		INSERT INTO gm1_repository (installation, id, name, refreshed) VALUES ($1, $2, $3, {now})
		ON CONFLICT (installation, id) DO UPDATE SET name = excluded.name RETURNING job`),
		repo.Installation, repo.ID, repo.Name).Scan(&job)
	if err != nil {
		return err
	}
	if err := insertTask(ctx, tx, task); err != nil {
		return err
	}
	if !job.Valid {
		return q.newJob(ctx, tx, repo, 0)
	}
	return q.wake(ctx, tx, job.Int64, task)
}

func insertTask(ctx context.Context, tx *sql.Tx, task ghapp.Task) error {
	encoded, err := json.Marshal(task)
	if err != nil {
		return err
	}
	repo := task.Repository
	_, err = tx.ExecContext(ctx, `INSERT INTO gm1_task (installation, id, task) VALUES ($1, $2, $3)`, repo.Installation, repo.ID, string(encoded))
	return err
}

// wake starts a job that sits out a limit, since a new task may bring a verdict for which some allowance is kept.
// Deleting needs nothing of GitHub, so it does not sit out an outage either.
func (q *Queue) wake(ctx context.Context, tx *sql.Tx, id int64, task ghapp.Task) error {
	job, err := q.river.JobGetTx(ctx, tx, id)
	if errors.Is(err, river.ErrNotFound) {
		return nil // it will be rescued
	}
	if err == nil && (job.State == rivertype.JobStateScheduled || task.Kind == ghapp.Forget) {
		_, err = q.river.JobRetryTx(ctx, tx, id)
	}
	return err
}

// newJob gives a repository, whose row the transaction has locked, a job in place of any that it had. It starts after the wait.
func (q *Queue) newJob(ctx context.Context, tx *sql.Tx, repo ghapp.Repository, wait time.Duration) error {
	var opts river.InsertOpts
	if wait > 0 {
		opts.ScheduledAt = time.Now().Add(wait)
	}
	inserted, err := q.river.InsertTx(ctx, tx, checkArgs{repo.Installation, repo.ID}, &opts)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, q.db.sql(`UPDATE gm1_repository SET job = $3, due = {now} + $4 WHERE installation = $1 AND id = $2`),
		repo.Installation, repo.ID, inserted.Job.ID, (wait + lease).Milliseconds())
	return err
}

// Entry is a repository that the queue knows.
type Entry struct {
	ghapp.Repository
	// Waiting counts its stored tasks, and Job is River's job for them, or 0.
	Waiting int   `json:"waiting"`
	Job     int64 `json:"job"`
}

// Repositories lists the repositories that have tasks or a state.
func (q *Queue) Repositories(ctx context.Context) ([]Entry, error) {
	fields := func(e *Entry) []any { return append(repositoryFields(&e.Repository), &e.Job, &e.Waiting) }
	return collect(ctx, q.db, fields, `
		SELECT installation, id, name, coalesce(job, 0),
			(SELECT count(*) FROM gm1_task t WHERE t.installation = r.installation AND t.id = r.id)
		FROM gm1_repository r ORDER BY installation, id`)
}
