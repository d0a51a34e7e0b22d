package checkout

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

const (
	privateSuffix = ".gm-test"
	// privateMark is a folder in a private checkout's git folder. Without it, nothing there is ours to delete.
	privateMark = "gm-private"
)

// Private is the clone's one checkout for tests. Git works there as in a worktree, but does not list it, so it is no lane.
// Its user holds a lock, and nothing in it is anybody's work.
type Private struct {
	repo *gitops.Repo
	Path string
}

// privatePlaces are where it may lie. Inside the main worktree, tools would find that one's
// node_modules, go.work or Cargo.toml above it, so the state folder is the last resort.
func privatePlaces(r *gitops.Repo) []string {
	home := r.CommonDir
	if filepath.Base(home) == ".git" {
		home = filepath.Dir(home)
	}
	return []string{home + privateSuffix, filepath.Join(r.Store.StateDir(), "test-checkout")}
}

// OpenPrivate finds or makes the private checkout. It may have no files yet.
func OpenPrivate(r *gitops.Repo) (*Private, error) {
	var failure error
	for _, dir := range privatePlaces(r) {
		p := &Private{repo: r, Path: dir}
		if !p.isOurs() && !p.isVacant() {
			failure = fmt.Errorf("%s is in the way", dir)
			continue
		}
		failure = os.MkdirAll(p.inGitDir(privateMark), 0o777)
		if failure == nil {
			return p, nil
		}
	}
	return nil, fmt.Errorf("cannot make a checkout for the test: %w", failure)
}

// RemovePrivate deletes the private checkout, and returns where it was, or "" if there was none.
func RemovePrivate(r *gitops.Repo) (string, error) {
	for _, dir := range privatePlaces(r) {
		p := &Private{repo: r, Path: dir}
		if !p.isOurs() {
			continue
		}
		if err := p.Empty(); err != nil {
			return dir, err
		}
		return dir, os.RemoveAll(dir)
	}
	return "", nil
}

func (p *Private) inGitDir(name string) string { return filepath.Join(p.Path, ".git", name) }

func (p *Private) isOurs() bool {
	_, err := os.Lstat(p.inGitDir(privateMark))
	return err == nil
}

// isVacant reports whether the place holds no more than the empty folders that a kill may have left.
func (p *Private) isVacant() bool {
	entries, err := os.ReadDir(p.Path)
	if len(entries) == 1 && entries[0].Name() == ".git" {
		entries, err = os.ReadDir(p.inGitDir(""))
	}
	return errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0
}

// IsEmpty reports whether nothing has been checked out since it was made or emptied.
func (p *Private) IsEmpty() bool {
	entries, _ := os.ReadDir(p.Path) // the checkout that follows meets the same failure
	return len(entries) <= 1
}

// Worktree describes it once it is on a commit.
func (p *Private) Worktree(head gitops.OID) gitops.Worktree {
	return gitops.Worktree{Path: p.Path, GitDir: p.inGitDir(""), Head: head}
}

// Head returns the commit that was last checked out, or "".
func (p *Private) Head() gitops.OID {
	id, _ := os.ReadFile(p.inGitDir(filepath.Join(privateMark, "head"))) // there may be none
	if !git.IsHex(string(id)) {
		return ""
	}
	return gitops.OID(id)
}

// MoveTo checks a commit out over whatever is there. Files that stay the same keep their times, so builds stay warm.
func (p *Private) MoveTo(commit gitops.OID) error {
	// A test may have left a branch checked out, and a killed git its lock.
	_ = os.Remove(p.inGitDir("index.lock")) // if it stays, git names it
	err := errors.Join(
		os.WriteFile(p.inGitDir("commondir"), []byte(p.repo.CommonDir+"\n"), 0o666),
		os.WriteFile(p.inGitDir("HEAD"), []byte(commit+"\n"), 0o666),
		os.WriteFile(p.inGitDir(filepath.Join(privateMark, "head")), []byte(commit), 0o666),
	)
	if err == nil && p.repo.Config().Get("extensions.refstorage") == "reftable" {
		err = p.setHeadInReftable(commit)
	}
	if err != nil {
		return err
	}
	return p.git("read-tree", "--reset", "-u", "--no-recurse-submodules", string(commit))
}

func (p *Private) setHeadInReftable(commit gitops.OID) error {
	if err := os.MkdirAll(p.inGitDir("reftable"), 0o777); err != nil {
		return err
	}
	return p.git("update-ref", "--no-deref", "HEAD", string(commit))
}

// git runs with none of the user's hooks, and none of the settings that would leave files out.
func (p *Private) git(args ...string) error {
	settings := []string{
		"-c", "core.hooksPath=" + os.DevNull, "-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false",
		"-c", "core.fsmonitor=false", "-c", "core.ignoreStat=false", "-c", "checkout.workers=0",
	}
	env := []string{"GIT_DIR=" + p.inGitDir(""), "GIT_WORK_TREE=" + p.Path}
	_, err := p.repo.Git.Run(git.Command{Dir: p.Path, Env: env, Online: true, Args: append(settings, args...)})
	return err
}

// Empty deletes all that it holds. The mark stays, so a kill leaves it ours.
func (p *Private) Empty() error {
	return errors.Join(removeAllBut(p.inGitDir(""), privateMark), removeAllBut(p.Path, ".git"))
}

func removeAllBut(dir, kept string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Name() != kept {
			err = errors.Join(err, removeWithReadOnly(filepath.Join(dir, entry.Name())))
		}
	}
	return err
}

// removeWithReadOnly also gets past folders that may not be written, such as those of Go's module cache.
func removeWithReadOnly(name string) error {
	if os.RemoveAll(name) == nil {
		return nil
	}
	_ = filepath.WalkDir(name, func(dir string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(dir, 0o700) // the removal names what stays
		}
		return nil
	})
	return os.RemoveAll(name)
}
