package workflow

import (
	"errors"
	"fmt"
	"slices"

	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/ledger"
	"gitgm/prd"
)

var errOvertaken = errors.New("a sync brought another claim")

// record appends the claim, and with it the end of a lapsed one, and of the finishes whose work is lost.
// By is the id of the lane that made this one for the item, if one did.
func (s *Started) record(p *gates.Project, item prd.Item, by string) error {
	task := ledger.TaskOf(item)
	bodies, err := s.releasesOfLost(p, task)
	if err != nil {
		return err
	}
	var lapsed string
	if old, ok := claimOn(s.earlierClaims, item.ID); ok {
		bodies = append(bodies, old.Release(ledger.TakenOver, s.lane.Name))
		lapsed = old.ID
		s.TakenFrom = old.LaneName()
		s.Notices = append(s.Notices, fmt.Sprintf("taken over from %s, which is %s", old.LaneName(), old.Lapsed))
	}
	events, err := p.Ledger().AppendIf(s.lane, func() ([]ledger.Body, error) {
		now, err := p.Ledger().Claims()
		isRival := func(claim ledger.ItemEvent) bool { return claim.ID != lapsed && claim.IsOf(task) }
		if i := slices.IndexFunc(now, isRival); i >= 0 {
			s.Refusal = claimedBy(claims.Claim{ItemEvent: now[i]})
			return nil, errOvertaken
		}
		return append(bodies, ledger.Claim{Task: task, Commit: s.since, By: by, Override: s.Override}), err
	})
	if errors.Is(err, errOvertaken) {
		s.TakenFrom = ""
		return nil
	}
	if err != nil {
		return err
	}
	p.Repo().Store.Logger("tasks").Debug("started", "item", item.ID, "lane", s.lane.Name, "taken_from", s.TakenFrom)
	s.OK = true
	s.Lane = s.lane.Name
	s.Worktree = s.lane.Worktree.Path
	s.Provisional = hasRemote(p)
	s.claim = events[len(events)-1]
	return updateIDTransfer(p, s.lane)
}

// releasesOfLost returns the events that end an item's finishes, if their work is lost.
func (s *Started) releasesOfLost(p *gates.Project, task ledger.Task) ([]ledger.Body, error) {
	it := s.states[task.Item]
	if it.State != claims.Lost {
		return nil, nil
	}
	s.Notices = append(s.Notices, fmt.Sprintf("%s was open again: %s", it.ID, it.Why()))
	finishes, err := p.Ledger().Finishes(it.ID)
	var ends []ledger.Body
	for _, finish := range finishes[it.ID] {
		// One that came meanwhile has not been judged.
		if finish.IsOf(task) && !finish.Time.After(it.Finish.Time) {
			ends = append(ends, finish.Release(ledger.Redone, s.lane.Name))
		}
	}
	return ends, err
}
