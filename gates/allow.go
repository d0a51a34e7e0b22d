package gates

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/internal/rules/overlap"
	"gitgm/gates/internal/told"
	"gitgm/gates/ledger"
	"gitgm/gates/step"
)

// meetings are the rules that tell, each in its way, that two lanes meet in a file. One waiver answers them together.
// A failed test, lost work and a check that did not run are other facts, and each needs its own.
var meetings = []string{overlap.Conflict.ID, overlap.Claimed.ID, overlap.Assumption.ID, overlap.Sequence.ID, overlap.File.ID, overlap.Base.ID}

// Allowed is a waiver as it was recorded.
type Allowed struct {
	Lane string `json:"lane"`
	Rule string `json:"rule"`
	Path string `json:"path"`
	From string `json:"from,omitempty"`
	Why  string `json:"why"`
	// Also names the other rules that had findings there, and are waived with it.
	Also []string `json:"also"`
	// Findings counts those that it waives now.
	Findings int `json:"findings"`
	// Refused is set when it answers an edit or a commit that was refused.
	Refused bool `json:"-"`
}

// AllowRequest is a waiver as it was typed.
type AllowRequest struct {
	Rule, Path, Why string
	// From narrows a waiver of duplicates to those of the code in a file or a folder.
	From string
}

// Allow waives a rule's findings at a path in the current lane, present or to
// come. The path is a file or a folder, from the root or else from the current
// folder; with none, it waives the findings that have no path. An overlap is
// waived with the other overlaps that are known at the path.
func (p *Project) Allow(req AllowRequest) (*Allowed, error) {
	if _, err := FindRule(req.Rule); err != nil {
		return nil, err
	}
	if isBlank(req.Why) {
		return nil, errors.New(`a waiver needs its reason: say in --why what makes this finding acceptable`)
	}
	lane, err := p.CurrentLane()
	if err != nil {
		return nil, err
	}
	gateName, _, _ := strings.Cut(req.Rule, "/")
	now, err := p.Check(CheckOptions{Gates: []string{gateName}, Stage: Stopping})
	if err != nil {
		return nil, err
	}
	named := ledger.Waiver{Rule: req.Rule, Why: req.Why, Base: lane.OnBase()}
	if req.From != "" {
		named, err = p.narrowToSource(named, lane, req, now.Findings)
		if err != nil {
			return nil, err
		}
	}
	present := slices.DeleteFunc(now.Findings, func(f Finding) bool { return !goTogether(req.Rule, f.Rule) && !slices.Contains(named.Also, f.Rule) })
	named.Path, err = typedPath(p.Repo(), lane, req.Path, present)
	if err != nil {
		return nil, err
	}
	refused := told.Refused(p.Alone(lane))
	known := slices.Clone(refused)
	for _, finding := range present {
		known = append(known, told.Place{Rule: finding.Rule, Path: finding.Path})
	}
	waivers, also := widen(named, known)
	if named.From != "" {
		also = named.Also
	}
	allowed := &Allowed{Lane: lane.Name, Rule: req.Rule, Path: named.Path, From: named.From, Why: req.Why, Also: also}
	allowed.Refused = slices.ContainsFunc(refused, func(place told.Place) bool { return ledger.Covering(waivers, place.Rule, place.Path, named.From) >= 0 })
	for _, finding := range present {
		isWaived := func(f Finding) bool { return f.WaiverAmong(waivers) >= 0 }
		if isWaived(finding) || slices.ContainsFunc(finding.Repeats(), isWaived) {
			allowed.Findings++
		}
	}
	if req.Path == "" && allowed.Findings == 0 && len(present) > 0 {
		return nil, fmt.Errorf("name the path, such as: %s", step.GM("allow", present[0].Rule, present[0].Path, "--why", req.Why))
	}
	var bodies []ledger.Body
	for _, waiver := range waivers {
		bodies = append(bodies, waiver)
	}
	_, err = p.Record(bodies...)
	return allowed, err
}

// IsMeetingInFile reports whether a rule is one of those that tell that two lanes meet in a file.
func IsMeetingInFile(rule string) bool { return slices.Contains(meetings, rule) }

func goTogether(rule, other string) bool {
	return rule == other || IsMeetingInFile(rule) && IsMeetingInFile(other)
}

// widen adds the other overlaps that are known at a waiver's path, and names their rules. It adds none that may only come
// later: to accept a harmless neighbour is not to accept a conflict. In a folder, each file with such findings gets a waiver of its own.
func widen(named ledger.Waiver, known []told.Place) (waivers []ledger.Waiver, also []string) {
	// Once a graver overlap is mended, the lanes still share the file.
	if named.Rule != overlap.File.ID && goTogether(named.Rule, overlap.File.ID) && named.Path != "" {
		named.Also = []string{overlap.File.ID}
	}
	waivers = []ledger.Waiver{named}
	for _, place := range known {
		if place.Rule == named.Rule || !goTogether(named.Rule, place.Rule) || !named.Covers(named.Rule, place.Path) {
			continue
		}
		also = append(also, place.Rule)
		if ledger.Covering(waivers, place.Rule, place.Path) >= 0 {
			continue
		}
		at := slices.IndexFunc(waivers, func(w ledger.Waiver) bool { return w.Path == place.Path })
		if at < 0 {
			waivers = append(waivers, ledger.Waiver{Rule: place.Rule, Path: place.Path, Why: named.Why, Base: named.Base})
		} else {
			waivers[at].Also = append(waivers[at].Also, place.Rule)
		}
	}
	slices.Sort(also)
	return waivers, slices.Compact(also)
}
