package gitops

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gitgm/gitops/internal/git"
)

// Operation is a git command that stopped half way.
type Operation string

// The operations, named as the commands that continue them.
const (
	Merging       Operation = "merge"
	Rebasing      Operation = "rebase"
	CherryPicking Operation = "cherry-pick"
	Reverting     Operation = "revert"
	Applying      Operation = "am"
)

// Worktree is one checkout of the repository.
type Worktree struct {
	Path   string
	GitDir string
	Head   OID    // empty on an unborn branch
	Branch string // empty when detached; a rebase or a bisection keeps it
	// Operation is what is half done here, if anything.
	Operation Operation
	// Incoming is the commit that a half-done merge brings in.
	Incoming OID
	// Squashing is set between "git merge --squash" and its commit.
	Squashing bool
}

// Worktrees lists the checkouts whose folders still exist, the main one first.
func (r *Repo) Worktrees() ([]Worktree, error) { return r.worktrees() }

func (r *Repo) ReadWorktrees() ([]Worktree, error) {
	out, err := r.Git.Run(git.Command{Args: []string{"worktree", "list", "--porcelain", "-z"}})
	var worktrees []Worktree
	for i, entry := range git.Records(out, "\x00\x00") {
		facts := map[string]string{}
		for line := range strings.SplitSeq(entry, "\x00") {
			key, value, _ := strings.Cut(line, " ")
			facts[key] = value
		}
		w := Worktree{Path: filepath.Clean(facts["worktree"]), Branch: strings.TrimPrefix(facts["branch"], LocalPrefix)}
		if strings.Trim(facts["HEAD"], "0") != "" {
			w.Head = OID(facts["HEAD"])
		}
		if _, bare := facts["bare"]; bare {
			continue
		}
		// In a submodule, git lists the main worktree by its git folder.
		if i == 0 && r.GitDir == r.CommonDir && r.Root != "" {
			w.Path = r.Root
			w.GitDir = r.GitDir
		} else if w.GitDir = GitDirOf(w.Path); w.GitDir == r.GitDir {
			w.Path = r.Root
		}
		if w.GitDir != "" && !r.wasBeingAdded(w) {
			r.readOperation(&w)
			worktrees = append(worktrees, w)
		}
	}
	return worktrees, err
}

// wasBeingAdded tells a worktree that was listed before git gave it a HEAD from one whose HEAD is damaged.
func (r *Repo) wasBeingAdded(w Worktree) bool {
	if w.Head != "" || w.Branch != "" || w.GitDir == r.GitDir {
		return false
	}
	if !w.IsCheckedOut() {
		return true
	}
	_, err := r.Git.Run(git.Command{Dir: w.Path, Args: []string{"rev-parse", "--verify", "--quiet", "HEAD"}})
	return err == nil || w.IsGone()
}

// IsGone reports whether the worktree was removed after it was listed.
func (w Worktree) IsGone() bool {
	if w.Path == "" {
		return false
	}
	_, err := os.Lstat(filepath.Join(w.Path, ".git"))
	return errors.Is(err, fs.ErrNotExist)
}

// GitDirOf follows a checkout's .git, and returns "" when there is none.
func GitDirOf(checkout string) string {
	dir := filepath.Join(checkout, ".git")
	if target, ok := strings.CutPrefix(FirstLine(dir), "gitdir: "); ok {
		dir = filepath.FromSlash(target)
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(checkout, dir)
		}
	}
	resolved, _ := filepath.EvalSymlinks(dir)
	return resolved
}

func FirstLine(file string) string {
	content, _ := os.ReadFile(file)
	line, _, _ := strings.Cut(string(content), "\n")
	return strings.TrimSpace(line)
}

// readOperation looks where "git status" does: no plumbing command reports these.
func (r *Repo) readOperation(w *Worktree) {
	has := func(name string) bool {
		_, err := os.Lstat(filepath.Join(w.GitDir, name))
		return err == nil
	}
	hasRef := func(name string) bool {
		if !has("reftable") {
			return has(name)
		}
		_, err := r.Git.Run(git.Command{Dir: w.Path, Args: []string{"rev-parse", "--verify", "--quiet", name}})
		return err == nil
	}
	switch {
	case has("rebase-apply/applying"):
		w.Operation = Applying
	case has("rebase-merge"), has("rebase-apply"):
		w.Operation = Rebasing
	case has("MERGE_HEAD"):
		w.Operation = Merging
		w.Incoming = OID(FirstLine(filepath.Join(w.GitDir, "MERGE_HEAD")))
	case hasRef("REVERT_HEAD"), strings.HasPrefix(FirstLine(filepath.Join(w.GitDir, "sequencer", "todo")), "revert"):
		w.Operation = Reverting
	case hasRef("CHERRY_PICK_HEAD"), has("sequencer/todo"):
		w.Operation = CherryPicking
	}
	w.Squashing = has("SQUASH_MSG")
	for _, file := range []string{"rebase-merge/head-name", "rebase-apply/head-name", "BISECT_START"} {
		if w.Branch != "" {
			break
		}
		name := FirstLine(filepath.Join(w.GitDir, file))
		if name != "detached HEAD" && len(name) != len(w.Head) {
			w.Branch = strings.TrimPrefix(name, LocalPrefix)
		}
	}
}

// IsCheckedOut reports whether git has written the worktree's files. It has not while "git worktree add" is at work, or after that was killed.
func (w Worktree) IsCheckedOut() bool {
	_, err := os.Lstat(filepath.Join(w.GitDir, "index"))
	return w.GitDir != "" && err == nil
}

// lastMoved is when the worktree was made, or last changed its branch.
func (w Worktree) lastMoved() time.Time {
	info, err := os.Stat(filepath.Join(w.GitDir, "HEAD"))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

func IsWorktree(worktrees []Worktree, folder string) bool {
	return slices.ContainsFunc(worktrees, func(w Worktree) bool { return w.Path == folder })
}
