package runner

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gitops"
	"gitgm/prd"
)

// clearDesk commits the changes that keep picks, and takes all others away, committed or not, back to a commit: the desk's last when from is nil.
// What it takes away stays under a snapshot's ref.
func (g *pursuit) clearDesk(keep *keeping) error {
	return g.inLane(g.desk, func(p *gates.Project, lane *gitops.Lane) error {
		repo := p.Repo()
		repo.ClearLocks(lane.Worktree)
		if keep == nil {
			keep = &keeping{from: lane.Head}
		}
		if lane.Head == keep.from && len(lane.Uncommitted) == 0 {
			return nil
		}
		next, dropped, err := keep.commit(repo, lane)
		if err != nil {
			return err
		}
		if len(dropped) > 0 {
			kept, err := workflow.Snapshot(p, nil, "")
			if err != nil {
				return err
			}
			g.tell(Event{Item: goalID, Text: fmt.Sprintf("changes to %s were not asked for, and are set aside in %s", gates.Some(dropped), kept.Ref)})
		}
		return repo.WipeWorktree(lane.Worktree, next)
	})
}

// keeping says which changes since a commit may stay. With no files, none may.
type keeping struct {
	from    gitops.OID
	files   func(path string) bool
	message string
}

func (k *keeping) commit(repo *gitops.Repo, lane *gitops.Lane) (next gitops.OID, dropped []string, err error) {
	committed, err := repo.Diff(k.from, lane.Head)
	if err != nil {
		return "", nil, err
	}
	paths := append(gitops.Paths(committed), gitops.PendingPaths(lane.Uncommitted)...)
	slices.Sort(paths)
	contents := map[string][]byte{}
	for _, path := range slices.Compact(paths) {
		if k.files == nil || !k.files(path) {
			dropped = append(dropped, path)
		} else if contents[path], err = repo.ReadFile(lane, path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", nil, err
		}
	}
	next, err = commitFiles(repo, k.from, contents, k.message)
	return next, dropped, err
}

// commitFiles makes a commit with these contents on top of another, unless that changes nothing.
func commitFiles(repo *gitops.Repo, on gitops.OID, contents map[string][]byte, message string) (gitops.OID, error) {
	if len(contents) == 0 {
		return on, nil
	}
	tree, errNew := repo.TreeWithFiles(on, contents)
	old, errOld := repo.TreeOf(on)
	if err := errors.Join(errNew, errOld); err != nil || tree == old {
		return on, err
	}
	return repo.NewCommit(tree, message+"\n", on)
}

// confined lets agents work at the desk, and afterwards keeps only their changes to the files that keep names.
func (g *pursuit) confined(keep keeping, work func() (turn, error)) (t turn, err error) {
	if err := g.inLane(g.desk, func(_ *gates.Project, lane *gitops.Lane) error { keep.from = lane.Head; return nil }); err != nil {
		return t, err
	}
	t, err = work()
	if failure := g.clearDesk(&keep); err == nil {
		err = failure
	}
	return t, err
}

func (g *pursuit) readOnly(work func() (turn, error)) (turn, error) {
	return g.confined(keeping{}, work)
}

func planChanges(message string) keeping {
	return keeping{message: message, files: func(path string) bool { return prd.IsPlanFile(path) || strings.HasPrefix(path, ".planning/") }}
}
