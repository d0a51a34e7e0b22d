package binding

import (
	"encoding/json"
	"os"
	"path/filepath"

	"gitgm/gitops"
	"gitgm/gitops/internal/gitdir"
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
	// Where the file is damaged, the mark is enough for a run to take the lane up and write it again.
	for _, branch := range state.Config.BranchesWith(branchKey) {
		marked := namedBy(state.Config, branch, branchKey)
		if isDamaged(marked.file(r.CommonDir)) && laneid.Of(r, branch, gitops.Worktree{}) != "" {
			bindings[branch] = marked
		}
	}
	for _, stored := range readAll(r.CommonDir) {
		if branch := stored.branch(r, state); branch != "" {
			bindings[branch] = stored.RunBinding
		}
	}
	return bindings
}

// branch returns the name that the record's branch has now, or "" if that is deleted.
func (s record) branch(r *gitops.Repo, state gitops.State) string {
	// A copy of the branch has the mark too, but not the id.
	branch := laneid.BranchWith(r, s.LaneID)
	if namedBy(state.Config, branch, branchKey).name() == s.name() {
		return branch
	}
	// A run makes the branch again, with no id, after an agent has renamed or deleted it.
	for _, w := range state.Worktrees {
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

func isDamaged(file string) bool {
	_, isSound := read(file)
	_, err := os.Lstat(file)
	return err == nil && !isSound
}

// read reports false for a file that is missing, damaged or of a later version.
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
