package remotes

import (
	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// DeleteBranches is [DeleteBranch] for many branches of one remote, in one push. Tips holds where each was last seen.
// It returns why some were not deleted, by branch: [ErrOvertaken] for one that has moved. One that was gone already is no failure.
func DeleteBranches(r *gitops.Repo, remote string, tips map[string]gitops.OID) map[string]error {
	args := []string{"push", "--quiet", "--no-verify", "--no-follow-tags", "--recurse-submodules=no"}
	var refspecs []string
	for branch, tip := range tips {
		args = append(args, "--force-with-lease="+gitops.LocalPrefix+branch+":"+string(tip))
		refspecs = append(refspecs, ":"+gitops.LocalPrefix+branch)
	}
	args = append(args, "--", remote)
	peer := Peer{Remote: remote, Unattended: true}
	_, errPush := Contact(r, peer, git.Command{Args: append(args, refspecs...)})
	failed := map[string]error{}
	var live map[string]gitops.Ref
	if errPush != nil {
		var err error
		live, err = listRefs(r, peer, []string{"--heads"})
		if err != nil {
			for branch := range tips {
				failed[branch] = errPush
			}
			return failed
		}
	}
	var stale []gitops.Ref
	for branch, tip := range tips {
		now, isLive := live[gitops.LocalPrefix+branch]
		tracking := trackingRef(r.Config(), remote, branch)
		switch {
		case isLive && now.ID != tip:
			failed[branch] = ErrOvertaken
		case isLive:
			failed[branch] = errPush
		case tracking == "":
			lastSeen(r, Destination{Remote: remote, Branch: branch}).Store(gitops.OID(""))
		case errPush != nil:
			stale = append(stale, gitops.Ref{Name: tracking, ID: tip})
		}
	}
	gitops.DeleteRefs(r, stale) // one that stays goes with the next "git fetch --prune"
	return failed
}

// Published returns the branch that a lane's own remote has of it. ID is empty if there is none.
// Unlike [DestinationOf] it also answers for a lane that is behind that branch, or that only a remote has.
func Published(r *gitops.Repo, lane *gitops.Lane) (Destination, error) {
	state, err := r.State()
	if err != nil || lane.Branch == "" {
		return Destination{}, err
	}
	d := Destination{Remote: state.Config.PushRemote(lane.Branch), Branch: lane.Branch}
	if d.Remote == "" {
		return Destination{}, nil
	}
	// A branch of that name on another remote is somebody else's.
	if lane.IsRemote() && lane.Ref != trackingRef(state.Config, d.Remote, d.Branch) {
		return Destination{}, nil
	}
	d.readTip(r, state)
	return d, nil
}
