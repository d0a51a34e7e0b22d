package queue

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/riverqueue/river/rivertype"

	"gitgm/ghapp"
)

// refreshesPerBeat spreads the refreshes that fall due together.
const refreshesPerBeat = 5

// Run works until the context ends, and then gives running jobs a few seconds to finish.
func (q *Queue) Run(ctx context.Context) error {
	// Alone on its database, a server knows that whatever was running is dead.
	if !q.db.shared {
		if err := q.rescue(ctx, lease); err != nil {
			return err
		}
	}
	// GitHub does not send again what it could not deliver while no server was up.
	if _, err := q.db.ExecContext(ctx, `UPDATE gm1_repository SET refreshed = 0`); err != nil {
		return err
	}
	if err := q.river.Start(ctx); err != nil {
		return err
	}
	for ok := true; ok; ok = sleep(ctx, beat) {
		if err := errors.Join(q.rescue(ctx, 0), q.refresh(ctx)); err != nil && ctx.Err() == nil {
			q.opts.Logger.Error("cannot tend the queue", "error", err)
		}
	}
	<-q.river.Stopped()
	return nil
}

// rescue replaces the jobs that have not shown life when they should have, or will not have within a time.
func (q *Queue) rescue(ctx context.Context, within time.Duration) error {
	fields := func(t *turn) []any { return append(repositoryFields(&t.repo), &t.job) }
	overdue, err := collect(ctx, q.db, fields,
		q.db.sql(`SELECT installation, id, name, job FROM gm1_repository WHERE job IS NOT NULL AND due <= {now} + $1`), within.Milliseconds())
	for i := 0; err == nil && i < len(overdue); i++ {
		t := overdue[i]
		t.Queue = q
		err = q.db.transact(ctx, func(tx *sql.Tx) error { return t.replace(ctx, tx, within) })
	}
	return err
}

func (t turn) replace(ctx context.Context, tx *sql.Tx, within time.Duration) error {
	// Lock the row, unless the job has just shown life or another server was faster.
	result, err := tx.ExecContext(ctx, t.db.sql(`UPDATE gm1_repository SET due = {now} + $5
		WHERE installation = $1 AND id = $2 AND job = $3 AND due <= {now} + $4`),
		t.repo.Installation, t.repo.ID, t.job, within.Milliseconds(), lease.Milliseconds())
	if err != nil {
		return err
	}
	if rows, err := result.RowsAffected(); err != nil || rows == 0 {
		return err
	}
	job, err := t.river.JobGetTx(ctx, tx, t.job)
	switch {
	case errors.Is(err, rivertype.ErrNotFound):
	case err != nil:
		return err
	case job.State == rivertype.JobStateAvailable:
		return nil // it waits for a free worker
	}
	t.opts.Logger.Warn("resuming interrupted work", "repository", t.repo.Key())
	return t.newJob(ctx, tx, t.repo, 0)
}

// refresh queues a look at the repositories that have gone longest without one.
func (q *Queue) refresh(ctx context.Context) error {
	stale, err := collect(ctx, q.db, repositoryFields,
		q.db.sql(`SELECT installation, id, name FROM gm1_repository WHERE refreshed < {now} - $1 ORDER BY refreshed LIMIT $2`),
		refreshEvery.Milliseconds(), refreshesPerBeat)
	for i := 0; err == nil && i < len(stale); i++ {
		repo := stale[i]
		err = q.db.transact(ctx, func(tx *sql.Tx) error {
			result, err := tx.ExecContext(ctx, q.db.sql(`UPDATE gm1_repository SET refreshed = {now}
				WHERE installation = $1 AND id = $2 AND refreshed < {now} - $3`), repo.Installation, repo.ID, refreshEvery.Milliseconds())
			if err != nil {
				return err
			}
			if rows, err := result.RowsAffected(); err != nil || rows == 0 {
				return err
			}
			return q.add(ctx, tx, ghapp.Task{Kind: ghapp.Refresh, Repository: repo})
		})
	}
	return err
}

// Failure is the last error of a job that is waiting to be tried again.
type Failure struct {
	Repository string    `json:"repository"`
	Attempts   int       `json:"attempts"`
	Error      string    `json:"error"`
	Next       time.Time `json:"next"`
}

// Failures lists the repositories whose last pass failed.
func (q *Queue) Failures(ctx context.Context) ([]Failure, error) {
	entries, err := q.Repositories(ctx)
	failures := []Failure{}
	for _, entry := range entries {
		if entry.Job == 0 {
			continue
		}
		if job, err := q.river.JobGet(ctx, entry.Job); err == nil && len(job.Errors) > 0 {
			failures = append(failures, Failure{entry.Name, len(job.Errors), job.Errors[len(job.Errors)-1].Error, job.ScheduledAt})
		}
	}
	return failures, err
}
