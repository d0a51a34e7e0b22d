package queue

import (
	"context"
	"database/sql"
	"errors"
)

// LoadPace is half of ghapp.PaceStore.
func (q *Queue) LoadPace(ctx context.Context, installation int64) (pace []byte, err error) {
	err = q.db.QueryRowContext(ctx, `SELECT pace FROM gm1_pace WHERE installation = $1`, installation).Scan(&pace)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return pace, err
}

// SwapPace is the other half. It is one statement, so no server waits for another's lock.
func (q *Queue) SwapPace(ctx context.Context, installation int64, loaded, edited []byte) (bool, error) {
	result, err := q.db.ExecContext(ctx, `INSERT INTO gm1_pace (installation, pace) VALUES ($1, $2)
		ON CONFLICT (installation) DO UPDATE SET pace = excluded.pace WHERE gm1_pace.pace = $3`, installation, edited, loaded)
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
}
