// Package onlycopy finds what a worktree holds that no commit does and no tool can make again.
package onlycopy

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/code/words"
	"gitgm/gates/internal/disposable"
	"gitgm/gates/secret"
	"gitgm/gitops"
	"gitgm/gitops/uncommitted"
	"gitgm/prd/formats"
)

// Worktree is one look at a worktree's files. It is not safe for concurrent use.
type Worktree struct {
	repo             *gitops.Repo
	worktree         gitops.Worktree
	files, committed fs.FS
	finder           *disposable.Finder
	head             gitops.OID
	// namesakes holds the committed files by the last part of their path, and built what is known of each folder of output.
	namesakes map[string][]string
	built     map[string]bool
}

// In looks at a worktree that is on a commit.
func In(repo *gitops.Repo, w gitops.Worktree, head gitops.OID) *Worktree {
	files := os.DirFS(w.Path)
	committed := repo.FilesAt(head)
	return &Worktree{
		repo: repo, worktree: w, head: head, files: files, committed: committed,
		finder: disposable.NewFinder(files, committed), built: map[string]bool{},
	}
}

// All lists what would be lost with the worktree. The named files count even in a folder of build output.
func (w *Worktree) All(named ...string) ([]uncommitted.Entry, error) {
	loose, err := uncommitted.FindAll(w.repo, w.worktree, func(name string, ignored bool) bool {
		leadsToNamed := slices.ContainsFunc(named, func(file string) bool {
			return strings.HasPrefix(file+"/", name+"/") && w.isFile(file)
		})
		return !leadsToNamed && w.isDisposable(name, ignored)
	})
	return slices.DeleteFunc(loose, func(l uncommitted.Entry) bool { return l.Byproduct || w.isInMainWorktree(l) }), err
}

// Seal is the same only while all that All lists stays as it is. It is empty if that cannot be told.
func (w *Worktree) Seal() (string, error) {
	return uncommitted.Seal(w.repo, w.worktree, w.isDisposable, w.isInMainWorktree)
}

// Uncommitted is All with the files that the main worktree has too.
func (w *Worktree) Uncommitted() ([]uncommitted.Entry, error) {
	loose, err := uncommitted.FindAll(w.repo, w.worktree, w.isDisposable)
	return slices.DeleteFunc(loose, func(l uncommitted.Entry) bool { return l.Byproduct }), err
}

// Sources lists what a fresh clone would lack, even with its tools installed, its credentials set and its build made.
func (w *Worktree) Sources() ([]uncommitted.Entry, error) {
	loose, err := uncommitted.FindAll(w.repo, w.worktree, w.mayBeMade)
	return slices.DeleteFunc(loose, func(l uncommitted.Entry) bool { return l.Byproduct || !w.isSource(l) }), err
}

func (w *Worktree) isSource(l uncommitted.Entry) bool {
	switch l.Kind {
	case uncommitted.SubmoduleCommits:
		return false
	case uncommitted.OpaqueFolder:
		return l.IgnoredAs == "" // an ignored clone or volume is a dependency
	case uncommitted.IgnoredFile:
		return !IsLocal(l.Path) && !w.isGenerated(l.Path)
	case uncommitted.NewFile:
		_, leftByTool := w.finder.Untracked(l.Path)
		return !IsLocal(l.Path) && !leftByTool
	}
	return true
}

// Ignored lists the files that an ignore rule hides, less whole folders that tools made. Ask IsMade of those that matter.
func (w *Worktree) Ignored(focus []string) ([]uncommitted.Entry, error) {
	return uncommitted.FindIgnored(w.repo, w.worktree, focus, w.mayBeMade)
}

// ToolsLeavings names the files and whole folders among the untracked work that a tool can make again.
func (w *Worktree) ToolsLeavings(work []gitops.Uncommitted) []string {
	var roots []string
	for _, file := range work {
		if file.State != gitops.Untracked {
			continue
		}
		if match, _ := w.finder.Untracked(file.Path); match.Sure {
			roots = append(roots, match.Root)
		}
	}
	slices.Sort(roots)
	return slices.Compact(roots)
}

// IsMade reports whether a tool made an ignored file.
func (w *Worktree) IsMade(file uncommitted.Entry) bool {
	return file.Byproduct || w.mayBeMade(file.Path, true) || w.isGenerated(file.Path)
}

// isInMainWorktree picks a copy or a link, such as that of a .env, whose original stays.
func (w *Worktree) isInMainWorktree(l uncommitted.Entry) bool {
	worktrees, _ := w.repo.Worktrees() // with none, the file is kept
	if l.Kind != uncommitted.IgnoredFile || len(worktrees) == 0 {
		return false
	}
	main := worktrees[0]
	if main.GitDir != w.repo.CommonDir || main.GitDir == w.worktree.GitDir {
		return false
	}
	if w.isLinkTo(l.Path, filepath.Join(main.Path, filepath.FromSlash(l.Path))) {
		return true
	}
	content := readSmall(w.files, l.Path)
	original := readSmall(os.DirFS(main.Path), l.Path)
	return content != nil && original != nil && bytes.Equal(content, original)
}

func (w *Worktree) isLinkTo(name, original string) bool {
	link, errLink := fs.Lstat(w.files, name)
	target, errTarget := fs.Stat(w.files, name)
	there, errThere := os.Lstat(original)
	return errors.Join(errLink, errTarget, errThere) == nil && link.Mode()&fs.ModeSymlink != 0 && os.SameFile(target, there)
}

func (w *Worktree) isFile(name string) bool {
	info, err := fs.Lstat(w.files, name)
	return err == nil && info.Mode().IsRegular()
}

// HoldsSecret reports whether a file has a likely secret. One that cannot be read may.
func (w *Worktree) HoldsSecret(name string) bool {
	if !w.isFile(name) {
		return false
	}
	file, err := w.files.Open(name)
	if err != nil {
		return true
	}
	defer file.Close()
	_, found, err := secret.Added(name, nil, file)
	return found || err != nil
}

// readSmall returns nil for anything but a regular file of the size of source code.
func readSmall(files fs.FS, name string) []byte {
	info, err := fs.Lstat(files, name)
	if err != nil || !info.Mode().IsRegular() || info.Size() > source.MaxSize {
		return nil
	}
	content, err := fs.ReadFile(files, name)
	if err != nil {
		return nil
	}
	return content
}

// IsPrivate reports whether an ignored file is named like one that must not be published, such as local_settings.py.
// One in an ignored folder was not singled out.
func IsPrivate(file uncommitted.Entry) bool {
	isSingledOut := file.IgnoredAs == file.Path && words.Share(words.Split(path.Base(file.Path)), privateWords)
	return isSingledOut || isNamed(privateFiles, file.Path)
}

func isLocalFolder(name string) bool {
	return slices.Contains(localFolders, name) || formats.IsToolFolder(name)
}

// IsLocal reports whether a path is named like what each clone keeps for itself: credentials, logs, a tool's settings, the plan.
func IsLocal(name string) bool {
	if formats.IsPlanFile(name) || slices.ContainsFunc(strings.Split(name, "/"), isLocalFolder) {
		return true
	}
	if _, isCode := language.Of(name); !isCode && secret.IsSecretFile(name) {
		return true
	}
	// A test may read a log.
	return !source.IsTest(name) && (isNamed(logFiles, name) || isNamed(localFiles, name) || isNamed(installFiles, name))
}

// IsLog reports whether a path is named like what a program notes while it runs. A test may read one, so those do not count.
func IsLog(name string) bool { return isNamed(logFiles, name) && !source.IsTest(name) }

// isNamed reports whether the last part of a path matches one of the patterns.
func isNamed(patterns []string, name string) bool {
	return disposable.MatchesAny(patterns, path.Base(name))
}

// IsToolsFolder reports whether a folder that no commit has holds dependencies, a cache or build output.
func (w *Worktree) IsToolsFolder(dir string) bool {
	if _, err := fs.Stat(w.committed, dir); err == nil {
		return false
	}
	_, found := w.finder.Ignored(dir)
	return found
}

// NotesLocation reports whether a file in a tool's folder may hold the worktree's absolute path.
func (*Worktree) NotesLocation(name string) bool {
	return slices.Contains(locationFolders, path.Base(path.Dir(name))) || isNamed(locationFiles, name)
}
