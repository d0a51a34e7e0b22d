package landed

import (
	"cmp"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/remotes"
)

// Tip is a branch, or a worktree's detached HEAD, that has work which the base lacks.
type Tip struct {
	// Name is as a user would type it, and Branch is without a remote. Both are empty for a detached HEAD.
	Name, Branch string
	Head         gitops.OID
	// Commit holds the work: its own last commit, or after a rebase another.
	Commit gitops.OID
}

// TipRequest asks where work is.
type TipRequest struct {
	Work
	// Branch is the one that it was done on.
	Branch string
}

// keeping is one search of all branches.
type keeping struct {
	*marker
	base gitops.Base
	// works are all that were asked for, oldest first.
	works []Work
	// tips has the local branches first.
	tips []Tip
	// unmerged, once read, lists the commits that the base lacks.
	unmerged *gitops.Graph
}

// FindTips finds, by key, where works are kept. One that is on no branch is left out.
func FindTips(r *gitops.Repo, base gitops.Base, requests []TipRequest) (map[string]Tip, error) {
	if len(requests) == 0 {
		return nil, nil
	}
	tips, err := tips(r, base)
	if err != nil {
		return nil, err
	}
	k := &keeping{marker: newMarker(r), base: base, tips: tips}
	for _, req := range requests {
		k.works = append(k.works, req.Work)
	}
	found := map[string]Tip{}
	for _, req := range requests {
		keeper, err := k.find(req)
		if err != nil {
			return nil, err
		}
		if keeper.Head != "" {
			found[req.Key] = keeper
		}
	}
	return found, nil
}

func tips(r *gitops.Repo, base gitops.Base) ([]Tip, error) {
	refs, err := r.Refs()
	if err != nil {
		return nil, err
	}
	config := r.Config()
	deleted := remotes.DeletedOnRemote(r)
	var tips []Tip
	for _, ref := range refs {
		isBranch := strings.HasPrefix(ref.Name, gitops.LocalPrefix) || strings.HasPrefix(ref.Name, gitops.RemotePrefix)
		isLive := ref.Target == "" && !ref.Broken && deleted[ref.Name] != ref.ID
		if isBranch && isLive && ref.ID != base.ID {
			name, branch := config.BranchNames(ref.Name)
			tips = append(tips, Tip{Name: name, Branch: branch, Head: ref.ID})
		}
	}
	worktrees, err := r.Worktrees()
	for _, w := range worktrees {
		if w.Branch == "" && w.Head != "" && w.Head != base.ID {
			tips = append(tips, Tip{Head: w.Head})
		}
	}
	return tips, err
}

// find prefers the work's own branch, even rebased, to those that only build on it.
func (k *keeping) find(req TipRequest) (Tip, error) {
	var own, others []Tip
	for _, tip := range k.tips {
		if tip.Branch == req.Branch {
			own = append(own, tip)
		} else {
			others = append(others, tip)
		}
	}
	hasMoved := func(tip Tip) bool { return tip.Head != req.Commit }
	if len(own) > 0 && !slices.ContainsFunc(own, hasMoved) {
		own[0].Commit = req.Commit
		return own[0], nil
	}
	if err := k.readUnmerged(); err != nil {
		return Tip{}, err
	}
	for _, tip := range own {
		// Someone else may have pushed to it, as after a review.
		for _, other := range own {
			if k.leads(other, tip.Head) {
				tip.Head = other.Head
			}
		}
		keeper, err := k.inOwn(tip, req.Work)
		if keeper.Head != "" || err != nil {
			return keeper, err
		}
	}
	if keeper := k.nearest(others, req.Commit); keeper.Head != "" {
		return keeper, nil
	}
	for _, tip := range others {
		_, isAhead := k.unmerged.Position[tip.Head]
		if isAhead && req.adds() && k.holds(tip.Head, req.Fingerprint) {
			tip.Commit = tip.Head
			return tip, nil
		}
	}
	return Tip{}, nil
}

func (k *keeping) readUnmerged() error {
	if k.unmerged != nil {
		return nil
	}
	var heads []gitops.OID
	for _, tip := range k.tips {
		heads = append(heads, tip.Head)
	}
	commits, err := k.repo.Commits(heads, []gitops.OID{k.base.ID})
	k.unmerged = new(gitops.NewGraph(commits))
	return err
}

// inOwn looks for work in the branch that it was done on, which may have been rebased or amended, and have gone on.
func (k *keeping) inOwn(tip Tip, work Work) (Tip, error) {
	if k.leads(tip, work.Commit) {
		reverted, err := k.hasReverted(tip, work)
		if reverted || err != nil {
			return Tip{}, err
		}
		tip.Commit = work.Commit
		return tip, nil
	}
	if _, isAhead := k.unmerged.Position[tip.Head]; !isAhead {
		return Tip{}, nil
	}
	tip.Commit = tip.Head
	commits, _ := k.unmerged.Reach(tip.Head)
	stamps := map[Mark]int{}
	for _, commit := range commits {
		stamps[stampOf(commit.Authored, commit.Subject)]++
	}
	if work.isAmong(func(stamp Mark) int { return stamps[stamp] }) {
		return tip, nil
	}
	landings, err := Find(k.repo, gitops.Base{Name: tip.Name, ID: tip.Head}, []Work{work})
	if !landings[work.Key].Landed() {
		return Tip{}, err
	}
	return tip, nil
}

// hasReverted reports whether a branch has taken its own work out again, other than by later work.
func (k *keeping) hasReverted(tip Tip, work Work) (bool, error) {
	if tip.Head == work.Commit {
		return false, nil
	}
	branch := gitops.Base{Name: tip.Name, ID: tip.Head}
	landings, err := Find(k.repo, branch, []Work{work})
	if landings[work.Key].Arrival != Reverted {
		return false, err
	}
	landings, err = Find(k.repo, branch, k.works)
	return landings[work.Key].Arrival == Reverted, err
}

// leads reports whether a tip has a commit that the base lacks.
func (k *keeping) leads(tip Tip, commit gitops.OID) bool {
	commits, _ := k.unmerged.Reach(tip.Head)
	return slices.ContainsFunc(commits, func(c gitops.Commit) bool { return c.ID == commit })
}

// nearest picks, of the tips that lead to a commit, the one with the fewest commits of its own.
func (k *keeping) nearest(tips []Tip, commit gitops.OID) Tip {
	if _, listed := k.unmerged.Position[commit]; !listed {
		return Tip{}
	}
	var best Tip
	var fewest int
	for _, tip := range tips {
		commits, _ := k.unmerged.Reach(tip.Head)
		if len(commits) < cmp.Or(fewest, len(commits)+1) && k.leads(tip, commit) {
			best = tip
			best.Commit = commit
			fewest = len(commits)
		}
	}
	return best
}

// HasLanded reports whether the keeper's branch reached the base by rebase or squash, at least as far as the work.
func HasLanded(r *gitops.Repo, base gitops.Base, keeper Tip) (bool, error) {
	histories, err := Histories(r, base.ID, []gitops.OID{keeper.Head})
	if err != nil {
		return false, err
	}
	h := histories[keeper.Head]
	return h.Landed || LandedCommits(*h)[keeper.Commit], nil
}

// UpTo returns the newest commit below a head whose work the base has by rebase or squash, or "".
func UpTo(r *gitops.Repo, base gitops.Base, head gitops.OID) (gitops.OID, error) {
	histories, err := Histories(r, base.ID, []gitops.OID{head})
	if err != nil {
		return "", err
	}
	return histories[head].LandedUpTo, nil
}

// TipsNamed lists the local and remote branches of one name.
func TipsNamed(r *gitops.Repo, branch string) []Tip {
	tips, _ := tips(r, gitops.Base{}) // without the refs there are none
	return slices.DeleteFunc(tips, func(tip Tip) bool { return tip.Branch != branch || branch == "" })
}
