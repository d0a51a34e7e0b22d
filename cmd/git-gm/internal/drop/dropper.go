package drop

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
	"gitgm/gitops/remotes"
)

// longestDrop is how long one call waits for another, which may be deleting large worktrees.
const longestDrop = 10 * time.Minute

// dropper is one call. It holds the lock that keeps every other out.
type dropper struct {
	ctx     context.Context
	project *gates.Project
	// repo is opened in home, which no call removes: the main worktree, or else git's own folder.
	repo   *gitops.Repo
	home   string
	opts   Options
	unlock func()
	// state and base are as the call found them.
	state     gitops.State
	base      gitops.Base
	occupants workflow.Occupants
	lost      map[string][]checkout.LostWorktree
	// unfinished is what killed calls left, by lane.
	unfinished map[string]record
	// clears, when not nil, picks the snapshots that go if nothing needs them.
	clears func(snapshot gitops.Ref) bool
	// landedOnlyHere is set if the lanes may be in the base's local branch alone, where "--landed" does not look.
	landedOnlyHere bool
	// sparesOthersBranches keeps on the remote each branch that this clone has never pushed.
	sparesOthersBranches bool
	// changing lets one lane at a time change the ledger and the list of worktrees.
	changing sync.Mutex
	result   *Result
}

// removal is one lane on its way out.
type removal struct {
	lane *gitops.Lane
	// hasLanded is set if the base has the lane's Head. It then gets no snapshot, and stays if it holds anything more.
	hasLanded bool
	// worktree is the lane's as it is now.
	worktree gitops.Worktree
	record
	// published is the lane's branch on its remote, and isOvertaken is set if that stays for commits which the lane lacks.
	published   remotes.Destination
	isOvertaken bool
	// kept is set once the lane is known to stay.
	kept    *Kept
	notices []string
}

func removalsOf(lanes []*gitops.Lane, hasLanded bool) []*removal {
	var removals []*removal
	for _, lane := range lanes {
		removals = append(removals, &removal{lane: lane, hasLanded: hasLanded})
	}
	return removals
}

func (r *removal) keep(why string, next step.Step) {
	r.kept = &Kept{Lane: r.Lane, Why: why, Next: next}
}

func (r *removal) notice(format string, args ...any) {
	r.notices = append(r.notices, fmt.Sprintf(format, args...))
}

// going leaves out the lanes that stay.
func going(removals []*removal) []*removal {
	return slices.DeleteFunc(slices.Clone(removals), func(r *removal) bool { return r.kept != nil })
}

func begin(ctx context.Context, p *gates.Project, opts Options) (*dropper, error) {
	own := p.Repo()
	worktrees, err := own.Worktrees()
	if err != nil {
		return nil, err
	}
	d := &dropper{ctx: ctx, project: p, home: own.CommonDir, opts: opts, result: &Result{OK: true, DryRun: opts.DryRun}}
	if len(worktrees) > 0 && worktrees[0].GitDir == own.CommonDir {
		d.home = worktrees[0].Path
	}
	d.unlock, err = own.Store.LockWithin("drop", longestDrop)
	if err != nil {
		return nil, err
	}
	d.repo, err = gitops.Open(ctx, gitops.OpenOptions{Dir: d.home})
	if err != nil {
		d.unlock()
		return nil, err
	}
	if err := d.read(); err != nil {
		d.close()
		return nil, err
	}
	return d, nil
}

func (d *dropper) read() (err error) {
	d.state, err = d.repo.State()
	if err != nil {
		return err
	}
	d.base, err = d.repo.FindBase(d.project.Config().Base)
	if err != nil {
		return err
	}
	d.occupants = workflow.FindOccupants(d.repo)
	d.unfinished = d.loadRecords()
	d.lost, err = checkout.LostWorktrees(d.repo)
	return err
}

// unpushed counts the commits of the base's local branch that the base lacks.
func (d *dropper) unpushed() (int, error) {
	local, found := d.state.Refs.Find(gitops.LocalPrefix + d.base.Branch)
	if !found || local.ID == d.base.ID {
		return 0, nil
	}
	commits, err := d.repo.Commits([]gitops.OID{local.ID}, []gitops.OID{d.base.ID})
	return len(commits), err
}

func (d *dropper) close() {
	d.repo.Close()
	d.unlock()
}

// drop takes the lanes through every step. What is slow is done side by side, and what git can batch is done once.
func (d *dropper) drop(removals []*removal) error {
	var work errgroup.Group
	work.SetLimit(2 * runtime.NumCPU())
	for _, r := range removals {
		work.Go(func() error {
			d.attempt(r, d.inspect, d.keepRecord, d.release)
			if !d.isUnderfoot(r) {
				d.attempt(r, d.removeWorktree)
			}
			return nil
		})
	}
	_ = work.Wait() // a lane that fails is kept, with the cause
	d.publishReleases(going(removals))
	for _, r := range removals {
		if d.isUnderfoot(r) {
			d.attempt(r, d.removeWorktree)
		}
	}
	for _, r := range going(removals) {
		d.noteGivenUp(r)
		d.tellOfRemote(r)
	}
	removals = append(removals, d.halfGone()...)
	if err := d.tellStacked(going(removals)); err != nil {
		return err
	}
	d.clearSnapshots(removals)
	if !d.opts.DryRun {
		d.deleteBranches(going(removals))
		d.deleteRemoteBranches(going(removals))
		if err := checkout.EmptyTrash(d.repo); err != nil {
			d.result.Notices = append(d.result.Notices, "some files of a removed worktree could not be deleted: "+err.Error())
		}
		d.forgetRecords(going(removals))
	}
	d.report(removals)
	return nil
}

// attempt takes a lane through some steps, until one keeps it or fails.
func (d *dropper) attempt(r *removal, steps ...func(*removal) error) {
	for _, take := range steps {
		if r.kept != nil {
			return
		}
		if err := take(r); err != nil {
			r.keep(err.Error(), step.Say("mend that, then").Run(d.again(r)))
		}
	}
}

// isUnderfoot reports whether this process stands in the lane's worktree.
func (d *dropper) isUnderfoot(r *removal) bool {
	return r.worktree.Path != "" && r.worktree.Path == d.project.Repo().Root
}

// again is the command that tries a lane again, on the same terms.
func (d *dropper) again(r *removal) step.Step {
	if r.hasLanded && !d.landedOnlyHere {
		return d.command("--landed")
	}
	return d.command(r.Lane)
}

func (d *dropper) command(args ...string) step.Step {
	command := step.GM("drop")
	if d.opts.Remote {
		command = command.With("--remote")
	}
	return command.With(args...)
}

func (d *dropper) report(removals []*removal) {
	for _, r := range removals {
		d.result.Notices = append(d.result.Notices, r.notices...)
		if r.kept != nil {
			d.result.Kept = append(d.result.Kept, *r.kept)
			continue
		}
		d.result.Dropped = append(d.result.Dropped, r.Dropped)
	}
}
