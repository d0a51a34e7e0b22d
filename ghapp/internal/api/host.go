// Package api is the part of GitHub's REST API that the App uses.
package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/bradleyfalzon/ghinstallation/v2"
	"github.com/google/go-github/v62/github"

	"gitgm/ghapp/internal/pace"
)

// Config says where GitHub is, and who we are there: an App, or the holder of a token.
type Config struct {
	WebURL, APIURL string
	AppID          int64
	PrivateKey     []byte
	Token          string
	Transport      http.RoundTripper
	// Paces and Clock are needed for a Repo.
	Paces pace.Store
	Clock pace.Clock
}

// Host is one GitHub. It holds tokens, in memory only.
type Host struct {
	config Config
	// webURL has no closing slash, and apiURL has one.
	webURL, apiURL *url.URL
	sessions       sync.Map // [2]int64 of installation and repository, to *ghinstallation.Transport
}

// NewHost checks the configuration. It makes no request.
func NewHost(config Config) (*Host, error) {
	web, err := parseURL(config.WebURL)
	if err != nil {
		return nil, err
	}
	root, told := strings.CutSuffix(web.Path, enterprisePath)
	web.Path = root
	if web.Host == "api.github.com" {
		web.Host = "github.com"
	}
	apiURL, err := parseURL(cmp.Or(config.APIURL, apiOf(*web)))
	if err != nil {
		return nil, err
	}
	if config.Transport == nil {
		config.Transport = http.DefaultTransport
	}
	if !told && config.APIURL == "" && strings.HasSuffix(apiURL.Path, enterprisePath) {
		config.Transport = &mount{next: config.Transport, root: root}
	}
	apiURL.Path += "/"
	if config.AppID != 0 {
		if _, err := ghinstallation.NewAppsTransport(config.Transport, config.AppID, config.PrivateKey); err != nil {
			return nil, errors.New("the private key is not an RSA key in PEM form: download one from the App's settings")
		}
	}
	return &Host{config: config, webURL: web, apiURL: apiURL}, nil
}

// WebURL returns the site's address, with no closing slash.
func (h *Host) WebURL() string { return h.webURL.String() }

func parseURL(text string) (*url.URL, error) {
	parsed, err := url.Parse(strings.TrimRight(text, "/"))
	if err != nil || !isPlainWebAddress(parsed) {
		return nil, errors.New("GitHub's address must look like https://github.com, with no user or password in it")
	}
	return parsed, nil
}

// apiOf finds the API: GitHub's own clouds have it on a subdomain, and Enterprise Server under a path.
func apiOf(web url.URL) string {
	if web.Host == "github.com" || strings.HasSuffix(web.Host, ".ghe.com") {
		return "https://api." + web.Host
	}
	return web.String() + enterprisePath
}

func (h *Host) client(transport http.RoundTripper) *github.Client {
	client := github.NewClient(&http.Client{Transport: transport})
	client.BaseURL = h.apiURL
	client.UserAgent = "git-gm-app"
	return client
}

// Repo is one repository, reached with a token that is good for no other.
type Repo struct {
	host        *Host
	key         [2]int64
	owner, name string
	cloneURL    string
	pacer       pace.Pacer
	transport   http.RoundTripper
	client      *github.Client
}

// Repo returns the client of a repository, by its installation, its id and its owner/name.
func (h *Host) Repo(installation, id int64, name string) *Repo {
	pacer := pace.Pacer{Store: h.config.Paces, Clock: h.config.Clock, Installation: installation, Repository: id}
	r := &Repo{host: h, key: [2]int64{installation, id}, pacer: pacer, transport: patient{h.config.Transport, pacer}}
	r.rename(name)
	r.client = h.client(signed{r})
	return r
}

// Name returns owner/name.
func (r *Repo) Name() string { return r.owner + "/" + r.name }

// rename follows a repository to its new owner/name.
func (r *Repo) rename(name string) { r.owner, r.name, _ = strings.Cut(name, "/") }

// URL returns the repository's page.
func (r *Repo) URL() string { return r.host.WebURL() + "/" + r.Name() }

// Token returns a token that is good for at least a minute.
func (r *Repo) Token(ctx context.Context) (string, error) {
	config := r.host.config
	if config.AppID == 0 {
		return config.Token, nil
	}
	session, ok := r.host.sessions.Load(r.key)
	if !ok {
		fresh, err := ghinstallation.New(r.transport, config.AppID, r.key[0], config.PrivateKey)
		if err != nil {
			return "", err
		}
		fresh.BaseURL = r.host.apiURL.String()
		fresh.InstallationTokenOptions = &github.InstallationTokenOptions{RepositoryIDs: []int64{r.key[1]}}
		session, _ = r.host.sessions.LoadOrStore(r.key, fresh)
	}
	token, err := session.(*ghinstallation.Transport).Token(ctx)
	if refusal, ok := errors.AsType[*ghinstallation.HTTPError](err); ok && refusal.Response != nil {
		refusal.Response.Body.Close()
		switch refusal.Response.StatusCode {
		case http.StatusNotFound, http.StatusUnprocessableEntity:
			return "", fmt.Errorf("%w: %s answers %d to the request for a token", ErrGone, r.host.apiURL, refusal.Response.StatusCode)
		case http.StatusUnauthorized:
			return "", fmt.Errorf("%w: check the App's id, its private key and this machine's clock", err)
		}
	}
	return token, err
}

// DropToken forgets a token that was refused, or is no longer needed.
func (r *Repo) DropToken() { r.host.sessions.Delete(r.key) }

// Register ends the manifest flow: it trades GitHub's code for the new App's credentials.
func (h *Host) Register(ctx context.Context, code string) (*github.AppConfig, error) {
	config, _, err := h.client(h.config.Transport).Apps.CompleteAppManifest(ctx, url.PathEscape(code))
	if err != nil {
		// The code is as good as the private key, and an error quotes the URL.
		return nil, errors.New(strings.ReplaceAll(err.Error(), url.PathEscape(code), "CODE"))
	}
	return config, nil
}

func isPlainWebAddress(u *url.URL) bool {
	isWeb := u.Scheme == "https" || u.Scheme == "http"
	return isWeb && u.Host != "" && u.User == nil
}
