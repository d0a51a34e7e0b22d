package lane

import (
	"os"
	"path/filepath"
	"regexp"
	"sync"

	"gitgm/gitops"
)

// squashedTip matches the message that "git merge --squash" prepares, its only record of what it took.
var squashedTip = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\ASquashed commit of the following:\s+commit ([0-9a-f]+)\b`)
})

// Squashed returns the commit that "git merge --squash" has staged in a lane,
// and the changes that came with it. Both are empty when there is none, or git cannot tell.
func Squashed(r *gitops.Repo, lane *gitops.Lane) (gitops.OID, []gitops.Change) {
	if !lane.Worktree.Squashing {
		return "", nil
	}
	message, _ := os.ReadFile(filepath.Join(lane.Worktree.GitDir, "SQUASH_MSG")) // a commit may have just removed it
	match := squashedTip().FindSubmatch(message)
	if match == nil {
		return "", nil
	}
	tip := gitops.OID(match[1])
	changes, err := r.BroughtBy(lane.Head, tip)
	if err != nil {
		return "", nil
	}
	return tip, changes
}
