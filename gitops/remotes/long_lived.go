package remotes

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"gitgm/gitops"
	"gitgm/gitops/store"
)

// conventionalBranch matches the names that teams give to branches which outlive any one task.
var conventionalBranch = sync.OnceValue(func() *regexp.Regexp {
	const (
		name    = `main|master|trunk|mainline|default|develop|development|devel|dev|next|integration|production|prod|preprod|pre-production|live|staging|stage|qa|uat|canary|beta|nightly|stable|maint|release|gh-pages|rc|release-candidate|edge|testing|acceptance`
		copies  = `(production|prod|staging|stage|qa|uat)[-_]?(\d+|(eu|us|uk|ap|asia)([-_]\w+)*|blue|green)|(main|master|develop)[-_]v?\d+(\.(\d+|x))+`
		folder  = `(release|releases|stable|support|maint|maintenance|lts|production|prod|staging|env|environment|environments|deploy)/.+`
		version = `(release|rel|stable|maint|lts|branch)[-_]v?\d+([._-](\d+|x|rc\d*))*|release-branch\..+|v\d+(\.(\d+|x))*|\d+(\.(\d+|x))+|v?\d+([.-]\d+)*-(stable|maint|maintenance|lts)`
	)
	return regexp.MustCompile(`(?i)^(` + name + `|` + copies + `|` + folder + `|` + version + `)$`)
})

// IsLongLived reports whether git alone shows a branch to be one that others build on or deploy from:
// by its name, or as a remote's default branch.
func IsLongLived(r *gitops.Repo, branch string) bool {
	if conventionalBranch().MatchString(branch) {
		return true
	}
	state, err := r.State()
	if err != nil {
		return true // the safe answer: nothing is pushed to such a branch unasked
	}
	isDefault := func(remote string) bool { return branch == defaultBranch(r, state.Refs, remote) }
	return branch != "" && slices.ContainsFunc(state.Config.Remotes(), isDefault)
}

// defaultBranch is the branch that a remote's HEAD names, or "" if this clone does not know.
func defaultBranch(r *gitops.Repo, refs gitops.Refs, remote string) string {
	head, known := refs.Find(gitops.RemotePrefix + remote + "/HEAD")
	if known && head.Target != "" {
		return strings.TrimPrefix(head.Target, gitops.RemotePrefix+remote+"/")
	}
	var branch string
	askedDefault(r, remote).Load(&branch)
	return branch
}

func askedDefault(r *gitops.Repo, remote string) store.StateEntry {
	config := r.Config()
	return r.Store.State("default-branch", remoteURL(config, remote))
}

// LearnDefaultBranch asks a remote for its default branch, unless this clone knows it. Only "git clone" records that.
// A remote that does not answer will not take a push either, so a failure is left to the push to report.
func LearnDefaultBranch(r *gitops.Repo, remote string) {
	refs, err := r.Refs()
	if err != nil || defaultBranch(r, refs, remote) != "" {
		return
	}
	listed, err := listRefs(r, briefly(remote), []string{"--symref"}, "HEAD")
	if err != nil {
		return
	}
	if branch, ok := strings.CutPrefix(listed["HEAD"].Target, gitops.LocalPrefix); ok {
		askedDefault(r, remote).Store(branch)
	}
}
