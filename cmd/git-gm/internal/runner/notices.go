package runner

import (
	"os"
	"path/filepath"
	"strings"

	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/phrase"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/prd/formats"
)

// noticeUncommitted tells the user of the changes in their checkout that the run will not see.
func (r *run) noticeUncommitted(p *gates.Project, here *gitops.Lane) {
	var unseen, unplanned []string
	work, _ := saving.Uncommitted(p.Alone(here)) // a notice is not worth failing the run for
	for _, w := range work {
		if isProjectWork(w) {
			unseen = append(unseen, w.Path)
		} else if r.opts.Goal != "" && formats.IsPlanFile(w.Path) {
			unplanned = append(unplanned, w.Path)
		}
	}
	if len(unseen) > 0 {
		r.progress.Notice("this checkout has uncommitted changes, which the agents will not see: %s", phrase.Some(unseen))
	}
	if len(unplanned) > 0 {
		r.progress.Notice("a goal builds on the committed plan, so the planner will not see %s, and git may refuse to merge %s over it: commit it, or move it away",
			phrase.Some(unplanned), r.opts.Into)
	}
}

// isProjectWork leaves out what a run reads from the checkout itself.
func isProjectWork(w saving.Work) bool {
	isSettings := w.Path == ".gm.yml" || strings.HasPrefix(w.Path, ".gm/")
	return w.IsSavable() && !formats.IsPlanFile(w.Path) && !isSettings
}

// noticeLost names the items that are done again because their work is lost, and how to have that work back.
func (r *run) noticeLost(p *gates.Project) error {
	plan, err := p.Plan()
	if err != nil {
		return err
	}
	states := p.Claims().States(plan)
	for _, item := range plan.Items {
		it := states[item.ID]
		if it.State != claims.Lost {
			continue
		}
		if it.Cause != claims.Reverted && p.Repo().Objects.HasCommit(it.Finish.Commit) {
			r.progress.Notice("%s is open again: %s. To see that work: %s", it.ID, it.Why(), step.Git("show", it.Finish.Commit.Short()))
		} else {
			r.progress.Notice("%s is open again: %s", it.ID, it.Why())
		}
	}
	return nil
}

// noticeOverwritten names the ignored files of the user's checkout that a merge of the run's work would replace: git does that without a word.
func (r *run) noticeOverwritten(repo *gitops.Repo, head, merged gitops.OID) {
	changes, _ := repo.Diff(head, merged) // the merge would report it
	var added []string
	for _, change := range changes {
		if _, err := os.Lstat(filepath.Join(repo.Root, change.Path)); err == nil && !change.Old.Exists() {
			added = append(added, change.Path)
		}
	}
	if len(added) == 0 {
		return
	}
	ignored, _ := repo.CheckIgnore(added) // a notice is not worth failing the run for
	if len(ignored) > 0 {
		r.progress.Notice("merging %s would overwrite %s, which git ignores in this checkout: move that away first", r.opts.Into, phrase.Some(ignored))
	}
}
