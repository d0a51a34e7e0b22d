package runner

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/gates"
	"gitgm/gitops"
	"gitgm/gitops/merge"
	"gitgm/gitops/save"
	"gitgm/gitops/shellword"
)

// catchUp puts the lane on top of the integration branch: with its work where the two merge, and otherwise afresh.
func (j *job) catchUp() error {
	if !j.behind {
		return nil
	}
	j.behind = false
	return j.inLane(j.lane, func(p *gates.Project, lane *gitops.Lane) error {
		if lane.Worktree.Operation != "" {
			return nil
		}
		repo := p.Repo()
		sides := merge.Request{Ours: lane.Base.ID, Theirs: lane.Head, Resolvers: j.resolvers()}
		next, err := merge.Join(repo, sides, fmt.Sprintf("Bring %s up to %s", lane.Branch, j.Into))
		if conflict, isConflict := errors.AsType[*merge.ConflictError](err); isConflict {
			next = lane.Base.ID
			err = j.setAside(p, lane, conflict.Paths())
		}
		if err != nil || next == lane.Head {
			return err
		}
		if err := j.moveLane(repo, lane, next); err != nil {
			j.notice("%s goes on without the newest commits of %s: %v", j.item.ID, j.Into, err)
		}
		return nil
	})
}

// setAside keeps the lane's commits under a ref, so that the item can be redone. No agent is handed files with conflict markers that it did not ask for.
func (j *job) setAside(p *gates.Project, lane *gitops.Lane, conflicted []string) error {
	kept, err := save.Snapshot(p.Repo(), save.SnapshotRequest{Head: lane.Head, Label: lane.Name})
	if err != nil {
		return err
	}
	if j.Push {
		j.unpublish(p, lane)
	}
	j.tell(Event{Item: j.item.ID, Text: fmt.Sprintf("redoing it on top of %s; its earlier work is in %s", j.Into, kept.Name)})
	j.memo.Handoff = fmt.Sprintf("The earlier work on this item conflicts with what other items have merged since, in:\n\n%s\n"+
		"So this worktree starts again from theirs, and holds none of it. Take it up with `git merge %s` and resolve the conflicts, or redo it. Keep what the others did.",
		brief.List(conflicted), shellword.Quote(kept.Name))
	return j.remember()
}

// giveWay reports whether an agent was blocked by an item that is at work beside it and goes first. It returns once that has ended.
func (j *job) giveWay() (bool, error) {
	var result *gates.Result
	err := j.inLane(j.lane, func(p *gates.Project, _ *gitops.Lane) (err error) {
		result, err = p.Check(gates.CheckOptions{Gates: []string{"overlap"}})
		return err
	})
	if err != nil {
		return false, err
	}
	rivals, err := j.awaitRivals(result.Findings)
	if err != nil || len(rivals) == 0 {
		return false, err
	}
	j.behind = true
	j.goOn("going on after " + strings.Join(rivals, ", "))
	return true, nil
}

// catchUpWith has the next agent start on top of the other lanes' work that a finish was refused for: it may have to use that.
func (j *job) catchUpWith(findings []gates.Finding) error {
	isElsewhere := func(related gates.Related) bool { return related.Lane != "" && related.Lane != j.lane.Name }
	if !slices.ContainsFunc(findings, func(f gates.Finding) bool {
		return f.Level == gates.Error && slices.ContainsFunc(f.Related, isElsewhere)
	}) {
		return nil
	}
	j.behind = true
	_, err := j.awaitRivals(findings)
	return err
}

// awaitRivals returns the items at work that the findings refuse this one for, once they have ended.
func (j *job) awaitRivals(findings []gates.Finding) (rivals []string, err error) {
	err = j.inLane(j.lane, func(p *gates.Project, lane *gitops.Lane) error {
		claims, err := p.Claims()
		if err != nil {
			return err
		}
		for _, claim := range claims {
			inTheWay := func(f gates.Finding) bool {
				return f.Level == gates.Error && slices.ContainsFunc(f.Related, func(r gates.Related) bool { return r.Lane == claim.LaneName() })
			}
			// One order for each pair, so no two items wait for each other.
			if claim.Holder != nil && slices.ContainsFunc(findings, inTheWay) && p.GoesFirst(claim.Holder, lane) && j.isTaken(claim.Item) {
				rivals = append(rivals, claim.Item)
			}
		}
		return nil
	})
	if err != nil || len(rivals) == 0 {
		return nil, err
	}
	j.tell(Event{Item: j.item.ID, Text: "giving way to " + strings.Join(rivals, ", "), Busy: true})
	for slices.ContainsFunc(rivals, j.isTaken) {
		select {
		case <-j.stop.Done():
			return nil, errInterrupted
		case <-time.After(rivalPoll):
		}
	}
	return rivals, nil
}

// isTaken reports whether any run is at work on an item.
func (r *run) isTaken(id string) bool {
	unlock, err := r.take(id)
	if unlock != nil {
		unlock()
	}
	return unlock == nil && err == nil
}
