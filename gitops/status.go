package gitops

import (
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops/internal/git"
)

// PendingState says how work differs from the last commit.
type PendingState string

// The states of uncommitted work, in words that fit a message.
const (
	Staged         PendingState = "staged"
	Unstaged       PendingState = "unstaged"
	Untracked      PendingState = "untracked"
	Unmerged       PendingState = "unmerged"
	DirtySubmodule PendingState = "changed inside the submodule"
	// NestedRepository is an untracked folder with a repository of its own.
	NestedRepository PendingState = "an untracked repository"
)

// Pending is one path with work that is in no commit.
type Pending struct {
	Path  string
	State PendingState

	head, index Blob
	diskMode    Mode // 0 when the file is gone
	inIndex     bool // the worktree's content is the index's
}

// Status lists a worktree's uncommitted work, by path. It never writes the
// index. A worktree that lies inside this one is not part of its work.
func (r *Repo) Status(w Worktree) ([]Pending, error) { return r.status(w, nil) }

func (r *Repo) status(w Worktree, focus []string) ([]Pending, error) {
	pending, err := r.pendingIn(w, focus)
	return r.withoutByproducts(w, pending), err
}

func (r *Repo) pendingIn(w Worktree, focus []string) ([]Pending, error) {
	entries, err := r.statusEntries(w, focus)
	if err != nil {
		return nil, err
	}
	worktrees, err := r.Worktrees()
	return slices.DeleteFunc(parseStatus(entries), func(p Pending) bool {
		return p.State == NestedRepository && isWorktree(worktrees, filepath.Join(w.Path, p.Path))
	}), err
}

func (r *Repo) runStatus(w Worktree, args ...string) ([]string, error) {
	out, err := r.Git.Run(git.Command{Dir: w.Path, Args: append([]string{
		"status", "--porcelain=v2", "-z", "--untracked-files=all", "--no-renames"}, args...)})
	return git.Records(out, "\x00"), err
}

// Ignored returns those of some paths, existing or not, that are untracked and that git ignores.
func (r *Repo) Ignored(paths []string) ([]string, error) {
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

func parseStatus(entries []string) []Pending {
	var pending []Pending
	position := map[string]int{}
	for _, entry := range entries {
		p, ok := parseStatusEntry(entry)
		if !ok {
			continue
		}
		// After "git rm --cached" a path is both a staged deletion and untracked.
		if i, seen := position[p.Path]; seen {
			pending[i].diskMode = p.diskMode
			pending[i].inIndex = false
			continue
		}
		position[p.Path] = len(pending)
		pending = append(pending, p)
	}
	slices.SortFunc(pending, func(a, b Pending) int { return strings.Compare(a.Path, b.Path) })
	return pending
}

func parseStatusEntry(entry string) (Pending, bool) {
	if path, ok := strings.CutPrefix(entry, "? "); ok {
		if folder, nested := strings.CutSuffix(path, "/"); nested {
			return Pending{Path: folder, State: NestedRepository, inIndex: true}, true
		}
		return Pending{Path: path, State: Untracked, diskMode: ModeFile}, true
	}
	// "u XY sub m1 m2 m3 mW h1 h2 h3 path": stage 2 is HEAD's side.
	if f := strings.SplitN(entry, " ", 11); f[0] == "u" && len(f) == 11 {
		head := parseBlob(f[4], f[8])
		return Pending{Path: f[10], State: Unmerged, head: head, index: head, diskMode: parseMode(f[6])}, true
	}
	// "1 XY sub mH mI mW hH hI path"
	f := strings.SplitN(entry, " ", 9)
	if f[0] != "1" || len(f) != 9 || len(f[1]) != 2 {
		return Pending{}, false
	}
	p := Pending{Path: f[8], State: Unstaged, head: parseBlob(f[3], f[6]), index: parseBlob(f[4], f[7]), diskMode: parseMode(f[5])}
	p.inIndex = f[1][1] == '.'
	if p.inIndex {
		p.State = Staged
	} else if strings.ContainsAny(f[2], "MU") {
		p.State = DirtySubmodule
	}
	return p, true
}
