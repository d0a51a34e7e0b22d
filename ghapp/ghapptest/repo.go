package ghapptest

import (
	"cmp"
	"fmt"
	"strings"

	"gitgm/gitops/gittest"
)

// Repo is a repository on the stand-in. Its checkout is the very repository that is served, so a commit needs no push.
type Repo struct {
	gittest.Repo
	Installation, ID int64
	Name             string

	github      *GitHub
	pulls       map[int]*Pull
	runs        map[string][]Run
	headOfRun   map[string]string
	jobs        []*Job
	uninstalled bool
}

// Pull is a pull request. Only Branch must be given.
type Pull struct {
	Number int
	Title  string
	// Head is what Branch points at, unless given.
	Head, Branch, Base string
	Draft, Fork        bool

	closed  bool
	updated int64
}

// AddRepo makes an empty repository, named owner/name, on which the App is installed.
func (g *GitHub) AddRepo(installation int64, name string) *Repo {
	r := &Repo{
		Repo: gittest.New(g.t), Installation: installation, Name: name,
		github: g, pulls: map[int]*Pull{}, runs: map[string][]Run{}, headOfRun: map[string]string{},
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	r.ID = g.nextID()
	g.repos = append(g.repos, r)
	return r
}

// Pull returns a pull request as it is now.
func (r *Repo) Pull(number int) Pull {
	r.github.mu.Lock()
	defer r.github.mu.Unlock()
	return *r.pulls[number]
}

// Open opens a pull request, with the next number.
func (r *Repo) Open(pull Pull) Delivery {
	r.github.mu.Lock()
	pull.Number = len(r.pulls) + 1
	pull.Base = cmp.Or(pull.Base, "main")
	pull.Title = cmp.Or(pull.Title, pull.Branch)
	r.github.mu.Unlock()
	return r.change("opened", r.withHead(pull), object{})
}

// Push moves a pull request to a commit, or with "" to where its branch is now.
func (r *Repo) Push(number int, head string) Delivery {
	before := r.Pull(number)
	pull := before
	pull.Head = head
	pull = r.withHead(pull)
	return r.change("synchronize", pull, object{"before": before.Head, "after": pull.Head})
}

// Edit changes a pull request's title, base or draft state.
func (r *Repo) Edit(pull Pull) Delivery { return r.change("edited", pull, object{}) }

// Close closes a pull request. To merge one, merge its branch first.
func (r *Repo) Close(number int) Delivery {
	pull := r.Pull(number)
	pull.closed = true
	return r.change("closed", pull, object{})
}

// Reopen opens a closed pull request again.
func (r *Repo) Reopen(number int) Delivery {
	pull := r.Pull(number)
	pull.closed = false
	return r.change("reopened", pull, object{})
}

// Label puts a label on a pull request.
func (r *Repo) Label(number int) Delivery { return r.change("labeled", r.Pull(number), object{}) }

func (r *Repo) withHead(pull Pull) Pull {
	if pull.Head == "" {
		pull.Head = r.Git("rev-parse", "refs/heads/"+pull.Branch)
	}
	r.Git("update-ref", fmt.Sprintf("refs/pull/%d/head", pull.Number), pull.Head)
	return pull
}

func (r *Repo) change(action string, pull Pull, payload object) Delivery {
	r.github.mu.Lock()
	pull.updated = r.github.nextID()
	r.pulls[pull.Number] = &pull
	r.github.mu.Unlock()
	payload["action"] = action
	payload["number"] = pull.Number
	payload["pull_request"] = r.describePull(&pull)
	return r.event("pull_request", payload)
}

func (r *Repo) describe() object {
	owner, name, _ := strings.Cut(r.Name, "/")
	return object{
		"id": r.ID, "name": name, "full_name": r.Name, "owner": object{"login": owner}, "default_branch": "main",
		"clone_url": r.github.URL + "/" + r.Name + ".git", "custom_properties": object{"teams": []string{"web", "api"}},
	}
}

func (r *Repo) describePull(pull *Pull) object {
	source := r.describe()
	state := "open"
	if pull.Fork {
		source["id"] = r.ID + 1_000_000
		source["full_name"] = "outsider/fork"
	}
	if pull.closed {
		state = "closed"
	}
	return object{
		"number": pull.Number, "title": pull.Title, "draft": pull.Draft, "state": state,
		"head": object{"sha": pull.Head, "ref": pull.Branch, "repo": source},
		"base": object{"ref": pull.Base, "repo": r.describe()},
	}
}
