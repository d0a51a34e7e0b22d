package land

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/ledgersync"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/remotes"
)

// fetchTarget brings the base, the lanes and the ledger up to date, and reads the base.
func fetchTarget(p *gates.Project, opts Options) (t target, notices []string, err error) {
	repo := p.Repo()
	name := cmp.Or(opts.Base, p.Config().Base)
	repo.Refresh()
	t, err = locateTarget(repo, name)
	if err != nil {
		return t, nil, err
	}
	if t.Branch == "" {
		return t, nil, noBranch(repo, t, opts)
	}
	// A remote may have the branch although this clone has never fetched it.
	remote := cmp.Or(t.remote, repo.Config().PushRemote(t.Branch))
	if slices.Contains(repo.Config().Remotes(), remote) {
		notices, err = fetchFrom(p, remote, t.Branch, opts)
		if err != nil {
			return t, nil, err
		}
		repo.Refresh()
	}
	t, err = findTarget(repo, name)
	if err == nil && opts.NoPush {
		err = t.keepLocal(repo)
	}
	return t, notices, err
}

func noBranch(repo *gitops.Repo, t target, opts Options) error {
	next := step.Say("name one").Run(opts.again().With("--base", step.Blank))
	if remote := remotes.SingleBranchRemote(repo); remote != "" && opts.Base == "" {
		next = step.Say("this clone fetches no other, so").Run(fetchAll(remote).Then(opts.again()))
	}
	return fmt.Errorf("the base, %s, is no branch that can be moved\n%s", t.Name, next.Line())
}

func fetchFrom(p *gates.Project, remote, branch string, opts Options) (notices []string, err error) {
	opts.Progress.begin("fetch", remote)
	isSeen, err := fetch(p.Repo(), remote, branch)
	publishes := !opts.NoPush && !opts.DryRun
	switch {
	case err != nil && publishes:
		offline := step.Say("try again later; to land in this clone alone").Run(opts.again().With("--no-push"))
		return nil, fmt.Errorf("cannot fetch %s, so nothing has changed: %w\n%s", remote, err, offline.Line())
	case err != nil:
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return []string{fmt.Sprintf("%s could not be fetched, so it is taken as this clone last saw it: %s", remote, cause)}, nil
	case !isSeen && publishes:
		next := fetchAll(remote).Then(opts.again())
		return nil, fmt.Errorf("%s has %s, but this clone is not set to fetch it, as after git clone --bare\n%s", remote, branch, next.Line())
	}
	// Another clone may have started or finished a lane's item.
	return ledgersync.Fetch(p, ledgersync.ToDecide), nil
}

// fetch reports whether this clone now sees the branch as the remote has it, if the remote has it.
func fetch(repo *gitops.Repo, remote, branch string) (isSeen bool, err error) {
	peer := remotes.Peer{Remote: remote}
	if !remotes.IsFetched(repo, remote, branch) {
		tip, err := remotes.ReadRef(repo, peer, gitops.LocalPrefix+branch)
		return tip == "", err
	}
	// The git of a landing that was killed may have left its lock.
	repo.ClearAbandonedLock(gitops.RemotePrefix + remote + "/" + branch)
	return true, remotes.FetchBranches(repo, peer)
}

// fetchAll sets a clone to fetch every branch of a remote, as a plain clone does.
func fetchAll(remote string) step.Step {
	return step.Git("remote", "set-branches", "--add", remote, "*").Then(step.Git("fetch", remote))
}
