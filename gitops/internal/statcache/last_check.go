package statcache

import (
	"sync"
	"time"

	"gitgm/gitops"
)

// lastCheck is a Repo's last full check of a worktree, whose stat calls need not be made again.
type lastCheck struct {
	mu     sync.Mutex
	record fullRecord
	// isLatest is false once a later status has been answered in another way.
	isLatest bool
}

type lastCheckKey struct{ worktree string }

func lastCheckOf(r *gitops.Repo, w gitops.Worktree) *lastCheck {
	return gitops.Remember(r, lastCheckKey{w.Path}, func() *lastCheck { return &lastCheck{} })
}

func (l *lastCheck) get() (record fullRecord, isLatest bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.record, l.isLatest
}

func (c *cache) begin() {
	last := lastCheckOf(c.repo, c.Worktree)
	last.mu.Lock()
	defer last.mu.Unlock()
	last.isLatest = false
}

func (c *cache) note(record fullRecord) {
	last := lastCheckOf(c.repo, c.Worktree)
	last.mu.Lock()
	defer last.mu.Unlock()
	last.record = fullRecord{Guard: record.Guard, Watched: record.Watched, Status: gitops.Status{Ignored: record.Status.Ignored}}
	last.isLatest = true
}

// Seal sums up HEAD, the index and every file that is not ignored, as the Repo's last full Status saw them,
// and lists the ignored paths. The seal is empty if there was none, or where stat data cannot tell.
func Seal(r *gitops.Repo, w gitops.Worktree) (seal string, ignored []string) {
	record, _ := lastCheckOf(r, w).get()
	if record.Guard == "" || !record.Watched.isSettled() {
		return "", nil
	}
	return record.Guard + string(record.Watched.Stamps), record.Status.Ignored
}

// Stamps sums up the stat data of some paths, as of the worktree's last Status or later. While a path's stamp stays
// the same, so does its content. A stamp of 0 promises nothing: the path is missing, or changed too lately to be trusted.
func Stamps(r *gitops.Repo, w gitops.Worktree, paths []string) []uint64 {
	stamps := make([]uint64, len(paths))
	stamper, canStat := newStamper(w.Path, time.Now())
	if !canStat {
		return stamps
	}
	defer stamper.close()
	var checked map[string]stamp
	if record, isLatest := lastCheckOf(r, w).get(); isLatest {
		checked = make(map[string]stamp, record.Watched.len())
		for _, entry := range record.Watched.unpack() {
			checked[entry.path] = entry.stamp
		}
	}
	for i, path := range paths {
		mark := checked[path]
		if mark == unsettled {
			mark, _ = stamper.stamp(path)
		}
		if mark != absent {
			stamps[i] = uint64(mark)
		}
	}
	return stamps
}
