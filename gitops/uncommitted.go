package gitops

// UncommittedState says how work differs from the last commit.
type UncommittedState string

// The states of uncommitted work, in words that fit a message.
const (
	Staged         UncommittedState = "staged"
	Unstaged       UncommittedState = "unstaged"
	Untracked      UncommittedState = "untracked"
	Unmerged       UncommittedState = "unmerged"
	DirtySubmodule UncommittedState = "changed inside the submodule"
	// NestedRepository is an untracked folder with a repository of its own.
	NestedRepository UncommittedState = "an untracked repository"
)

// Uncommitted is one path with work that is in no commit.
type Uncommitted struct {
	Path  string
	State UncommittedState

	Head, Index Blob
	DiskMode    Mode // 0 when the file is gone
	InIndex     bool // the worktree's content is the index's
}

// Forgotten reports whether "git rm --cached" took the file out of the index, and left it on disk.
func (p Uncommitted) Forgotten() bool {
	return p.State == Staged && !p.Index.Exists() && p.DiskMode != 0
}

// UncommittedPaths lists the paths of uncommitted work.
func UncommittedPaths(work []Uncommitted) []string {
	paths := make([]string, len(work))
	for i, p := range work {
		paths[i] = p.Path
	}
	return paths
}
