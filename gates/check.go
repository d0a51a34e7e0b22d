package gates

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/rules/verify"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/lane"
)

// CheckOptions say what to judge. The zero value is the current lane with its worktree, by every gate.
type CheckOptions struct {
	// Staged judges what is about to be committed.
	Staged bool
	// Range judges "A..B": what B adds since it left A, whatever is checked out.
	Range string
	// Lane judges this lane in place of the current one.
	Lane string
	// Edits judges files as they would be with this content; nil deletes one.
	Edits map[string][]byte
	// Gates names the gates to run; none means all.
	Gates  []string
	Stage  Stage
	Finish Finish
	// Owns, when not nil, picks one agent's paths in a worktree that several share.
	Owns func(path string) bool
	// Agent is set by an agent's hook.
	Agent Agent

	hurried bool
}

// Result is the verdict on one subject.
type Result struct {
	// OK is set when no finding is an error.
	OK       bool      `json:"ok"`
	Findings []Finding `json:"findings"`
	// Waived holds the findings that a waiver took out.
	Waived []Waived `json:"waived"`
}

// NewResult sorts findings, the gravest first, and gives their verdict.
func NewResult(findings []Finding) *Result {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(b.Level.Weight()-a.Level.Weight(), strings.Compare(a.Lane, b.Lane),
			strings.Compare(a.Path, b.Path), a.Line-b.Line, strings.Compare(a.Rule, b.Rule))
	})
	return &Result{OK: len(findings) == 0 || findings[0].Level != Error, Findings: findings}
}

// Check runs the gates on one subject.
func (p *Project) Check(opts CheckOptions) (*Result, error) {
	chosen, err := selected(opts.Gates)
	if err != nil {
		return nil, err
	}
	subject, err := p.Subject(opts)
	if err != nil {
		return nil, err
	}
	result := p.verdict(subject, chosen)
	if opts.Stage == Finishing {
		return p.withinRun(subject, result)
	}
	return result, nil
}

// Subject builds what Check would judge.
func (p *Project) Subject(opts CheckOptions) (s *gate.Subject, err error) {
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

// NewSubject sets a lane against the others.
func (p *Project) NewSubject(view gate.View, lane *gitops.Lane, changes []gitops.Change, lanes []*gitops.Lane) *gate.Subject {
	return &gate.Subject{
		Inputs: p.inputs, View: view, Lane: lane,
		Changes: slices.DeleteFunc(slices.Clone(changes), func(c gitops.Change) bool { return p.Config().Ignores(c.Path) }),
		Others:  slices.DeleteFunc(slices.Clone(lanes), func(other *gitops.Lane) bool { return !lane.Rivals(other) }),
	}
}

func (p *Project) LaneSubject(lane *gitops.Lane, lanes []*gitops.Lane) *gate.Subject {
	return p.NewSubject(viewOf(lane), lane, lane.Changes, lanes)
}

func viewOf(lane *gitops.Lane) gate.View {
	if lane.Worktree.Path == "" {
		return gate.Commits
	}
	return gate.Worktree
}

func (p *Project) namedSubject(name string) (*gate.Subject, error) {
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

func (p *Project) stagedSubject() (*gate.Subject, error) {
	opts := p.laneOpts
	opts.SkipOwnWorktree = true
	lanes, err := lane.Find(p.Repo(), opts)
	if err != nil {
		return nil, err
	}
	committed, err := currentOf(lanes)
	if err != nil {
		return nil, err
	}
	staged, err := p.Repo().Staged(committed.Head)
	if err != nil {
		return nil, err
	}
	step, others := p.withoutSquashed(committed, staged, lanes.List)
	return p.stepSubject(gate.Index, committed, committed.With(staged), step, others), nil
}

// withoutSquashed takes out what "git merge --squash" brought in, and the lane that it came from.
func (p *Project) withoutSquashed(own *gitops.Lane, staged []gitops.Change, lanes []*gitops.Lane) ([]gitops.Change, []*gitops.Lane) {
	tip, brought := lane.Squashed(p.Repo(), own)
	if tip == "" {
		return staged, lanes
	}
	theirs := map[string]gitops.Change{}
	for _, change := range brought {
		theirs[change.Path] = change
	}
	rest := slices.DeleteFunc(slices.Clone(staged), func(c gitops.Change) bool {
		change, found := theirs[c.Path]
		return found && change.New == c.New
	})
	return rest, slices.DeleteFunc(slices.Clone(lanes), func(other *gitops.Lane) bool { return other.Head == tip })
}

func (p *Project) EditSubject(contents map[string][]byte) (*gate.Subject, error) {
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
func (p *Project) stepSubject(view gate.View, before, after *gitops.Lane, step []gitops.Change, lanes []*gitops.Lane) *gate.Subject {
	if after.Worktree.Operation == gitops.Merging && view == gate.Index {
		// The step holds all that the merge brings in, which is not the lane's own.
		step = slices.DeleteFunc(slices.Clone(after.Changes), func(own gitops.Change) bool {
			return !slices.ContainsFunc(step, func(c gitops.Change) bool { return c.Path == own.Path })
		})
	}
	s := p.NewSubject(view, after, step, lanes)
	s.Before = before
	return s
}

// Alone is a lane as a subject with no rivals and no list of changes, which is all that package saving needs.
func (p *Project) Alone(lane *gitops.Lane) *Subject {
	return p.NewSubject(viewOf(lane), lane, nil, nil)
}
