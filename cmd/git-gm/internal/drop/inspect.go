package drop

import (
	"fmt"
	"path/filepath"
	"slices"

	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates/phrase"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
	"gitgm/gitops/reflog"
	"gitgm/gitops/uncommitted"
)

// holdings are what would go with a lane's worktree.
type holdings struct {
	files   []uncommitted.Entry
	commits []gitops.OID
}

// inspect looks at a lane as it is now, and either keeps it or secures all that it holds.
func (d *dropper) inspect(r *removal) error {
	d.locate(r)
	for _, check := range []func(*removal){d.checkBranch, d.checkLost, d.checkWorktree} {
		check(r)
		if r.kept != nil {
			return nil
		}
	}
	if err := d.checkHead(r); err != nil || r.kept != nil {
		return err
	}
	held, err := d.readWorktree(r)
	if err != nil {
		return fmt.Errorf("cannot tell what it holds: %w", err)
	}
	if err := d.checkHoldings(r, held); err != nil || r.kept != nil {
		return err
	}
	if err := d.checkItems(r); err != nil || r.kept != nil {
		return err
	}
	if err := d.findRemoteBranch(r); err != nil || r.kept != nil {
		return err
	}
	if r.hasLanded {
		r.Restore = d.restoreStep(r, nil)
		return nil
	}
	return d.snapshot(r, held)
}

// locate fills in the lane's branch and worktree, which may have changed since the caller found the lane.
func (d *dropper) locate(r *removal) {
	lane := r.lane
	r.Lane = lane.Name
	r.Head = lane.Head
	i := slices.IndexFunc(d.state.Worktrees, func(w gitops.Worktree) bool { return w.Path == lane.Worktree.Path && w.Branch == lane.Branch })
	if i >= 0 {
		r.worktree = d.state.Worktrees[i]
	} else if lane.Branch != "" && !lane.IsRemote() {
		r.worktree, _ = d.state.Worktrees.On(lane.Branch)
	}
	if r.worktree.GitDir != d.repo.CommonDir {
		r.Worktree = r.worktree.Path
		r.GitDir = r.worktree.GitDir
	}
	if ref, found := d.state.Refs.Find(gitops.LocalPrefix + lane.Branch); found && !lane.IsRemote() {
		r.Branch = lane.Branch
		r.Tip = ref.ID
	}
	isSharing := func(w gitops.Worktree) bool { return w.Branch == r.Branch && w.Path != r.worktree.Path }
	if r.Branch != "" && slices.ContainsFunc(d.state.Worktrees, isSharing) {
		r.notice("the branch %s stays, since another worktree has it too", r.Branch)
		r.Branch = ""
	}
}

func (d *dropper) checkBranch(r *removal) {
	lane := r.lane
	switch {
	case d.project.Inputs().IsLongLived(lane.Branch), lane.OnBase():
		r.keep("it is a long-lived branch", step.Say("name a lane instead; to list them").Run(step.GM("status")))
	case lane.Problem != nil && !d.repo.Objects.HasCommit(lane.Head):
		r.keep(lane.Problem.Error(), step.Git("fsck"))
	case lane.IsRemote() && !d.opts.Remote:
		r.keep("only a remote has it", step.Say("to delete it there").Run(step.GM("drop", "--remote", lane.Name)))
	}
}

// checkLost is for a worktree that git still lists, though its folder is gone.
func (d *dropper) checkLost(r *removal) {
	for _, w := range d.lost[r.Branch] {
		if w.Locked {
			d.keepLocked(r, w.Path)
		}
		if w.HoldsCommits {
			forget := step.Git("worktree", "remove", "--force", "--", w.Path)
			r.keep("its deleted worktree has left a submodule's commits that no remote has", step.Say("if they are not wanted").Run(forget.Then(d.again(r))))
		}
	}
}

func (d *dropper) keepLocked(r *removal, folder string) {
	r.keep("its worktree is locked", step.Say("if that is no longer needed").Run(step.Git("worktree", "unlock", folder).Then(d.again(r))))
}

func (d *dropper) checkWorktree(r *removal) {
	w := r.worktree
	if w.Path == "" {
		return
	}
	occupant := d.occupants.Of(w)
	inner := slices.IndexFunc(d.state.Worktrees, func(other gitops.Worktree) bool { return checkout.IsInside(w.Path, other.Path) })
	switch {
	case occupant == workflow.ByRun:
		r.keep("a run is at work in its worktree", step.Say("stop the run, or wait for it, then").Run(d.again(r)))
	case occupant == workflow.ByAgent:
		wait := step.Say("end its session, or wait until it has been silent for %.0f minutes, then", journal.LiveFor.Minutes())
		r.keep("an agent is at work in its worktree", wait.Run(d.again(r)))
	case r.Worktree == "": // the main worktree, which is only switched
	case checkout.IsLocked(w):
		d.keepLocked(r, w.Path)
	case inner >= 0:
		from := d.state.Worktrees[inner].Path
		move := step.Git("worktree", "move", from, filepath.Join(filepath.Dir(d.home), filepath.Base(w.Path)+"-"+filepath.Base(from)))
		r.keep("another worktree lies inside its own", step.Say("move that out").Run(move.Then(d.again(r))))
	}
}

// checkHead keeps a lane that has gone on since it landed.
func (d *dropper) checkHead(r *removal) error {
	if !r.hasLanded {
		return nil
	}
	if operation := r.worktree.Operation; operation != "" {
		r.keep(fmt.Sprintf("git %s is half done in its worktree", operation), d.giveUp(r))
		return nil
	}
	for _, now := range []gitops.OID{r.Tip, r.worktree.Head} {
		if now == "" || now == r.Head {
			continue
		}
		hasLanded, err := d.repo.IsAncestor(now, r.Head)
		if err != nil {
			return err
		}
		if !hasLanded {
			r.keepForNewCommits()
		}
	}
	return nil
}

func (r *removal) keepForNewCommits() {
	r.keep("it has new commits", step.Say("to go on with it").Run(step.GM("update", r.Lane)))
}

func (d *dropper) giveUp(r *removal) step.Step {
	return step.Say("to give it up, with a snapshot of that").Run(d.command(r.Lane))
}

// checkItems keeps a landed lane whose item is not finished. To release that would have another agent do the work again.
func (d *dropper) checkItems(r *removal) error {
	if !r.hasLanded || r.lane.IsRemote() {
		return nil
	}
	d.changing.Lock()
	defer d.changing.Unlock()
	claims, err := d.project.Claims().Of(r.lane)
	if err != nil || len(claims) == 0 {
		return err
	}
	plan, err := d.project.Plan()
	if err != nil {
		return err
	}
	for _, claim := range claims {
		if item, found := plan.Item(claim.Item); found && !item.Done() {
			return d.keepUnfinished(r, claim.Item)
		}
	}
	return nil
}

func (d *dropper) keepUnfinished(r *removal, item string) (err error) {
	var checkOut step.Step
	folder := r.worktree.Path
	if folder == "" {
		folder, err = checkout.FreeFolder(d.repo, r.Branch)
		// With --force, git also takes a branch whose worktree was deleted by hand.
		checkOut = step.Git("worktree", "add", "--force", "--", folder, r.Branch)
	}
	finish := checkOut.Then(step.GM("finish", item).In(folder))
	r.keep("its commits have landed, but its item "+item+" is not finished", step.Say("once that is done").Run(finish.Then(d.again(r))))
	return err
}

func (d *dropper) readWorktree(r *removal) (holdings, error) {
	w := r.worktree
	if w.Path == "" {
		return holdings{}, nil
	}
	if r.Worktree == "" {
		return holdings{}, d.checkMainWorktree(r)
	}
	files, err := saving.FilesOf(d.repo, w).All()
	if err != nil {
		return holdings{}, err
	}
	left, err := reflog.LeftCommits(d.repo, w)
	if err != nil {
		return holdings{}, err
	}
	private, err := checkout.PrivateCommits(d.repo, w)
	return holdings{files: files, commits: slices.Concat(left, private)}, err
}

// checkMainWorktree keeps a lane whose changes a switch would take along to the base. Files that git does not track stay where they are.
func (d *dropper) checkMainWorktree(r *removal) error {
	w := r.worktree
	if w.Operation != "" {
		abort := step.Git(string(w.Operation), "--abort").In(w.Path)
		r.keep(fmt.Sprintf("git %s is half done in the main worktree", w.Operation), step.Say("finish it, or call it off").Run(abort.Then(d.again(r))))
		return nil
	}
	status, err := d.repo.Status(gitops.StatusRequest{Dir: w.Path, NoSubmodules: true})
	if err != nil {
		return err
	}
	changed := gitops.UncommittedPaths(slices.DeleteFunc(status.Uncommitted, func(file gitops.Uncommitted) bool {
		return file.State == gitops.Untracked || file.State == gitops.NestedRepository
	}))
	if len(changed) > 0 {
		commit := step.GM("checkpoint", "--no-push")
		for _, path := range changed {
			commit = commit.With(step.Path(path))
		}
		why := "it is checked out in the main worktree, with uncommitted changes to " + phrase.Some(changed)
		r.keep(why, step.Say("to give it up, with a snapshot of those").Run(commit.In(w.Path).Then(d.command(r.Lane))))
	}
	return nil
}

// checkHoldings keeps a lane with what no snapshot can hold, and a landed one with anything at all.
func (d *dropper) checkHoldings(r *removal, held holdings) error {
	i := slices.IndexFunc(held.files, func(file uncommitted.Entry) bool { return !file.FitsSnapshot() })
	switch {
	case i >= 0:
		return d.keepForRepository(r, held.files[i])
	case !r.hasLanded:
	case len(held.files) > 0:
		r.keep("its worktree has the only copy of "+phrase.Some(uncommitted.Names(held.files)), d.giveUp(r))
	case len(held.commits) > 0:
		r.keep("only its worktree knows the commit "+held.commits[0].Short(), d.giveUp(r))
	}
	return nil
}

func (d *dropper) keepForRepository(r *removal, entry uncommitted.Entry) error {
	onDisk := func(name string) string { return filepath.Join(r.Worktree, filepath.FromSlash(name)) }
	switch {
	case entry.Kind == uncommitted.SubmoduleCommits:
		push := step.Git("push", "origin", "HEAD:"+gitops.LocalPrefix+"saved/"+filepath.Base(r.Worktree)).In(onDisk(entry.Path))
		r.keep("no remote has some commits of the submodule "+entry.Path, step.Say("push them").Run(push.Then(d.again(r))))
	case entry.Submodule != "":
		why := fmt.Sprintf("no snapshot can hold %s, which lies in the submodule %s", entry.Path, entry.Submodule)
		r.keep(why, step.Say("commit and push it there, or move it out, then").Run(d.again(r)))
	default:
		outside, err := checkout.FreeFolder(d.repo, filepath.Base(entry.Path))
		if err != nil {
			return err
		}
		why := fmt.Sprintf("no snapshot can hold %s, which is a repository of its own or cannot be read", entry.Path)
		r.keep(why, step.Say("move that out").Run(step.Program("mv", onDisk(entry.Path), outside).Then(d.again(r))))
	}
	return nil
}
