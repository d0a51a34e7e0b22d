package api

import (
	"context"
	"fmt"
	"net/http"

	"gitgm/ghapp/internal/pullcheck"
	"gitgm/gitops"
)

// PageSize is the most that GitHub lists in one answer.
const PageSize = 100

// recentPulls is how many pull requests RecentPulls looks at.
const recentPulls = 20

// pullRequest is what we read of one.
type pullRequest struct {
	Number int    `json:"number"`
	Title  string `json:"title"`
	State  string `json:"state"`
	Draft  bool   `json:"draft"`
	Head   struct {
		side
		SHA gitops.OID `json:"sha"`
	} `json:"head"`
	Base side `json:"base"`
}

type side struct {
	Ref  string     `json:"ref"`
	Repo Repository `json:"repo"`
}

func (p pullRequest) isOpen() bool { return p.State != "closed" }

// get reads the answer at a path below the repository's.
func (r *Repo) get(ctx context.Context, path string, into any) (nextPage int, err error) {
	request, err := r.client.NewRequest(http.MethodGet, "repos/"+r.Name()+path, nil)
	if err != nil {
		return 0, err
	}
	response, err := r.client.Do(ctx, request, into)
	if err != nil {
		return 0, err
	}
	return response.NextPage, nil
}

// Pull returns a pull request, and whether it is open. It fails with ErrUnknown for one that GitHub does not show.
func (r *Repo) Pull(ctx context.Context, number int) (pullcheck.Pull, bool, error) {
	var pull pullRequest
	if _, err := r.get(ctx, fmt.Sprint("/pulls/", number), &pull); isNotFound(err) {
		return pullcheck.Pull{}, false, ErrUnknown
	} else if err != nil {
		return pullcheck.Pull{}, false, err
	}
	read, err := r.read(pull)
	return read, pull.isOpen(), err
}

// OpenPulls lists every open pull request.
func (r *Repo) OpenPulls(ctx context.Context) (all []pullcheck.Pull, err error) {
	for page := 1; page != 0 && err == nil; {
		var pulls []pullcheck.Pull
		pulls, page, err = r.list(ctx, fmt.Sprintf("sort=created&direction=asc&per_page=%d&page=%d", PageSize, page))
		all = append(all, pulls...)
	}
	return all, err
}

// RecentPulls lists the open pull requests that changed last.
func (r *Repo) RecentPulls(ctx context.Context) ([]pullcheck.Pull, error) {
	pulls, _, err := r.list(ctx, fmt.Sprint("sort=updated&direction=desc&per_page=", recentPulls))
	return pulls, err
}

func (r *Repo) list(ctx context.Context, query string) (pulls []pullcheck.Pull, nextPage int, err error) {
	var page []pullRequest
	nextPage, err = r.get(ctx, "/pulls?state=open&"+query, &page)
	if isNotFound(err) {
		return nil, 0, fmt.Errorf("%w: %w", ErrGone, err)
	} else if err != nil {
		return nil, 0, err
	}
	for _, pull := range page {
		read, err := r.read(pull)
		if err != nil {
			return nil, 0, err
		}
		if pull.isOpen() {
			pulls = append(pulls, read)
		}
	}
	return pulls, nextPage, nil
}

func (r *Repo) read(pull pullRequest) (pullcheck.Pull, error) {
	home := pull.Base.Repo
	source := pull.Head.Repo
	switch {
	case home.ID != 0 && home.ID != r.key[1]:
		return pullcheck.Pull{}, fmt.Errorf("%s is now the name of another repository", r.Name())
	case pull.isOpen() && !pull.isComplete():
		return pullcheck.Pull{}, fmt.Errorf("GitHub describes a pull request of %s without its number, head.sha or base.ref", r.Name())
	case home.Path() != "":
		r.rename(home.Path())
	}
	r.OfferCloneURL(home.CloneURL)
	// A fork that was deleted has no name.
	fork := source.Path() != home.Path()
	if source.ID != 0 {
		fork = source.ID != r.key[1]
	} else if source.Path() != "" {
		fork = source.Path() != r.Name()
	}
	return pullcheck.Pull{
		Number: pull.Number, Title: pull.Title, Draft: pull.Draft, Head: pull.Head.SHA, Branch: pull.Head.Ref, Fork: fork || pull.Head.Ref == "",
		Base: pull.Base.Ref, OnDefault: home.isDefault(pull.Base.Ref),
	}, nil
}

// MayWrite reports whether GitHub says that a user has write access.
func (r *Repo) MayWrite(ctx context.Context, login string) (bool, error) {
	var level struct {
		Permission string `json:"permission"`
	}
	_, err := r.get(ctx, "/collaborators/"+login+"/permission", &level)
	if isNotFound(err) || lacksPermission(err) {
		return false, nil
	}
	return level.Permission == "admin" || level.Permission == "maintain" || level.Permission == "write", err
}

func (p pullRequest) isComplete() bool { return p.Number > 0 && p.Head.SHA != "" && p.Base.Ref != "" }
