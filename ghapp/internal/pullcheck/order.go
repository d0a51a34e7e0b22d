package pullcheck

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/mergeorder"
	"gitgm/gates/phrase"
	"gitgm/gates/report"
	"gitgm/gitops"
)

// order says how this pull request and those that the check names can land. It
// looks no further, or every push would change every summary.
func (p page) order() string {
	if len(p.others) == 0 {
		return ""
	}
	lanes := p.inTurn()
	order, err := p.mergeOrder(lanes)
	if err != nil {
		return "\nNo order to merge in could be found: " + report.MarkdownText(clip(err.Error())) + "\n"
	}
	named := func(number int) string {
		if number == p.lane.Pull.Number {
			return "**this pull request**"
		}
		return p.link(number)
	}
	var steps []string
	for _, name := range order.Lanes {
		number, _ := numberOf(name)
		steps = append(steps, named(number))
	}
	for _, lane := range lanes {
		if reason, isLeft := order.Left[lane.Name]; isLeft {
			steps = append(steps, named(lane.Pull.Number)+", which needs "+report.MarkdownText(clip(reason.Needs())))
		}
	}
	var text strings.Builder
	text.WriteString("\n### Order to merge in\n\n")
	for i, step := range steps {
		fmt.Fprintf(&text, "%d. %s\n", i+1, step)
	}
	if rest := len(p.others) - maxListed; rest > 0 {
		fmt.Fprintf(&text, "\nThe order leaves out %s.\n", phrase.Count(rest, "later pull request"))
	}
	return text.String()
}

func (p page) mergeOrder(lanes []*gitops.Lane) (*mergeorder.Order, error) {
	request, err := p.judge.project.OrderRequest(lanes)
	if err != nil {
		return nil, err
	}
	return mergeorder.InTurn(request)
}

// inTurn sorts the lanes as the gates rank them.
func (p page) inTurn() []*gitops.Lane {
	lanes := []*gitops.Lane{p.lane}
	for _, number := range p.others[:min(len(p.others), maxListed)] {
		lanes = append(lanes, p.judge.lanes.Find(laneName(number)))
	}
	slices.SortFunc(lanes, func(a, b *gitops.Lane) int {
		if p.judge.project.GoesFirst(a, b) {
			return -1
		}
		return 1
	})
	return lanes
}
