package policy

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"gitgm/gates/internal/config"
	"gitgm/gitops"
)

// ErrSettings is, for errors.Is, the error for a .gm.yml that is not valid.
var ErrSettings = errors.New("the settings are not valid")

type settingsError struct{ error }

func (e settingsError) Unwrap() error      { return e.error }
func (settingsError) Is(target error) bool { return target == ErrSettings }

// SettingsIn returns the settings of a worktree's own file. It starts no git.
func SettingsIn(root string, ruleIDs []string) (*config.Config, error) {
	return readWorktree(root).parse(ruleIDs)
}

// SettingsAt returns the settings that a commit holds.
func SettingsAt(repo *gitops.Repo, commit gitops.OID, ruleIDs []string) (*config.Config, error) {
	return readCommit(repo, commit).parse(ruleIDs)
}

// settingsFile is the outcome of reading one copy of .gm.yml.
type settingsFile struct {
	content []byte
	err     error
}

func readCommit(repo *gitops.Repo, commit gitops.OID) settingsFile {
	content, err := repo.FilesAt(commit).Read(config.File)
	return settingsFile{content, err}
}

func readWorktree(root string) settingsFile {
	file, err := gitops.OpenInWorktree(root, config.File)
	if err != nil {
		return settingsFile{err: err}
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, config.MaxSize+1))
	return settingsFile{content, err}
}

// HasSettingsOf reports whether the worktree's file of settings is a commit's, or neither has one.
func HasSettingsOf(repo *gitops.Repo, commit gitops.OID) bool {
	return bytes.Equal(readWorktree(repo.Root).content, readCommit(repo, commit).content)
}

// orLastCommitted takes HEAD's copy in place of one that a merge has left conflict markers in.
// Work must be savable in the middle of a merge.
func (f settingsFile) orLastCommitted(repo *gitops.Repo) settingsFile {
	if f.err != nil || config.ConflictIn(f.content) == nil {
		return f
	}
	head, err := repo.ResolveCommit("HEAD")
	if err != nil || !isMidOperation(repo) {
		return f
	}
	return readCommit(repo, head)
}

func isMidOperation(repo *gitops.Repo) bool {
	worktrees, err := repo.Worktrees()
	return err == nil && slices.ContainsFunc(worktrees, func(w gitops.Worktree) bool {
		return w.Path == repo.Root && w.Operation != ""
	})
}

// parse gives the defaults where there is no file.
func (f settingsFile) parse(ruleIDs []string) (*config.Config, error) {
	if f.err != nil && !errors.Is(f.err, fs.ErrNotExist) {
		return nil, unreadable(f.err)
	}
	settings, err := config.Parse(f.content, ruleIDs)
	if err != nil {
		return nil, settingsError{err}
	}
	return settings, nil
}

func unreadable(err error) error { return fmt.Errorf("cannot read %s: %w", config.File, err) }
