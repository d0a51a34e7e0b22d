package gates

import (
	"slices"

	"gitgm/gates/ledger"
	"gitgm/gates/memory"
	"gitgm/gates/plansource"
	"gitgm/gitops"
	"gitgm/prd"
)

// Memory returns what the project has learnt.
func (p *Project) Memory() *memory.Store { return memory.Open(p.Repo(), p.Ledger()) }

// Record appends events of the current lane to the ledger, all or none. In a bare repository they are of no lane.
func (p *Project) Record(bodies ...ledger.Body) ([]ledger.Event, error) {
	lanes, err := p.Lanes()
	if err != nil {
		return nil, err
	}
	return p.Ledger().Append(lanes.Current, bodies...)
}

// LogOptions pick events. The zero value picks all.
type LogOptions struct {
	Types []string
	// Lane is a lane's name, now or at the time of the event.
	Lane string
}

// Log returns the ledger's events, whole, oldest first.
func (p *Project) Log(opts LogOptions) ([]ledger.Line, error) {
	_ = p.Memory().Flush() // memories that cannot be written go on waiting
	lines, err := p.Ledger().Lines()
	if err != nil {
		return nil, err
	}
	for i, line := range lines {
		lines[i] = p.Ledger().WithCommand(line)
	}
	var id string
	if opts.Lane != "" {
		lanes, err := p.Lanes()
		if err != nil {
			return nil, err
		}
		if lane := lanes.Find(opts.Lane); lane != nil {
			id, err = p.Ledger().LaneID(lane)
			if err != nil {
				return nil, err
			}
		}
	}
	return slices.DeleteFunc(lines, func(line ledger.Line) bool {
		isOfType := len(opts.Types) == 0 || slices.Contains(opts.Types, line.Type)
		hasID := id != "" && line.LaneID == id
		isOfLane := opts.Lane == "" || line.Lane == opts.Lane || hasID
		return !isOfType || !isOfLane
	}), nil
}

// NewVerification begins the record of a run of an item's verify command in a lane.
func (p *Project) NewVerification(item prd.Item, lane *gitops.Lane) ledger.Verification {
	base, _ := p.Repo().FindBase(p.Config().Base) // with no base, only the lane's plan counts
	return ledger.Verification{
		Item: item.ID, Command: item.Verify, Digest: ledger.CommandDigest(item.Verify), Commit: lane.Head,
		Committed: hasVerify(p.Plans(), lane.Head, item) || hasVerify(p.Plans(), base.ID, item),
	}
}

// hasVerify reports whether a commit's plan gives an item the same verify command.
func hasVerify(plans *plansource.Source, commit gitops.OID, item prd.Item) bool {
	if commit == "" {
		return false
	}
	plan, err := plans.At(commit)
	if err != nil {
		return false
	}
	committed, _ := plan.Item(item.ID)
	return committed.Verify == item.Verify
}
