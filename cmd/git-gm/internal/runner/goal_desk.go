package runner

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/saving"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
	"gitgm/gitops/save"
	"gitgm/gitops/uncommitted"
	"gitgm/prd/formats"
)

// clearDesk commits the changes that keep picks, and takes all others away, committed or not, back to a commit: the desk's last when from is nil.
// What it takes away stays under a snapshot's ref.
func (g *pursuit) clearDesk(keep *keeping) error {
	return g.inLane(g.desk, func(p *gates.Project, lane *gitops.Lane) error {
		repo := p.Repo()
		checkout.ClearLocks(repo, lane.Worktree)
		if keep == nil {
			keep = &keeping{from: lane.Head}
		}
		if lane.Head == keep.from && len(lane.Uncommitted) == 0 {
			return nil
		}
		next, dropped, err := keep.commit(p, lane)
		if err != nil {
			return err
		}
		endangered, err := endangeredBy(repo, lane, next, cleaning)
		if err != nil {
			return err
		}
		if err := g.setAside(repo, lane, dropped, endangered); err != nil {
			return err
		}
		return checkout.ResetAndClean(repo, lane.Worktree, next)
	})
}

// setAside keeps the desk's commits and files under one ref, if any of them is dropped.
func (g *pursuit) setAside(repo *gitops.Repo, lane *gitops.Lane, dropped []string, files []uncommitted.Entry) error {
	shown := gitops.UncommittedPaths(lane.Uncommitted)
	for _, file := range files {
		if !slices.Contains(shown, file.Path) {
			dropped = append(dropped, file.Path)
		}
	}
	if len(dropped) == 0 {
		return nil
	}
	refs, err := save.SnapshotEntries(repo, lane.Name, "Keep what a goal's agent was not asked for", files)
	if err != nil {
		return err
	}
	for _, ref := range refs {
		g.tell(Event{Item: goalID, Text: fmt.Sprintf("changes to %s were not asked for, and are set aside in %s", phrase.Some(dropped), ref.Name)})
	}
	return nil
}

// keeping says which changes since a commit may stay. With no files, none may.
type keeping struct {
	from    gitops.OID
	files   func(path string) bool
	message string
}

func (k *keeping) commit(p *gates.Project, lane *gitops.Lane) (next gitops.OID, dropped []string, err error) {
	repo := p.Repo()
	committed, errDiff := repo.Diff(k.from, lane.Head)
	work, errWork := saving.Unsaved(p.Alone(lane))
	if err := errors.Join(errDiff, errWork); err != nil {
		return "", nil, err
	}
	leftOut := map[string]string{}
	for _, w := range work {
		leftOut[w.Path] = w.Why
	}
	paths := append(gitops.Paths(committed), gitops.UncommittedPaths(lane.Uncommitted)...)
	slices.Sort(paths)
	contents := map[string][]byte{}
	for _, path := range slices.Compact(paths) {
		switch {
		case leftOut[path] != "":
			dropped = append(dropped, fmt.Sprintf("%s (%s)", path, leftOut[path]))
		case k.files == nil || !k.files(path):
			dropped = append(dropped, path)
		default:
			contents[path], err = repo.FilesOf(lane).Read(path)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return "", nil, err
			}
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
	return keeping{message: message, files: formats.IsPlanning}
}
