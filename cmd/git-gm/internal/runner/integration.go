package runner

import (
	"errors"
	"fmt"
	"strings"

	"gitgm/cmd/git-gm/internal/land"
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
	itemTrailer    = "Gm-Item"
	summaryTrailer = "Gm-Summary"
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
	r.noticeUncommitted(p, here)
	follows := "branch." + r.Into + ".gm-follows"
	isNew := false
	err = land.MoveBranch(repo, r.Into, func(tip gitops.OID) (land.Move, error) {
		isNew = tip == ""
		switch {
		case isNew:
			return land.Move{To: here.Head, Why: "git gm run: start"}, nil
		case repo.Config().Get(follows) == here.Name:
			next, err := r.follow(repo, tip, here)
			return land.Move{To: next, Why: "git gm run: follow " + here.Name}, err
		}
		return land.Move{To: tip}, nil
	})
	if err != nil || !isNew {
		return err
	}
	return repo.SetConfig(follows, here.Name)
}

// noticeUncommitted tells the user of the changes in their checkout that the run will not see.
func (r *run) noticeUncommitted(p *gates.Project, here *gitops.Lane) {
	var unseen, unplanned []string
	work, _ := saving.Unsaved(p.Alone(here)) // a notice is not worth failing the run for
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
}

// isProjectWork leaves out what a run reads from the checkout itself.
func isProjectWork(w saving.Work) bool {
	isSettings := w.Path == ".gm.yml" || strings.HasPrefix(w.Path, ".gm/")
	return w.IsSavable() && !formats.IsPlanFile(w.Path) && !isSettings
}

// follow returns a commit that holds the integration branch and the user's branch, or tip if the two conflict.
func (r *run) follow(repo *gitops.Repo, tip gitops.OID, here *gitops.Lane) (gitops.OID, error) {
	message := fmt.Sprintf("Merge %s into %s", here.Name, r.Into)
	next, err := merge.Join(repo, merge.Request{Ours: tip, Theirs: here.Head}, message)
	conflict, isConflict := errors.AsType[*merge.ConflictError](err)
	if !isConflict {
		return next, err
	}
	// A squash with changes from review conflicts with the commits that it stands for. The user's version is then the later one.
	isSquashed, err := landed.HasLanded(repo, gitops.Base{ID: here.Head}, landed.Tip{Head: tip})
	if err == nil && isSquashed {
		keepUsers := merge.KeepOurs(func(string) bool { return true })
		return merge.Commit(repo, merge.Request{Ours: here.Head, Theirs: tip, Resolvers: []merge.Resolver{keepUsers}}, message)
	}
	r.notice("%s goes on without the newest commits of %s: they conflict in %s", r.Into, here.Name, phrase.Some(conflict.Paths()))
	return tip, nil
}

// resolvers lists, in the order that they are tried, what may resolve a conflict between the integration branch and an item's lane.
func (j *job) resolvers() []merge.Resolver {
	return []merge.Resolver{
		merge.KeepOurs(j.integrationWins),
	}
}

// land merges work into the integration branch, in a commit that names the item or goal by its label.
// It sets the request's branch and messages.
func (r *run) land(repo *gitops.Repo, label, subject string, req land.Request) error {
	req.Branch = r.Into
	req.Message = fmt.Sprintf("Merge %s: %s\n\n%s: %s\n", label, firstLine(secret.Redact(subject)), itemTrailer, label)
	req.Why = "git gm run: merge"
	r.merging.Lock()
	defer r.merging.Unlock()
	return land.Land(repo, req)
}
