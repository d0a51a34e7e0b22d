package api

import (
	"context"
	"fmt"

	"github.com/google/go-github/v62/github"

	"gitgm/ghapp/internal/policy"
	"gitgm/gitops"
)

// PageSize is the most that GitHub lists in one answer.
const PageSize = 100

// recentPulls is how many pull requests RecentPulls looks at.
const recentPulls = 20

// Pull returns a pull request, and whether it is open.
func (r *Repo) Pull(ctx context.Context, number int) (policy.Pull, bool, error) {
	pull, _, err := r.client.PullRequests.Get(ctx, r.owner, r.name, number)
	if isNotFound(err) {
		return policy.Pull{}, false, nil
	}
	if err != nil {
		return policy.Pull{}, false, err
	}
	read, err := r.read(pull)
	return read, pull.GetState() == "open", err
}

// OpenPulls lists every open pull request.
func (r *Repo) OpenPulls(ctx context.Context) ([]policy.Pull, error) {
	opts := &github.PullRequestListOptions{State: "open", Sort: "created", Direction: "asc", ListOptions: github.ListOptions{PerPage: PageSize}}
	var all []policy.Pull
	for {
		pulls, next, err := r.list(ctx, opts)
		if all = append(all, pulls...); err != nil || next == 0 {
			return all, err
		}
		opts.Page = next
	}
}

// RecentPulls lists the open pull requests that changed last.
func (r *Repo) RecentPulls(ctx context.Context) ([]policy.Pull, error) {
	pulls, _, err := r.list(ctx, &github.PullRequestListOptions{
		State: "open", Sort: "updated", Direction: "desc", ListOptions: github.ListOptions{PerPage: recentPulls},
	})
	return pulls, err
}

func (r *Repo) list(ctx context.Context, opts *github.PullRequestListOptions) (pulls []policy.Pull, nextPage int, err error) {
	page, response, err := r.client.PullRequests.List(ctx, r.owner, r.name, opts)
	if isNotFound(err) {
		return nil, 0, ErrGone
	}
	if err != nil {
		return nil, 0, err
	}
	for _, pull := range page {
		read, err := r.read(pull)
		if err != nil {
			return nil, 0, err
		}
		pulls = append(pulls, read)
	}
	return pulls, response.NextPage, nil
}

func (r *Repo) read(pull *github.PullRequest) (policy.Pull, error) {
	home := pull.GetBase().GetRepo()
	if home.GetID() != r.key[1] {
		return policy.Pull{}, fmt.Errorf("%s is now the name of another repository", r.Name())
	}
	r.Rename(home.GetFullName())
	return policy.Pull{
		Number: pull.GetNumber(), Title: pull.GetTitle(), Draft: pull.GetDraft(),
		Head: gitops.OID(pull.GetHead().GetSHA()), Branch: pull.GetHead().GetRef(), Fork: pull.GetHead().GetRepo().GetID() != home.GetID(),
		Base: pull.GetBase().GetRef(), OnDefault: pull.GetBase().GetRef() == home.GetDefaultBranch(),
	}, nil
}

// MayWrite reports whether a user has write access.
func (r *Repo) MayWrite(ctx context.Context, login string) (bool, error) {
	level, _, err := r.client.Repositories.GetPermissionLevel(ctx, r.owner, r.name, login)
	if isNotFound(err) {
		return false, nil
	}
	return level.GetPermission() == "admin" || level.GetPermission() == "write", err
}
