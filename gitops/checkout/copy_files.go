package checkout

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
	"gitgm/gitops/internal/gitdir"
	"gitgm/gitops/uncommitted"
)

// copier fills one Copy.
type copier struct {
	CopyRequest
	repo    *gitops.Repo
	to      *Copy
	without map[string]bool
	// worktrees that lie inside the original are not copied.
	worktrees gitops.Worktrees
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
	case entry.IsDir() && c.worktrees.Has(c.original(name)):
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
	from := gitdir.Of(c.original(checkout))
	to := filepath.Join(c.copied(checkout), ".git")
	if from == "" {
		return nil
	}
	if err := os.MkdirAll(to, 0o777); err != nil {
		return err
	}
	common := gitdir.Common(from)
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
	for _, entry := range c.Without {
		if entry.Kind == uncommitted.ChangedFile && entry.Status.Head.Exists() {
			name := strings.TrimPrefix(entry.Path, entry.Submodule+"/")
			paths[entry.Submodule] = append(paths[entry.Submodule], name+"\x00"...)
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
