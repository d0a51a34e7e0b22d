package gitops

import (
	"slices"
	"strings"

	"gitgm/gitops/internal/git"
)

// UncommittedState says how a path differs from the last commit.
type UncommittedState string

// The states of an uncommitted path, in words that fit a message.
const (
	Staged         UncommittedState = "staged"
	Unstaged       UncommittedState = "unstaged"
	Untracked      UncommittedState = "untracked"
	Unmerged       UncommittedState = "unmerged"
	DirtySubmodule UncommittedState = "changed inside the submodule"
	// NestedRepository is an untracked folder with a repository of its own.
	NestedRepository UncommittedState = "an untracked repository"
)

// Uncommitted is one path with a change that is in no commit.
type Uncommitted struct {
	Path  string
	State UncommittedState

	Head, Index Blob // what the last commit and the index have there
	DiskMode    Mode // 0 when the file is gone
	InIndex     bool // the worktree's content is the index's
}

// UntrackedFile is how a status shows a new file.
func UntrackedFile(path string) Uncommitted {
	return Uncommitted{Path: path, State: Untracked, DiskMode: ModeFile}
}

// Forgotten reports whether "git rm --cached" took the file out of the index, and left it on disk.
func (u Uncommitted) Forgotten() bool {
	return u.State == Staged && !u.Index.Exists() && u.DiskMode != 0
}

// UncommittedPaths lists the paths of uncommitted files.
func UncommittedPaths(files []Uncommitted) []string {
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.Path
	}
	return paths
}

// UncommittedAt finds a path among the files of a status.
func UncommittedAt(files []Uncommitted, path string) (Uncommitted, bool) {
	i, found := slices.BinarySearchFunc(files, path, func(u Uncommitted, path string) int { return strings.Compare(u.Path, path) })
	if !found {
		return Uncommitted{}, false
	}
	return files[i], true
}

// StatusRequest says what "git status" is asked.
type StatusRequest struct {
	// Dir is the root of a worktree, or of a submodule in one.
	Dir string
	// Paths, if any, limit the answer to these files and folders. Git may name a folder above one of them.
	Paths []string
	// Ignored asks for Status.Ignored.
	Ignored bool
	// NoSubmodules leaves submodules out.
	NoSubmodules bool
}

// Status is how a worktree differs from its last commit.
type Status struct {
	// Uncommitted is sorted by path.
	Uncommitted []Uncommitted
	// Ignored has the files and folders that an ignore rule matches, and nothing below such a folder.
	Ignored []string
}

// Status runs "git status", which never writes the index here. The package uncommitted has a faster way for most callers.
func (r *Repo) Status(req StatusRequest) (Status, error) {
	args := []string{"status", "--porcelain=v2", "-z", "--untracked-files=all", "--no-renames"}
	if req.Ignored {
		args = append(args, "--ignored=matching")
	}
	if req.NoSubmodules {
		args = append(args, "--ignore-submodules=all")
	}
	args = append(args, "--")
	for _, path := range req.Paths {
		args = append(args, ":(literal)"+path)
	}
	out, err := r.Git.Run(git.Command{Dir: req.Dir, Args: args})
	if err != nil {
		return Status{}, err
	}
	return parseStatus(out), nil
}

func parseStatus(out []byte) Status {
	var status Status
	position := map[string]int{}
	for _, record := range git.Records(out, "\x00") {
		if path, ok := strings.CutPrefix(record, "! "); ok {
			status.Ignored = append(status.Ignored, strings.TrimSuffix(path, "/"))
			continue
		}
		file, ok := parseStatusRecord(record)
		if !ok {
			continue
		}
		// After "git rm --cached" a path is both a staged deletion and untracked.
		if i, seen := position[file.Path]; seen {
			status.Uncommitted[i].DiskMode = file.DiskMode
			status.Uncommitted[i].InIndex = false
			continue
		}
		position[file.Path] = len(status.Uncommitted)
		status.Uncommitted = append(status.Uncommitted, file)
	}
	slices.SortFunc(status.Uncommitted, func(a, b Uncommitted) int { return strings.Compare(a.Path, b.Path) })
	return status
}

func parseStatusRecord(record string) (Uncommitted, bool) {
	if path, ok := strings.CutPrefix(record, "? "); ok {
		if folder, nested := strings.CutSuffix(path, "/"); nested {
			return Uncommitted{Path: folder, State: NestedRepository, InIndex: true}, true
		}
		return UntrackedFile(path), true
	}
	// "u XY sub m1 m2 m3 mW h1 h2 h3 path": stage 2 is HEAD's side.
	if f := strings.SplitN(record, " ", 11); f[0] == "u" && len(f) == 11 {
		head := ParseBlob(f[4], f[8])
		return Uncommitted{Path: f[10], State: Unmerged, Head: head, Index: head, DiskMode: parseMode(f[6])}, true
	}
	// "1 XY sub mH mI mW hH hI path"
	f := strings.SplitN(record, " ", 9)
	if f[0] != "1" || len(f) != 9 || len(f[1]) != 2 {
		return Uncommitted{}, false
	}
	file := Uncommitted{
		Path:     f[8],
		State:    Unstaged,
		Head:     ParseBlob(f[3], f[6]),
		Index:    ParseBlob(f[4], f[7]),
		DiskMode: parseMode(f[5]),
		InIndex:  f[1][1] == '.',
	}
	if file.InIndex {
		file.State = Staged
	} else if strings.ContainsAny(f[2], "MU") {
		file.State = DirtySubmodule
	}
	return file, true
}
