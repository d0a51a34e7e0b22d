package checkout

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
	"gitgm/gitops/internal/gitdir"
)

// moveFile, in a worktree's git folder, names the commit that the worktree is leaving and the tree that it is going to.
const moveFile = "gm-moving"

// Move calls move, which brings a worktree's files to those of a tree. Git writes them one by one, so a full disk or
// a kill leaves some behind, where they look like somebody's work. Move takes them back, or else [UndoHalfMove] does later.
func Move(r *gitops.Repo, w gitops.Worktree, to gitops.OID, move func() error) error {
	note := filepath.Join(w.GitDir, moveFile)
	if err := os.WriteFile(note, []byte(HeadOf(r, w)+" "+to+"\n"), 0o666); err != nil {
		return err
	}
	if err := move(); err != nil {
		_ = UndoHalfMove(r, w) // the note then stays for the next try
		return err
	}
	return os.Remove(note)
}

// UndoHalfMove takes back what a [Move] that did not end has written. A file that was edited since stays.
func UndoHalfMove(r *gitops.Repo, w gitops.Worktree) error {
	if w.Path == "" || !gitdir.Has(w.GitDir, moveFile) {
		return nil
	}
	note := filepath.Join(w.GitDir, moveFile)
	from, to, _ := strings.Cut(gitdir.FirstLine(note), " ")
	isHalfMoved := to != "" && git.IsHex(to) && gitops.OID(from) == HeadOf(r, w) && !gitdir.Has(w.GitDir, "MERGE_HEAD")
	if isHalfMoved {
		written, err := writtenSoFar(r, w, gitops.OID(from), gitops.OID(to))
		if err != nil {
			return err
		}
		if err := takeBack(r, w, written); err != nil {
			return err
		}
	}
	return os.Remove(note)
}

// writtenSoFar picks the changes of a move that show in the worktree, and at whose paths nothing else does.
func writtenSoFar(r *gitops.Repo, w gitops.Worktree, from, to gitops.OID) ([]gitops.Change, error) {
	changes, err := r.DiffOnce(from, to)
	if err != nil {
		return nil, err
	}
	found, err := FindInTheWay(r, w, changes)
	if err != nil {
		return nil, err
	}
	shown := map[string]bool{}
	for _, name := range found.Ignored {
		shown[name] = true
	}
	for _, file := range found.Uncommitted {
		change, _ := gitops.ChangeAt(changes, file.Path)
		shown[file.Path] = file.State == gitops.Untracked || file.Index == change.Old || file.Index == change.New
	}
	return slices.DeleteFunc(slices.Clone(changes), func(c gitops.Change) bool { return !shown[c.Path] || !holdsOnlyStartOfNew(r, w, c) }), nil
}

// holdsOnlyStartOfNew reports whether a file is missing, or has all or the start of a change's new content.
func holdsOnlyStartOfNew(r *gitops.Repo, w gitops.Worktree, c gitops.Change) bool {
	name := filepath.Join(w.Path, filepath.FromSlash(c.Path))
	info, err := os.Lstat(name)
	if err != nil || !c.New.Exists() {
		return errors.Is(err, fs.ErrNotExist)
	}
	whole, err := r.Objects.ReadBlob(c.New.ID)
	if err != nil {
		return false
	}
	if target, err := os.Readlink(name); err == nil {
		return target == string(whole)
	}
	if !info.Mode().IsRegular() {
		return false
	}
	content, err := os.ReadFile(name)
	return err == nil && bytes.HasPrefix(whole, content)
}

func takeBack(r *gitops.Repo, w gitops.Worktree, written []gitops.Change) error {
	if len(written) == 0 {
		return nil
	}
	var all, old []byte
	for _, change := range written {
		if err := os.Remove(filepath.Join(w.Path, filepath.FromSlash(change.Path))); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		all = append(all, change.Path+"\x00"...)
		if change.Old.Exists() {
			old = append(old, change.Path+"\x00"...)
		}
	}
	unstage := []string{"--literal-pathspecs", "reset", "--quiet", "--pathspec-from-file=-", "--pathspec-file-nul", "HEAD"}
	if _, err := r.Git.Run(git.Command{Dir: w.Path, Finishes: true, Stdin: all, Args: unstage}); err != nil {
		return err
	}
	_, err := r.Git.Run(git.Command{Dir: w.Path, Finishes: true, Online: true, Stdin: old, Args: []string{"checkout-index", "--index", "-z", "--stdin"}})
	return err
}
