package remotes

import (
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// FetchBranches runs a plain "git fetch", and remembers which remote-tracking branches the remote has deleted.
// It prunes none unasked, since one may be the last name of some work.
func FetchBranches(r *gitops.Repo, peer Peer) error {
	refs, err := r.Refs()
	if err != nil {
		return err
	}
	// Asked first, so that the fetch brings the merge of each branch that is missing here.
	live, err := listRefs(r, peer, []string{"--heads"})
	if err != nil {
		return err
	}
	_, err = Contact(r, peer, git.Args("fetch", "--quiet", "--no-write-fetch-head", "--no-auto-maintenance", "--", peer.Remote))
	if err != nil {
		return err
	}
	deleted := map[string]gitops.OID{}
	for _, ref := range refs {
		branch, tracks := strings.CutPrefix(ref.Name, gitops.RemotePrefix+peer.Remote+"/")
		_, isLive := live[gitops.LocalPrefix+branch]
		if tracks && !isLive {
			deleted[ref.Name] = ref.ID
		}
	}
	r.Store.Cache("deleted-on-remote").Store(deleted)
	return nil
}

// DeletedOnRemote gives the remote-tracking refs that the last FetchBranches found stale, each with what it pointed to.
func DeletedOnRemote(r *gitops.Repo) map[string]gitops.OID {
	var deleted map[string]gitops.OID
	r.Store.Cache("deleted-on-remote").Load(&deleted)
	return deleted
}

// FetchBranch updates one remote-tracking branch, by the remote's own refspecs.
func FetchBranch(r *gitops.Repo, peer Peer, branch string) error {
	_, err := Contact(r, peer, git.Args("fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-auto-maintenance", "--no-recurse-submodules",
		"--", peer.Remote, gitops.LocalPrefix+branch))
	return err
}
