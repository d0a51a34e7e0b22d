package lane

import (
	"slices"
	"sync"

	"gitgm/gitops"
	"gitgm/gitops/landed"
	"gitgm/gitops/merge"
)

// Pairs finds where git may refuse to merge two lanes, so that only those pairs need a trial merge.
// Where [Overlap] asks whose work a change is, this asks what a merge would meet.
// It reads each lane once, and is safe for concurrent use.
type Pairs struct {
	repo     *gitops.Repo
	holdings sync.Map // a *holding for each *gitops.Lane
	// lookUp fills inBase, for the first pair that needs it.
	lookUp sync.Once
	inBase baseFiles
}

// NewPairs has read no lane yet.
func NewPairs(r *gitops.Repo) *Pairs { return &Pairs{repo: r} }

// holding is what has been read of one lane.
type holding struct {
	commits func() map[gitops.OID]bool
	// renamed maps the lane's name for a file that it changes to the name that the base has since given it.
	renamed func() (map[string]string, error)
	// brought has a result of Brought for each set of open lanes below it.
	brought sync.Map
}

func (p *Pairs) holdingOf(lane *gitops.Lane) *holding {
	known, ok := p.holdings.Load(lane)
	if !ok {
		known, _ = p.holdings.LoadOrStore(lane, &holding{
			commits: sync.OnceValue(lane.History.CommitSet),
			renamed: sync.OnceValues(func() (map[string]string, error) { return p.renamedInBase(lane) }),
		})
	}
	return known.(*holding)
}

// Contested lists the paths at which git may refuse to merge two lanes, sorted. It leaves out what one of them only
// has from the base, or from another of the open lanes: that conflict is the base's, or that lane's.
func (p *Pairs) Contested(a, b *gitops.Lane, open []*gitops.Lane) ([]string, error) {
	if a.Unrelated || b.Unrelated {
		return nil, nil
	}
	ours, theirs, err := p.sides(a, b, open)
	if err != nil {
		return nil, err
	}
	paths, err := merge.Contested(ours, theirs)
	if err != nil {
		return nil, err
	}
	renamed, err := p.underTwoNames(a, b, open)
	if err != nil {
		return nil, err
	}
	paths = slices.Concat(paths, renamed, unmergedAmong(a, b.Changes), unmergedAmong(b, a.Changes))
	slices.Sort(paths)
	return withoutLocallyMerged(slices.Compact(paths), a, b), nil
}

// sides gives what each lane has done since the two parted.
func (p *Pairs) sides(a, b *gitops.Lane, open []*gitops.Lane) (ours, theirs merge.Side, err error) {
	ours.Files = p.repo.FilesOf(a)
	theirs.Files = p.repo.FilesOf(b)
	ours.Changes, err = p.Brought(a, open)
	if err != nil {
		return ours, theirs, err
	}
	theirs.Changes, err = p.Brought(b, open)
	if err != nil || !p.holdsWorkOf(a, b) && !p.holdsWorkOf(b, a) {
		return ours, theirs, err
	}
	tips := a.History.Newest(p.holdingOf(b).commits())
	shared, err := landed.Histories(p.repo, a.Base.ID, tips)
	if err != nil {
		return ours, theirs, err
	}
	var bases [][]gitops.Change
	for _, tip := range tips {
		bases = append(bases, shared[tip].Changes)
		// Once both have merged the base, a commit of the base's is one of git's merge bases too.
		if shared[tip].Fork != a.Fork && shared[tip].Fork != b.Fork {
			bases = append(bases, nil)
		}
	}
	ours.Changes = sinceAny(bases, a, ours.Changes)
	theirs.Changes = sinceAny(bases, b, theirs.Changes)
	return ours, theirs, nil
}

// holdsWorkOf reports whether a lane's history has one of the owner's own commits.
func (p *Pairs) holdsWorkOf(lane, owner *gitops.Lane) bool {
	if len(lane.History.Commits) == 0 || len(owner.Commits) == 0 {
		return false
	}
	held := p.holdingOf(lane).commits()
	return slices.ContainsFunc(owner.Commits, func(commit gitops.Commit) bool { return held[commit.ID] })
}

// sinceAny lists where a lane differs from any of some merge bases, each given by its changes since the fork.
// Git merges several bases into one, from which a lane may differ although it agrees with one of them.
func sinceAny(bases [][]gitops.Change, lane *gitops.Lane, brought []gitops.Change) []gitops.Change {
	var since []gitops.Change
	sinceFork := lane.SinceFork()
	for _, base := range bases {
		since = gitops.Union(since, gitops.Compose(gitops.Reversed(base), sinceFork))
	}
	isThirdLanes := func(change gitops.Change) bool {
		isShared := slices.ContainsFunc(bases, func(base []gitops.Change) bool { return gitops.HasChange(base, change.Path) })
		return !isShared && !gitops.HasChange(brought, change.Path)
	}
	return slices.DeleteFunc(slices.Clone(since), isThirdLanes)
}
