package binding

import (
	"encoding/json"
	"os"
	"path/filepath"

	"gitgm/gitops/internal/gitdir"

	"gitgm/gitops"
	"gitgm/gitops/laneid"
)

// OfWorktree returns the binding of the worktree with this git folder, whichever branch it is on. It starts no git.
func OfWorktree(gitDir string) (b RunBinding, bound bool) {
	if gitDir == "" {
		return RunBinding{}, false
	}
	if id := worktreeID(gitDir); id != "" {
		commonDir := filepath.Dir(filepath.Dir(gitDir)) // git lays it out as COMMON/worktrees/NAME
		for _, stored := range readAll(commonDir) {
			if stored.WorktreeID == id {
				return stored.RunBinding, true
			}
		}
	}
	return oldOfWorktree(gitDir)
}

// ByBranch returns the bindings of local branches, by the names that those have now.
func ByBranch(r *gitops.Repo, state gitops.State) map[string]RunBinding {
	bindings := oldByBranch(state.Config)
	for _, stored := range readAll(r.CommonDir) {
		if branch := stored.branch(r, state.Worktrees); branch != "" {
			bindings[branch] = stored.RunBinding
		}
	}
	return bindings
}

// branch returns the name that the record's branch has now, or "" if that is deleted.
func (s record) branch(r *gitops.Repo, worktrees gitops.Worktrees) string {
	if branch := laneid.BranchWith(r, s.LaneID); branch != "" {
		return branch
	}
	// A run makes the branch again, with no id, after an agent has renamed or deleted it.
	for _, w := range worktrees {
		if w.Branch == s.Branch && worktreeID(w.GitDir) == s.WorktreeID {
			return w.Branch
		}
	}
	return ""
}

func worktreeID(gitDir string) string { return gitdir.FirstLine(filepath.Join(gitDir, worktreeIDFile)) }

func readAll(commonDir string) []record {
	dir := filepath.Join(commonDir, folder)
	entries, _ := os.ReadDir(dir) // most repositories have no such folder
	var records []record
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		if stored, ok := read(filepath.Join(dir, entry.Name())); ok {
			records = append(records, stored)
		}
	}
	return records
}

// read takes a file that is missing, damaged or of a later version for no binding.
func read(file string) (stored record, ok bool) {
	content, err := os.ReadFile(file)
	if err != nil {
		return record{}, false
	}
	err = json.Unmarshal(content, &stored)
	if err != nil || stored.Version != version {
		return record{}, false
	}
	return stored, true
}
