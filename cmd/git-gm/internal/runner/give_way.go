package runner

import (
	"slices"
	"strings"
	"time"

	"gitgm/gates"
	"gitgm/gitops"
)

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
	isOther := func(name string) bool { return name != j.lane.Name }
	if !slices.ContainsFunc(lanesInTheWay(findings), isOther) {
		return nil
	}
	j.behind = true
	_, err := j.awaitRivals(findings)
	return err
}

// awaitRivals returns the items at work that the findings refuse this one for, once they have ended.
func (j *job) awaitRivals(findings []gates.Finding) (rivals []string, err error) {
	err = j.inLane(j.lane, func(p *gates.Project, lane *gitops.Lane) error {
		claims, err := p.Claims().All()
		if err != nil {
			return err
		}
		inTheWay := lanesInTheWay(findings)
		for _, claim := range claims {
			isInTheWay := claim.Holder != nil && slices.Contains(inTheWay, claim.LaneName())
			// One order for each pair, so no two items wait for each other.
			if isInTheWay && p.GoesFirst(claim.Holder, lane) && j.isTaken(claim.Item) {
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

// lanesInTheWay names the lanes that the errors among the findings point at.
func lanesInTheWay(findings []gates.Finding) []string {
	var names []string
	for _, finding := range findings {
		for _, related := range finding.Related {
			if finding.Level == gates.Error && related.Lane != "" {
				names = append(names, related.Lane)
			}
		}
	}
	return names
}

// isTaken reports whether any run is at work on an item.
func (r *run) isTaken(id string) bool {
	unlock, err := r.take(id)
	if unlock != nil {
		unlock()
	}
	return unlock == nil && err == nil
}
