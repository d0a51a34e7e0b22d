package gates

import (
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/rules/verify"
	"gitgm/gates/ledger"
	"gitgm/gates/memory"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// LedgerGate has no rule of its own. It says when claims and waivers are missing from a verdict.
var LedgerGate = gate.Gate{Name: "ledger", Run: func(s *gate.Subject) ([]Finding, error) {
	if err := s.Ledger.Err(); err != nil {
		return nil, &gate.Obstacle{Cause: err, Next: step.GM("sync", "--repair")}
	}
	return nil, nil
}}

// Memory returns what the project has learnt.
func (p *Project) Memory() *memory.Store { return memory.Open(p.Repo(), p.Ledger()) }

// FlushMemory brings accepted memories into the ledger before all of it is read. Those that cannot be written go on waiting.
func (p *Project) FlushMemory() { _ = p.Memory().Flush() }

// Record appends events of the current lane to the ledger, all or none. In a bare repository they are of no lane.
func (p *Project) Record(bodies ...ledger.Body) ([]ledger.Event, error) {
	lanes, err := p.Lanes()
	if err != nil {
		return nil, err
	}
	return p.Ledger().Append(lanes.Current, bodies...)
}

// Waived is a finding that a waiver took out, with the reason on record.
type Waived struct {
	Finding
	Why string `json:"why"`
}

// Waive gives the verdict on a lane's findings, less those that its waivers cover.
func (p *Project) Waive(lane *gitops.Lane, findings []Finding) *Result {
	var waivers []ledger.Waiver
	if len(findings) > 0 {
		waivers, _ = p.Ledger().Waivers(lane) // ledgerGate reports the failure
	}
	var kept []Finding
	var waived []Waived
	for _, finding := range findings {
		if i := slices.IndexFunc(waivers, func(w ledger.Waiver) bool { return w.Covers(finding.Rule, finding.Path) }); i >= 0 {
			waived = append(waived, Waived{finding, waivers[i].Why})
		} else {
			kept = append(kept, finding)
		}
	}
	result := NewResult(kept)
	result.Waived = waived
	return result
}

// LogOptions pick events. The zero value picks all.
type LogOptions struct {
	Types []string
	// Lane is a lane's name, now or at the time of the event.
	Lane string
}

// Log returns the ledger's events, whole, oldest first.
func (p *Project) Log(opts LogOptions) ([]ledger.Line, error) {
	p.FlushMemory()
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
			id, _ = p.Ledger().LaneID(lane)
		}
	}
	return slices.DeleteFunc(lines, func(line ledger.Line) bool {
		return len(opts.Types) > 0 && !slices.Contains(opts.Types, line.Type) ||
			opts.Lane != "" && line.Lane != opts.Lane && (id == "" || line.LaneID != id)
	}), nil
}

// OpenUnknowns returns a finding for each unknown of a lane that is open, whatever the settings say of the rule.
func (p *Project) OpenUnknowns(lane *gitops.Lane) (*Result, error) {
	findings, err := verify.OpenUnknowns(p.Ledger(), lane)
	for i := range findings {
		findings[i].Level = Error
		findings[i].Lane = lane.Name
	}
	return p.Waive(lane, findings), err
}
