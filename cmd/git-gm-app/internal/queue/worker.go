package queue

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"gitgm/ghapp"
)

// errReplaced ends a job that was taken for dead.
var errReplaced = errors.New("another job has taken the repository over")

// checkArgs are the arguments of a repository's job.
type checkArgs struct {
	Installation int64 `json:"installation"`
	Repository   int64 `json:"repository"`
}

func (checkArgs) Kind() string { return "check" }

type worker struct {
	river.WorkerDefaults[checkArgs]
	queue *Queue
}

// retryDelay doubles from a quarter of a second to a minute.
func retryDelay(attempt int) time.Duration {
	return min(time.Second<<min(attempt, 10)/8, time.Minute)
}

func (*worker) NextRetry(job *river.Job[checkArgs]) time.Time {
	return time.Now().Add(retryDelay(job.Attempt))
}

func (w *worker) Work(ctx context.Context, job *river.Job[checkArgs]) error {
	t := turn{w.queue, ghapp.Repository{Installation: job.Args.Installation, ID: job.Args.Repository}, job.ID}
	rest, last, err := t.process(ctx)
	log := w.queue.opts.Logger.With("repository", t.repo.Key())
	// The outcome is recorded even when the server is stopping.
	interrupted := errors.Is(ctx.Err(), context.Canceled)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lease)
	defer cancel()
	wait, limited := ghapp.RateLimited(err)
	switch {
	case errors.Is(err, errReplaced):
		return nil
	case rest != nil:
		if rest.Wait >= lease {
			log.Warn("writes wait for a rate limit", "wait", rest.Wait.Round(time.Second))
		}
		return t.goOn(ctx, last, rest)
	case err == nil:
		return t.finish(ctx, last)
	case interrupted:
		return t.finish(ctx, 0)
	case limited:
		log.Warn("waiting for a rate limit", "wait", wait.Round(time.Second))
		return t.postpone(ctx, last, wait)
	case job.Attempt >= job.MaxAttempts:
		log.Error("giving up until the next delivery or refresh", "error", err)
		return t.finish(ctx, last)
	}
	log.Warn("the pass failed, and will be tried again", "attempt", job.Attempt, "error", err)
	_ = t.expectIn(ctx, t.db, retryDelay(job.Attempt))
	return err
}

// turn is one job's hold on a repository. It is also the repository's ghapp.Memory.
type turn struct {
	*Queue
	repo ghapp.Repository
	job  int64
}

type executor interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
}

// expectIn says when the job will next show life, and fails if it is no longer the repository's.
// In a transaction it also locks the repository's row.
func (t turn) expectIn(ctx context.Context, in executor, wait time.Duration) error {
	result, err := in.ExecContext(ctx, t.db.sql(`UPDATE gm1_repository SET due = {now} + $4 WHERE installation = $1 AND id = $2 AND job = $3`),
		t.repo.Installation, t.repo.ID, t.job, (wait + lease).Milliseconds())
	if err != nil {
		return err
	}
	if rows, err := result.RowsAffected(); err != nil || rows > 0 {
		return err
	}
	return errReplaced
}

// process works off the stored tasks, and returns any rest, and the position of the last.
func (t turn) process(ctx context.Context) (rest *ghapp.Rest, last int64, err error) {
	if err := t.expectIn(ctx, t.db, 0); err != nil {
		return nil, 0, err
	}
	ctx, stop := context.WithCancelCause(ctx)
	beating := make(chan struct{})
	go func() { defer close(beating); t.showLife(ctx, stop) }()
	defer func() { stop(nil); <-beating }()

	tasks, last, err := t.tasksAfter(ctx, t.db, 0)
	if err == nil {
		rest, err = t.opts.Process(ctx, tasks, t)
	}
	if cause := context.Cause(ctx); err != nil && cause != nil {
		err = cause
	}
	return rest, last, err
}

// showLife beats until the work ends. Out of touch with the database, it stops the work before another server may start it.
func (t turn) showLife(ctx context.Context, stop context.CancelCauseFunc) {
	const grace = lease - 2*beat
	outOfTouch := time.AfterFunc(grace, func() { stop(errors.New("the database does not answer")) })
	defer outOfTouch.Stop()
	for sleep(ctx, beat) {
		switch err := t.expectIn(ctx, t.db, 0); {
		case err == nil:
			outOfTouch.Reset(grace)
		case errors.Is(err, errReplaced):
			stop(err)
		}
	}
}

// sleep reports whether the time passed before the context ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

func (t turn) tasksAfter(ctx context.Context, in querier, position int64) (tasks []ghapp.Task, last int64, err error) {
	encoded, err := collect(ctx, in, func(task *string) []any { return []any{&last, task} },
		`SELECT position, task FROM gm1_task WHERE installation = $1 AND id = $2 AND position > $3 ORDER BY position`,
		t.repo.Installation, t.repo.ID, position)
	tasks = make([]ghapp.Task, len(encoded))
	for i := 0; err == nil && i < len(encoded); i++ {
		err = json.Unmarshal([]byte(encoded[i]), &tasks[i])
	}
	return tasks, last, err
}

// goOn replaces the tasks up to a position by their rest. A task that came meanwhile takes the rest's place, since it may undo that.
func (t turn) goOn(ctx context.Context, last int64, rest *ghapp.Rest) error {
	err := t.end(ctx, func(tx *sql.Tx) error {
		if err := t.deleteTasks(ctx, tx, last); err != nil {
			return err
		}
		late, _, err := t.tasksAfter(ctx, tx, last)
		if err != nil || len(late) > 0 {
			return err
		}
		return insertTask(ctx, tx, rest.Task)
	})
	if err != nil {
		return err
	}
	return t.postpone(ctx, last, rest.Wait)
}

func (t turn) deleteTasks(ctx context.Context, tx *sql.Tx, last int64) error {
	_, err := tx.ExecContext(ctx, `DELETE FROM gm1_task WHERE installation = $1 AND id = $2 AND position <= $3`, t.repo.Installation, t.repo.ID, last)
	return err
}

// postpone has the tasks tried again later. A long wait goes to a new job, in one step with a look for a
// delivery that came during the pass: River cannot wake a job that is running, or whose snooze it has yet to write.
func (t turn) postpone(ctx context.Context, last int64, wait time.Duration) error {
	if wait < lease {
		_ = t.expectIn(ctx, t.db, wait) // without it, the job is only replaced early
		return river.JobSnooze(wait)
	}
	return t.end(ctx, func(tx *sql.Tx) error {
		late, _, err := t.tasksAfter(ctx, tx, last)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(late, func(task ghapp.Task) bool { return task.Kind != ghapp.Write }) {
			return t.newJob(ctx, tx, t.repo, 0)
		}
		return t.newJob(ctx, tx, t.repo, wait)
	})
}

// finish deletes the tasks up to a position, and hands any others to a new job.
func (t turn) finish(ctx context.Context, last int64) error {
	const ours = `installation = $1 AND id = $2`
	installation := t.repo.Installation
	id := t.repo.ID
	return t.end(ctx, func(tx *sql.Tx) error {
		if err := t.deleteTasks(ctx, tx, last); err != nil {
			return err
		}
		var waiting, known bool
		err := tx.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM gm1_task WHERE `+ours+`), EXISTS (SELECT 1 FROM gm1_state WHERE `+ours+`)`,
			installation, id).Scan(&waiting, &known)
		switch {
		case err != nil:
		case waiting:
			err = t.newJob(ctx, tx, t.repo, 0)
		case known:
			_, err = tx.ExecContext(ctx, `UPDATE gm1_repository SET job = NULL WHERE `+ours, installation, id)
		default:
			err = t.deleteRepository(ctx, tx)
		}
		return err
	})
}

// deleteRepository deletes its row, and with an installation's last repository its pace.
func (t turn) deleteRepository(ctx context.Context, tx *sql.Tx) error {
	_, err := tx.ExecContext(ctx, `DELETE FROM gm1_repository WHERE installation = $1 AND id = $2`, t.repo.Installation, t.repo.ID)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `DELETE FROM gm1_pace WHERE installation NOT IN (SELECT installation FROM gm1_repository)`)
	return err
}

// end takes a job's last step with the repository's row locked. A job that has been replaced has none to take.
func (t turn) end(ctx context.Context, step func(*sql.Tx) error) error {
	err := t.db.transact(ctx, func(tx *sql.Tx) error {
		if err := t.expectIn(ctx, tx, 0); err != nil {
			return err
		}
		return step(tx)
	})
	if errors.Is(err, errReplaced) {
		return nil
	}
	return err
}

func (t turn) Load(ctx context.Context) (state []byte, err error) {
	err = t.db.QueryRowContext(ctx, `SELECT state FROM gm1_state WHERE installation = $1 AND id = $2`, t.repo.Installation, t.repo.ID).Scan(&state)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return state, err
}

func (t turn) Save(ctx context.Context, state []byte) error {
	return t.db.transact(ctx, func(tx *sql.Tx) error {
		err := t.expectIn(ctx, tx, 0)
		if err == nil && len(state) == 0 {
			_, err = tx.ExecContext(ctx, `DELETE FROM gm1_state WHERE installation = $1 AND id = $2`, t.repo.Installation, t.repo.ID)
		} else if err == nil {
			_, err = tx.ExecContext(ctx, `INSERT INTO gm1_state (installation, id, state) VALUES ($1, $2, $3)
				ON CONFLICT (installation, id) DO UPDATE SET state = excluded.state`, t.repo.Installation, t.repo.ID, state)
		}
		return err
	})
}
