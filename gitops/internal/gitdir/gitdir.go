// Package gitdir reads the small files in git's own folder, for what no command reports or a hook cannot wait for.
package gitdir

import (
	"os"
	"path/filepath"
	"strings"
)

// Of follows a checkout's .git to its git folder, and returns "" when there is none.
func Of(checkout string) string {
	dir := filepath.Join(checkout, ".git")
	if target, ok := strings.CutPrefix(FirstLine(dir), "gitdir: "); ok {
		dir = resolve(checkout, target)
	}
	resolved, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return ""
	}
	return resolved
}

// Common returns the folder that a worktree's git folder shares with the other worktrees.
func Common(gitDir string) string {
	return resolve(gitDir, FirstLine(filepath.Join(gitDir, "commondir")))
}

// Checkout returns the folder that a linked worktree's git folder belongs to. It may be gone.
func Checkout(gitDir string) string {
	return filepath.Dir(resolve(gitDir, FirstLine(filepath.Join(gitDir, "gitdir"))))
}

// resolve reads a path as git writes it in a file of dir: absolute, or relative to dir.
func resolve(dir, path string) string {
	path = filepath.FromSlash(path)
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// Has reports whether a folder has an entry, whose name is written with slashes.
func Has(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, filepath.FromSlash(name)))
	return err == nil
}

// FirstLine returns the first line of a file, without the spaces around it. It is "" if the file cannot be read.
func FirstLine(file string) string {
	content, err := os.ReadFile(file)
	if err != nil {
		return ""
	}
	line, _, _ := strings.Cut(string(content), "\n")
	return strings.TrimSpace(line)
}
