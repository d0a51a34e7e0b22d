package gates

import (
	"fmt"
	"slices"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/rules/verify"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// Subject builds what Check would judge.
func (p *Project) Subject(opts CheckOptions) (s *Subject, err error) {
	switch {
	case opts.Staged:
		s, err = p.stagedSubject()
	case opts.Range != "":
		s, err = p.rangeSubject(opts.Range)
	case opts.Edits != nil:
		s, err = p.EditSubject(opts.Edits)
	default:
		s, err = p.namedSubject(opts.Lane)
	}
	if err != nil {
		return nil, err
	}
	return withOptions(s, opts)
}

func withOptions(s *Subject, opts CheckOptions) (_ *Subject, err error) {
	s.Stage = opts.Stage
	s.Finish = opts.Finish
	s.Owns = opts.Owns
	s.Agent = opts.Agent
	s.Hurried = opts.hurried
	if opts.Owns != nil {
		s.Changes = slices.DeleteFunc(s.Changes, func(c gitops.Change) bool { return !opts.Owns(c.Path) })
	}
	s.Changes, err = verify.Changes(s)
	return s, err
}

// LaneSubject is all of a lane's changes, set against some lanes.
func (p *Project) LaneSubject(lane *gitops.Lane, lanes []*gitops.Lane) *Subject {
	return gate.NewSubject(p.inputs, viewOf(lane), lane, lane.Changes, lanes)
}

// Alone is a lane as a subject with no rivals and no list of changes, which is all that package saving needs.
func (p *Project) Alone(lane *gitops.Lane) *Subject {
	return gate.NewSubject(p.inputs, viewOf(lane), lane, nil, nil)
}

func viewOf(lane *gitops.Lane) gate.View {
	if lane.Worktree.Path == "" {
		return gate.Commits
	}
	return gate.Worktree
}

func (p *Project) namedSubject(name string) (*Subject, error) {
	lanes, err := p.Lanes()
	if err != nil {
		return nil, err
	}
	lane := lanes.Find(name)
	if name == "" {
		lane, err = currentOf(lanes)
	} else if lane == nil {
		err = fmt.Errorf("no lane is named %q: %s lists them", name, step.GM("status"))
	}
	if err != nil {
		return nil, err
	}
	return p.LaneSubject(lane, lanes.List), nil
}

// EditSubject is the current lane as it would be with these contents, by path. A nil content deletes the file.
func (p *Project) EditSubject(contents map[string][]byte) (*Subject, error) {
	lanes, err := p.Lanes()
	if err != nil {
		return nil, err
	}
	before, err := currentOf(lanes)
	if err != nil {
		return nil, err
	}
	edits, err := p.Repo().FilesOf(before).Propose(contents)
	if err != nil {
		return nil, err
	}
	return p.stepSubject(gate.Edit, before, before.WithEdits(edits), edits, lanes.List), nil
}

// stepSubject judges one step of a lane: a commit or an edit.
func (p *Project) stepSubject(view gate.View, before, after *gitops.Lane, step []gitops.Change, lanes []*gitops.Lane) *Subject {
	if after.Worktree.Operation == gitops.Merging && view == gate.Index {
		// The step holds all that the merge brings in, which is not the lane's own.
		step = slices.DeleteFunc(slices.Clone(after.Changes), func(own gitops.Change) bool {
			return !slices.ContainsFunc(step, func(c gitops.Change) bool { return c.Path == own.Path })
		})
	}
	s := gate.NewSubject(p.inputs, view, after, step, lanes)
	s.Before = before
	return s
}

// IsSource reports whether a path is that of source code that the gates read.
func (p *Project) IsSource(path string) bool {
	return language.IsSource(path) && !p.Config().Ignores(path)
}
