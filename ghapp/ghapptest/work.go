package ghapptest

import (
	"cmp"
	"fmt"
	"strings"
)

// Lines is a file of ten numbered lines, with one of them replaced.
func Lines(line int, text string) string {
	var file strings.Builder
	for i := 1; i <= 10; i++ {
		if i == line {
			fmt.Fprintln(&file, text)
		} else {
			fmt.Fprintln(&file, "line", i)
		}
	}
	return file.String()
}

// CommitOn commits files, given as a path and a content in turn, to a branch, and returns the commit.
// With a start, the branch is first made or reset there.
func (r *Repo) CommitOn(branch, start string, files ...string) string {
	r.Git("switch", "-q", "-C", branch, cmp.Or(start, branch))
	for i := 0; i < len(files); i += 2 {
		r.Write(files[i], files[i+1])
	}
	r.Commit("Work on " + branch)
	return r.Git("rev-parse", "HEAD")
}

// Propose commits files to a new branch from main, and opens a pull request.
func (r *Repo) Propose(branch string, files ...string) Delivery {
	return r.Open(Pull{Branch: branch, Head: r.CommitOn(branch, "main", files...)})
}

// CommitEach makes a commit on top of main for each list of paths and contents, in one process, and returns them.
func (r *Repo) CommitEach(commits [][]string) []string {
	var stream strings.Builder
	main := r.Git("rev-parse", "main")
	for i, files := range commits {
		message := fmt.Sprint("Change ", i)
		fmt.Fprintf(&stream, "commit refs/import\nmark :%d\ncommitter Test <test@example.com> now\ndata %d\n%s\nfrom %s\n", i+1, len(message), message, main)
		for ; len(files) > 0; files = files[2:] {
			fmt.Fprintf(&stream, "M 644 inline %s\ndata %d\n%s\n", files[0], len(files[1]), files[1])
		}
		fmt.Fprintf(&stream, "\nget-mark :%d\n", i+1)
	}
	ids, err := r.Feed(stream.String(), "fast-import", "--quiet", "--force", "--date-format=now")
	if err != nil {
		r.github.t.Fatalf("git fast-import: %v\n%s", err, ids)
	}
	return strings.Fields(ids)
}
