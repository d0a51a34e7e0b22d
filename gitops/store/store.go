// Package store has the one atomic write (File), lock (LockFile) and disk cache (CacheEntry,
// CacheFolder). A Store places them, and the logs, in a repository's git folder.
package store

import (
	"context"
	"path/filepath"
)

// Store is the folder gm, which all the worktrees of a repository share.
type Store struct {
	ctx context.Context
	dir string
}

// In returns the store of the repository with this common git folder. The context ends a wait for a lock.
func In(ctx context.Context, commonDir string) Store {
	return Store{ctx: ctx, dir: filepath.Join(commonDir, "gm")}
}

// StateDir holds locks, counters and logs. Its loss costs no work and no event.
func (s Store) StateDir() string { return filepath.Join(s.dir, "state") }

// CacheDir holds what can be worked out again. It may be deleted at any time.
func (s Store) CacheDir() string { return filepath.Join(s.dir, "cache") }
