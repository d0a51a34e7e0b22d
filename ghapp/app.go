// Package ghapp turns GitHub's events into check runs. An event becomes tasks,
// which the caller may queue; processing a repository's tasks brings its check
// runs up to date with its open pull requests.
package ghapp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gitgm/ghapp/internal/api"
	"gitgm/ghapp/internal/pace"
)

// Options say where GitHub is, who we are there, and where mirrors are kept.
type Options struct {
	// GitHubURL is the site, such as https://github.com. It has no default.
	GitHubURL string
	// APIURL, when empty, follows from GitHubURL.
	APIURL string
	// AppID and PrivateKey identify an App. Without them, Token is used.
	AppID      int64
	PrivateKey []byte
	Token      string
	// MirrorDir holds a mirror of each repository. It may be lost at any time.
	MirrorDir string
	// Transport, when not nil, carries the API's requests.
	Transport http.RoundTripper
	// Logger, when not nil, hears of each check written.
	Logger *slog.Logger
	// Paces is shared by all servers of one App. When nil, it is kept in memory.
	Paces PaceStore
	// Clock, when nil, is the machine's.
	Clock Clock
}

// PaceStore keeps what each installation has used of GitHub's limits.
type PaceStore = pace.Store

// Clock is the time by which requests are paced.
type Clock = pace.Clock

// App checks pull requests. It is safe for concurrent use on different repositories.
type App struct {
	host      *api.Host
	mirrorDir string
	log       *slog.Logger
	clock     Clock
}

// New checks the options. It makes no request.
func New(opts Options) (*App, error) {
	if opts.MirrorDir == "" {
		return nil, errors.New("no folder is given for the mirrors")
	}
	clock := cmp.Or(opts.Clock, pace.System)
	host, err := api.NewHost(api.Config{
		WebURL: opts.GitHubURL, APIURL: opts.APIURL, AppID: opts.AppID, PrivateKey: opts.PrivateKey, Token: opts.Token, Transport: opts.Transport,
		Paces: cmp.Or(opts.Paces, pace.InMemory()), Clock: clock,
	})
	if err != nil {
		return nil, err
	}
	if opts.Logger == nil {
		opts.Logger = slog.New(slog.DiscardHandler)
	}
	return &App{host: host, mirrorDir: opts.MirrorDir, log: opts.Logger, clock: clock}, nil
}

// Memory keeps what the App knows of one repository between calls of Process.
type Memory interface {
	// Load returns what was last saved, or nothing.
	Load(ctx context.Context) ([]byte, error)
	// Save replaces it. Saving nothing means that the repository is forgotten.
	Save(ctx context.Context, state []byte) error
}

// Rest is the writes that Process left for later, to keep within GitHub's limits or to let other work in.
type Rest struct {
	// Task is to be processed after the wait. A newer task does its work too, and may only follow it.
	Task Task
	Wait time.Duration
}

// Process carries out tasks of one repository, oldest first, and returns any
// rest. Only one call at a time may work on a repository. After an error or a
// kill, call it again with the same tasks, and any that came since.
func (a *App) Process(ctx context.Context, tasks []Task, memory Memory) (*Rest, error) {
	for i, task := range slices.Backward(tasks) {
		if task.Kind == Forget {
			if err := a.forget(ctx, task.Repository, memory); err != nil {
				return nil, err
			}
			tasks = tasks[i+1:]
			break
		}
	}
	if len(tasks) == 0 {
		return nil, nil
	}
	p, err := a.newPass(ctx, tasks, memory)
	if err != nil {
		return nil, err
	}
	rest, err := p.run()
	if errors.Is(err, api.ErrGone) {
		a.log.Warn("dropping the deliveries", "repository", tasks[0].Repository.Name, "error", err)
		return nil, a.forget(ctx, tasks[0].Repository, memory)
	}
	return rest, err
}

// RateLimited reports whether an error is one of GitHub's rate limits, and how long it holds.
func RateLimited(err error) (wait time.Duration, limited bool) {
	hold, limited := errors.AsType[*pace.Hold](err)
	if !limited {
		return 0, false
	}
	return hold.Wait, true
}

func (a *App) forget(ctx context.Context, repo Repository, memory Memory) error {
	a.log.Info("forgetting a repository", "repository", repo.Key())
	if err := a.RemoveMirror(repo); err != nil {
		return err
	}
	return memory.Save(ctx, nil)
}

func (a *App) mirrorOf(repo Repository) string {
	return filepath.Join(a.mirrorDir, filepath.FromSlash(repo.Key())+".git")
}

// Mirrors lists the repositories that have a mirror on this machine, without their names.
func (a *App) Mirrors() []Repository {
	var repos []Repository
	installations, _ := os.ReadDir(a.mirrorDir) // it is made with the first mirror
	for _, installation := range installations {
		mirrors, _ := os.ReadDir(filepath.Join(a.mirrorDir, installation.Name())) // a stray file holds none
		for _, mirror := range mirrors {
			var repo Repository
			key, _ := strings.CutSuffix(installation.Name()+"/"+mirror.Name(), ".git")
			if _, err := fmt.Sscanf(key, "%d/%d", &repo.Installation, &repo.ID); err == nil && repo.Key() == key {
				repos = append(repos, repo)
			}
		}
	}
	return repos
}

// RemoveMirror deletes this machine's copy of a repository, and its token.
func (a *App) RemoveMirror(repo Repository) error {
	a.host.Repo(repo.Installation, repo.ID, repo.Name).DropToken()
	dir := a.mirrorOf(repo)
	err := os.RemoveAll(dir)
	_ = os.Remove(filepath.Dir(dir)) // goes with the installation's last mirror
	return err
}
