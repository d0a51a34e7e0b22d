package laneid

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
	"gitgm/gitops/store"
)

const (
	// laneResetKey names the last reset of a branch that came before its id.
	laneResetKey = "gm-reset"
	// resetAction is how "switch -C", "checkout -B" and "branch -f" show in a reflog. They keep the branch's config.
	resetAction = "branch: Reset to "
	// maxAboveOwnWork is how far below a reset's target the branch's own work is looked for.
	maxAboveOwnWork = 50
)

// reset is one such entry of a reflog, with the entries before it.
type reset struct {
	gitops.ReflogEntry
	earlier []gitops.ReflogEntry
}

// resetsOf lists a branch's resets, newest first.
func resetsOf(r *gitops.Repo, branch string) []reset {
	if log, ok := r.ReflogFile("logs", gitops.LocalPrefix+branch); ok && !bytes.Contains(log, []byte(resetAction)) {
		return nil
	}
	var resets []reset
	life := r.Reflog(gitops.LocalPrefix + branch)
	for i, entry := range life {
		if strings.HasPrefix(entry.Action, resetAction) {
			resets = append(resets, reset{entry, life[i+1:]})
		}
	}
	return resets
}

// wasReused reports whether a branch was begun anew under its old name after it got its id.
func wasReused(r *gitops.Repo, config gitops.Config, branch string) bool {
	for _, reset := range resetsOf(r, branch) {
		if reset.Name() == config.Get(gitops.BranchKey(branch, laneResetKey)) {
			break
		}
		if !keepsWork(r, branch, reset) {
			return true
		}
	}
	return false
}

// keepsWork reports whether a reset went to the branch's remote copy, or to commits that were made on it, perhaps rebased.
func keepsWork(r *gitops.Repo, branch string, to reset) bool {
	target := strings.TrimPrefix(to.Action, resetAction)
	isNamed := func(name string) bool { return name != "" && (target == name || strings.HasSuffix(target, "/"+name)) }
	switch base, _ := r.FindBase(""); {
	case isNamed(branch), branch == base.Branch:
		return true
	case isNamed(base.Branch): // which may hold that work by now
		return false
	}
	var made []gitops.OID
	for _, entry := range to.earlier {
		if strings.HasPrefix(entry.Action, "commit") || strings.HasPrefix(entry.Action, "cherry-pick") {
			made = append(made, entry.ID)
		}
	}
	if len(made) == 0 {
		return false
	}
	kept, err := store.Cached(r.Store, "reset", []string{string(to.ID), string(git.Lines(made))}, func() (bool, error) {
		marks := func(commits []gitops.OID, how ...string) ([]string, error) {
			out, err := r.Git.Run(git.Command{Args: append([]string{"log", "--stdin", "--no-show-signature", "--format=%at %s"}, how...), Stdin: git.Lines(commits)})
			return git.Records(out, "\n"), err
		}
		own, err := marks(made, "--no-walk")
		if err != nil {
			return false, err
		}
		now, err := marks([]gitops.OID{to.ID}, "--first-parent", fmt.Sprint("-", maxAboveOwnWork))
		return slices.ContainsFunc(now, func(mark string) bool { return slices.Contains(own, mark) }), err
	})
	return kept || err != nil
}
