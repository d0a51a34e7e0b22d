package overlap

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// respell is the step that ends a collision: a folder takes the other side's spelling, and a file another name.
func respell(s *gate.Subject, collision merge.CaseCollision, theirs gitops.Files) step.Step {
	files := s.Repo.FilesOf(s.Lane)
	advice := step.Say("give it another name")
	move := step.Git("mv", "--", collision.Ours, freeName(collision.Ours, files, theirs))
	if isFolder(files, collision.Ours) && isFolder(theirs, collision.Theirs) {
		advice = step.Say("spell the folder %s", collision.Theirs)
		move = moveFolder(files, collision)
	}
	// An edit is not written yet, so there is nothing to move.
	if s.Lane.Worktree.Path == "" || s.View == gate.Edit {
		return advice.Or(gate.Allow(Conflict, collision.Ours))
	}
	// Git moves only what it tracks.
	isUntracked := func(file gitops.Uncommitted) bool {
		return file.State == gitops.Untracked && isAtOrBelow(file.Path, collision.Ours)
	}
	if slices.ContainsFunc(s.Lane.Uncommitted, isUntracked) {
		move = step.Git("add", "-N", "--", collision.Ours).Then(move)
	}
	return advice.Run(move.In(s.Lane.Worktree.Path))
}

// freeName changes the start of a name, since its end may say what kind of file it is.
func freeName(file string, sides ...gitops.Files) string {
	isTakenIn := func(side gitops.Files) bool {
		blob, err := side.Blob(file)
		return err == nil && blob.Exists() || isFolder(side, file)
	}
	for {
		file = path.Join(path.Dir(file), "other_"+path.Base(file))
		if !slices.ContainsFunc(sides, isTakenIn) {
			return file
		}
	}
}

func moveFolder(files gitops.Files, collision merge.CaseCollision) step.Step {
	if !isFolder(files, collision.Theirs) {
		// Where case is ignored, git would move the folder into itself.
		between := collision.Ours + ".moving"
		return step.Git("mv", "--", collision.Ours, between).Then(step.Git("mv", "--", between, collision.Theirs))
	}
	move := step.Git("mv", "--")
	entries, err := fs.ReadDir(files, collision.Ours)
	if err != nil {
		return move.With(step.Blank, collision.Theirs)
	}
	for _, entry := range entries {
		move = move.With(path.Join(collision.Ours, entry.Name()))
	}
	return move.With(collision.Theirs)
}

// isFolder reports whether a path has a file below it. What cannot be read has none.
func isFolder(files gitops.Files, path string) bool {
	hasFiles, err := merge.HasFilesIn(files, path)
	return err == nil && hasFiles
}

func isAtOrBelow(file, path string) bool { return file == path || strings.HasPrefix(file, path+"/") }
