package store

import (
	"context"
	"log/slog"
)

type logKey struct{}

// OpenLog returns the log of one subsystem, for the repository with this state folder.
type OpenLog func(stateDir, subsystem string) *slog.Logger

// WithLog makes every Store that is opened under the context write to these logs.
func WithLog(ctx context.Context, open OpenLog) context.Context {
	return context.WithValue(ctx, logKey{}, open)
}

// Logger returns a subsystem's log. Without WithLog it discards all.
func (s Store) Logger(subsystem string) *slog.Logger {
	if open, ok := s.ctx.Value(logKey{}).(OpenLog); ok {
		return open(s.StateDir(), subsystem)
	}
	return slog.New(slog.DiscardHandler)
}
