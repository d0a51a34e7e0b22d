package agent

import (
	"path/filepath"
	"slices"
	"time"

	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/gitops"
	"gitgm/gitops/reflog"
)

// baseline is a worktree as an agent found it.
type baseline struct {
	Root  string                `json:"root"`
	Head  gitops.OID            `json:"head"`
	Dirty map[string]gitops.OID `json:"dirty"`
	// Digests are of the first of those files, as they are on disk.
	Digests map[string]string `json:"digests"`
	Time    time.Time         `json:"time"`
	Stashes []gitops.OID      `json:"stashes"`
}

func baselineRecord(key string) string { return journal.AgentRecord(key, "baseline") }

// baseline is the agent's own, or its parent's if no hook saw it start.
func (h *hook) baseline() baseline {
	began := journal.Load[baseline](h.journal, baselineRecord(h.key))
	if began.Root == "" && h.parent() != "" {
		return journal.Load[baseline](h.journal, baselineRecord(h.parent()))
	}
	return began
}

// takeBaseline keeps the first one: a session that resumes still answers for what it did before.
// What changed while it was away joins what it found.
func (h *hook) takeBaseline(repo *gitops.Repo, lane *gitops.Lane) error {
	found := gitops.UncommittedPaths(lane.Uncommitted)
	earlier := h.journal.Agent(h.key)
	err := journal.Update(h.journal, baselineRecord(h.key), func(b *baseline) {
		switch {
		case b.Root == "":
			*b = baseline{Root: repo.Root, Head: lane.Head, Dirty: map[string]gitops.OID{}, Time: time.Now()}
			stashes, _ := reflog.Stashes(repo, lane) // the completion gate reports a failure
			for _, stash := range stashes {
				b.Stashes = append(b.Stashes, stash.ID)
			}
			b.note(repo, lane, found)
		case b.Root == repo.Root && earlier.Ended:
			b.note(repo, lane, slices.DeleteFunc(found, func(path string) bool { return !changedAt(repo.Root, path).After(earlier.LastSeen) }))
		}
	})
	if err != nil {
		return err
	}
	return h.updateTraces(repo.Root, func(t *traces) { t.settle(repo.Root, gitops.UncommittedPaths(lane.Uncommitted)) })
}

// note adds uncommitted files as they are now.
func (b *baseline) note(repo *gitops.Repo, lane *gitops.Lane, paths []string) {
	if b.Digests == nil {
		b.Digests = map[string]string{}
	}
	for i, path := range paths {
		blob, _ := repo.FilesOf(lane).Blob(path)
		b.Dirty[path] = blob.ID
		if i < maxDigests {
			b.Digests[path] = digest(filepath.Join(repo.Root, path))
		}
	}
}

// differs reports whether a path has changed since the baseline.
func (b baseline) differs(repo *gitops.Repo, lane *gitops.Lane, path string) bool {
	was, wasDirty := b.Dirty[path]
	if !wasDirty {
		committed, _ := repo.FilesAt(b.Head).Blob(path)
		was = committed.ID
	}
	now, err := repo.FilesOf(lane).Blob(path)
	return err != nil || now.ID != was
}

// stashedSince lists the paths of the stashes made since the baseline. Those files look as they did before.
func (b baseline) stashedSince(repo *gitops.Repo, lane *gitops.Lane) (paths []string) {
	stashes, _ := reflog.Stashes(repo, lane) // the completion gate reports a failure
	for _, stash := range stashes {
		if !slices.Contains(b.Stashes, stash.ID) {
			paths = append(paths, stash.Paths...)
		}
	}
	return paths
}
