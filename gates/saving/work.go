package saving

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"gitgm/gates/internal/disposable"
	"gitgm/gates/internal/gate"
	"gitgm/gitops"
	"gitgm/gitops/uncommitted"
	"gitgm/prd/formats"
)

// Cause is why a checkpoint leaves a file out.
type Cause int

// The causes.
const (
	NoCause Cause = iota
	LikelySecret
	Unsearchable
	OwnRepository
	TooLarge
	Disposable
)

// Omission says why a checkpoint leaves a file out. It is zero for a file that it takes.
type Omission struct {
	Cause Cause
	// Why is the cause in words, such as "a likely secret (a private key)".
	Why string
	// Root is the file, or the folder that is left out as a whole.
	Root string
	// Line is where a secret is, or 0 when the file's name decides.
	Line int

	match disposable.Match
}

// Includable reports whether naming the path makes a checkpoint take it.
func (o Omission) Includable() bool { return o.Cause == TooLarge || o.Cause == Disposable }

// Covers reports whether a path or a pattern lies at or inside the root.
func (o Omission) Covers(name string) bool { return strings.HasPrefix(name+"/", o.Root+"/") }

// Work is an uncommitted path, with what a checkpoint makes of it.
type Work struct {
	gitops.Uncommitted
	Omission
	// UntrackedPlan marks a file of a plan that its user keeps out of git.
	UntrackedPlan bool
	// Included is the file or folder that would be left out, had the user or the lane's item not named it.
	Included string

	// Change is zero when the content is as committed, or was not read.
	Change gitops.Change
}

// IsSavable reports whether a checkpoint takes the file unasked.
func (w Work) IsSavable() bool { return w.Cause == NoCause && !w.UntrackedPlan }

// NeedsSaving is false for a file that may stay uncommitted when the lane is done.
func (w Work) NeedsSaving() bool { return w.Cause != Disposable && !w.UntrackedPlan }

// FitsSnapshot picks what a tool cannot make again, and a commit can hold.
func (w Work) FitsSnapshot() bool {
	if w.Cause == Disposable {
		return !w.match.Sure && w.State != gitops.NestedRepository
	}
	return w.Cause == NoCause || w.Cause == LikelySecret
}

// Savable keeps the work that a checkpoint takes unasked.
func Savable(work []Work) []gitops.Uncommitted {
	var savable []gitops.Uncommitted
	for _, w := range work {
		if w.IsSavable() {
			savable = append(savable, w.Uncommitted)
		}
	}
	return savable
}

// Uncommitted lists what is uncommitted in the subject's worktree, whichever view is judged.
func Uncommitted(s *gate.Subject) ([]Work, error) {
	files := s.Lane.Uncommitted
	var err error
	// A failure to read the worktree must not pass for a clean one.
	if s.View == gate.Index || s.Lane.Problem != nil {
		files, err = uncommitted.Status(s.Repo, s.Lane.Worktree)
	}
	if len(files) == 0 {
		return nil, err
	}
	work := pair(files, s.Lane.SinceHead())
	markPlan(s, work)
	markUnwanted(s, work)
	markSecrets(s, work)
	return work, err
}

// Include judges left-out files again, now that the user has named them. Only a secret still keeps one out.
func Include(s *gate.Subject, named []Work) []Work {
	work := slices.Clone(named)
	for i := range work {
		work[i].Included = cmp.Or(work[i].Root, work[i].Included)
		work[i].Omission = Omission{}
	}
	markSecrets(s, work)
	return work
}

// IncludeIgnored is Include for files that an ignore rule hides.
func IncludeIgnored(s *gate.Subject, paths []string) ([]Work, error) {
	files, changes, err := uncommitted.ReadIgnored(s.Repo, s.Lane.Worktree, paths)
	if err != nil {
		return nil, err
	}
	work := pair(files, changes)
	markUnwanted(s, work)
	return Include(s, work), nil
}

// Committed judges the changes of a commit that was just made in the worktree, as if they were still uncommitted.
func Committed(s *gate.Subject, changes []gitops.Change) []Work {
	work := make([]Work, len(changes))
	for i, change := range changes {
		work[i] = Work{Uncommitted: gitops.Uncommitted{Path: change.Path, State: gitops.Staged}, Change: change}
	}
	markUnwanted(s, work)
	markSecrets(s, work)
	return work
}

// pair gives each uncommitted file its change. One whose content is as committed has none.
func pair(files []gitops.Uncommitted, changes []gitops.Change) []Work {
	work := make([]Work, len(files))
	for i, p := range files {
		work[i].Uncommitted = p
		work[i].Change, _ = gitops.ChangeAt(changes, p.Path)
	}
	return work
}

// markPlan marks the untracked files of a plan. A new file in a tool's folder that git tracks is ordinary work.
func markPlan(s *gate.Subject, work []Work) {
	committed := s.Repo.FilesAt(s.Lane.Head)
	isTracked := func(folder string) bool {
		_, err := fs.Stat(committed, folder)
		return err == nil
	}
	for i, w := range work {
		if w.State != gitops.Untracked || !formats.IsPlanning(w.Path) {
			continue
		}
		folder := formats.ToolFolderOf(w.Path)
		work[i].UntrackedPlan = folder == "" || !isTracked(folder)
	}
}
