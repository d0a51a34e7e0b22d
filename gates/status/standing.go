package status

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/rules/completion"
	"gitgm/gates/internal/rules/overlap"
	"gitgm/gates/internal/rules/verify"
	"gitgm/gates/mergeorder"
	"gitgm/gates/saving"
	"gitgm/gates/tested"
	"gitgm/gitops"
	"gitgm/gitops/store"
)

// Standing is the one word for how near a lane is to landing.
type Standing string

// The standings. A lane gets the first that fits.
const (
	LongLived Standing = "long-lived"
	Broken    Standing = "broken"
	Conflict  Standing = "conflict"
	Working   Standing = "working"
	Refused   Standing = "refused"
	Unchecked Standing = "unchecked"
	Waits     Standing = "waits"
	Ready     Standing = "ready"
)

// verdict is a lane's standing, and the reason for it.
type verdict struct {
	lane              *gitops.Lane
	standing          Standing
	needs             string
	conflictsWithBase bool
}

// verdictOn goes by the lane alone, and the findings of its gates. Those that it calls ready have still to pass holdBack.
func verdictOn(s *gates.Subject, findings []gates.Finding) verdict {
	v := verdict{lane: s.Lane, conflictsWithBase: overlap.ConflictsWithBase(s)}
	failures := overlap.Failures(s)
	switch {
	case s.Lane.OnBase():
		v.standing = Working
	case s.IsLongLived(s.Lane.Branch):
		v.standing = LongLived
	case slices.ContainsFunc(failures, tested.Failure.Stands):
		v.standing = Broken
	case v.conflictsWithBase:
		v.standing = Conflict
	case isAtWork(s):
		v.standing = Working
	default:
		v.standing, v.needs = standingWhenDone(s, findings, failures)
	}
	return v
}

func isAtWork(s *gates.Subject) bool {
	lane := s.Lane
	if len(lane.Commits) == 0 || lane.Worktree.Operation != "" || s.Claims.HasAny(lane) {
		return true
	}
	return saving.HasUncommittedWork(s.Inputs, lane)
}

func standingWhenDone(s *gates.Subject, findings []gates.Finding, failures []tested.Failure) (standing Standing, needs string) {
	if s.Lane.Problem != nil {
		return Unchecked, "to be readable"
	}
	if refusal, isRefused := firstRefusal(s, findings); isRefused {
		return Refused, "to clear " + strings.TrimSpace(refusal.Rule+" "+refusal.Path)
	}
	// That the base has moved is no reason to think that the lanes now pass.
	for _, failure := range failures {
		if len(failure.Changed) == 0 {
			return Unchecked, overlap.NeedsOf(s, failure)
		}
	}
	return Ready, ""
}

// firstRefusal also asks the gates that say more of work that is called done. A landing pushes the work itself.
func firstRefusal(s *gates.Subject, findings []gates.Finding) (refusal gates.Finding, isRefused bool) {
	isError := func(f gates.Finding) bool { return f.Level == gates.Error && f.Rule != completion.Unpushed.ID }
	if !slices.ContainsFunc(findings, isError) {
		s.Stage = gate.Finishing
		s.Finish = gate.Finish{ReadOnly: true}
		findings = gates.Judge(s, []gate.Gate{verify.Gate}).Findings
	}
	if at := slices.IndexFunc(findings, isError); at >= 0 {
		return findings[at], true
	}
	return gates.Finding{}, false
}

// holdBack takes "ready" from the lanes that end in a checkpoint, do not merge, or wait for one that is not ready.
func holdBack(p *gates.Project, verdicts []verdict) error {
	if err := holdBackHalfDone(p, verdicts); err != nil {
		return err
	}
	ready := readyLanes(verdicts)
	if len(ready) == 0 {
		return nil
	}
	request, err := p.OrderRequest(ready)
	if err != nil {
		return err
	}
	left, err := mergeorder.Obstacles(request)
	if err != nil {
		return err
	}
	for i, v := range verdicts {
		reason, isLeft := left[v.lane.Name]
		switch {
		case !isLeft:
		case reason.Kind == mergeorder.ConflictsWithBase:
			verdicts[i] = verdict{lane: v.lane, standing: Conflict, conflictsWithBase: true}
		case reason.Kind == mergeorder.Untried:
			verdicts[i] = verdict{lane: v.lane, standing: Unchecked, needs: reason.Needs()}
		case reason.Kind == mergeorder.BuildsOnLane:
			verdicts[i] = verdict{lane: v.lane, standing: Waits} // its row says what it builds on
		default:
			verdicts[i] = verdict{lane: v.lane, standing: Waits, needs: reason.Needs()}
		}
	}
	return nil
}

func holdBackHalfDone(p *gates.Project, verdicts []verdict) error {
	var heads []gitops.OID
	for _, lane := range readyLanes(verdicts) {
		heads = append(heads, lane.Head)
	}
	if len(heads) == 0 {
		return nil
	}
	read := func() (map[gitops.OID]gitops.Authorship, error) { return p.Repo().Authorships(heads) }
	commits, err := store.Cached(p.Repo().Store, "authorships", []string{fmt.Sprint(heads)}, read)
	if err != nil {
		return err
	}
	for i, v := range verdicts {
		if v.standing == Ready && completion.IsHalfDone(p.Ledger(), v.lane, commits[v.lane.Head].Message) {
			verdicts[i] = verdict{lane: v.lane, standing: Working, needs: "finishing: its last commit is a checkpoint"}
		}
	}
	return nil
}

func readyLanes(verdicts []verdict) []*gitops.Lane {
	var ready []*gitops.Lane
	for _, v := range verdicts {
		if v.standing == Ready {
			ready = append(ready, v.lane)
		}
	}
	return ready
}
