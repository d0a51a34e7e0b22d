package gitops

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"gitgm/gitops/internal/git"
	"gitgm/gitops/internal/set"
)

// Commit is one commit's place in history.
type Commit struct {
	ID       OID
	Parents  []OID
	Authored time.Time
	Subject  string
}

// Likeness is what a rebase or an amend keeps of a commit. Two versions of one commit have the same.
type Likeness struct {
	authored int64
	subject  string
}

// Likeness returns the commit's author date and subject.
func (c Commit) Likeness() Likeness { return Likeness{c.Authored.Unix(), c.Subject} }

// RefSet picks refs by their kind. Sets are joined with |.
type RefSet int

// The kinds of refs.
const (
	RemoteBranches RefSet = 1 << iota
	LocalBranches
	Tags
	// AllRefs includes the HEAD of every worktree.
	AllRefs
)

var refSetFlags = []struct {
	set  RefSet
	flag string
}{{RemoteBranches, "--remotes"}, {LocalBranches, "--branches"}, {Tags, "--tags"}, {AllRefs, "--all"}}

// RevListRequest says which commits to list.
type RevListRequest struct {
	// Heads are listed with their history, but for that of Excluded. An empty OID in Excluded is passed over.
	Heads, Excluded []OID
	// NotOn also leaves out the history of these refs. One that points at a missing object is passed over.
	NotOn RefSet
	// FirstParent leaves out what merges brought in, and NoMerges the merges themselves.
	FirstParent, NoMerges bool
	// Limit, if not 0, is the most commits to list.
	Limit int
}

func (req RevListRequest) flags() []string {
	flags := []string{"--stdin", "--topo-order"}
	if req.FirstParent {
		flags = []string{"--stdin", "--first-parent"} // one line needs no sorting, which would walk all of it
	}
	if req.NoMerges {
		flags = append(flags, "--no-merges")
	}
	if req.Limit > 0 {
		flags = append(flags, "--max-count="+strconv.Itoa(req.Limit))
	}
	if req.NotOn != 0 {
		// Git reads the heads where --stdin stands, so a missing one is still an error.
		flags = append(flags, "--ignore-missing", "--not")
	}
	for _, kind := range refSetFlags {
		if req.NotOn&kind.set != 0 {
			flags = append(flags, kind.flag)
		}
	}
	return flags
}

// RevList lists commits, children before parents.
func (r *Repo) RevList(req RevListRequest) ([]Commit, error) {
	revisions := slices.Clone(req.Heads)
	for _, id := range req.Excluded {
		if id != "" {
			revisions = append(revisions, "^"+id)
		}
	}
	return revList(r.Git, revisions, req.flags()...)
}

// Commits lists what the heads have and the excluded commits lack, children before parents.
func (r *Repo) Commits(heads, excluded []OID) ([]Commit, error) {
	return r.RevList(RevListRequest{Heads: heads, Excluded: excluded})
}

// CommitsByID reads some commits, and leaves out those that are gone.
func (r *Repo) CommitsByID(ids []OID) ([]Commit, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return revList(r.Git, ids, "--ignore-missing", "--stdin", "--topo-order", "--no-walk=unsorted")
}

func revList(runner *git.Runner, revisions []OID, flags ...string) ([]Commit, error) {
	args := append([]string{"rev-list", "--no-commit-header", "--format=%H%x00%P%x00%at%x00%s"}, flags...)
	out, err := runner.Run(git.Command{Args: args, Stdin: git.Lines(revisions)})
	var commits []Commit
	for _, line := range git.Records(out, "\n") {
		fields := strings.SplitN(line, "\x00", 4)
		if len(fields) != 4 {
			continue
		}
		commit := Commit{ID: OID(fields[0]), Authored: git.UnixTime(fields[2]), Subject: fields[3]}
		for parent := range strings.FieldsSeq(fields[1]) {
			commit.Parents = append(commit.Parents, OID(parent))
		}
		commits = append(commits, commit)
	}
	return commits, err
}

// Mainline returns the commits that a branch itself has stood on since a time, as opposed to those merged into it.
func (r *Repo) Mainline(head OID, since time.Time) (map[OID]bool, error) {
	age := "--max-age=" + strconv.FormatInt(max(since.Unix(), 0), 10)
	out, err := r.Git.Run(git.Args("rev-list", "--first-parent", age, string(head), "--"))
	return set.Of(git.Values[OID](out)), err
}

// CommitsChanging returns the last commits by which a branch itself changed any of some paths, newest first.
func (r *Repo) CommitsChanging(head OID, most int, paths ...string) ([]OID, error) {
	args := []string{"rev-list", "--first-parent", "--max-count=" + strconv.Itoa(most), string(head), "--"}
	out, err := r.Git.Run(git.Args(append(args, paths...)...))
	return git.Values[OID](out), err
}
