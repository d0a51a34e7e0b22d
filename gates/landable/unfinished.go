package landable

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"gitgm/gates"
	"gitgm/gates/internal/agentmarks"
	"gitgm/gates/internal/rules/completion"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/landed"
	"gitgm/gitops/remotes"
	"gitgm/gitops/store"
	"gitgm/prd"
)

func unfinished(why, needs string, next step.Step) Obstacle {
	return Obstacle{Kind: Unfinished, Why: why, Needs: needs, Next: next}
}

// WhyUnfinished gives what shows for sure that a lane is still at work. Uncommitted files are for the gates to judge.
func WhyUnfinished(p *gates.Project, lane *gitops.Lane) Obstacle {
	if len(lane.Below) > 0 {
		next := step.Say("let the run end, then").Run(step.GM("land", lane.Below[0]))
		return unfinished("it belongs to a run, which merges it into "+lane.Below[0], "its run to merge it into "+lane.Below[0], next)
	}
	if claim, isAtWork := p.Claims().Current(lane); isAtWork {
		finish := step.GM("finish", claim.Item)
		if lane.Worktree.Path == "" {
			finish = step.Git("switch", lane.Branch).Then(finish)
		}
		return unfinished(fmt.Sprintf("its item %s is not finished", claim.Item), "to finish item "+claim.Item, finish)
	}
	to, err := remotes.DestinationOf(p.Repo(), lane)
	isOvertaken := err == nil && !lane.OnBase() && to.ID != lane.Head && remotes.DivergenceOf(p.Repo(), lane, to) == remotes.Overtaken
	if isOvertaken {
		pull := step.Git("pull", "--no-rebase", "--no-edit", to.RemoteName(), to.Branch)
		if lane.Worktree.Path == "" {
			pull = step.Git("switch", lane.Branch).Then(pull)
		}
		return unfinished(to.RemoteName()+" has commits on this branch that the lane lacks", "the commits that "+to.RemoteName()+" has on this branch", pull)
	}
	return Obstacle{}
}

// HasRunAtWork reports whether a run still has lanes to merge into this one.
func HasRunAtWork(lane *gitops.Lane, lanes *gitops.Lanes) bool {
	mergesIntoIt := func(other *gitops.Lane) bool { return slices.Contains(other.Below, lane.Branch) }
	return slices.ContainsFunc(lanes.List, mergesIntoIt) || slices.ContainsFunc(lanes.Aside, mergesIntoIt)
}

// Signs holds what hints that lanes are unfinished, or are an agent's. Whoever names a lane knows better than these.
type Signs struct {
	project     *gates.Project
	lanes       *gitops.Lanes
	authorships map[gitops.OID]gitops.Authorship
	// items holds, by the lane's name, the open items that its commits or its name are about.
	items map[string][]prd.Item
	// reverted are the last commits of the lanes whose landing the base has taken back.
	reverted []gitops.OID
	// userEmail is empty where git knows none.
	userEmail func() string
}

// ReadSigns reads those of many lanes at once.
func ReadSigns(p *gates.Project, lanes []*gitops.Lane) (*Signs, error) {
	all, err := p.Lanes()
	if err != nil {
		return nil, err
	}
	var commits []gitops.OID
	for _, lane := range lanes {
		for _, commit := range lane.Commits {
			commits = append(commits, commit.ID)
		}
	}
	read := func() (map[gitops.OID]gitops.Authorship, error) { return p.Repo().Authorships(commits) }
	authorships, err := store.Cached(p.Repo().Store, "authorships", []string{fmt.Sprint(commits)}, read)
	if err != nil {
		return nil, err
	}
	signs := &Signs{project: p, lanes: all, authorships: authorships, items: map[string][]prd.Item{}, userEmail: sync.OnceValue(p.Repo().UserEmail)}
	signs.reverted, err = landed.RevertedHeads(p.Repo(), all.Base.ID)
	// The plan gate reports a plan that cannot be read.
	if plan, errPlan := p.Plan(); errPlan == nil {
		holders := p.Claims().Holders(plan, all.List)
		for _, item := range plan.Items {
			if holder := holders[item.ID]; holder != "" && !item.Done() {
				signs.items[holder] = append(signs.items[holder], item)
			}
		}
	}
	return signs, err
}

// IsOffered reports whether a lane is one that lands without being named: that of a worktree, a claim or an agent, and not long-lived.
func (s *Signs) IsOffered(lane *gitops.Lane) bool {
	p := s.project
	if lane.OnBase() || p.Inputs().IsLongLived(lane.Branch) {
		return false
	}
	if lane.Worktree.Path != "" || p.Claims().HasAny(lane) || p.Claims().HasUnlanded(lane) {
		return true
	}
	// A branch on another remote is somebody else's, whoever wrote it.
	own := gitops.RemotePrefix + p.Repo().Config().PushRemote(lane.Branch) + "/"
	if lane.IsRemote() && !strings.HasPrefix(lane.Ref, own) {
		return false
	}
	return s.isAgents(lane)
}

func (s *Signs) isAgents(lane *gitops.Lane) bool {
	var commits []agentmarks.Commit
	for _, commit := range lane.Commits {
		commits = append(commits, agentmarks.Commit{ID: commit.ID, Authorship: s.authorships[commit.ID]})
	}
	agent, _ := agentmarks.Recognise(s.project.Config().Agents, lane.Branch, commits)
	return agent != ""
}

// WhyUnfinished gives the hint that a lane is still at work, if there is one and Check has nothing surer to say.
func (s *Signs) WhyUnfinished(lane *gitops.Lane) Obstacle {
	if HasRunAtWork(lane, s.lanes) {
		next := step.Say("to land what it has so far").Run(step.GM("land", lane.Name))
		return unfinished("a run still has lanes to merge into it", "its run to end", next)
	}
	hint := s.hintOf(lane)
	if hint.IsZero() || !WhyUnfinished(s.project, lane).IsZero() {
		return Obstacle{}
	}
	return hint
}

// WhyWithdrawn is the part of WhyUnfinished that rests on somebody's decision against the work, and not on a guess.
func (s *Signs) WhyWithdrawn(lane *gitops.Lane) Obstacle {
	if s.wasDropped(lane) {
		return unfinished("it was dropped", "to be named: it was dropped", allTheSame(lane))
	}
	if slices.Contains(s.reverted, lane.Head) {
		return unfinished("it has landed before, and was reverted", "a change: its landing was reverted", allTheSame(lane))
	}
	return Obstacle{}
}

func allTheSame(lane *gitops.Lane) step.Step {
	return step.Say("to land it all the same").Run(step.GM("land", lane.Name))
}

func (s *Signs) hintOf(lane *gitops.Lane) Obstacle {
	if withdrawn := s.WhyWithdrawn(lane); !withdrawn.IsZero() {
		return withdrawn
	}
	if len(lane.History.Commits) > 0 && s.isBorrowed(lane) {
		return unfinished("its worktree only looks at commits that were made elsewhere", "to be named: its commits were made elsewhere", allTheSame(lane))
	}
	anyway := step.Say("if that is all of the work").Run(step.GM("land", lane.Name))
	if s.EndsInCheckpoint(lane) {
		return unfinished("its last commit is a checkpoint", "finishing: its last commit is a checkpoint", anyway)
	}
	for _, item := range s.items[lane.Name] {
		if !s.isDoneIn(lane, item.ID) {
			return unfinished(fmt.Sprintf("it holds work on the item %s, which is not finished", item.ID), "to finish item "+item.ID, anyway)
		}
	}
	return Obstacle{}
}

// EndsInCheckpoint reports whether a lane's last commit is a checkpoint, and no summary or finish has followed it.
func (s *Signs) EndsInCheckpoint(lane *gitops.Lane) bool {
	return completion.IsHalfDone(s.project.Ledger(), lane, s.authorships[lane.Head].Message)
}

// isDoneIn reports whether the lane's own copy of the plan marks an item done.
func (s *Signs) isDoneIn(lane *gitops.Lane, id string) bool {
	plan, err := s.project.Plans().At(lane.Head)
	if err != nil {
		return false
	}
	item, found := plan.Item(id)
	return found && item.Done()
}
