package pace

import (
	"context"
	"time"
)

// Clock is the time by which requests are paced.
type Clock interface {
	Now() time.Time
	// SleepUntil fails only if the context ends first.
	SleepUntil(ctx context.Context, t time.Time) error
}

// System is the machine's clock.
var System Clock = systemClock{}

type systemClock struct{}

func (systemClock) Now() time.Time { return time.Now() }

func (systemClock) SleepUntil(ctx context.Context, t time.Time) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(time.Until(t)):
		return nil
	}
}
