package uncommitted

import "gitgm/gitops/internal/statcache"

// OpenMarks is for a cache that must know whether some files of a worktree have changed, without a read. The caller closes it.
func OpenMarks(dir string) *statcache.Marks { return statcache.OpenMarks(dir) }
