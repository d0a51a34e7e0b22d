// Package uncommitted finds and reads what a worktree holds that no commit does.
package uncommitted

import (
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// Status lists a worktree's uncommitted work, by path. It never writes the
// index. A worktree that lies inside this one is not part of its work.
func Status(r *gitops.Repo, w gitops.Worktree) ([]gitops.Uncommitted, error) {
	return PartialStatus(r, w, nil)
}

func PartialStatus(r *gitops.Repo, w gitops.Worktree, focus []string) ([]gitops.Uncommitted, error) {
	pending, err := pendingIn(r, w, focus)
	return withoutByproducts(r, w, pending), err
}

func pendingIn(r *gitops.Repo, w gitops.Worktree, focus []string) ([]gitops.Uncommitted, error) {
	entries, err := statusEntries(r, w, focus)
	if err != nil {
		return nil, err
	}
	worktrees, err := r.Worktrees()
	return slices.DeleteFunc(parseStatus(entries), func(p gitops.Uncommitted) bool {
		return p.State == gitops.NestedRepository && gitops.IsWorktree(worktrees, filepath.Join(w.Path, p.Path))
	}), err
}

func runStatus(r *gitops.Repo, w gitops.Worktree, args ...string) ([]string, error) {
	out, err := r.Git.Run(git.Command{Dir: w.Path, Args: append([]string{
		"status", "--porcelain=v2", "-z", "--untracked-files=all", "--no-renames"}, args...)})
	return git.Records(out, "\x00"), err
}

// Ignored returns those of some paths, existing or not, that are untracked and that git ignores.
func Ignored(r *gitops.Repo, paths []string) ([]string, error) {
	var asked []byte
	for _, path := range paths {
		asked = append(asked, "./"+path+"\x00"...) // a leading colon would be magic
	}
	out, err := r.Git.Run(git.Command{Args: []string{"check-ignore", "-z", "--stdin"}, Stdin: asked})
	if git.ExitedWith(err, 1) {
		return nil, nil
	}
	ignored := git.Records(out, "\x00")
	for i, path := range ignored {
		ignored[i] = strings.TrimPrefix(path, "./")
	}
	return ignored, err
}

func parseStatus(entries []string) []gitops.Uncommitted {
	var pending []gitops.Uncommitted
	position := map[string]int{}
	for _, entry := range entries {
		p, ok := parseStatusEntry(entry)
		if !ok {
			continue
		}
		// After "git rm --cached" a path is both a staged deletion and untracked.
		if i, seen := position[p.Path]; seen {
			pending[i].DiskMode = p.DiskMode
			pending[i].InIndex = false
			continue
		}
		position[p.Path] = len(pending)
		pending = append(pending, p)
	}
	slices.SortFunc(pending, func(a, b gitops.Uncommitted) int { return strings.Compare(a.Path, b.Path) })
	return pending
}

func parseStatusEntry(entry string) (gitops.Uncommitted, bool) {
	if path, ok := strings.CutPrefix(entry, "? "); ok {
		if folder, nested := strings.CutSuffix(path, "/"); nested {
			return gitops.Uncommitted{Path: folder, State: gitops.NestedRepository, InIndex: true}, true
		}
		return gitops.Uncommitted{Path: path, State: gitops.Untracked, DiskMode: gitops.ModeFile}, true
	}
	// "u XY sub m1 m2 m3 mW h1 h2 h3 path": stage 2 is HEAD's side.
	if f := strings.SplitN(entry, " ", 11); f[0] == "u" && len(f) == 11 {
		head := gitops.ParseBlob(f[4], f[8])
		return gitops.Uncommitted{Path: f[10], State: gitops.Unmerged, Head: head, Index: head, DiskMode: gitops.ParseMode(f[6])}, true
	}
	// "1 XY sub mH mI mW hH hI path"
	f := strings.SplitN(entry, " ", 9)
	if f[0] != "1" || len(f) != 9 || len(f[1]) != 2 {
		return gitops.Uncommitted{}, false
	}
	p := gitops.Uncommitted{Path: f[8], State: gitops.Unstaged, Head: gitops.ParseBlob(f[3], f[6]), Index: gitops.ParseBlob(f[4], f[7]), DiskMode: gitops.ParseMode(f[5])}
	p.InIndex = f[1][1] == '.'
	if p.InIndex {
		p.State = gitops.Staged
	} else if strings.ContainsAny(f[2], "MU") {
		p.State = gitops.DirtySubmodule
	}
	return p, true
}
