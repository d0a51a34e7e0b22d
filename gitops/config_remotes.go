package gitops

import (
	"cmp"
	"slices"
	"strings"
)

// UpstreamRemote is the usual name of the repository that a fork was made from.
const UpstreamRemote = "upstream"

// NotesRemote is the remote that is known to be the user's own, or "". Notes belong to the whole clone,
// so the answer is the same on every branch. Where branches go to several remotes, either may be a fork's upstream.
func (c Config) NotesRemote() string {
	if c.Get("remote.pushdefault") != "" {
		return c.PushRemote("")
	}
	var chosen, used []string
	for _, branch := range slices.Concat(c.BranchesWith("remote"), c.BranchesWith("pushremote")) {
		chosen = append(chosen, c.Get(BranchKey(branch, "pushremote")))
		used = append(used, c.PushRemote(branch))
	}
	chosen = c.ownAmong(chosen)
	if len(chosen) == 1 {
		return chosen[0]
	}
	usual := c.PushRemote("")
	if slices.Equal(c.ownAmong(append(used, usual)), []string{usual}) {
		return usual
	}
	return ""
}

// ownAmong returns the remotes among some names, but for a fork's upstream. A URL is left out: it is another's fork, checked out for review.
func (c Config) ownAmong(names []string) []string {
	return slices.DeleteFunc(slices.Clone(c.Remotes()), func(remote string) bool {
		return remote == UpstreamRemote || !slices.Contains(names, remote)
	})
}

// PushRemote is the remote that is known to be a branch's own, or "". An upstream of another name
// says only where the branch came from, which in a fork is somebody else's repository.
func (c Config) PushRemote(branch string) string {
	chosen := cmp.Or(c.Get(BranchKey(branch, "pushremote")), c.Get("remote.pushdefault"))
	upstream := c.Get(BranchKey(branch, "remote"))
	if chosen == "" && c.Get(BranchKey(branch, "merge")) == LocalPrefix+branch && c.IsRemote(upstream) {
		chosen = upstream
	}
	if chosen == "" && len(c.Remotes()) == 1 {
		chosen = c.Remotes()[0]
	}
	chosen = cmp.Or(chosen, "origin")
	if !c.IsRemote(chosen) {
		return ""
	}
	return chosen
}

// IsRemote reports whether a name is that of a remote. It accepts a URL too, which is what "gh pr checkout" writes for a fork.
func (c Config) IsRemote(name string) bool {
	return slices.Contains(c.Remotes(), name) || strings.ContainsAny(name, `/\:`)
}

// BranchNames gives a branch's short name with and without its remote, whose own name may hold a slash.
func (c Config) BranchNames(ref string) (name, branch string) {
	name, remote := strings.CutPrefix(ref, RemotePrefix)
	if !remote {
		name = strings.TrimPrefix(ref, LocalPrefix)
		return name, name
	}
	for _, remote := range c.Remotes() {
		if branch, ok := strings.CutPrefix(name, remote+"/"); ok {
			return name, branch
		}
	}
	_, branch, _ = strings.Cut(name, "/")
	return name, branch
}
