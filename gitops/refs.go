package gitops

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"gitgm/gitops/internal/git"
	"gitgm/gitops/store"
)

const (
	LocalPrefix  = "refs/heads/"
	RemotePrefix = "refs/remotes/"
)

// Ref is a full ref name and what it points at.
type Ref struct {
	Name   string
	ID     OID
	Time   time.Time // the commit's committer date
	Target string    // for a symbolic ref
	Broken bool      // git does not have the object
}

// Refs is a listing of refs, sorted by name.
type Refs []Ref

// Refs lists the branches, remote branches, notes and git gm's own refs, by name.
func (r *Repo) Refs() (Refs, error) { return r.refs() }

func (r *Repo) readRefs() ([]Ref, error) {
	list := func(format string) ([]Ref, error) {
		out, err := r.Git.Run(git.Command{Args: []string{"for-each-ref", "--format=" + format,
			LocalPrefix, RemotePrefix, "refs/notes/", "refs/gm/"}})
		var refs []Ref
		for _, line := range git.Records(out, "\n") {
			fields := append(strings.Split(line, "\x00"), "")
			refs = append(refs, Ref{Name: fields[0], ID: OID(fields[1]), Target: fields[2], Time: UnixTime(fields[3])})
		}
		return refs, err
	}
	const names = "%(refname)%00%(objectname)%00%(symref)"
	if refs, err := list(names + "%00%(committerdate:unix)"); err == nil {
		return refs, nil
	}
	// One ref to a missing object fails any listing that reads dates.
	refs, err := list(names)
	for i := range refs {
		date, err := r.Git.Output(git.Args("log", "-1", "--no-show-signature", "--format=%ct", string(refs[i].ID), "--"))
		refs[i].Time = UnixTime(date)
		refs[i].Broken = err != nil
	}
	return refs, err
}

// DamagedBranches names the branches that Refs leaves out because they hold no commit's id, as a crash can leave them.
func (r *Repo) DamagedBranches() ([]string, error) {
	suspects, err := r.brokenBranches()
	if len(suspects) == 0 || err != nil {
		return nil, err
	}
	// Git also calls a ref broken that is deleted as it lists them.
	still, err := r.brokenBranches()
	return slices.DeleteFunc(suspects, func(name string) bool { return !slices.Contains(still, name) }), err
}

func (r *Repo) brokenBranches() ([]string, error) {
	var warnings string
	_, err := r.Git.Run(git.Command{Args: []string{"for-each-ref", "--format=", LocalPrefix, RemotePrefix}, Warnings: &warnings})
	var names []string
	for line := range strings.Lines(warnings) {
		if ref, ok := strings.CutPrefix(strings.TrimSpace(line), "warning: ignoring broken ref "); ok && !strings.HasSuffix(ref, "/HEAD") {
			names = append(names, strings.TrimPrefix(strings.TrimPrefix(ref, LocalPrefix), RemotePrefix))
		}
	}
	return names, err
}

func UnixTime(seconds string) time.Time {
	n, err := strconv.ParseInt(seconds, 10, 64)
	if err != nil {
		return time.Time{}
	}
	return time.Unix(n, 0)
}

// Find returns the ref with this full name, unless it is broken.
func (refs Refs) Find(name string) (Ref, bool) {
	i, found := slices.BinarySearchFunc(refs, name, func(ref Ref, name string) int { return strings.Compare(ref.Name, name) })
	if !found || refs[i].Broken {
		return Ref{}, false
	}
	return refs[i], true
}

// ResolveCommit turns anything that git accepts as a revision into a commit.
func (r *Repo) ResolveCommit(revision string) (OID, error) {
	id, err := r.Git.Output(git.Args("rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}"))
	if git.ExitedWith(err, 1) {
		return "", fmt.Errorf("%q names no commit in this repository", revision)
	}
	return OID(id), err
}

// MergeBase returns the best common ancestor of two commits, or "" when git sees none.
// With more, it is that of the first and a merge of all the others.
func (r *Repo) MergeBase(a, b OID, more ...OID) (OID, error) {
	args := []string{"merge-base", string(a), string(b)}
	for _, commit := range more {
		args = append(args, string(commit))
	}
	id, err := r.Git.Output(git.Args(args...))
	if git.ExitedWith(err, 1) {
		return "", nil
	}
	return OID(id), err
}

// BroughtBy returns what tip has changed since it parted from head.
func (r *Repo) BroughtBy(head, tip OID) ([]Change, error) {
	common, err := r.MergeBase(head, tip)
	if err != nil {
		return nil, err
	}
	return r.Diff(common, tip)
}

// IsAncestor reports whether the second commit's history holds the first.
func (r *Repo) IsAncestor(ancestor, descendant OID) (bool, error) {
	if ancestor == descendant && r.Objects.isObjectName(string(ancestor)) {
		return true, nil
	}
	_, err := r.Git.Output(git.Args("merge-base", "--is-ancestor", string(ancestor), string(descendant)))
	if git.ExitedWith(err, 1) {
		return false, nil
	}
	return err == nil, err
}

// CommitsMadeOn returns the commits that a branch's reflog says were made on it.
// Branches that share a commit look alike in the graph; only this tells whose it is.
func (r *Repo) CommitsMadeOn(ref string) map[OID]bool {
	// The reflog's age and length vary, so an empty answer only means "unknown".
	ids, _ := store.Cached(r.Store, "reflog", []string{ref, r.ReflogState(ref)}, func() ([]OID, error) {
		out, err := r.Git.Run(git.Command{Args: []string{"log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs", ref, "--"}})
		var made []OID
		for _, line := range git.Records(out, "\n") {
			id, action, _ := strings.Cut(line, " ")
			for _, verb := range []string{"commit", "cherry-pick", "revert", "am:"} {
				if strings.HasPrefix(action, verb) {
					made = append(made, OID(id))
				}
			}
		}
		return made, err
	})
	return SetOf(ids)
}

func SetOf[T comparable](values []T) map[T]bool {
	set := make(map[T]bool, len(values))
	for _, value := range values {
		set[value] = true
	}
	return set
}

// Independent drops the commits that are empty, repeated, or in the history of another, and keeps the order.
func (r *Repo) Independent(commits ...OID) ([]OID, error) {
	var distinct []OID
	args := []string{"merge-base", "--independent"}
	for _, id := range commits {
		if id != "" && !slices.Contains(distinct, id) {
			distinct = append(distinct, id)
			args = append(args, string(id))
		}
	}
	if len(distinct) < 2 {
		return distinct, nil
	}
	tips, err := r.Git.Output(git.Args(args...))
	return slices.DeleteFunc(distinct, func(id OID) bool { return !strings.Contains(tips, string(id)) }), err
}
