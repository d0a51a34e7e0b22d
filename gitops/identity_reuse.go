package gitops

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
	reflogEntry
	earlier []reflogEntry
}

func (e reflogEntry) name() string { return fmt.Sprint(e.time.Unix(), "-", e.id) }

// resetsOf lists a branch's resets, newest first.
func (r *Repo) resetsOf(branch string) []reset {
	if log, ok := r.reflogFile("logs", localPrefix+branch); ok && !bytes.Contains(log, []byte(resetAction)) {
		return nil
	}
	var resets []reset
	life := r.reflog(localPrefix + branch)
	for i, entry := range life {
		if strings.HasPrefix(entry.action, resetAction) {
			resets = append(resets, reset{entry, life[i+1:]})
		}
	}
	return resets
}

// reflogFile spares a run of git where it shows that there is nothing to find. ok is false where reflogs are not files.
func (r *Repo) reflogFile(path ...string) (content []byte, ok bool) {
	if _, err := os.Stat(filepath.Join(r.CommonDir, "reftable")); err == nil {
		return nil, false
	}
	content, _ = os.ReadFile(filepath.Join(append([]string{r.CommonDir}, path...)...))
	return content, true
}

// reflogState changes whenever a ref's reflog does, which its commit need not.
func (r *Repo) reflogState(ref string) string {
	content, ok := r.reflogFile("logs", ref)
	if !ok {
		content, _ = os.ReadFile(filepath.Join(r.CommonDir, "reftable", "tables.list"))
	}
	return string(content)
}

// wasReused reports whether a branch was begun anew under its old name after it got its id.
func (r *Repo) wasReused(config Config, branch string) bool {
	for _, reset := range r.resetsOf(branch) {
		if reset.name() == config.Get(branchKey(branch, laneResetKey)) {
			break
		}
		if !r.keepsWork(branch, reset) {
			return true
		}
	}
	return false
}

// keepsWork reports whether a reset went to the branch's remote copy, or to commits that were made on it, perhaps rebased.
func (r *Repo) keepsWork(branch string, to reset) bool {
	target := strings.TrimPrefix(to.action, resetAction)
	isNamed := func(name string) bool { return name != "" && (target == name || strings.HasSuffix(target, "/"+name)) }
	switch base, _ := r.FindBase(""); {
	case isNamed(branch), branch == base.Branch:
		return true
	case isNamed(base.Branch): // which may hold that work by now
		return false
	}
	var made []OID
	for _, entry := range to.earlier {
		if strings.HasPrefix(entry.action, "commit") || strings.HasPrefix(entry.action, "cherry-pick") {
			made = append(made, entry.id)
		}
	}
	if len(made) == 0 {
		return false
	}
	kept, err := store.Cached(r.Store, "reset", []string{string(to.id), string(git.Lines(made))}, func() (bool, error) {
		marks := func(commits []OID, how ...string) ([]string, error) {
			out, err := r.Git.Run(git.Command{Args: append([]string{"log", "--stdin", "--no-show-signature", "--format=%at %s"}, how...), Stdin: git.Lines(commits)})
			return git.Records(out, "\n"), err
		}
		own, err := marks(made, "--no-walk")
		if err != nil {
			return false, err
		}
		now, err := marks([]OID{to.id}, "--first-parent", fmt.Sprint("-", maxAboveOwnWork))
		return slices.ContainsFunc(now, func(mark string) bool { return slices.Contains(own, mark) }), err
	})
	return kept || err != nil
}
