package gitops

import (
	"context"
	"log/slog"
)

type logKey struct{}

// OpenLog returns the log of one subsystem, for the repository with this state folder.
type OpenLog func(stateDir, subsystem string) *slog.Logger

// WithLog makes every Repo that is opened under the context write to these logs.
func WithLog(ctx context.Context, open OpenLog) context.Context {
	return context.WithValue(ctx, logKey{}, open)
}

// Logger returns a subsystem's log. Without WithLog it discards all.
func (r *Repo) Logger(subsystem string) *slog.Logger {
	if open, ok := r.ctx.Value(logKey{}).(OpenLog); ok && r.CommonDir != "" {
		return open(r.StateDir(), subsystem)
	}
	return slog.New(slog.DiscardHandler)
}
