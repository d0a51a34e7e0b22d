package gitops

import (
	"slices"
	"strings"
	"time"

	"gitgm/gitops/internal/git"
)

// How the full names of branches begin.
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

// Find returns the ref with this full name, unless it is broken.
func (refs Refs) Find(name string) (Ref, bool) {
	i, found := slices.BinarySearchFunc(refs, name, func(ref Ref, name string) int { return strings.Compare(ref.Name, name) })
	if !found || refs[i].Broken {
		return Ref{}, false
	}
	return refs[i], true
}

// Refs lists the branches, remote branches, notes and git gm's own refs. The listing is remembered until Refresh.
func (r *Repo) Refs() (Refs, error) { return r.refs() }

func (r *Repo) readRefs() (Refs, error) {
	const undated = "%(refname)%00%(objectname)%00%(symref)%00"
	refs, err := forEachRef(r.Git, undated+"%(committerdate:unix)")
	if err == nil {
		return refs, nil
	}
	// One ref to a missing object fails any listing that reads dates.
	refs, err = forEachRef(r.Git, undated)
	for i := range refs {
		date, err := r.Git.Output(git.Args("log", "-1", "--no-show-signature", "--format=%ct", string(refs[i].ID), "--"))
		refs[i].Time = git.UnixTime(date)
		refs[i].Broken = err != nil
	}
	return refs, err
}

func forEachRef(runner *git.Runner, format string) (Refs, error) {
	out, err := runner.Run(git.Args("for-each-ref", "--format="+format, LocalPrefix, RemotePrefix, "refs/notes/", "refs/gm/"))
	var refs Refs
	for _, line := range git.Records(out, "\n") {
		if fields := strings.Split(line, "\x00"); len(fields) == 4 {
			refs = append(refs, Ref{Name: fields[0], ID: OID(fields[1]), Target: fields[2], Time: git.UnixTime(fields[3])})
		}
	}
	return refs, err
}

// DamagedBranches names the branches that Refs leaves out because they hold no commit's id, as a crash can leave them.
func (r *Repo) DamagedBranches() ([]string, error) {
	suspects, err := brokenBranches(r.Git)
	if len(suspects) == 0 || err != nil {
		return nil, err
	}
	// Git also calls a ref broken that is deleted as it lists them.
	still, err := brokenBranches(r.Git)
	return slices.DeleteFunc(suspects, func(name string) bool { return !slices.Contains(still, name) }), err
}

func brokenBranches(runner *git.Runner) ([]string, error) {
	var warnings string
	_, err := runner.Run(git.Command{Args: []string{"for-each-ref", "--format=", LocalPrefix, RemotePrefix}, Warnings: &warnings})
	var names []string
	for line := range strings.Lines(warnings) {
		ref, isBroken := strings.CutPrefix(strings.TrimSpace(line), "warning: ignoring broken ref ")
		if isBroken && !strings.HasSuffix(ref, "/HEAD") {
			names = append(names, strings.TrimPrefix(strings.TrimPrefix(ref, LocalPrefix), RemotePrefix))
		}
	}
	return names, err
}
