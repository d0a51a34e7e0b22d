package workflow

import (
	"fmt"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/remotes"
)

// RemoteOfBase names the remote that is known to have a base's branch, or "".
func RemoteOfBase(repo *gitops.Repo, base gitops.Base) string {
	if base.Branch == "" {
		return ""
	}
	if !base.IsLocal() {
		return strings.TrimSuffix(base.Name, "/"+base.Branch)
	}
	remote := repo.Config().PushRemote(base.Branch)
	if tip, _ := repo.ListedRef(gitops.RemotePrefix + remote + "/" + base.Branch); tip == "" { // what cannot be read cannot be fetched
		return ""
	}
	return remote
}

// FetchBases fetches each lane's base once, and returns a notice for each failure.
func FetchBases(repo *gitops.Repo, lanes []*gitops.Lane) (notices []string) {
	fetched := map[string]bool{}
	for _, lane := range lanes {
		remote := RemoteOfBase(repo, lane.Base)
		if remote == "" || fetched[lane.Base.Name] {
			continue
		}
		fetched[lane.Base.Name] = true
		err := remotes.FetchBranch(repo, remotes.Peer{Remote: remote, Unattended: true}, lane.Base.Branch)
		if err != nil {
			cause, _, _ := strings.Cut(err.Error(), "\n")
			notices = append(notices, fmt.Sprintf("%s could not be fetched from %s, so it is taken as this clone has it: %s", lane.Base.Branch, remote, cause))
		}
	}
	return notices
}
