package gitops

import (
	"strings"
	"time"

	"gitgm/gitops/internal/git"
)

// deleteBranch deletes a local branch and its settings, which the next branch of that name would inherit.
func (r *Repo) deleteBranch(branch string) error {
	var warnings string
	err := r.Git.WriteInTurn(git.Command{Warnings: &warnings, Args: []string{"branch", "--quiet", "-D", "--", branch}})
	// Git only warns, and keeps the settings, while another git writes the config.
	for tries := 1; err == nil && strings.Contains(warnings, "could not lock config file") && tries < git.MaxTries; tries++ {
		time.Sleep(10 * git.Pause)
		_, _ = r.Git.Run(git.Command{Finishes: true, Warnings: &warnings, Args: []string{"config", "--local", "--remove-section", "branch." + branch}})
	}
	return err
}
