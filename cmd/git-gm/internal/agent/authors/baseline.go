package authors

import (
	"path/filepath"
	"slices"
	"sync"
	"time"

	"gitgm/cmd/git-gm/internal/agent/reach"
	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/gitops"
	"gitgm/gitops/reflog"
)

// fewChanges is how many files are looked up in a commit sooner than git compares it with another.
const fewChanges = 200

// Baseline is a worktree as an agent found it.
type Baseline struct {
	Root        string                `json:"root"`
	Head        gitops.OID            `json:"head"`
	Uncommitted map[string]gitops.OID `json:"dirty"`
	// Digests are of the first of those files, as they are on disk.
	Digests map[string]string `json:"digests"`
	Time    time.Time         `json:"time"`
	Stashes []gitops.OID      `json:"stashes"`
}

func baselineRecord(key string) string { return journal.AgentRecord(key, "baseline") }

// LoadBaseline is the agent's own, or its parent's if no hook saw it start.
func (t *Tracker) LoadBaseline() Baseline {
	began := journal.Load[Baseline](t.journal, baselineRecord(t.session.Key))
	if began.Root == "" && t.session.Parent != "" {
		return journal.Load[Baseline](t.journal, baselineRecord(t.session.Parent))
	}
	return began
}

// TakeBaseline keeps the first one: a session that resumes still answers for what it did before.
// What changed while it was away joins what it found.
func (t *Tracker) TakeBaseline(repo *gitops.Repo, lane *gitops.Lane) error {
	found := gitops.UncommittedPaths(lane.Uncommitted)
	earlier := t.journal.Agent(t.session.Key)
	err := journal.Update(t.journal, baselineRecord(t.session.Key), func(b *Baseline) {
		switch {
		case b.Root == "":
			*b = Baseline{Root: repo.Root, Head: lane.Head, Uncommitted: map[string]gitops.OID{}, Time: time.Now()}
			stashes, _ := reflog.StashesOf(repo, lane) // the completion gate reports a failure
			for _, stash := range stashes {
				b.Stashes = append(b.Stashes, stash.ID)
			}
			b.note(repo, lane, found)
		case b.Root == repo.Root && earlier.Ended:
			b.note(repo, lane, slices.DeleteFunc(found, func(path string) bool { return !reach.ChangedAt(repo.Root, path).After(earlier.LastSeen) }))
		}
	})
	if err != nil {
		return err
	}
	return t.updateTouches(repo.Root, func(all *touches) { all.markSaved(repo.Root, gitops.UncommittedPaths(lane.Uncommitted)) })
}

// note adds uncommitted files as they are now.
func (b *Baseline) note(repo *gitops.Repo, lane *gitops.Lane, paths []string) {
	if b.Digests == nil {
		b.Digests = map[string]string{}
	}
	for i, path := range paths {
		blob, _ := repo.FilesOf(lane).Blob(path) // one that cannot be read counts as changed later
		b.Uncommitted[path] = blob.ID
		if i < maxDigests {
			b.Digests[path] = digest(filepath.Join(repo.Root, path))
		}
	}
}

// differences is differs for many paths. It reads no tree for a file that the lane's changes tell about.
func (b Baseline) differences(repo *gitops.Repo, lane *gitops.Lane) func(path string) bool {
	sinceBaseline := sync.OnceValue(func() []gitops.Change {
		if len(lane.Changes) < fewChanges {
			return nil
		}
		committed, err := repo.Diff(b.Head, lane.Head)
		if err != nil {
			return nil
		}
		return gitops.Compose(committed, lane.SinceHead())
	})
	return func(path string) bool {
		change, isChanged := gitops.ChangeAt(sinceBaseline(), path)
		if !isChanged {
			return b.differs(repo, lane, path)
		}
		if was, wasUncommitted := b.Uncommitted[path]; wasUncommitted {
			return change.New.ID != was
		}
		return change.New.ID != change.Old.ID
	}
}

// differs reports whether a path has changed since the baseline.
func (b Baseline) differs(repo *gitops.Repo, lane *gitops.Lane, path string) bool {
	was, wasUncommitted := b.Uncommitted[path]
	if !wasUncommitted {
		committed, _ := repo.FilesAt(b.Head).Blob(path) // with no such commit, every file is new
		was = committed.ID
	}
	now, err := repo.FilesOf(lane).Blob(path)
	return err != nil || now.ID != was
}

// stashedSince lists the paths of the stashes made since the baseline. Those files look as they did before.
func (b Baseline) stashedSince(repo *gitops.Repo, lane *gitops.Lane) (paths []string) {
	stashes, _ := reflog.StashesOf(repo, lane) // the completion gate reports a failure
	for _, stash := range stashes {
		if !slices.Contains(b.Stashes, stash.ID) {
			paths = append(paths, stash.Paths()...)
		}
	}
	return paths
}
