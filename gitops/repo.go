package gitops

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"gitgm/gitops/internal/git"
	"gitgm/gitops/store"
)

// Repo runs git's verbs on one repository, for one command or job. It remembers
// the config, refs and worktrees that it has read, so a long-lived program opens
// a new one for each job. It is safe for concurrent use.
type Repo struct {
	Root      string // the worktree that it was opened in; empty in a bare repository
	GitDir    string
	CommonDir string // shared by all worktrees
	Prefix    string // the folder that it was opened in, from Root, with a closing slash
	Shallow   bool

	// Objects reads blobs and trees.
	Objects *Objects
	// Store holds locks, caches and logs.
	Store store.Store
	// Git starts git. Only the packages of gitops can make the commands that it takes.
	Git *git.Runner

	config     func() (Config, error)
	refs       func() (Refs, error)
	worktrees  func() (Worktrees, error)
	remembered sync.Map
}

// OpenOptions say which repository to open.
type OpenOptions struct {
	// Dir is any folder in the repository. When it is empty, the current folder
	// and git's variables decide, as they must in a git hook.
	Dir string
	// Env holds extra KEY=value settings for every git process.
	Env []string
}

// Open finds the repository. Its git processes end when ctx does, or at Close.
func Open(ctx context.Context, opts OpenOptions) (*Repo, error) {
	r := &Repo{Git: &git.Runner{Context: ctx, Env: append(git.WithoutLocalVariables(os.Environ()), opts.Env...)}}
	if opts.Dir == "" {
		r.Git.OwnEnv = git.InheritedLocation()
	}
	out, err := r.Git.Run(git.Command{Dir: opts.Dir, Env: r.Git.OwnEnv, Args: []string{
		"rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir", "--show-object-format",
		"--is-shallow-repository", "--is-bare-repository", "--show-prefix", "--show-toplevel",
	}})
	facts := strings.Split(string(out), "\n")
	if root, planted := plantedIn(r.Git, facts[0]); planted {
		clone, err := Open(ctx, OpenOptions{Dir: root, Env: opts.Env})
		if err == nil {
			clone.Prefix = prefixIn(root, opts.Dir)
		}
		return clone, err
	}
	// --show-toplevel fails in a bare repository, after the rest is printed.
	if bare := len(facts) > 4 && facts[4] == "true"; !bare {
		if err != nil {
			return nil, explainOpen(opts.Dir, err)
		}
		if len(facts) != 8 {
			return nil, errors.New("git gm needs git 2.39 or later, and a repository whose path has no line break")
		}
		r.Prefix = facts[5]
		r.Root = filepath.Clean(facts[6])
	}
	r.GitDir = filepath.Clean(facts[0])
	r.CommonDir = filepath.Clean(facts[1])
	r.Git.Root = r.Root
	r.Git.GitDir = r.GitDir
	r.Git.CommonDir = r.CommonDir
	r.Store = store.In(ctx, r.CommonDir)
	r.Git.Log = func() *slog.Logger { return r.Store.Logger("git") }
	r.Objects = &Objects{git: r.Git, sha256: facts[2] == "sha256"}
	r.Shallow = facts[3] == "true"
	r.Refresh()
	return r, nil
}

func explainOpen(dir string, err error) error {
	var failed *git.Error
	if !errors.As(err, &failed) {
		return err
	}
	if dir == "" {
		dir, _ = os.Getwd() // it only makes the message clearer
	}
	switch {
	case strings.Contains(failed.Stderr, "not a git repository"):
		return fmt.Errorf("%s is not inside a git repository: change to one, or run git init", dir)
	case strings.Contains(failed.Stderr, "must be run in a work tree"):
		return fmt.Errorf("%s is inside git's own folder: change to the worktree", dir)
	}
	return err
}

// Refresh forgets the config, refs and worktrees, after this process has changed them.
// Nothing else may use the Repo during the call.
func (r *Repo) Refresh() {
	r.config = sync.OnceValues(r.ReadConfig)
	r.refs = sync.OnceValues(r.readRefs)
	r.worktrees = sync.OnceValues(r.ReadWorktrees)
	r.remembered.Clear()
	r.Git.Resume()
}

// Remember computes a value once, until the Repo is refreshed. As with a context, the key's type should be private to the caller.
func Remember[T any](r *Repo, key any, compute func() T) T {
	get, _ := r.remembered.LoadOrStore(key, sync.OnceValue(compute))
	return get.(func() T)()
}

// Close ends the Repo's git processes and removes its temporary objects.
func (r *Repo) Close() {
	r.Objects.reader.stop()
	r.Objects.scratch.remove()
}

// Environ is this process's environment for a command in another worktree: without the variables that tie git to this one.
func Environ() []string { return git.WithoutLocalVariables(os.Environ()) }

// CommandError is a run of git that failed.
type CommandError = git.Error
