package gitops

import (
	"strings"
	"time"

	"gitgm/gitops/internal/git"
)

// Authorship is who made a commit, each as "Name <email>", and all that its message says.
type Authorship struct {
	Author, Committer, Message string
}

// IsBy reports whether the author or the committer has an address.
func (a Authorship) IsBy(email string) bool {
	return email != "" && strings.Contains(strings.ToLower(a.Author+a.Committer), "<"+strings.ToLower(email)+">")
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
		if fields := strings.SplitN(record, "\n", 4); len(fields) == 4 {
			found[OID(fields[0])] = Authorship{Author: fields[1], Committer: fields[2], Message: fields[3]}
		}
	}
	return found, err
}

// Trailer returns the value of a trailer in a commit's message, or "".
func (r *Repo) Trailer(commit OID, key string) (string, error) {
	value, err := r.Git.Output(show(commit, "%(trailers:key="+key+",valueonly)"))
	return strings.TrimSpace(value), err
}

// TimeOf returns a commit's committer date.
func (r *Repo) TimeOf(commit OID) (time.Time, error) {
	// The listing of refs has the date of every tip, which spares a process.
	if refs, err := r.Refs(); err == nil {
		for _, ref := range refs {
			if ref.ID == commit && !ref.Broken {
				return ref.Time.UTC(), nil
			}
		}
	}
	seconds, err := r.Git.Output(show(commit, "%ct"))
	return git.UnixTime(seconds).UTC(), err
}

// show prints one commit in a format. Unlike "git show", rev-list heeds none of the user's settings.
func show(commit OID, format string) git.Command {
	return git.Args("rev-list", "--max-count=1", "--no-commit-header", "--format="+format, string(commit), "--")
}
