package gitops

import (
	"strings"

	"gitgm/gitops/internal/git"
)

// PatchIDs names the patch of each span, by its To. An empty patch has no name.
// Patches have no context here, so edits nearby do not change the name. Whitespace does.
func (r *Repo) PatchIDs(spans []Span) (map[OID]string, error) {
	patches, err := r.Git.Run(git.Command{Stdin: spanLines(spans), Args: []string{
		"diff-tree", "--stdin", "-p", "-U0", "--full-index", "--no-renames", "--no-ext-diff", "--no-textconv"}})
	if err != nil || len(patches) == 0 {
		return nil, err
	}
	out, err := r.Git.Run(git.Command{Args: []string{"patch-id", "--verbatim"}, Stdin: patches})
	ids := map[OID]string{}
	for _, line := range git.Records(out, "\n") {
		patch, commit, _ := strings.Cut(line, " ")
		ids[OID(commit)] = patch
	}
	return ids, err
}
