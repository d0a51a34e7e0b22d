package remotes

import (
	"strings"

	"gitgm/gitops"
)

// Unpushed returns, by lane name, the commits that no remote branch has. With no remote there are none.
func Unpushed(r *gitops.Repo, lanes ...*gitops.Lane) (map[string][]gitops.Commit, error) {
	config := r.Config()
	var heads []gitops.OID
	for _, lane := range lanes {
		if lane.Head != "" && !strings.HasPrefix(lane.Ref, gitops.RemotePrefix) {
			heads = append(heads, lane.Head)
			if lane.History.Landed {
				heads = append(heads, lane.Base.ID)
			}
			if d, _ := DestinationOf(r, lane); !d.Tracked && d.ID != "" {
				if _, err := r.ResolveCommit(string(d.ID)); err == nil {
					heads = append(heads, "^"+d.ID)
				}
			}
		}
	}
	if len(config.Remotes()) == 0 || len(heads) == 0 || r.Root == "" {
		return nil, nil
	}
	commits, err := r.RevList(heads, "--ignore-missing", "--not", "--remotes")
	g := gitops.NewGraph(commits)
	unpushed := map[string][]gitops.Commit{}
	for _, lane := range lanes {
		// Work that has landed is saved once the base is, which a local one may not be.
		if _, baseUnpushed := g.Position[lane.Base.ID]; !lane.History.Landed || baseUnpushed {
			unpushed[lane.Name], _ = g.Reach(lane.Head)
		}
	}
	return unpushed, err
}
