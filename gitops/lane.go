package gitops

import (
	"errors"
	"slices"
	"strings"
	"time"
)

// LaneState says whether a lane is still a line of work.
type LaneState string

// The states of a lane.
const (
	Active LaneState = "active"
	Merged LaneState = "merged" // by merge, rebase or squash
	Stale  LaneState = "stale"
	Empty  LaneState = "empty" // no commit of its own, and no worktree that is at work
)

// Lane is one line of work: a worktree or a branch, with all of its changes since it left the base.
type Lane struct {
	Name string
	// ID follows the branch through renames. It is empty until something is recorded about the lane.
	ID string
	// Branch is the name without a remote; empty when HEAD is detached.
	Branch string
	// Ref is the full name of the branch that Head was read from.
	Ref string
	// Worktree has an empty Path when the lane is checked out nowhere.
	Worktree Worktree
	Head     OID
	Base     Base
	// Fork is the lane's merge base with Base.
	Fork    OID
	State   LaneState
	Updated time.Time // the date of Head
	// Commits are the lane's own, newest first: not those of a lane that it builds on.
	Commits []Commit
	// BuildsOn names the lanes whose unmerged commits this one holds.
	BuildsOn []string
	// Pull is set when the lane is a pull request: see IsPull.
	Pull Pull
	// Below names the lanes that a stacked pull request, or a lane of a run, merges through on its way to the base.
	Below []string
	// Changes are the lane's own, committed or not, by path.
	Changes     []Change
	Uncommitted []Uncommitted
	// Unrelated marks a lane that shares no history with the base, such as a branch of web pages.
	Unrelated bool
	// Problem says why Changes may be incomplete.
	Problem error

	History   History
	Committed []Change // the part of Changes that is in commits
	Overlay   []Change // from Head to the lane's present content
	Incoming  []Change // the part of overlay that a half-done merge brought

	InLocalBase bool // the base's own branch has merged Head, and is not pushed yet
}

// Pull is what a lane knows of the pull request that it is. The zero Pull is none.
type Pull struct {
	// Number is also the pull request's place in line.
	Number int
}

// IsPull reports whether the lane is a pull request, and so has no worktree and comes from someone who may not be trusted.
func (l *Lane) IsPull() bool { return l.Pull != Pull{} }

// OnBase reports whether the lane is the base branch itself.
func (l *Lane) OnBase() bool { return l.Branch != "" && l.Branch == l.Base.Branch }

// Rivals reports whether two lanes are separate lines of work: not one lane, nor one stacked on the other.
func (l *Lane) Rivals(other *Lane) bool {
	return l.Name != other.Name && !slices.Contains(l.Below, other.Name) && !slices.Contains(other.Below, l.Name)
}

// Change returns the lane's own change to a path.
func (l *Lane) Change(path string) (Change, bool) { return ChangeAt(l.Changes, path) }

// SinceHead returns how the lane's present content differs from its last commit.
func (l *Lane) SinceHead() []Change { return l.Overlay }

// SinceFork returns how the lane's present content differs from Fork, with what it inherited.
func (l *Lane) SinceFork() []Change { return Compose(l.History.Changes, l.Overlay) }

// With returns the lane as it would be with these changes to Head in place of
// its uncommitted ones: the index, say, or nothing.
func (l *Lane) With(changes []Change) *Lane {
	other := *l
	other.SetOverlay(SortChanges(slices.Clone(changes)))
	return &other
}

// WithEdits returns the lane as it would be after these further changes.
func (l *Lane) WithEdits(edits []Change) *Lane {
	return l.With(Compose(l.Overlay, SortChanges(slices.Clone(edits))))
}

func (l *Lane) SetOverlay(overlay []Change) {
	l.Overlay = overlay
	l.Changes = Compose(l.Committed, overlay)
	if len(l.Incoming) == 0 {
		return
	}
	// What a merge brings in is not the lane's own: compare with the incoming side.
	var own []Change
	for _, change := range l.Changes {
		if brought, ok := ChangeAt(l.Incoming, change.Path); ok {
			change.Old = brought.New
		}
		if change.Old != change.New {
			own = append(own, change)
		}
	}
	l.Changes = own
}

// Lanes are the lines of work in a repository.
type Lanes struct {
	Base Base
	// List has the lanes with a worktree first, and is otherwise by name.
	List []*Lane
	// Current is the lane of the worktree that the Repo was opened in, even if
	// List leaves it out. It is nil in a bare repository.
	Current *Lane

	// Aside has the lanes that List leaves out, when All asked for them or Only named them.
	Aside []*Lane
}

// Find returns the lane with this name, or nil. It looks Aside too.
func (l *Lanes) Find(name string) *Lane {
	for _, lanes := range [][]*Lane{l.List, l.Aside} {
		if i := slices.IndexFunc(lanes, func(lane *Lane) bool { return lane.Name == name }); i >= 0 {
			return lanes[i]
		}
	}
	return nil
}

// ErrShallow is the Problem of a lane whose merge base lies beyond a shallow clone's history.
var ErrShallow = errors.New("this shallow clone has no merge base")

func (l *Lane) IdleFor(limit time.Duration) bool {
	return limit > 0 && !l.Updated.IsZero() && time.Since(l.Updated) > limit &&
		(l.Worktree.Path == "" || time.Since(l.Worktree.lastMoved()) > limit)
}

// IsRemote reports whether the lane exists only as a remote's branch.
func (l *Lane) IsRemote() bool { return strings.HasPrefix(l.Ref, RemotePrefix) && l.Name != l.Branch }

// HasUncommitted reports whether the lane has an uncommitted change to a file, or in a folder.
func (l *Lane) HasUncommitted(path string) bool {
	return slices.ContainsFunc(l.Overlay, func(c Change) bool { return c.Path == path || strings.HasPrefix(c.Path, path+"/") })
}

// InBase reports whether the base's history holds the lane's last commit.
func (l *Lane) InBase() bool { return l.Head != "" && l.Fork == l.Head }

// History is what two commits, a head and a base, fix for good.
type History struct {
	Fork    OID      // empty when git sees no merge base
	Commits []Commit // those that the base lacks, children first
	Changes []Change // from Fork to the head
	Landed  bool     // the base has these changes, by rebase or squash
	// Resembles is set when Landed rests on likeness alone: a squash with changes, whose message does not name the work.
	Resembles bool
	// LandedUpTo is the newest commit whose work the base has, when later work is still open.
	LandedUpTo OID
}

func (h History) CommitSet() map[OID]bool {
	set := make(map[OID]bool, len(h.Commits))
	for _, commit := range h.Commits {
		set[commit.ID] = true
	}
	return set
}
