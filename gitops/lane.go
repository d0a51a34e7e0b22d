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
	// LandedLocally is a lane that has landed on the base's local branch, which is not pushed yet. Its copies are not spent.
	LandedLocally LaneState = "landed-locally"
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
	Changes []Change
	// Uncommitted is the status of its worktree.
	Uncommitted []Uncommitted
	// Unrelated marks a lane that shares no history with the base, such as a branch of web pages.
	Unrelated bool
	// Problem says why Changes may be incomplete.
	Problem error

	// History is how Head stands to Base, with the commits of the lanes that it builds on.
	History History
	// InLocalBase is set when the base's local branch has merged Head, and is not pushed yet.
	InLocalBase bool

	parts LaneChanges
}

// Pull is what a lane knows of the pull request that it is. The zero Pull is none.
type Pull struct {
	// Number is also the pull request's place in line.
	Number int
}

// IsPull reports whether the lane is a pull request: it has no worktree, and its author may not be trusted.
func (l *Lane) IsPull() bool { return l.Pull != Pull{} }

// OnBase reports whether the lane is the base branch itself.
func (l *Lane) OnBase() bool { return l.Branch != "" && l.Branch == l.Base.Branch }

// Rivals reports whether two lanes are separate lines of work: not one lane, nor one stacked on the other.
func (l *Lane) Rivals(other *Lane) bool {
	return l.Name != other.Name && !slices.Contains(l.Below, other.Name) && !slices.Contains(other.Below, l.Name)
}

// ErrShallow is the Problem of a lane whose merge base lies beyond a shallow clone's history.
var ErrShallow = errors.New("this shallow clone has no merge base")

// IsLocalBranch reports whether Head was read from a local branch.
func (l *Lane) IsLocalBranch() bool { return strings.HasPrefix(l.Ref, LocalPrefix) }

// IsRemote reports whether the lane exists only as a remote's branch.
func (l *Lane) IsRemote() bool { return strings.HasPrefix(l.Ref, RemotePrefix) && l.Name != l.Branch }

// InBase reports whether the base's history holds the lane's last commit.
func (l *Lane) InBase() bool { return l.Head != "" && l.Fork == l.Head }

// IdleFor reports whether the lane's last commit, and its worktree's last change of branch, are older than a limit. 0 is no limit.
func (l *Lane) IdleFor(limit time.Duration) bool {
	if limit <= 0 || l.Updated.IsZero() || time.Since(l.Updated) <= limit {
		return false
	}
	return l.Worktree.Path == "" || time.Since(l.Worktree.lastMoved()) > limit
}
