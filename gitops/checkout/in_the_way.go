package checkout

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops"
)

// InTheWay is what no commit holds, at the paths that some changes would write.
type InTheWay struct {
	Uncommitted []gitops.Uncommitted
	Ignored     []string
	// Staged are the paths elsewhere with a change in the index. They only stop a merge that is left half done.
	Staged []string
}

// Paths lists what would be overwritten.
func (found InTheWay) Paths() []string {
	return append(gitops.UncommittedPaths(found.Uncommitted), found.Ignored...)
}

// FindInTheWay compares a worktree with changes to its last commit. Git would overwrite the ignored files without a word.
func FindInTheWay(r *gitops.Repo, w gitops.Worktree, changes []gitops.Change) (InTheWay, error) {
	status, err := r.Status(gitops.StatusRequest{Dir: w.Path, Ignored: true, NoSubmodules: true})
	if err != nil {
		return InTheWay{}, err
	}
	// Git leaves a submodule's folder alone.
	changes = slices.DeleteFunc(slices.Clone(changes), func(c gitops.Change) bool {
		return c.Old.Mode == gitops.ModeSubmodule && (!c.New.Exists() || c.New.Mode == gitops.ModeSubmodule)
	})
	var found InTheWay
	for _, file := range status.Uncommitted {
		isStaged := file.State != gitops.Untracked && file.State != gitops.NestedRepository && file.Index != file.Head
		if len(meeting(changes, file.Path)) > 0 {
			found.Uncommitted = append(found.Uncommitted, file)
		} else if isStaged {
			found.Staged = append(found.Staged, file.Path)
		}
	}
	for _, top := range status.Ignored {
		for _, change := range meeting(changes, top) {
			if name := occupied(w, change.Path); name != "" && !slices.Contains(found.Ignored, name) {
				found.Ignored = append(found.Ignored, name)
			}
		}
	}
	return found, nil
}

// meeting returns the changes at a path, at a folder above it, and below it.
func meeting(changes []gitops.Change, name string) []gitops.Change {
	name = strings.TrimSuffix(name, "/")
	var met []gitops.Change
	for at := name; at != "."; at = path.Dir(at) {
		// A file that a folder has replaced is nobody's obstacle.
		if change, found := gitops.ChangeAt(changes, at); found && (at == name || change.New.Exists()) {
			met = append(met, change)
		}
	}
	first, _ := slices.BinarySearchFunc(changes, name+"/", func(c gitops.Change, folder string) int { return strings.Compare(c.Path, folder) })
	for _, change := range changes[first:] {
		if !strings.HasPrefix(change.Path, name+"/") {
			break
		}
		met = append(met, change)
	}
	return met
}

// occupied returns what stands on disk at a path, or the file that stands in place of one of its folders. It is "" if nothing does.
func occupied(w gitops.Worktree, name string) string {
	for at := name; at != "."; at = path.Dir(at) {
		info, err := os.Lstat(filepath.Join(w.Path, filepath.FromSlash(at)))
		if err == nil && (at == name || !info.IsDir()) {
			return at
		}
	}
	return ""
}
