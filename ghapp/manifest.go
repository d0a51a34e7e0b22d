package ghapp

import (
	"context"
	"encoding/json"
	"net/url"

	"gitgm/ghapp/internal/api"
)

// Registration is a new App, to be made through GitHub's manifest flow.
type Registration struct {
	GitHubURL string
	Name      string
	// Organization owns the App; when empty, the person who confirms it does.
	Organization string
	// WebhookURL is where GitHub delivers events, and RedirectURL where it sends the browser with a code.
	WebhookURL, RedirectURL string
}

// Credentials are what a server needs to act as the App.
type Credentials struct {
	AppID         int64
	PrivateKey    []byte
	WebhookSecret string
	// InstallURL is the page on which to install the App.
	InstallURL string
}

type manifest struct {
	Name string `json:"name"`
	URL  string `json:"url"`
	Hook struct {
		URL string `json:"url"`
	} `json:"hook_attributes"`
	RedirectURL string            `json:"redirect_url"`
	Description string            `json:"description"`
	Public      bool              `json:"public"`
	Events      []string          `json:"default_events"`
	Permissions map[string]string `json:"default_permissions"`
}

// Form returns where a browser must post, and the value of the form's "manifest" field.
// GitHub hands state back with the code.
func (r Registration) Form(state string) (action, field string, err error) {
	host, err := api.NewHost(api.Config{WebURL: r.GitHubURL})
	if err != nil {
		return "", "", err
	}
	m := manifest{
		Name: r.Name, URL: r.WebhookURL, RedirectURL: r.RedirectURL,
		Description: "Checks pull requests for overlap, duplicates, departures from the plan and unfinished work.",
		Events:      []string{"check_run", "check_suite", "merge_group", "pull_request", "push", "repository"},
		Permissions: map[string]string{"checks": "write", "contents": "read", "merge_queues": "read", "metadata": "read", "pull_requests": "read"},
	}
	m.Hook.URL = r.WebhookURL
	action = host.WebURL()
	if r.Organization != "" {
		action += "/organizations/" + url.PathEscape(r.Organization)
	}
	encoded, err := json.Marshal(m)
	return action + "/settings/apps/new?state=" + url.QueryEscape(state), string(encoded), err
}

// Complete trades the code that GitHub sent to RedirectURL for the App's credentials. It works once.
func (r Registration) Complete(ctx context.Context, code string) (Credentials, error) {
	host, err := api.NewHost(api.Config{WebURL: r.GitHubURL})
	if err != nil {
		return Credentials{}, err
	}
	app, err := host.Register(ctx, code)
	return Credentials{
		AppID: app.GetID(), PrivateKey: []byte(app.GetPEM()), WebhookSecret: app.GetWebhookSecret(), InstallURL: app.GetHTMLURL() + "/installations/new",
	}, err
}
