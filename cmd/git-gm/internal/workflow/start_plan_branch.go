package workflow

import (
	"gitgm/gates"
	"gitgm/gitops"
	"gitgm/prd"
)

// planBranchPoint is the commit of the current lane that a new one needs for an item of another tool, or "".
// Such a plan is written on its feature's branch, beside the spec and the work of the tasks that are ticked.
func (s *Started) planBranchPoint(p *gates.Project, item prd.Item, base gitops.OID) (gitops.OID, error) {
	if !item.OfTool || s.lane == nil || s.lane.OnBase() || s.lane.State != gitops.Active {
		return "", nil
	}
	point := s.lane.Head
	if claim, isAtWork := p.Claims().Current(s.lane); isAtWork {
		point = claim.Commit // what came since is not finished
	}
	var copies []string
	for _, commit := range []gitops.OID{point, s.lane.Fork, base} {
		content, err := p.Repo().FilesAt(commit).ContentID(item.Source)
		if err != nil {
			return "", err
		}
		copies = append(copies, content)
	}
	if copies[0] == "" || copies[0] == copies[1] || copies[0] == copies[2] {
		return "", nil
	}
	return point, nil
}
