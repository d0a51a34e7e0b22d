// Package setup is git-gm-app setup: it registers an App through GitHub's manifest flow.
package setup

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"html/template"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"gitgm/ghapp"
	"gitgm/gitops/shellword"
)

const (
	keyFile      = "private-key.pem"
	settingsFile = "git-gm-app.env"
)

const formPage = `<!doctype html><meta charset="utf-8"><title>git gm</title>
<h1>Register git gm as a GitHub App</h1>
<p>It may write checks, and read code, pull requests and merge queues. GitHub will ask you to confirm.</p>
<form method="post" action="{{.Action}}"><input type="hidden" name="manifest" value="{{.Manifest}}"><button>Continue to GitHub</button></form>
`

// Settings are the command's flags.
type Settings struct {
	ghapp.Registration
	// Port is on loopback; 0 picks a free one.
	Port int
	// Dir is where the key and the settings are saved.
	Dir string
}

// flow is one registration, waiting for the browser.
type flow struct {
	Settings
	// state is in the page's address too, so that no other user of this machine can start the flow.
	state string
	once  sync.Mutex
	done  chan result
}

type result struct {
	installURL string
	err        error
}

// Run serves a page that sends the browser to GitHub, and saves the credentials that come back.
func Run(ctx context.Context, s Settings, out io.Writer) (err error) {
	if s.WebhookURL, err = webhookURL(s.WebhookURL); err != nil {
		return err
	}
	if _, _, err := s.Form(""); err != nil {
		return err
	}
	if s.Dir, err = prepareDir(s.Dir); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", s.Port))
	if err != nil {
		return err
	}
	home := "http://" + listener.Addr().String()
	s.RedirectURL = home + "/done"
	f := &flow{Settings: s, state: rand.Text(), done: make(chan result, 1)}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /"+f.state, f.showForm)
	mux.HandleFunc("GET /done", f.complete)
	server := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }()
	defer func() { _ = server.Shutdown(ctx) }()

	fmt.Fprintf(out, "Open this page in a browser that is signed in to GitHub:\n  %s/%s\n", home, f.state)
	select {
	case <-ctx.Done():
		return errors.New("interrupted: nothing was saved")
	case r := <-f.done:
		if r.err == nil {
			fmt.Fprintf(out, "The App is registered. Start it:\n  set -a; . %s; git-gm-app serve\nThen install it on your repositories:\n  %s\n",
				shellword.Quote(filepath.Join(s.Dir, settingsFile)), r.installURL)
		}
		return r.err
	}
}

func webhookURL(text string) (string, error) {
	address, err := url.Parse(text)
	if err != nil || address.Host == "" || !slices.Contains([]string{"https", "http"}, address.Scheme) {
		return "", errors.New("say where GitHub can reach the server: --url https://HOST")
	}
	address.Path = strings.TrimSuffix(address.Path, "/")
	if !strings.HasSuffix(address.Path, "/webhook") {
		address.Path += "/webhook"
	}
	return address.String(), nil
}

// prepareDir fails now rather than later, since GitHub gives out the key only once.
func prepareDir(dir string) (string, error) {
	for _, name := range []string{keyFile, settingsFile} {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return "", fmt.Errorf("%s exists, and may belong to an App in use: move it, or choose another --data-dir", filepath.Join(dir, name))
		}
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	probe, err := os.MkdirTemp(dir, "probe")
	if err != nil {
		return "", err
	}
	_ = os.Remove(probe)
	return filepath.Abs(dir)
}

func (f *flow) showForm(w http.ResponseWriter, _ *http.Request) {
	action, manifest, _ := f.Form(f.state) // Run has tried it
	_ = template.Must(template.New("").Parse(formPage)).Execute(w, struct{ Action, Manifest string }{action, manifest})
}

func (f *flow) complete(w http.ResponseWriter, r *http.Request) {
	if r.FormValue("state") != f.state || !f.once.TryLock() {
		http.Error(w, "This is not the registration that git-gm-app setup is waiting for.", http.StatusForbidden)
		return
	}
	credentials, err := f.Complete(context.WithoutCancel(r.Context()), r.FormValue("code"))
	if err != nil {
		f.once.Unlock()
		http.Error(w, fmt.Sprintf("GitHub did not hand over the App: %v\nReload this page to try again.", err), http.StatusBadGateway)
		return
	}
	if err = f.save(credentials); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	} else {
		fmt.Fprintln(w, "The App is registered. The terminal says what to do next.")
	}
	f.done <- result{credentials.InstallURL, err}
}

func (f *flow) save(c ghapp.Credentials) error {
	key := filepath.Join(f.Dir, keyFile)
	settings := fmt.Appendf(nil, "GM_APP_ID=%d\nGM_PRIVATE_KEY_FILE=%s\nGM_WEBHOOK_SECRET=%s\nGM_GITHUB_URL=%s\nGM_DATA_DIR=%s\n",
		c.AppID, shellword.Quote(key), shellword.Quote(c.WebhookSecret), shellword.Quote(f.GitHubURL), shellword.Quote(f.Dir))
	if err := errors.Join(os.WriteFile(key, c.PrivateKey, 0o600), os.WriteFile(filepath.Join(f.Dir, settingsFile), settings, 0o600)); err != nil {
		return fmt.Errorf("the App is registered, but its credentials could not be saved; make new ones in its settings on GitHub: %w", err)
	}
	return nil
}
