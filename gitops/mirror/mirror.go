// Package mirror keeps a bare copy of some of a remote's refs.
package mirror

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// looseRefLimit is how many refs one fetch may write before they are packed: every later git process reads them all.
const looseRefLimit = 20

// Mirror is a bare copy of some of a remote's refs. It has no worktree, hooks
// or remote, and ignores the machine's git settings, so nothing that it holds
// can be run. One process at a time may write to it.
type Mirror struct{ git *git.Runner }

// Env is the environment in which to open a mirror's folder as a Repo.
func Env() []string {
	return []string{"GIT_CONFIG_NOSYSTEM=1", "GIT_ATTR_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_PARAMETERS=", "GIT_CONFIG_COUNT=0"}
}

// Open opens the mirror in a folder, and makes it if there is none.
func Open(ctx context.Context, dir string) (*Mirror, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	// A trace could show the token.
	env := slices.DeleteFunc(git.WithoutLocalVariables(os.Environ()), func(setting string) bool {
		return strings.HasPrefix(setting, "GIT_TRACE") || strings.HasPrefix(setting, "GIT_CURL_VERBOSE=")
	})
	r := &git.Runner{Context: ctx, Env: append(env, Env()...)}
	if _, err := os.Stat(filepath.Join(dir, "HEAD")); err != nil {
		if err := initBare(r, dir); err != nil {
			return nil, fmt.Errorf("cannot make a mirror in %s: %w", dir, err)
		}
	}
	r.GitDir = dir
	r.CommonDir = dir
	return &Mirror{r}, nil
}

// initBare moves a finished repository into place, so that a kill leaves none half made.
func initBare(r *git.Runner, dir string) error {
	draft := dir + ".new"
	if err := errors.Join(os.RemoveAll(dir), os.RemoveAll(draft), os.MkdirAll(draft, 0o700)); err != nil {
		return err
	}
	if _, err := r.Run(git.Command{Dir: draft, Args: []string{"init", "--quiet", "--bare", "--template="}}); err != nil {
		return err
	}
	return os.Rename(draft, dir)
}

// Dir returns the mirror's folder.
func (m *Mirror) Dir() string { return m.git.GitDir }

// Refs returns what each ref points at.
func (m *Mirror) Refs() (map[string]gitops.OID, error) {
	out, err := m.git.Run(git.Command{Args: []string{"for-each-ref", "--format=%(objectname) %(refname)"}})
	refs := map[string]gitops.OID{}
	for _, line := range git.Records(out, "\n") {
		id, name, _ := strings.Cut(line, " ")
		refs[name] = gitops.OID(id)
	}
	return refs, err
}

// Source is where a mirror fetches from.
type Source struct {
	URL string
	// User and Password reach git through its environment: never its arguments, nor a file.
	User, Password string
}

func (s Source) env() []string {
	settings := [][2]string{
		{"credential.helper", ""}, {"http.followRedirects", "false"},
		{"http.lowSpeedLimit", "1"}, {"http.lowSpeedTime", "120"},
	}
	if s.Password != "" {
		basic := base64.StdEncoding.EncodeToString([]byte(s.User + ":" + s.Password))
		settings = append(settings, [2]string{"http.extraHeader", "Authorization: Basic " + basic})
	}
	env := []string{"GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "SSH_ASKPASS=", "GIT_ALLOW_PROTOCOL=http:https", fmt.Sprint("GIT_CONFIG_COUNT=", len(settings))}
	for i, setting := range settings {
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", i, setting[0]), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", i, setting[1]))
	}
	return env
}

// ErrRefused is a source's answer to credentials that it does not take.
var ErrRefused = errors.New("the remote refused the credentials")

// Fetch copies refs from a source. The map's keys are the mirror's names, and
// its values the source's; a name may end in "*". A ref that the source lacks
// is deleted here.
func (m *Mirror) Fetch(source Source, refs map[string]string) error {
	refs = maps.Clone(refs)
	for unlocked := false; len(refs) > 0; {
		err := m.fetch(source, refs)
		var failed *git.Error
		if !errors.As(err, &failed) {
			return err
		}
		switch absent := absentRefs(failed.Stderr, refs); {
		case len(absent) > 0:
			if err := m.Delete(absent...); err != nil {
				return err
			}
			maps.DeleteFunc(refs, func(name, _ string) bool { return slices.Contains(absent, name) })
		case strings.Contains(failed.Stderr, ".lock") && !unlocked:
			unlocked = true
			m.unlock()
		case strings.Contains(failed.Stderr, "could not read Username"), strings.Contains(failed.Stderr, "Authentication failed"):
			return ErrRefused
		default:
			return err
		}
	}
	return nil
}

func (m *Mirror) fetch(source Source, refs map[string]string) error {
	var refspecs []string
	for name, theirs := range refs {
		if strings.ContainsAny(name+theirs, ":\r\n") {
			return fmt.Errorf("%q is not the name of a ref", theirs)
		}
		refspecs = append(refspecs, "+"+theirs+":"+name)
	}
	_, err := m.git.Run(git.Command{Online: true, Env: source.env(), Stdin: git.Lines(refspecs), Args: []string{
		"fetch", "--quiet", "--stdin", "--prune", "--no-tags", "--no-write-fetch-head", "--no-auto-maintenance",
		"--no-recurse-submodules", "--no-show-forced-updates", "--end-of-options", source.URL,
	}})
	if err == nil && len(refs) > looseRefLimit {
		_, _ = m.git.Output(git.Args("pack-refs", "--all")) // only for speed
	}
	return err
}

// absentRefs picks the refs whose source git says that it could not find.
func absentRefs(stderr string, refs map[string]string) []string {
	_, rest, _ := strings.Cut(stderr, "couldn't find remote ref ")
	missing, _, _ := strings.Cut(rest, "\n")
	var absent []string
	for name, theirs := range refs {
		if theirs == missing {
			absent = append(absent, name)
		}
	}
	return absent
}

// Delete removes refs.
func (m *Mirror) Delete(refs ...string) error {
	if len(refs) == 0 {
		return nil
	}
	var input []byte
	for _, ref := range refs {
		input = append(input, "delete "+ref+"\x00\x00"...)
	}
	remove := git.Command{Args: []string{"update-ref", "-z", "--stdin"}, Stdin: input}
	if _, err := m.git.Run(remove); err == nil {
		return nil
	}
	m.unlock()
	_, err := m.git.Run(remove)
	return err
}

// unlock removes the lock files of a git that was killed.
func (m *Mirror) unlock() {
	_ = os.Remove(filepath.Join(m.Dir(), "packed-refs.lock"))
	_ = os.Remove(filepath.Join(m.Dir(), "packed-refs.new"))
	_ = filepath.WalkDir(filepath.Join(m.Dir(), "refs"), func(path string, _ fs.DirEntry, _ error) error {
		if strings.HasSuffix(path, ".lock") {
			_ = os.Remove(path)
		}
		return nil
	})
}

// Tidy packs the mirror and drops old objects, when git finds that worth doing.
func (m *Mirror) Tidy() error {
	_, err := m.git.Output(git.Args("-c", "gc.autoDetach=false", "gc", "--auto", "--quiet"))
	return err
}

// Damaged reports whether a ref leads to an object that is missing or unreadable.
func (m *Mirror) Damaged() bool {
	_, err := m.git.Output(git.Args("rev-list", "--quiet", "--objects", "--no-walk", "--all"))
	var failed *git.Error
	return errors.As(err, &failed)
}
