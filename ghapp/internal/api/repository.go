package api

import (
	"cmp"
	"net"
	"net/url"
)

// Repository is what we read of one, in an answer or an event. go-github's type
// reads every field, and so fails on a custom property that holds a list.
type Repository struct {
	ID            int64  `json:"id"`
	FullName      string `json:"full_name"`
	CloneURL      string `json:"clone_url"`
	DefaultBranch string `json:"default_branch"`
	Name          string `json:"name"`
	Owner         struct {
		Login string `json:"login"`
	} `json:"owner"`
}

// Path returns owner/name, or nothing.
func (r Repository) Path() string {
	if r.FullName == "" && r.Owner.Login != "" {
		return r.Owner.Login + "/" + r.Name
	}
	return r.FullName
}

func (r Repository) isDefault(branch string) bool {
	isUsual := branch == "main" || branch == "master"
	return branch == r.DefaultBranch || r.DefaultBranch == "" && isUsual
}

// CloneURL returns where git finds the repository.
func (r *Repo) CloneURL() string { return cmp.Or(r.cloneURL, r.URL()+".git") }

// OfferedCloneURL returns the last offer that was taken, or nothing.
func (r *Repo) OfferedCloneURL() string { return r.cloneURL }

// OfferCloneURL takes GitHub's word for where git finds the repository, unless that would send the token elsewhere.
func (r *Repo) OfferCloneURL(text string) {
	offered, err := parseURL(text)
	if err == nil && (sameMachine(offered, r.host.webURL) || sameMachine(offered, r.host.apiURL)) {
		r.cloneURL = offered.String()
	}
}

func sameMachine(a, b *url.URL) bool {
	isLoopback := func(u *url.URL) bool { return u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback() }
	sameHost := a.Hostname() == b.Hostname() || isLoopback(a) && isLoopback(b)
	return a.Scheme == b.Scheme && sameHost
}
