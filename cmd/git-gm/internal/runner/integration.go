package runner

import (
	"errors"
	"fmt"
	"sync"

	"gitgm/cmd/git-gm/internal/land"
	"gitgm/gates/phrase"
	"gitgm/gates/resolve"
	"gitgm/gates/secret"
	"gitgm/gitops"
	"gitgm/gitops/landed"
	"gitgm/gitops/lane"
	"gitgm/gitops/merge"
)

// itemTrailer names the item, or the goal, in the message of its merge.
const itemTrailer = "Gm-Item"

// followsKey names, in the integration branch's section of git's config, the branch whose new commits it takes in.
const followsKey = "gm-follows"

// integration is the branch that a run merges into. It is safe for concurrent use.
type integration struct {
	branch   string
	progress *progress
	tester   *tester
	// merging keeps this run's merges from making each other start again.
	merging sync.Mutex
	// pushing is held while the branch is pushed for the sake of a lane.
	pushing sync.Mutex
}

// check refuses if the branch could not be made from the user's lane, or could not be moved.
func (in *integration) check(repo *gitops.Repo, here *gitops.Lane) error {
	if here.Head == "" {
		return errors.New("a run needs a commit to start from: make the first")
	}
	own, err := lane.OfBranch(repo, in.branch)
	if err != nil {
		return err
	}
	if own != nil && own.Worktree.Path != "" {
		return fmt.Errorf("%s is checked out in %s, and a run never changes a checkout: switch that to another branch, or name another with --into", in.branch, own.Worktree.Path)
	}
	return nil
}

// prepare makes the branch at the user's last commit, or brings one that a run made up to that.
func (in *integration) prepare(repo *gitops.Repo, here *gitops.Lane) error {
	follows := gitops.BranchKey(in.branch, followsKey)
	isNew := false
	err := land.MoveBranch(repo, in.branch, func(tip gitops.OID) (land.Move, error) {
		isNew = tip == ""
		switch {
		case isNew:
			return land.Move{To: here.Head, Why: "git gm run: start"}, nil
		case repo.Config().Get(follows) == here.Name:
			next, err := in.followIfPasses(repo, tip, here)
			return land.Move{To: next, Why: "git gm run: follow " + here.Name}, err
		}
		return land.Move{To: tip}, nil
	})
	if err != nil || !isNew {
		return err
	}
	return repo.SetConfig(follows, here.Name)
}

// followIfPasses is follow, but returns tip if the result fails the test.
func (in *integration) followIfPasses(repo *gitops.Repo, tip gitops.OID, here *gitops.Lane) (gitops.OID, error) {
	next, err := in.follow(repo, tip, here)
	if err != nil || next == tip {
		return tip, err
	}
	verdict, err := in.tester.judge(repo, next)
	if err != nil || verdict.Passed() {
		return next, err
	}
	in.progress.Notice("%s goes on without the newest commits of %s: with them, %s (log: %s)", in.branch, here.Name, describeFailure(verdict), verdict.LogFile)
	return tip, nil
}

// follow returns a commit that holds the integration branch and the user's branch, or tip if the two conflict.
func (in *integration) follow(repo *gitops.Repo, tip gitops.OID, here *gitops.Lane) (gitops.OID, error) {
	message := fmt.Sprintf("Merge %s into %s", here.Name, in.branch)
	sides := merge.Request{Ours: tip, Theirs: here.Head}
	next, err := merge.Join(repo, sides, message)
	if _, isConflict := errors.AsType[*merge.ConflictError](err); !isConflict {
		return next, err
	}
	// A squash with changes from review conflicts with the commits that it stands for. The user's version is then the later one.
	isSquashed, err := landed.HasLanded(repo, gitops.Base{ID: here.Head}, landed.Tip{Head: tip})
	if err == nil && isSquashed {
		keepUsers := merge.KeepOurs(func(string) bool { return true })
		return merge.Commit(repo, merge.Request{Ours: here.Head, Theirs: tip, Resolvers: []merge.Resolver{keepUsers}}, message)
	}
	// Only now may additions be kept from both sides: after such a squash, that would bring back what the review changed.
	sides.Resolvers = resolve.Additions.List
	next, err = merge.Commit(repo, sides, message)
	conflict, isConflict := errors.AsType[*merge.ConflictError](err)
	if !isConflict {
		return next, err
	}
	in.progress.Notice("%s goes on without the newest commits of %s: they conflict in %s", in.branch, here.Name, phrase.Some(conflict.Paths()))
	return tip, nil
}

// land merges work into the branch, in a commit that names the item or the goal, if the test passes. It sets the request's branch and messages.
func (in *integration) land(repo *gitops.Repo, id, subject string, req land.Request) error {
	req.Branch = in.branch
	req.Message = fmt.Sprintf("Merge %s: %s\n\n%s: %s\n", id, firstLine(secret.Redact(subject)), itemTrailer, id)
	req.Why = "git gm run: merge"
	// The test comes after the records, so that it sees the very tree that the branch moves to.
	addRecords := req.AddRecords
	req.AddRecords = func(next gitops.OID) (_ gitops.OID, err error) {
		if addRecords != nil {
			next, err = addRecords(next)
		}
		if err != nil {
			return "", err
		}
		return next, in.testMerged(repo, id, next)
	}
	in.merging.Lock()
	defer in.merging.Unlock()
	return land.Land(repo, req)
}
