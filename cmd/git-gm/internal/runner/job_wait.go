package runner

import (
	"slices"
	"strings"
	"time"

	"gitgm/gates"
	"gitgm/gitops"
)

// waitOutOverlap reports whether an agent was blocked by items that are at work beside it and go first. It returns once those have ended.
func (j *job) waitOutOverlap() (waited bool, err error) {
	var result *gates.Result
	err = j.lane.open(func(p *gates.Project, _ *gitops.Lane) (err error) {
		result, err = p.Check(gates.CheckOptions{Gates: []string{"overlap"}})
		return err
	})
	if err != nil {
		return false, err
	}
	rivals, err := j.waitForRivals(refusingLanes(result.Findings))
	if err != nil || len(rivals) == 0 {
		return false, err
	}
	j.behind = true
	j.countFreeRestart("going on after " + strings.Join(rivals, ", "))
	return true, nil
}

// waitForRefusers has the next agent start on top of the other lanes' work that a finish was refused for: it may have to use that.
func (j *job) waitForRefusers(findings []gates.Finding) error {
	lanes := refusingLanes(findings)
	if !slices.ContainsFunc(lanes, func(name string) bool { return name != j.lane.Name }) {
		return nil
	}
	j.behind = true
	_, err := j.waitForRivals(lanes)
	return err
}

// refusingLanes names the lanes that the errors among some findings point to.
func refusingLanes(findings []gates.Finding) []string {
	var names []string
	for _, finding := range gates.Unfold(findings) {
		for _, related := range finding.Deciding() {
			if finding.Level == gates.Error && related.Lane != "" {
				names = append(names, related.Lane)
			}
		}
	}
	return names
}

// waitForRivals returns the items that a run has at work in the named lanes and that go before this one, once they have ended.
func (j *job) waitForRivals(lanes []string) (rivals []string, err error) {
	err = j.lane.open(func(p *gates.Project, lane *gitops.Lane) error {
		claims, err := p.Claims().All()
		if err != nil {
			return err
		}
		for _, claim := range claims {
			if claim.Holder == nil || !slices.Contains(lanes, claim.LaneName()) {
				continue
			}
			// One order for each pair, so no two items wait for each other.
			if p.GoesFirst(claim.Holder, lane) && j.run.isLocked(claim.Item) {
				rivals = append(rivals, claim.Item)
			}
		}
		return nil
	})
	if err != nil || len(rivals) == 0 {
		return nil, err
	}
	j.run.progress.tell(Event{Item: j.item.ID, Text: "giving way to " + strings.Join(rivals, ", "), Busy: true})
	for slices.ContainsFunc(rivals, j.run.isLocked) {
		select {
		case <-j.run.stop.Done():
			return nil, errInterrupted
		case <-time.After(otherRunPoll):
		}
	}
	return rivals, nil
}
