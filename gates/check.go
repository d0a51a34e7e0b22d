package gates

import (
	"cmp"
	"slices"
	"strings"

	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/rules/overlap"
	"gitgm/gates/internal/told"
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
	// OnlyNews is set by a caller that shows the verdict to the author of a commit or an edit.
	// It leaves out the overlaps that the lane was told of at an earlier commit, and notes what is told now.
	OnlyNews bool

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

// NewResult joins a lane's findings about one shared file, sorts all, the gravest first, and gives their verdict.
func NewResult(findings []Finding) *Result {
	findings = overlap.Fold(findings)
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(b.Level.Weight()-a.Level.Weight(), strings.Compare(a.Lane, b.Lane),
			strings.Compare(a.Path, b.Path), a.Line-b.Line, strings.Compare(a.Rule, b.Rule))
	})
	return &Result{OK: len(findings) == 0 || findings[0].Level != Error, Findings: findings}
}

// Check runs the gates on one subject.
func (p *Project) Check(opts CheckOptions) (*Result, error) {
	return Steadily(p, func(p *Project) (*Result, error) { return p.check(opts) })
}

func (p *Project) check(opts CheckOptions) (*Result, error) {
	chosen, err := selected(opts.Gates)
	if err != nil {
		return nil, err
	}
	subject, result, err := p.judge(opts, chosen)
	if err != nil {
		return nil, err
	}
	if subject.Range.IsSet {
		PointToCheckout(subject, result.Findings)
	}
	hasOverlapGate := slices.ContainsFunc(chosen, func(g gate.Gate) bool { return g.Name == overlap.Gate.Name })
	// A check that is to be run again tells nobody, or its news would count as old.
	if opts.OnlyNews && hasOverlapGate && !p.Repo().Objects.HasMissed() {
		result.Findings = NewResult(told.News(subject, result.Findings)).Findings
		told.NoteVerdict(subject, result.Findings, !result.OK)
	}
	if opts.Stage == Finishing {
		return withinRun(subject, result)
	}
	return result, nil
}

func (p *Project) judge(opts CheckOptions, chosen []gate.Gate) (*Subject, *Result, error) {
	if opts.Staged {
		return p.judgeCommit(opts, chosen)
	}
	subject, err := p.Subject(opts)
	if err != nil {
		return nil, nil, err
	}
	return subject, Judge(subject, chosen), nil
}
