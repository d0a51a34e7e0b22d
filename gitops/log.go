package gitops

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"gitgm/gitops/internal/git"
	"gitgm/gitops/store"
)

// Authorship is who made a commit, each as "Name <email>", and all that its message says.
type Authorship struct {
	Author, Committer, Message string
}

// Authorships reads many commits in one process.
func (r *Repo) Authorships(ids []OID) (map[OID]Authorship, error) {
	found := map[OID]Authorship{}
	if len(ids) == 0 {
		return found, nil
	}
	out, err := r.Git.Run(git.Command{Stdin: git.Lines(ids), Args: []string{
		"rev-list", "--stdin", "--no-walk=unsorted", "--no-commit-header", "--format=%H%n%an <%ae>%n%cn <%ce>%n%B%x00"}})
	for _, record := range git.Records(out, "\x00\n") {
		if f := strings.SplitN(record, "\n", 4); len(f) == 4 {
			found[OID(f[0])] = Authorship{f[1], f[2], f[3]}
		}
	}
	return found, err
}

// Mainline returns the commits that a branch itself has stood on since a time, as opposed to those merged into it.
func (r *Repo) Mainline(head OID, since time.Time) (map[OID]bool, error) {
	out, err := r.Git.Run(git.Command{Args: []string{
		"rev-list", "--first-parent", "--max-age=" + strconv.FormatInt(max(since.Unix(), 0), 10), string(head), "--"}})
	mainline := map[OID]bool{}
	for _, id := range git.Records(out, "\n") {
		mainline[OID(id)] = true
	}
	return mainline, err
}

// CommitsChanging returns the last commits by which a branch itself changed any of some paths, newest first.
func (r *Repo) CommitsChanging(head OID, most int, paths ...string) ([]OID, error) {
	out, err := r.Git.Run(git.Command{Args: append([]string{"rev-list", "--first-parent", "--max-count=" + strconv.Itoa(most), string(head), "--"}, paths...)})
	var commits []OID
	for _, id := range git.Records(out, "\n") {
		commits = append(commits, OID(id))
	}
	return commits, err
}

// TimeOf returns a commit's committer date.
func (r *Repo) TimeOf(commit OID) (time.Time, error) {
	refs, _ := r.Refs() // they only spare a process
	for _, ref := range refs {
		if ref.ID == commit && !ref.Broken {
			return ref.Time.UTC(), nil
		}
	}
	seconds, err := r.Git.Output(git.Args("rev-list", "--max-count=1", "--no-commit-header", "--format=%ct", string(commit), "--"))
	return UnixTime(seconds).UTC(), err
}

// PathsChanged lists the paths that any commit has changed which one commit has and another lacks.
func (r *Repo) PathsChanged(from, to OID) ([]string, error) {
	return store.Cached(r.Store, "paths-changed", []string{string(from), string(to)}, func() ([]string, error) {
		commits, err := r.Commits([]OID{to}, []OID{from})
		if err != nil {
			return nil, err
		}
		var spans []Span
		for _, commit := range commits {
			if len(commit.Parents) <= 1 {
				spans = append(spans, Span{To: commit.ID})
			}
		}
		diffs, err := r.DiffEach(spans)
		paths := Paths(slices.Concat(diffs...))
		slices.Sort(paths)
		return slices.Compact(paths), err
	})
}
