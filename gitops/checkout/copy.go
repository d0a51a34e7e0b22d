package checkout

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
	"gitgm/gitops/store"
	"gitgm/gitops/uncommitted"
)

const (
	copyInfix = ".gm-copy-"
	// copyLock lies in a copy's git folder, and is held while the copy is in use.
	copyLock = "gm-copy.lock"
)

// CopyRequest says what a copy of a worktree lacks.
type CopyRequest struct {
	Worktree gitops.Worktree
	// Without are left out, or for a tracked file put back as it was committed.
	Without []uncommitted.Entry
	// Shared picks the folders, such as installed dependencies, whose files are linked and not copied.
	Shared func(dir string) bool
	// Relocated picks the files in those in which a tool notes where the worktree is.
	Relocated func(name string) bool
}

// Copy is a folder in which git works as in the worktree that it was made from. Git does not list it, so it is no lane.
type Copy struct {
	Path   string
	unlock func()
	// original matches the worktree's path, and what follows it.
	original *regexp.Regexp
}

// Relocate points the worktree's paths in a text to the copy.
func (c *Copy) Relocate(text string) string {
	return c.original.ReplaceAllString(text, strings.ReplaceAll(c.Path, "$", "$$")+"$1")
}

// MakeCopy makes a Copy beside the worktree, so that paths to its neighbours hold. Files keep their times, so builds stay warm.
func MakeCopy(r *gitops.Repo, req CopyRequest) (*Copy, error) {
	made, err := newCopy(req.Worktree.Path)
	if err != nil {
		return nil, err
	}
	made.original = regexp.MustCompile(regexp.QuoteMeta(strings.ToValidUTF8(req.Worktree.Path, "\uFFFD")) + `([^\w.-]|$)`)
	c := copier{repo: r, CopyRequest: req, to: made, without: map[string]bool{}}
	for _, loose := range req.Without {
		c.without[loose.Path] = true
	}
	if err := c.all(); err != nil {
		made.Remove()
		return nil, err
	}
	return made, nil
}

func newCopy(worktree string) (*Copy, error) {
	prefix := filepath.Base(worktree) + copyInfix
	var failure error
	for _, parent := range copyParents(worktree) {
		dir, err := os.MkdirTemp(parent, prefix)
		if err != nil {
			failure = err
			continue
		}
		unlock, err := lockOf(dir).Wait(context.Background(), time.Minute)
		if err != nil {
			return nil, errors.Join(err, os.RemoveAll(dir))
		}
		return &Copy{Path: dir, unlock: unlock}, nil
	}
	return nil, failure
}

// lockOf names the lock that a copy's maker holds for as long as it uses the copy.
func lockOf(dir string) store.LockFile { return store.LockFile(filepath.Join(dir, ".git", copyLock)) }

// copyParents are the places for a copy. In a container the worktree's parent often cannot be written.
func copyParents(worktree string) []string { return []string{filepath.Dir(worktree), os.TempDir()} }

// RemoveAbandonedCopies removes the worktree's copies that a kill left.
func RemoveAbandonedCopies(w gitops.Worktree) {
	for _, parent := range copyParents(w.Path) {
		removeAbandoned(parent, filepath.Base(w.Path)+copyInfix)
	}
}

func removeAbandoned(parent, prefix string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		dir := filepath.Join(parent, entry.Name())
		// Without the lock file it is not ours.
		if unlock, err := lockOf(dir).TryExisting(); err == nil {
			left := Copy{Path: dir, unlock: unlock}
			left.Remove()
		}
	}
}

// Remove deletes the copy. Its git folder goes last, so the next copy takes away what a kill or a failure leaves.
func (c *Copy) Remove() {
	entries, _ := os.ReadDir(c.Path)
	var failure error
	for _, entry := range entries {
		if entry.Name() != ".git" {
			failure = errors.Join(failure, os.RemoveAll(filepath.Join(c.Path, entry.Name())))
		}
	}
	c.unlock()
	if failure == nil {
		_ = os.RemoveAll(c.Path)
	}
}

type copier struct {
	CopyRequest
	repo    *gitops.Repo
	to      *Copy
	without map[string]bool
}

func (c *copier) original(name string) string {
	return filepath.Join(c.Worktree.Path, filepath.FromSlash(name))
}

func (c *copier) copied(name string) string {
	return filepath.Join(c.to.Path, filepath.FromSlash(name))
}

func (c *copier) all() error {
	root, err := os.Stat(c.Worktree.Path)
	if err != nil {
		return err
	}
	if err := os.Chmod(c.to.Path, root.Mode().Perm()); err != nil {
		return err
	}
	if err := c.folder(".", false); err != nil {
		return err
	}
	return c.restore()
}

// folder makes a folder only for what it holds, as a clone does.
func (c *copier) folder(dir string, shared bool) error {
	entries, err := os.ReadDir(c.original(dir))
	if os.IsPermission(err) {
		return nil // the command could not read it either
	}
	if err != nil {
		return err
	}
	made := false
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if c.without[name] {
			continue
		}
		if !made && !entry.IsDir() {
			made = true
			if err := os.MkdirAll(c.copied(dir), 0o777); err != nil {
				return err
			}
		}
		if err := c.entry(name, entry, shared); err != nil && !os.IsNotExist(err) && !os.IsPermission(err) {
			return err
		}
	}
	if len(entries) == 0 {
		return os.MkdirAll(c.copied(dir), 0o777) // a tool may need it, and it hides no content
	}
	return nil
}

func (c *copier) entry(name string, entry fs.DirEntry, shared bool) error {
	switch {
	case entry.Name() == ".git" && !shared:
		return c.gitFolder(path.Dir(name))
	case entry.IsDir() && c.isOtherWorktree(name):
		return nil
	case entry.IsDir():
		return c.folder(name, shared || c.Shared(name))
	case entry.Type()&fs.ModeSymlink != 0:
		return c.link(name)
	case !entry.Type().IsRegular():
		return nil
	case shared && c.Relocated(name):
		return c.relocate(name)
	case shared && os.Link(c.original(name), c.copied(name)) == nil:
		return nil
	}
	return copyFile(c.original(name), c.copied(name))
}

// relocate keeps an editable install or a build folder from reading, or writing to, the original.
func (c *copier) relocate(name string) error {
	const longestText = 16 << 20
	info, err := os.Stat(c.original(name))
	if err != nil {
		return err
	}
	if info.Size() > longestText {
		return copyFile(c.original(name), c.copied(name))
	}
	content, err := os.ReadFile(c.original(name))
	if err != nil {
		return err
	}
	if !bytes.Contains(content, []byte{0}) {
		content = []byte(c.to.Relocate(string(content)))
	}
	if err := os.WriteFile(c.copied(name), content, info.Mode().Perm()); err != nil {
		return err
	}
	return os.Chtimes(c.copied(name), info.ModTime(), info.ModTime())
}

func (c *copier) isOtherWorktree(name string) bool {
	worktrees, _ := c.repo.Worktrees()
	return gitops.IsWorktree(worktrees, c.original(name))
}

// link keeps a link into the worktree from leading back to what the copy lacks.
func (c *copier) link(name string) error {
	target, err := os.Readlink(c.original(name))
	if err != nil {
		return err
	}
	if inside, err := filepath.Rel(c.Worktree.Path, target); err == nil && filepath.IsLocal(inside) {
		target = filepath.Join(c.to.Path, inside)
	}
	return os.Symlink(target, c.copied(name))
}

// gitFolder gives the copy of a checkout its own HEAD and index, and the original's refs, config and objects.
func (c *copier) gitFolder(checkout string) error {
	from := gitops.GitDirOf(c.original(checkout))
	to := filepath.Join(c.copied(checkout), ".git")
	if from == "" {
		return nil
	}
	if err := os.MkdirAll(to, 0o777); err != nil {
		return err
	}
	common := gitops.FirstLine(filepath.Join(from, "commondir"))
	if !filepath.IsAbs(common) {
		common = filepath.Join(from, common)
	}
	if err := os.WriteFile(filepath.Join(to, "commondir"), []byte(common+"\n"), 0o666); err != nil {
		return err
	}
	// A repository with reftables keeps HEAD there.
	if err := os.CopyFS(filepath.Join(to, "reftable"), os.DirFS(filepath.Join(from, "reftable"))); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := copyFile(filepath.Join(from, "HEAD"), filepath.Join(to, "HEAD")); err != nil {
		return err
	}
	if HeadOf(c.repo, gitops.Worktree{Path: c.original(checkout)}) == "" {
		return nil
	}
	return c.withIndex(checkout, nil, "read-tree", "HEAD")
}

// withIndex runs git in a checkout of the original, on its copy's index.
func (c *copier) withIndex(checkout string, stdin []byte, args ...string) error {
	index := "GIT_INDEX_FILE=" + filepath.Join(c.copied(checkout), ".git", "index")
	_, err := c.repo.Git.Run(git.Command{Dir: c.original(checkout), Env: []string{index}, Stdin: stdin, Online: true,
		Args: append([]string{"-c", "core.splitIndex=false"}, args...)})
	return err
}

// restore writes the committed content of the tracked files that were left out.
func (c *copier) restore() error {
	paths := map[string][]byte{}
	for _, loose := range c.Without {
		if loose.Kind == uncommitted.ChangedFile && loose.Status.Head.Exists() {
			name := strings.TrimPrefix(loose.Path, loose.Submodule+"/")
			paths[loose.Submodule] = append(paths[loose.Submodule], name+"\x00"...)
		}
	}
	for checkout, names := range paths {
		prefix := "--prefix=" + filepath.ToSlash(c.copied(checkout)) + "/"
		if err := c.withIndex(checkout, names, "checkout-index", "--force", prefix, "-z", "--stdin"); err != nil {
			return err
		}
	}
	return nil
}

func copyFile(from, to string) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer in.Close()
	info, err := in.Stat()
	if err != nil {
		return err
	}
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	if err := errors.Join(err, out.Close()); err != nil {
		return fmt.Errorf("cannot copy %s: %w", from, err)
	}
	return os.Chtimes(to, info.ModTime(), info.ModTime())
}
