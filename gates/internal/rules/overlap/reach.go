package overlap

import (
	"io/fs"
	"maps"
	"path"
	"slices"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/gate"
	"gitgm/gates/tested"
	"gitgm/gitops"
)

// Reach is where another lane must have changed something to overlap with one commit.
type Reach struct {
	subject *gate.Subject
	// own are the commit's paths and, for each new one, a file that shows that its folder has not been moved.
	own map[string]bool
	// grounds are the files and folders that give its new lines their meaning.
	grounds map[string]bool
}

// ReachOf bounds a commit's reach. It reports false if a change anywhere in another lane may matter.
func ReachOf(s *gate.Subject) (*Reach, bool) {
	if mayMeetAnything(s) {
		return nil, false
	}
	isJudged := func(path string) bool { return gitops.HasChange(s.Changes, path) }
	grounds, isBounded := finderOf(s.Inputs).Grounds(sideOf(s.Inputs, rival{lane: s.Lane}), isJudged)
	if !isBounded {
		return nil, false
	}
	r := &Reach{subject: s, own: map[string]bool{}, grounds: map[string]bool{}}
	for _, name := range grounds {
		r.grounds[name] = true
	}
	for _, change := range s.Changes {
		r.own[change.Path] = true
		if !change.IsAddition() {
			continue
		}
		if kept, found := fileNear(s.Repo.FilesAt(s.Lane.Fork), change.Path); found {
			r.own[kept] = true
		}
	}
	return r, true
}

func mayMeetAnything(s *gate.Subject) bool {
	isDeletion := func(c gitops.Change) bool { return !c.New.Exists() }
	isToNewFile := func(c gitops.Change) bool {
		sinceFork, _ := gitops.ChangeAt(s.Lane.SinceFork(), c.Path)
		return sinceFork.IsAddition()
	}
	// Other lanes know a renamed file by its old name.
	mayBeRenamed := slices.ContainsFunc(s.Lane.SinceFork(), isDeletion) && slices.ContainsFunc(s.Changes, isToNewFile)
	if mayBeRenamed || slices.ContainsFunc(s.Changes, isDeletion) || len(addedMembers(s.Changes)) > 0 {
		return true
	}
	// No stat data shows which commit a submodule is on.
	if slices.ContainsFunc(s.Changes, func(c gitops.Change) bool { return c.New.Mode == gitops.ModeSubmodule }) {
		return true
	}
	// Whether a failed test still stands depends on all that its lanes hold.
	return s.Lane.Fork == "" || tested.Read(s.Repo).Blames(s.Lane)
}

// fileNear finds a file in the closest folder above a path that has any. The root cannot be moved, so it does not count.
func fileNear(files gitops.Files, name string) (near string, found bool) {
	for folder := path.Dir(name); folder != "." && !found; folder = path.Dir(folder) {
		// A folder that is not there has no file.
		_ = fs.WalkDir(files, folder, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			near = name
			found = true
			return fs.SkipAll
		})
	}
	return near, found
}

// Paths lists the files and folders that must be current in another lane for Meets.
func (r *Reach) Paths() []string {
	return slices.AppendSeq(slices.AppendSeq([]string{}, maps.Keys(r.own)), maps.Keys(r.grounds))
}

// Meets reports whether a lane's changes beyond Paths may matter too, since it has altered something within them.
func (r *Reach) Meets(other *gitops.Lane) bool {
	s := r.subject
	if other.Problem != nil || other.Worktree.Operation != "" || other.Fork == "" {
		return true
	}
	// The merge also holds what the base gained between the two forks.
	between, err := s.Repo.Diff(s.Lane.Fork, other.Fork)
	if err != nil || slices.ContainsFunc(between, r.has) {
		return true
	}
	within := slices.DeleteFunc(slices.Clone(other.SinceFork()), func(c gitops.Change) bool { return !r.has(c) })
	if len(within) == 0 {
		return false
	}
	// Only the outline of an active lane's own source code tells what it leaves as it was.
	isUnclear := func(c gitops.Change) bool {
		own, _ := other.Change(c.Path)
		isOtherFile := r.grounds[c.Path] && !language.IsSource(c.Path)
		return r.own[c.Path] || own != c || isOtherFile || s.Config.Ignores(c.Path)
	}
	if other.State != gitops.Active || slices.ContainsFunc(within, isUnclear) {
		return true
	}
	return !finderOf(s.Inputs).OnlyAdds(sideOf(s.Inputs, rival{lane: other}), within)
}

type reachKey struct{ subject *gate.Subject }

// isBeyondReach reports whether the subject is a commit on which a file of another lane has no bearing.
func isBeyondReach(s *gate.Subject, other *gitops.Lane, file string) bool {
	change, isChanged := other.Change(file)
	if s.View != gate.Index || !isChanged {
		return false
	}
	reach, _ := gate.Shared(s.Inputs, reachKey{s}, func() (*Reach, error) { // it cannot fail
		reach, _ := ReachOf(s)
		return reach, nil
	})
	return reach != nil && !reach.has(change)
}

// has reports whether a change is to a path in reach, or to the list of a folder's files.
func (r *Reach) has(c gitops.Change) bool {
	comesOrGoes := c.Old.Exists() != c.New.Exists()
	return r.own[c.Path] || r.grounds[c.Path] || comesOrGoes && r.grounds[path.Dir(c.Path)]
}
