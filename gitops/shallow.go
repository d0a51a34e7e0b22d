package gitops

import (
	"os"
	"path/filepath"
	"strings"
)

// IsShallowEdge reports whether a shallow clone's history ends at a commit. Only a fetch can have brought such a one.
func (r *Repo) IsShallowEdge(commit OID) bool {
	return strings.Contains(r.ShallowEdges(), string(commit))
}

// ShallowEdges lists the commits at which a shallow clone's history ends. It changes when the clone is deepened.
func (r *Repo) ShallowEdges() string {
	edges, _ := os.ReadFile(filepath.Join(r.CommonDir, "shallow")) // a full clone has no such file
	return string(edges)
}

// PartialRemote names the remote from which a partial clone gets the content that it lacks. It is empty in a full clone.
func (r *Repo) PartialRemote() string {
	config := r.Config()
	for _, remote := range config.Remotes() {
		if config.Bool("remote." + remote + ".promisor") {
			return remote
		}
	}
	return ""
}
