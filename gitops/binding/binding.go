// Package binding records which lanes belong to a run.
//
// A binding is one file, written in one step. Its branch and its worktree each carry a mark, which git
// deletes with them. So it holds for either one when the other is gone, and never for a newer one of the same name.
package binding

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"gitgm/gitops"
)

const (
	// folder lies in git's common folder, beside "gm", which users may delete.
	folder = "gm-runs"
	// branchKey holds "<Into> <Label>", which names the file, in the branch's section of git's config.
	// The lane's id would not do as the mark: a branch that is checked out again from a remote gets that back.
	branchKey = "gm-run"
	// worktreeIDFile lies in a worktree's own git folder.
	worktreeIDFile = "gm-worktree-id"
	version        = 1
)

// RunBinding makes a lane part of a run. The run's branch is the lane's base, and the two are no rivals.
// Every command and hook in the lane's worktree uses the run's settings and plan. Those need not be
// committed, and the work in that worktree cannot change them.
type RunBinding struct {
	// Into is the branch that the run merges the lane into.
	Into string `json:"into"`
	// Label says what the lane was made for: an item's id, or a goal's key. A run has one lane for each.
	Label string `json:"label"`
	// Branch is the lane's own. An agent may have switched the worktree to another.
	Branch string `json:"branch"`
	// Settings and Plan are the worktrees whose .gm.yml and plan count.
	Settings string `json:"settings"`
	Plan     string `json:"plan"`
	// PlanName names the plan of another tool that the run carries out. It is empty for the project's own.
	PlanName string `json:"plan_name,omitempty"`
	// Push replaces the setting of that name.
	Push bool `json:"push"`
	// Prepared is set once the setup command has passed in the lane's worktree.
	Prepared bool `json:"prepared"`
}

// SettingsDir is the worktree whose .gm.yml counts: the run's while that exists, and otherwise own.
func (b RunBinding) SettingsDir(own string) string { return existingOr(b.Settings, own) }

// PlanDir is the worktree whose plan counts: the run's while that exists, and otherwise own.
func (b RunBinding) PlanDir(own string) string { return existingOr(b.Plan, own) }

func existingOr(dir, other string) string {
	if _, err := os.Stat(dir); err != nil {
		return other
	}
	return dir
}

// record is a binding as it is stored.
type record struct {
	Version int `json:"version"`
	RunBinding
	LaneID     string `json:"lane_id"`
	WorktreeID string `json:"worktree_id"`
}

// name tells a binding from all others. No branch has a space in its name.
func (b RunBinding) name() string { return b.Into + " " + b.Label }

// namedBy returns what a setting of a branch, which holds a binding's name, tells of that binding.
func namedBy(config gitops.Config, branch, key string) RunBinding {
	into, label, _ := strings.Cut(config.Get(gitops.BranchKey(branch, key)), " ")
	return RunBinding{Into: into, Label: label, Branch: branch}
}

// file is named by a digest, since a label may hold any character.
func (b RunBinding) file(commonDir string) string {
	digest := sha256.Sum256([]byte(b.name()))
	return filepath.Join(commonDir, folder, fmt.Sprintf("%x.json", digest[:10]))
}
