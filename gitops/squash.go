package gitops

import (
	"os"
	"path/filepath"
	"regexp"
	"sync"
)

// squashedTip matches the message that "git merge --squash" prepares, its only record of what it took.
var squashedTip = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\ASquashed commit of the following:\s+commit ([0-9a-f]+)\b`)
})

// Squashed returns the commit that "git merge --squash" has staged in a lane,
// and the changes that came with it. Both are empty when there is none, or git cannot tell.
func (r *Repo) Squashed(lane *Lane) (OID, []Change) {
	if !lane.Worktree.Squashing {
		return "", nil
	}
	message, _ := os.ReadFile(filepath.Join(lane.Worktree.GitDir, "SQUASH_MSG"))
	match := squashedTip().FindSubmatch(message)
	if match == nil {
		return "", nil
	}
	tip := OID(match[1])
	changes, err := r.broughtBy(lane.Head, tip)
	if err != nil {
		return "", nil
	}
	return tip, changes
}
