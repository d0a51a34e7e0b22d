package plansource

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"gitgm/gates/internal/config"
	"gitgm/gates/ledger"
	"gitgm/gitops"
	"gitgm/gitops/binding"
	"gitgm/gitops/laneid"
	"gitgm/prd/formats"
)

// This file alone decides which of a repository's plans counts.

// choice is one plan. Its zero value is the project's own.
type choice struct {
	name formats.Name
	// isFound is set for a plan that nobody has named or started on.
	isFound bool
	// markedInstead is another plan, which its tool calls current and has not written yet.
	markedInstead formats.Name
	// failure is why no plan can be read, and passedOver the same for a command that goes on without.
	failure, passedOver error
}

func (p *Plans) choose() choice {
	if run, inRun := binding.OfWorktree(p.repo.GitDir); inRun {
		name, _ := formats.ParseName(run.PlanName) // it is empty for the project's own
		return choice{name: name}
	}
	request := requestIn(p.repo.Git.Context)
	if request.Want == OwnOnly {
		return choice{}
	}
	if settled := request.settled.Load(); settled != nil {
		return *settled
	}
	chosen := p.chooseFor(request)
	if request.Want == Needed || request.Typed != "" {
		request.settled.Store(&chosen)
	}
	return chosen
}

func (p *Plans) chooseFor(request *Request) choice {
	if request.Typed != "" {
		name, err := p.named("--plan", p.repo.PathsMeant(request.Typed), request.Typed)
		return choice{name: name, failure: err}
	}
	if name, started := p.ofOpenClaim(); started {
		return choice{name: name}
	}
	var chosen choice
	var err error
	switch {
	case p.setting != "":
		chosen.name, err = p.named("plan in "+config.File, []string{path.Clean(filepath.ToSlash(p.setting))}, p.setting)
	case request.Want != Quiet && !p.hasOwnPlan():
		chosen, err = p.find()
	}
	if err == nil && chosen.isFound && request.Want == IfClear {
		_, err = p.source(chosen.name, nil).Here()
	}
	switch {
	case err == nil:
		return chosen
	case request.Want == Needed:
		return choice{failure: err}
	}
	return choice{passedOver: err}
}

// hasOwnPlan counts one that cannot be read, or that has no item yet.
func (p *Plans) hasOwnPlan() bool {
	view, err := p.own().Here()
	if err != nil || len(view.Plan.Sources) > 0 {
		return true
	}
	has, _ := inProject(p, p.repo.Root, func(files fs.FS, _ formats.Here) (bool, error) { return formats.HasToolFolder(files), nil }) // it was just read
	return has
}

// laneHere is the current worktree's lane, as far as the ledger needs to know it. Finding all lanes takes far longer.
func (p *Plans) laneHere() *gitops.Lane {
	if p.repo.Root == "" {
		return &gitops.Lane{}
	}
	w, _ := p.own().worktreeAt(p.repo.Root) // whatever needs the lanes reports a failure
	return &gitops.Lane{ID: laneid.Of(p.repo, w.Branch, w)}
}

// ofOpenClaim returns the plan of the item that this lane started last, and still works on.
func (p *Plans) ofOpenClaim() (name formats.Name, started bool) {
	claims, _ := p.ledger.Claims() // the ledger gate reports a failure
	for _, claim := range slices.Backward(claims) {
		name, _ := planOf(claim.Item)
		// With no setting, the project's own plan counts anyway.
		decides := name.File != "" || p.setting != ""
		if decides && claim.LaneID == p.laneHere().ID {
			return name, true
		}
	}
	return formats.Name{}, false
}

// lastWorkedOn is the plan of another tool that this lane last started an item of, if that still exists.
func (p *Plans) lastWorkedOn() (name formats.Name, exists bool) {
	last, _, _ := ledger.Latest[ledger.Claim](p.ledger, p.laneHere()) // the ledger gate reports a failure
	name, _ = planOf(last.Body.Item)
	return name, name.File != "" && p.source(name, nil).exists()
}

// places are the worktrees to look in. A linked one lacks the plan that git does not track.
func (p *Plans) places() []string {
	main := p.own().mainWorktree().Path
	if p.repo.Root == "" || main == "" || main == p.repo.Root {
		return []string{p.repo.Root}
	}
	return []string{p.repo.Root, main}
}

// find picks a plan that nobody has named.
func (p *Plans) find() (choice, error) {
	places := p.places()
	last, hasWorked := p.lastWorkedOn()
	// A linked worktree was made for that work, and may lack the tool's marks.
	if hasWorked && len(places) > 1 {
		return choice{name: last, isFound: true}, nil
	}
	for _, dir := range places {
		chosen, err := inProject(p, dir, findIn)
		if _, isUnclear := errors.AsType[*SeveralError](err); isUnclear && hasWorked {
			return choice{name: last, isFound: true}, nil
		}
		if err != nil || chosen.isFound {
			return chosen, err
		}
	}
	return choice{}, nil
}

// findIn picks the plan that its tool marks as current, else the only one.
func findIn(files fs.FS, here formats.Here) (choice, error) {
	found, err := formats.Find(files)
	if err != nil {
		return choice{}, err
	}
	written, unwritten, err := formats.Current(files, here)
	switch {
	case err != nil:
		return choice{}, err
	case len(written) == 1:
		return choice{name: written[0], isFound: true}, nil
	case len(found) == 0:
		return choice{}, nil
	case len(found) == 1:
		return choice{name: formats.Name{File: found[0]}, isFound: true, markedInstead: unwritten}, nil
	}
	return choice{}, &SeveralError{Files: found}
}

// inProject looks at a worktree's files, or in a bare repository at those of the base.
func inProject[T any](p *Plans, dir string, look func(fs.FS, formats.Here) (T, error)) (T, error) {
	here := formats.Here{Root: dir, Getenv: os.Getenv}
	if dir == "" || p.policy.Untrusted {
		return look(p.repo.FilesAt(p.policy.SettingsCommit), here)
	}
	w, errWorktrees := p.own().worktreeAt(dir)
	here.Branch = w.Branch
	files, err := gitops.OpenWorktreeFS(dir)
	if err != nil {
		return *new(T), errors.Join(err, errWorktrees)
	}
	defer files.Close()
	return look(files, here)
}

// named returns the plan at the first of some paths that has one. A path is a plan's file, or a folder with one plan in it.
func (p *Plans) named(where string, paths []string, typed string) (formats.Name, error) {
	for _, place := range paths {
		if formats.IsOwnPlace(place) {
			return formats.Name{}, nil
		}
		for _, dir := range p.places() {
			names, err := inProject(p, dir, func(files fs.FS, _ formats.Here) ([]formats.Name, error) { return formats.NamesAt(files, place) })
			switch {
			case err != nil:
				return formats.Name{}, err
			case len(names) == 1:
				return names[0], nil
			case len(names) > 1:
				return formats.Name{}, &SeveralError{Files: filesOf(names)}
			}
		}
		// The base may have gained it since.
		if name, isPlan := formats.ParseName(place); isPlan && p.source(name, nil).exists() {
			return name, nil
		}
	}
	return formats.Name{}, &NoPlanError{Where: where, Typed: typed, Files: p.listed()}
}

// listed are the plans of other tools in this worktree, for a message. It leaves out what cannot be read.
func (p *Plans) listed() []string {
	found, _ := inProject(p, p.repo.Root, func(files fs.FS, _ formats.Here) ([]string, error) { return formats.Find(files) })
	return found
}

func filesOf(names []formats.Name) []string {
	var files []string
	for _, name := range names {
		files = append(files, name.File)
	}
	return files
}
