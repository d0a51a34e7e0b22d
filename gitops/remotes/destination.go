package remotes

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/store"
)

// Destination is where a lane is pushed: always to a branch of its own name, whatever its upstream is.
type Destination struct {
	// Remote is a name or a URL. It is empty when there is none, or when the user has yet to pick one of Choices.
	Remote  string
	Choices []string
	// Branch is empty when the lane's last commit is on no branch of its own.
	Branch string
	// ID is what the remote's branch was last seen to hold, if anything.
	ID gitops.OID
	// Tracked is false when a push leaves no trace in this clone, as in a single-branch one.
	Tracked     bool
	HasUpstream bool
}

// RemoteName is the remote as it may be shown: a URL comes without its user and password.
func (d Destination) RemoteName() string {
	address, err := url.Parse(d.Remote)
	if err != nil || address.User == nil {
		return d.Remote
	}
	address.User = nil
	return address.String()
}

// DestinationOf works out where a lane is pushed, without the network.
func DestinationOf(r *gitops.Repo, lane *gitops.Lane) (Destination, error) {
	state, err := r.State()
	if err != nil {
		return Destination{}, err
	}
	config := state.Config
	var d Destination
	// A bisection keeps the branch's name, though HEAD has left it.
	if ref, ok := state.Refs.Find(gitops.LocalPrefix + lane.Branch); ok && ref.ID == lane.Head {
		d.Branch = lane.Branch
	}
	d.Remote = config.PushRemote(d.Branch)
	if d.Remote == "" {
		d.Choices = config.Remotes()
	}
	if d.Remote != "" && d.Branch != "" {
		d.HasUpstream = config.Get(gitops.BranchKey(d.Branch, "merge")) != ""
		d.readTip(r, state)
	}
	return d, nil
}

// readTip fills in where the branch stood when this clone last saw it.
func (d *Destination) readTip(r *gitops.Repo, state gitops.State) {
	tracking := trackingRef(state.Config, d.Remote, d.Branch)
	ref, _ := state.Refs.Find(tracking)
	d.ID = ref.ID
	d.Tracked = tracking != ""
	if !d.Tracked {
		lastSeen(r, *d).Load(&d.ID)
	}
}

func remoteURL(c gitops.Config, remote string) string {
	return cmp.Or(c.Get("remote."+remote+".url"), remote)
}

// trackingRef is the ref that a fetch or a push of a remote's branch updates, or "".
func trackingRef(c gitops.Config, remote, branch string) string {
	for _, refspec := range c.All("remote." + remote + ".fetch") {
		source, target, _ := strings.Cut(strings.TrimPrefix(refspec, "+"), ":")
		before, after, isPattern := strings.Cut(source, "*")
		rest, starts := strings.CutPrefix(gitops.LocalPrefix+branch, before)
		middle, ends := strings.CutSuffix(rest, after)
		fits := isPattern || middle == ""
		matches := starts && ends && fits
		if matches && strings.HasPrefix(target, gitops.RemotePrefix) {
			return strings.Replace(target, "*", middle, 1)
		}
	}
	return ""
}

// SingleBranchRemote names the remote if this clone fetches only named branches from it, as one made with --depth does.
func SingleBranchRemote(r *gitops.Repo) string {
	config := r.Config()
	remotes := config.Remotes()
	if len(remotes) == 0 {
		return ""
	}
	refspecs := config.All("remote." + remotes[0] + ".fetch")
	if len(refspecs) == 0 || slices.ContainsFunc(refspecs, func(refspec string) bool { return strings.Contains(refspec, "*") }) {
		return ""
	}
	return remotes[0]
}

// lastSeen stands in for the tracking ref that an untracked destination lacks. Only the remote
// could tell it again, so it lies with the state, where deleting the cache does not reach it.
func lastSeen(r *gitops.Repo, d Destination) store.StateEntry {
	config := r.Config()
	return r.Store.State("pushed", remoteURL(config, d.Remote), d.Branch)
}

// Ask returns what an untracked destination holds now, and remembers it for Unpushed.
func Ask(r *gitops.Repo, d Destination) (gitops.OID, error) {
	id, err := ReadRef(r, briefly(d.Remote), gitops.LocalPrefix+d.Branch)
	if err != nil {
		return "", fmt.Errorf("%s did not answer: %w", d.Remote, err)
	}
	lastSeen(r, d).Store(id)
	return id, nil
}
