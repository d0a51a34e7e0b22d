package uncommitted

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/store"
)

const (
	// byproductsFile lies in a worktree's own git folder, and maps paths to their fingerprints.
	byproductsFile = "gm-byproducts.json"
	// maxHashedByproduct is the size past which a file is known by its size and time.
	maxHashedByproduct = 64 << 10
)

// MarkByproducts declares that what a command left at these paths of a worktree is nobody's work.
// Status leaves such a file out until it is changed or staged.
func MarkByproducts(r *gitops.Repo, w gitops.Worktree, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	marked := readByproducts(w)
	for _, path := range paths {
		marked[path] = fingerprint(r, w, path)
	}
	content, _ := json.Marshal(marked) // strings cannot fail
	return store.File{Path: filepath.Join(w.GitDir, byproductsFile)}.Write(content)
}

func readByproducts(w gitops.Worktree) map[string]string {
	marked := map[string]string{}
	if content, err := os.ReadFile(filepath.Join(w.GitDir, byproductsFile)); err == nil {
		_ = json.Unmarshal(content, &marked) // without it they count as work, which loses nothing
	}
	return marked
}

func withoutByproducts(r *gitops.Repo, w gitops.Worktree, files []gitops.Uncommitted) []gitops.Uncommitted {
	if len(files) == 0 {
		return files
	}
	marked := readByproducts(w)
	return slices.DeleteFunc(files, func(file gitops.Uncommitted) bool {
		was, isMarked := marked[file.Path]
		isUnstaged := file.State == gitops.Untracked || file.State == gitops.Unstaged
		isByproduct := isMarked && isUnstaged && was == fingerprint(r, w, file.Path)
		return isByproduct || isDraft(file)
	})
}

// isDraft reports whether a file is what git gm left of a write that was killed.
func isDraft(file gitops.Uncommitted) bool {
	return file.State == gitops.Untracked && strings.HasSuffix(file.Path, store.DraftSuffix)
}

// fingerprint changes when a file or folder does.
func fingerprint(r *gitops.Repo, w gitops.Worktree, path string) string {
	file := filepath.Join(w.Path, filepath.FromSlash(path))
	info, err := os.Lstat(file)
	if err != nil {
		return "gone"
	}
	if info.IsDir() {
		return folderFingerprint(r, file)
	}
	if info.Mode().IsRegular() && info.Size() <= maxHashedByproduct {
		if content, err := os.ReadFile(file); err == nil {
			return fmt.Sprint(info.Mode(), " ", r.Objects.HashObject("blob", content))
		}
	}
	return fmt.Sprint(info.Mode(), " ", info.Size(), " ", info.ModTime().UnixNano())
}

// folderFingerprint is for a repository that a command cloned. Even "git status" may rewrite its index.
func folderFingerprint(r *gitops.Repo, dir string) string {
	var listing []byte
	// The walk passes over what it cannot read, and so returns no error.
	_ = filepath.WalkDir(dir, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && file != filepath.Join(dir, ".git", "index") {
			if info, err := entry.Info(); err == nil {
				listing = fmt.Appendln(listing, file, info.Size(), info.ModTime().UnixNano())
			}
		}
		return nil
	})
	return string(r.Objects.HashObject("folder", listing))
}
