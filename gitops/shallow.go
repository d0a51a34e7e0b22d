package gitops

import (
	"os"
	"path/filepath"
	"strings"
)

// IsShallowEdge reports whether a shallow clone's history ends at a commit. Only a fetch can have brought such a one.
func (r *Repo) IsShallowEdge(commit OID) bool {
	edges, _ := os.ReadFile(filepath.Join(r.CommonDir, "shallow")) // a full clone has no such file
	return strings.Contains(string(edges), string(commit))
}
