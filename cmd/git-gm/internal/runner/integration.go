package runner

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/saving"
	"gitgm/gates/secret"
	"gitgm/gitops"
	"gitgm/gitops/landed"
	"gitgm/gitops/lane"
	"gitgm/gitops/merge"
	"gitgm/prd/formats"
)

// The trailers that name the item of a merge, and of the commit with its summary.
const (
	itemTrailer  = "Gm-Item"
	booksTrailer = "Gm-Summary"
)

// prepareBranch makes the integration branch at the user's last commit, or brings one that a run made up to that.
func (r *run) prepareBranch(p *gates.Project) error {
	repo := p.Repo()
	here, err := p.CurrentLane()
	if err != nil {
		return err
	}
	if here.Head == "" {
		return errors.New("a run needs a commit to start from: make the first")
	}
	if lane := lane.BranchLane(repo, r.Into); lane != nil && lane.Worktree.Path != "" {
		return fmt.Errorf("%s is checked out in %s, and a run never changes a checkout: switch that to another branch, or name another with --into", r.Into, lane.Worktree.Path)
	}
	var unseen, unplanned []string
	work, _ := saving.Unsaved(p.Alone(here))
	for _, w := range work {
		if isProjectWork(w) {
			unseen = append(unseen, w.Path)
		} else if r.Goal != "" && formats.IsPlanFile(w.Path) {
			unplanned = append(unplanned, w.Path)
		}
	}
	if len(unseen) > 0 {
		r.notice("this checkout has uncommitted changes, which the agents will not see: %s", phrase.Some(unseen))
	}
	if len(unplanned) > 0 {
		r.notice("a goal builds on the committed plan, so the planner will not see %s, and git may refuse to merge %s over it: commit it, or move it away",
			phrase.Some(unplanned), r.Into)
	}
	config := repo.Config()
	follows := "branch." + r.Into + ".gm-follows"
	for {
		tip, err := repo.BranchTip(r.Into)
		switch {
		case err != nil:
		case tip == "":
			err = repo.SwapBranch(r.Into, "", here.Head, "git gm run: start")
			if err == nil {
				err = repo.SetConfig(follows, here.Name)
			}
		case config.Get(follows) == here.Name:
			err = r.follow(repo, tip, here)
		}
		if !errors.Is(err, gitops.ErrRefMoved) {
			return err
		}
	}
}

// isProjectWork leaves out what a run reads from the checkout itself.
func isProjectWork(w saving.Work) bool {
	return w.IsSavable() && !formats.IsPlanFile(w.Path) && w.Path != ".gm.yml" && !strings.HasPrefix(w.Path, ".gm/")
}

func (r *run) follow(repo *gitops.Repo, tip gitops.OID, here *gitops.Lane) error {
	message := fmt.Sprintf("Merge %s into %s", here.Name, r.Into)
	next, err := join(repo, tip, here.Head, message, nil)
	if _, collided := errors.AsType[*collision](err); collided {
		// A squash with changes from review conflicts with the commits that it stands for.
		if landed, _ := landed.HasLanded(repo, gitops.Base{ID: here.Head}, landed.Tip{Head: tip}); landed {
			next, err = mergeCommit(repo, here.Head, tip, message, func(string) bool { return true }, nil)
		}
	}
	if clash, collided := errors.AsType[*collision](err); collided {
		r.notice("%s goes on without the newest commits of %s: they conflict in %s", r.Into, here.Name, phrase.Some(clash.paths))
		return nil
	}
	if err != nil || next == tip {
		return err
	}
	return repo.SwapBranch(r.Into, tip, next, "git gm run: follow "+here.Name)
}

// collision is two lines of work that do not merge.
type collision struct{ paths []string }

func (c *collision) Error() string { return "it collides with merged work in " + phrase.Some(c.paths) }

// join returns a commit that holds both: one of the two if it can.
func join(repo *gitops.Repo, ours, theirs gitops.OID, message string, oursWins func(path string) bool) (gitops.OID, error) {
	common, err := repo.MergeBase(ours, theirs)
	switch {
	case err != nil || common == theirs:
		return ours, err
	case common == ours:
		return theirs, nil
	}
	return mergeCommit(repo, ours, theirs, message, oursWins, nil)
}

// mergeCommit settles a conflict in a path that oursWins picks, and takes the pinned paths from ours whatever theirs did to them.
func mergeCommit(repo *gitops.Repo, ours, theirs gitops.OID, message string, oursWins func(path string) bool, pinned []string) (gitops.OID, error) {
	tree, conflicts, err := merge.MergeTree(repo, ours, theirs)
	if err != nil {
		return "", err
	}
	kept := map[string][]byte{}
	clash := &collision{}
	for _, path := range conflicts {
		if oursWins != nil && oursWins(path) {
			pinned = append(pinned, path)
		} else {
			clash.paths = append(clash.paths, path)
		}
	}
	if len(clash.paths) > 0 {
		return "", clash
	}
	for _, path := range pinned {
		kept[path], err = repo.FilesAt(ours).Read(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	if len(kept) > 0 {
		if tree, err = repo.TreeWithFiles(tree, kept); err != nil {
			return "", err
		}
	}
	return repo.NewCommit(tree, message, ours, theirs)
}

// landing is work to merge into the integration branch.
type landing struct {
	label, subject string
	head           gitops.OID
	// oursWins and pinned are as for mergeCommit.
	oursWins func(path string) bool
	pinned   []string
	// test, when not nil, may refuse the merged result, and books may put a commit on top of it.
	test  func(merged gitops.OID) error
	books func(merged gitops.OID) (gitops.OID, error)
}

// land builds the merge aside, and then moves the branch in one compare-and-swap. So a kill leaves it
// merged or not at all, and work that the branch holds already is not merged again.
func (r *run) land(repo *gitops.Repo, work landing) error {
	r.merging.Lock()
	defer r.merging.Unlock()
	for {
		tip, err := repo.BranchTip(r.Into)
		if err != nil {
			return err
		}
		next, err := r.buildMerge(repo, tip, work)
		if err != nil || next == tip {
			return err
		}
		if err := repo.SwapBranch(r.Into, tip, next, "git gm run: merge"); !errors.Is(err, gitops.ErrRefMoved) {
			return err
		}
	}
}

func (r *run) buildMerge(repo *gitops.Repo, tip gitops.OID, work landing) (next gitops.OID, err error) {
	if tip == "" {
		return "", fmt.Errorf("the branch %s has been deleted", r.Into)
	}
	held, err := repo.IsAncestor(work.head, tip)
	next = tip
	if err == nil && !held {
		message := fmt.Sprintf("Merge %s: %s\n\n%s: %s\n", work.label, firstLine(secret.Redact(work.subject)), itemTrailer, work.label)
		next, err = mergeCommit(repo, tip, work.head, message, work.oursWins, work.pinned)
		if err == nil && work.test != nil {
			err = work.test(next)
		}
	}
	if err != nil || work.books == nil {
		return next, err
	}
	return work.books(next)
}
