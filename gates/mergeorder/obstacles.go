package mergeorder

import (
	"slices"

	"gitgm/gitops"
)

// Obstacles says why each candidate that no order can land is left out: it does not merge into its own base, or it
// waits for something that is not landing. It merges no two candidates, and so is much cheaper than an order.
func Obstacles(req Request) (map[string]Reason, error) {
	left := map[string]Reason{}
	behind := map[gitops.Base][]*gitops.Lane{}
	for _, lane := range req.Candidates {
		if lane.Fork != lane.Base.ID {
			behind[lane.Base] = append(behind[lane.Base], lane)
		}
	}
	for base, lanes := range behind {
		ofBase := &graph{repo: req.Repo, base: base, lanes: lanes, left: left, resolvers: req.Resolvers}
		if err := ofBase.dropUnmergeable(); err != nil {
			return nil, err
		}
	}
	g := &graph{lanes: slices.Clone(req.Candidates), left: left}
	g.dropLeft()
	g.linkNeeds(waitsOf(g.lanes, req))
	return left, nil
}
