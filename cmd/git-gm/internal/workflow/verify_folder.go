package workflow

import (
	"fmt"

	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/saving"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
	"gitgm/gitops/uncommitted"
)

// VerifyFolder is a folder with a worktree's last commit, its dependencies and its build output, and no other source.
type VerifyFolder struct {
	// Dir is the worktree itself, unless that has source which no commit holds.
	Dir string
	// Without names what a copy lacks.
	Without []string

	copied *checkout.Copy
}

// OpenVerifyFolder finds the place for a verify command. It changes nothing in the worktree. The caller closes it.
func OpenVerifyFolder(project *gates.Project, lane *gitops.Lane) (*VerifyFolder, error) {
	repo := project.Repo()
	w := lane.Worktree
	checkout.RemoveAbandonedCopies(w)
	files := saving.FilesOf(repo, w)
	sources, err := files.Sources()
	if err != nil {
		return nil, err
	}
	sources = saving.WithoutLocal(project.Alone(lane), sources)
	if len(sources) == 0 {
		return &VerifyFolder{Dir: w.Path}, nil
	}
	without := uncommitted.Names(sources)
	copied, err := checkout.MakeCopy(repo, checkout.CopyRequest{Worktree: w, Without: sources, Shared: files.IsToolsFolder, Relocated: files.NotesLocation})
	if err != nil {
		return nil, fmt.Errorf("no commit holds %s, and the worktree cannot be copied without that: %w", phrase.Some(without), err)
	}
	return &VerifyFolder{Dir: copied.Path, Without: without, copied: copied}, nil
}

// Env is this process's environment, in which an active virtual environment or a PATH into the worktree leads to Dir.
// It is nil when nothing need change.
func (c *VerifyFolder) Env() []string {
	if c.copied == nil {
		return nil
	}
	env := gitops.Environ()
	for i, setting := range env {
		env[i] = c.copied.Relocate(setting)
	}
	return env
}

// Close removes the copy, if there is one.
func (c *VerifyFolder) Close() {
	if c.copied != nil {
		c.copied.Remove()
	}
}
