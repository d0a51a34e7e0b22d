// Package gitops is the only package that starts git. It offers git's verbs
// with typed results, the lanes of a repository, and trial merges between them.
package gitops

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// OID is an object's name in hex: 40 digits, or 64 under SHA-256. The empty OID names nothing.
type OID string

// Short is the abbreviation shown to people.
func (id OID) Short() string { return string(id[:min(len(id), 8)]) }

// UnmarshalJSON takes only hex digits, so that a name from a note can never pass for an option of git.
func (id *OID) UnmarshalJSON(data []byte) error {
	var text string
	if err := json.Unmarshal(data, &text); err != nil {
		return err
	}
	if strings.Trim(text, "0123456789abcdef") != "" {
		return fmt.Errorf("%q is not the name of an object", text)
	}
	*id = OID(text)
	return nil
}

// Repo is one look at a repository, for one command or job. It remembers the
// config, refs and worktrees that it has read, so a long-lived program opens a
// new one each time it looks. It is safe for concurrent use.
type Repo struct {
	Root      string // the worktree that it was opened in; empty in a bare repository
	GitDir    string
	CommonDir string // shared by all worktrees
	Prefix    string // the folder that it was opened in, from Root, with a closing slash
	Shallow   bool

	ctx       context.Context
	sha256    bool
	env       []string // for any worktree
	ownEnv    []string // in addition, for the worktree that it was opened in
	config    func() (Config, error)
	refs      func() ([]Ref, error)
	worktrees func() ([]Worktree, error)
	heir      func() heir
	objects   objectReader
	scratch   scratchStore
	held      sync.Map // OID to []byte: content that git does not have
	unread    sync.Map // stand-in OID to diskFile
	trees     sync.Map // OID to []treeEntry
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
	r := &Repo{ctx: ctx, env: append(withoutLocalVariables(os.Environ()), opts.Env...)}
	if opts.Dir == "" {
		r.ownEnv = inheritedLocation()
	}
	out, err := r.run(command{dir: opts.Dir, env: r.ownEnv, args: []string{
		"rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir", "--show-object-format",
		"--is-shallow-repository", "--is-bare-repository", "--show-prefix", "--show-toplevel",
	}})
	facts := strings.Split(string(out), "\n")
	if root, planted := r.plantedIn(facts[0]); planted {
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
	r.sha256 = facts[2] == "sha256"
	r.Shallow = facts[3] == "true"
	r.Refresh()
	return r, nil
}

func explainOpen(dir string, err error) error {
	var failed *CommandError
	if !errors.As(err, &failed) {
		return err
	}
	if dir == "" {
		dir, _ = os.Getwd()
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
	r.config = sync.OnceValues(r.readConfig)
	r.refs = sync.OnceValues(r.readRefs)
	r.worktrees = sync.OnceValues(r.readWorktrees)
	r.heir = sync.OnceValue(func() heir {
		config, _ := r.Config()
		return r.findHeir(config)
	})
}

// Close ends the Repo's git processes and removes its temporary objects.
func (r *Repo) Close() {
	r.objects.stop()
	r.scratch.remove()
}

// StateDir holds locks, counters and logs. Its loss costs no work and no event.
func (r *Repo) StateDir() string { return filepath.Join(r.CommonDir, "gm", "state") }

// CacheDir holds what can be worked out again. It may be deleted at any time.
func (r *Repo) CacheDir() string { return filepath.Join(r.CommonDir, "gm", "cache") }
