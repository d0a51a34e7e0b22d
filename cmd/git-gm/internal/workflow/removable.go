package workflow

import (
	"fmt"

	"gitgm/gates/phrase"
	"gitgm/gates/saving"
	"gitgm/gitops"
	"gitgm/gitops/uncommitted"
)

// OnlyCopyError is a worktree that stays as it is for what it holds.
type OnlyCopyError struct{ Files []uncommitted.Entry }

func (e *OnlyCopyError) Error() string {
	return "it holds the only copy of " + phrase.Some(uncommitted.Names(e.Files))
}

// CheckRemovable fails if anything would be lost with a worktree. The named files count even in a folder of build output.
func CheckRemovable(repo *gitops.Repo, w gitops.Worktree, named ...string) error {
	files, err := saving.FilesOf(repo, w).All(named...)
	if err != nil {
		return fmt.Errorf("cannot tell what it holds: %w", err)
	}
	if len(files) > 0 {
		return &OnlyCopyError{files}
	}
	return nil
}
