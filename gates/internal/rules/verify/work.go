package verify

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"gitgm/gates/internal/gate"
	"gitgm/gates/ledger"
	"gitgm/gitops"
	"gitgm/gitops/reflog"
	"gitgm/prd"
)

// work is what a lane has done on an item.
type work struct {
	// item is the zero Item in a lane that has none.
	item prd.Item
	// started is set when start and startTime say where and when the work began.
	started   bool
	start     gitops.OID
	startTime time.Time
	// commits are the lane's own since then, or else all of its own.
	commits []gitops.Commit
	// takenIn are those that it has merged since then from branches that no other finish will judge.
	takenIn []gitops.Commit
}

type workKey struct{ subject *gate.Subject }

func workOf(s *gate.Subject) (work, error) {
	return gate.Shared(s.Inputs, workKey{s}, func() (work, error) { return findWork(s) })
}

func findWork(s *gate.Subject) (work, error) {
	item, errItem := itemOf(s)
	w := work{item: item, commits: s.Lane.Commits}
	begun, found := beginningOf(s, item)
	if !found || begun.Commit != "" && !s.Repo.Objects.HasCommit(begun.Commit) {
		return w, errItem
	}
	w.started = true
	w.start = begun.Commit
	w.startTime = begun.Time
	commits, err := reflog.OwnCommitsSince(s.Repo, s.Lane, w.start)
	w.commits = commits
	takenIn, errTaken := takenInSince(s, w.start)
	w.takenIn = takenIn
	return w, errors.Join(errItem, err, errTaken)
}

// takenInSince lists what a lane got from side branches, such as those of its subagents: branches that work on no item.
func takenInSince(s *gate.Subject, start gitops.OID) ([]gitops.Commit, error) {
	fromSide := map[gitops.OID]bool{}
	for _, other := range s.Others {
		if slices.Contains(s.Lane.BuildsOn, other.Name) && isSideBranch(s, other) {
			for _, commit := range other.Commits {
				fromSide[commit.ID] = true
			}
		}
	}
	if len(fromSide) == 0 {
		return nil, nil
	}
	commits, err := s.Repo.Commits([]gitops.OID{s.Lane.Head}, []gitops.OID{start})
	return slices.DeleteFunc(commits, func(commit gitops.Commit) bool { return !fromSide[commit.ID] }), err
}

func isSideBranch(s *gate.Subject, lane *gitops.Lane) bool {
	hasClaim := s.Claims.HasAny(lane)
	_, finished, _ := ledger.Latest[ledger.Finish](s.Ledger, lane) // the ledger gate reports a failure
	isLongLived := lane.OnBase() || s.IsLongLived(lane.Branch)
	return !hasClaim && !finished && !isLongLived
}

// beginningOf returns the lane's claim on an item, or the finish that later work follows.
func beginningOf(s *gate.Subject, item prd.Item) (ledger.ItemEvent, bool) {
	if s.Finish.Earlier != nil {
		return s.Finish.Earlier.ItemEvent, true
	}
	claims, _ := s.Ledger.Claims() // the ledger gate reports a failure
	for _, claim := range claims {
		if claim.IsOf(ledger.TaskOf(item)) && claim.LaneID == s.Lane.ID {
			return claim, true
		}
	}
	return ledger.ItemEvent{}, false
}

// itemOf returns the item that is being finished, or the zero Item.
func itemOf(s *gate.Subject) (prd.Item, error) {
	id := s.Finish.Item
	if claim, ok := s.Claims.Current(s.Lane); ok && id == "" {
		id = claim.Item
	}
	if id == "" {
		return prd.Item{}, nil
	}
	plan, err := s.Plan()
	if err != nil {
		return prd.Item{}, err
	}
	item, _ := plan.Item(id)
	return item, nil
}

// Changes returns what a subject answers for. For a worktree that is finishing, those are the lane's own
// changes, with those of its item that have reached the base or came from side branches, and without what other finishes have passed.
func Changes(s *gate.Subject) ([]gitops.Change, error) {
	if s.Stage < gate.Finishing || s.View != gate.Worktree {
		return s.Changes, nil
	}
	// Both the subject's maker and this gate ask.
	return gate.Shared(s.Inputs, changesKey{s}, func() ([]gitops.Change, error) { return changesAtFinish(s) })
}

type changesKey struct{ subject *gate.Subject }

func changesAtFinish(s *gate.Subject) ([]gitops.Change, error) {
	w, _ := workOf(s) // the gate reports this failure
	changes, err := w.allChanges(s)
	if err != nil {
		return nil, err
	}
	changes = slices.DeleteFunc(changes, func(c gitops.Change) bool { return c.Old == c.New || !s.IsOwn(c.Path) || s.Config.Ignores(c.Path) })
	return w.withoutFinished(s, changes)
}

// allChanges adds to the lane's own changes those that it took in, and those of the item's
// commits that the base has, as it does at once for a lane on the base branch.
func (w work) allChanges(s *gate.Subject) ([]gitops.Change, error) {
	landed := slices.DeleteFunc(slices.Clone(w.commits), func(commit gitops.Commit) bool {
		return slices.ContainsFunc(s.Lane.Commits, func(open gitops.Commit) bool { return open.ID == commit.ID })
	})
	byCommit, err := s.Repo.CommitChanges(landed)
	if err != nil {
		return nil, err
	}
	byPath := map[string]gitops.Change{}
	for _, change := range s.Lane.Changes {
		byPath[change.Path] = change
	}
	takenIn, err := writtenTo(s, w.takenIn)
	if err != nil {
		return nil, err
	}
	for _, change := range s.Lane.SinceFork() {
		if len(takenIn[change.Path]) > 0 {
			byPath[change.Path] = change
		}
	}
	// The oldest commit comes last, and so says what the file was before.
	for _, commit := range landed {
		for _, change := range byCommit[commit.ID] {
			change.New, err = s.Repo.FilesOf(s.Lane).Blob(change.Path)
			if err != nil {
				return nil, err
			}
			byPath[change.Path] = change
		}
	}
	return slices.SortedFunc(maps.Values(byPath), func(a, b gitops.Change) int { return strings.Compare(a.Path, b.Path) }), nil
}

// withoutFinished starts each change from the newest version of its file that was finished. It goes by
// content, so it also knows work whose branch is gone, and work that was squashed or rebased into the lane.
func (w work) withoutFinished(s *gate.Subject, changes []gitops.Change) ([]gitops.Change, error) {
	finishes, err := unlandedFinishes(s)
	if err != nil || len(finishes) == 0 {
		return changes, err
	}
	written, err := writtenTo(s, s.Lane.Commits)
	if err != nil {
		return nil, err
	}
	var own []gitops.Change
	for _, change := range changes {
		var passed []gitops.Blob
		for _, finish := range finishes {
			// In a lane with several items, each finish leaves out the files of the others.
			if finish.LaneID == s.Lane.ID && w.item.Declares(change.Path) {
				continue
			}
			blob, err := s.Repo.FilesAt(finish.Commit).Blob(change.Path)
			if err == nil && blob.Exists() {
				passed = append(passed, blob)
			}
		}
		versions := append([]gitops.Blob{change.New}, written[change.Path]...)
		if i := slices.IndexFunc(versions, func(version gitops.Blob) bool { return slices.Contains(passed, version) }); i >= 0 {
			change.Old = versions[i]
		}
		if change.Old != change.New {
			own = append(own, change)
		}
	}
	return own, nil
}

// unlandedFinishes lists the finishes whose commit this clone has, and the lane did not get from the base.
func unlandedFinishes(s *gate.Subject) ([]ledger.FinishEvent, error) {
	plan, err := s.Plan()
	if err != nil || len(s.Lane.Commits) == 0 {
		return nil, nil //nolint:nilerr // the plan gate reports it, and all of the lane counts
	}
	var ids []string
	for _, item := range plan.Items {
		ids = append(ids, item.ID)
	}
	byItem, _ := s.Ledger.Finishes(ids...) // the ledger gate reports a failure
	var finishes []ledger.FinishEvent
	var tips []gitops.OID
	for _, finish := range slices.Concat(slices.Collect(maps.Values(byItem))...) {
		if s.Repo.Objects.HasCommit(finish.Commit) {
			finishes = append(finishes, finish)
			tips = append(tips, finish.Commit)
		}
	}
	if len(tips) == 0 {
		return nil, nil
	}
	open, err := s.Repo.Commits(tips, []gitops.OID{s.Lane.Fork})
	return slices.DeleteFunc(finishes, func(finish ledger.FinishEvent) bool {
		return !slices.ContainsFunc(open, func(commit gitops.Commit) bool { return commit.ID == finish.Commit })
	}), err
}

// writtenTo lists, by path, the versions that commits wrote, in the commits' order.
func writtenTo(s *gate.Subject, commits []gitops.Commit) (map[string][]gitops.Blob, error) {
	byCommit, err := s.Repo.CommitChanges(commits)
	written := map[string][]gitops.Blob{}
	for _, commit := range commits {
		for _, change := range byCommit[commit.ID] {
			written[change.Path] = append(written[change.Path], change.New)
		}
	}
	return written, err
}
