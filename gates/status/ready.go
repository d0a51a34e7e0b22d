package status

import (
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"gitgm/gates"
	"gitgm/gates/landable"
	"gitgm/gates/mergeorder"
	"gitgm/gates/tested"
	"gitgm/gitops"
)

// holdBack takes "ready" from each lane that a landing is known to leave, and gives each of the others its turn.
func holdBack(p *gates.Project, base gitops.OID, verdicts []*verdict) error {
	results := tested.Read(p.Repo())
	for _, v := range stillReady(verdicts) {
		if results.IsStalled(v.lane) {
			v.hold(Waits, v.lane.Base.Name+" to pass the test")
		}
		if landable.BreaksSettings(p.Repo(), v.lane) {
			v.hold(Refused, "a valid "+gates.SettingsFile)
		}
	}
	ready := stillReady(verdicts)
	if len(ready) == 0 {
		return nil
	}
	if !landable.HasBaseSettings(p, base) {
		return holdBackUnderBase(p, base, ready)
	}
	return askLanding(p, ready)
}

// holdBackUnderBase judges again under the base's settings, which are the ones that a landing goes by.
func holdBackUnderBase(p *gates.Project, base gitops.OID, ready []*verdict) error {
	other, err := p.WithSettingsFrom(base)
	if err != nil {
		for _, v := range ready {
			v.hold(Unchecked, "a valid "+gates.SettingsFile+" in the base")
		}
		return nil
	}
	defer other.Close()
	lanes, err := other.Lanes()
	if err != nil {
		return err
	}
	for _, v := range ready {
		v.isClean = false
		v.lane = lanes.Find(v.lane.Name)
		if v.lane == nil {
			v.hold(Unchecked, "to be a lane under the base's "+gates.SettingsFile)
		}
	}
	return askLanding(other, stillReady(ready))
}

func askLanding(p *gates.Project, ready []*verdict) error {
	lanes, err := p.Lanes()
	if err != nil {
		return err
	}
	signs, err := landable.ReadSigns(p, lanesOf(ready))
	if err != nil {
		return err
	}
	var work errgroup.Group
	work.SetLimit(runtime.NumCPU() + 1)
	for _, v := range ready {
		work.Go(func() error {
			hintOf := signs.WhyUnfinished
			if v.isNamed {
				hintOf = signs.WhyWithdrawn
			}
			obstacle := hintOf(v.lane)
			if obstacle.IsZero() {
				obstacle = landable.Check(p, landable.Request{Lane: v.lane, Lanes: lanes, IsClean: v.isClean})
			}
			v.holdFor(obstacle)
			return nil
		})
	}
	_ = work.Wait() // a failure is an obstacle
	if err := holdBackUnordered(p, stillReady(ready)); err != nil {
		return err
	}
	ready = stillReady(ready)
	if needs := landable.CheckoutNeeds(p.Repo(), lanes, lanesOf(ready)); needs != "" {
		for _, v := range ready {
			v.hold(Waits, needs)
		}
	}
	return nil
}

func (v *verdict) holdFor(obstacle landable.Obstacle) {
	switch obstacle.Kind {
	case landable.Unfinished:
		v.hold(Working, obstacle.Needs)
	case landable.Refused:
		v.hold(Refused, obstacle.Needs)
	case landable.Unreadable, landable.ForOtherBase:
		v.hold(Unchecked, obstacle.Needs)
	}
}

// holdBackUnordered leaves ready only the lanes that merge together, so that one landing takes them all.
func holdBackUnordered(p *gates.Project, ready []*verdict) error {
	if len(ready) == 0 {
		return nil
	}
	request, err := p.OrderRequest(lanesOf(ready))
	if err != nil {
		return err
	}
	// Commits of the local base that a lane holds land with it.
	request.All = slices.DeleteFunc(request.All, (*gitops.Lane).OnBase)
	order, err := mergeorder.Most(request)
	if err != nil {
		return err
	}
	needs := mergeorder.Needs(request)
	for _, v := range ready {
		reason, isLeft := order.Left[v.lane.Name]
		v.left = reason
		switch {
		case !isLeft:
			v.turn = slices.Index(order.Lanes, v.lane.Name)
			v.after = needs[v.lane.Name]
		case reason.Kind == mergeorder.ConflictsWithBase:
			v.hold(Conflict, "")
			v.conflictsWithBase = true
		case reason.Kind == mergeorder.ConflictsWithLanes:
			v.hold(Conflict, reason.Needs())
		case reason.Kind == mergeorder.Breaks:
			v.hold(Refused, reason.Needs())
		case reason.Kind == mergeorder.Untried:
			v.hold(Unchecked, reason.Needs())
		case reason.Kind == mergeorder.BuildsOnLane:
			v.hold(Waits, "") // its row says what it builds on
		default:
			v.hold(Waits, reason.Needs())
		}
	}
	return nil
}

func stillReady(verdicts []*verdict) []*verdict {
	return slices.DeleteFunc(slices.Clone(verdicts), func(v *verdict) bool { return v.standing != Ready })
}

func lanesOf(verdicts []*verdict) []*gitops.Lane {
	var lanes []*gitops.Lane
	for _, v := range verdicts {
		lanes = append(lanes, v.lane)
	}
	return lanes
}
