// Package git starts git processes. Only the packages of gitops can import it.
package git

import (
	"context"
	"log/slog"
	"sync/atomic"
)

// Runner starts git in one repository. Its folders are empty until the repository is found.
// Each way to start git takes a Command, which no package outside gitops can name.
type Runner struct {
	// Context ends every process.
	Context                 context.Context
	Root, GitDir, CommonDir string
	// Env is the environment in any worktree.
	Env []string
	// OwnEnv is added to Env in Root.
	OwnEnv []string
	// Log, when not nil, returns the log that hears of each process.
	Log func() *slog.Logger

	halted atomic.Pointer[error]
}

// Halt makes every later command fail with this cause, until Resume.
func (r *Runner) Halt(cause error) { r.halted.Store(&cause) }

// Resume undoes Halt.
func (r *Runner) Resume() { r.halted.Store(nil) }

func (r *Runner) log() *slog.Logger {
	if r.Log == nil {
		return slog.New(slog.DiscardHandler)
	}
	return r.Log()
}
