package uncommitted

import "gitgm/gitops"

// Kind says why a worktree's last commit lacks something.
type Kind int

// The kinds.
const (
	ChangedFile      Kind = iota // a tracked or staged file, changed or deleted
	NewFile                      // an untracked file
	IgnoredFile                  // a file that an ignore rule hides
	OpaqueFolder                 // a repository of its own, a folder that cannot be read, or files in a submodule that is not checked out
	SubmoduleCommits             // a submodule's commits that none of its remotes has
)

// Entry is something in a worktree that its last commit lacks, whether or not "git status" shows it.
type Entry struct {
	Path string
	Kind Kind
	// Submodule is the one that it lies in, if any.
	Submodule string
	// IgnoredAs is the folder that an ignore rule matches, or the file itself.
	IgnoredAs string
	// Byproduct is set while it is as a setup or verify command left it.
	Byproduct bool
	// Status is how "git status" shows a file, or would if nothing hid it.
	Status gitops.Uncommitted
}

// FitsSnapshot reports whether a commit of the worktree's own repository can hold it.
func (e Entry) FitsSnapshot() bool {
	return e.Submodule == "" && e.Kind != OpaqueFolder && e.Kind != SubmoduleCommits
}

// Names names each entry for a message.
func Names(entries []Entry) []string {
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Path
		if entry.Kind == SubmoduleCommits {
			names[i] = "commits in the submodule " + entry.Path
		}
	}
	return names
}
