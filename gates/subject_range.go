package gates

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/internal/gate"
	"gitgm/gitops"
	"gitgm/gitops/lane"
)

// rangeSubject judges what B adds since it left A.
func (p *Project) rangeSubject(revisions string) (*Subject, error) {
	from, to, ok := strings.Cut(strings.Replace(revisions, "...", "..", 1), "..")
	if !ok {
		return nil, fmt.Errorf("%q is not a range: write A..B; that commit alone is %s~..%s", revisions, revisions, revisions)
	}
	from = cmp.Or(from, "HEAD")
	to = cmp.Or(to, "HEAD")
	repo := p.Repo()
	start, err := repo.ResolveCommit(from)
	if err != nil {
		return nil, err
	}
	head, err := repo.ResolveCommit(to)
	if err != nil {
		return nil, err
	}
	part, err := lane.OfRange(repo, to, gitops.Base{Name: from, ID: start}, head)
	if err != nil {
		return nil, err
	}
	whole, rivals, err := p.placeAmongLanes(part)
	subject := gate.NewSubject(p.inputs, gate.Commits, part, part.Changes, rivals)
	subject.Range = gate.Range{IsSet: true, Whole: whole}
	return subject, err
}

// placeAmongLanes gives a range the identity of the lane that it is part of, and returns that lane and its rivals.
func (p *Project) placeAmongLanes(lane *gitops.Lane) (whole *gitops.Lane, rivals []*gitops.Lane, err error) {
	base, err := p.Repo().FindBase(p.Config().Base)
	if err != nil || base.ID == "" {
		return nil, nil, err
	}
	// What the base has already is history, and overlaps with nobody.
	if landed, err := p.Repo().IsAncestor(lane.Head, base.ID); landed || err != nil {
		return nil, nil, err
	}
	lanes, err := p.Lanes()
	if err != nil {
		return nil, nil, err
	}
	holders := slices.DeleteFunc(slices.Clone(lanes.List), func(l *gitops.Lane) bool {
		return !slices.ContainsFunc(l.Commits, func(c gitops.Commit) bool { return c.ID == lane.Head })
	})
	// In CI, HEAD is detached at a remote branch, and the branch is the lane.
	if branches := slices.DeleteFunc(slices.Clone(holders), func(l *gitops.Lane) bool { return l.Branch == "" && l.ID == "" }); len(branches) > 0 {
		holders = branches
	}
	if len(holders) > 0 {
		whole = holders[max(0, slices.IndexFunc(holders, func(l *gitops.Lane) bool { return l.Name == lane.Name }))]
		lane.Name = whole.Name
		lane.Branch = whole.Branch
		lane.Ref = whole.Ref
		lane.ID, _ = p.Ledger().LaneID(whole) // the ledger gate reports a failure
		lane.Worktree = gitops.Worktree{Path: whole.Worktree.Path, GitDir: whole.Worktree.GitDir}
	}
	return whole, lanes.List, nil
}
