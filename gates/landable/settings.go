package landable

import (
	"errors"
	"io/fs"

	"gitgm/gates"
	"gitgm/gates/internal/policy"
	"gitgm/gitops"
)

// SettingsFrom is the commit whose settings a landing on this base goes by: the base, so that no lane can relax them.
// It is empty where neither the base nor HEAD has any: a file that no commit holds is the user's own, and counts.
func SettingsFrom(repo *gitops.Repo, base gitops.OID) gitops.OID {
	if repo.Root == "" || !lacksSettings(repo, base) {
		return base
	}
	head, _ := repo.ResolveCommit("HEAD") // an unborn branch holds no settings
	if lacksSettings(repo, head) {
		return ""
	}
	return base
}

func lacksSettings(repo *gitops.Repo, commit gitops.OID) bool {
	_, err := repo.FilesAt(commit).Read(gates.SettingsFile)
	return errors.Is(err, fs.ErrNotExist)
}

// BreaksSettings reports whether a lane would bring settings that cannot be read. A landing fails on the merged tree.
func BreaksSettings(repo *gitops.Repo, lane *gitops.Lane) bool {
	if _, isChanged := gitops.ChangeAt(lane.History.Changes, gates.SettingsFile); !isChanged {
		return false
	}
	_, err := gates.SettingsAt(repo, lane.Head)
	return err != nil
}

// HasBaseSettings reports whether a project's settings are those that a landing goes by.
func HasBaseSettings(p *gates.Project, base gitops.OID) bool {
	repo := p.Repo()
	return repo.Root == "" || policy.HasSettingsOf(repo, base) || SettingsFrom(repo, base) == ""
}
