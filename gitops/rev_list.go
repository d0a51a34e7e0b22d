package gitops

import (
	"slices"
	"strings"
	"time"

	"gitgm/gitops/internal/git"
)

// Commit is one commit's place in history.
type Commit struct {
	ID       OID
	Parents  []OID
	Authored time.Time
	Subject  string
}

// Commits lists what the heads have and the excluded commits lack, children before parents.
func (r *Repo) Commits(heads, excluded []OID) ([]Commit, error) {
	revisions := slices.Clone(heads)
	for _, id := range excluded {
		if id != "" {
			revisions = append(revisions, "^"+id)
		}
	}
	return r.RevList(revisions)
}

func (r *Repo) RevList(revisions []OID, args ...string) ([]Commit, error) {
	out, err := r.Git.Run(git.Command{Stdin: git.Lines(revisions), Args: append([]string{
		"rev-list", "--stdin", "--topo-order", "--no-commit-header", "--format=%H%x00%P%x00%at%x00%s"}, args...)})
	var commits []Commit
	for _, line := range git.Records(out, "\n") {
		if f := strings.SplitN(line, "\x00", 4); len(f) == 4 {
			commit := Commit{ID: OID(f[0]), Authored: UnixTime(f[2]), Subject: f[3]}
			for parent := range strings.FieldsSeq(f[1]) {
				commit.Parents = append(commit.Parents, OID(parent))
			}
			commits = append(commits, commit)
		}
	}
	return commits, err
}

// Graph answers questions of reach within one listing of commits.
type Graph struct {
	commits  []Commit
	Position map[OID]int
}

func NewGraph(commits []Commit) Graph {
	g := Graph{commits, make(map[OID]int, len(commits))}
	for i, commit := range commits {
		g.Position[commit.ID] = i
	}
	return g
}

// Reach returns the listed commits that head leads to, and the first unlisted ones beyond them.
func (g Graph) Reach(head OID) (commits []Commit, boundary []OID) {
	var positions []int
	seen := map[OID]bool{head: true}
	for queue := []OID{head}; len(queue) > 0; queue = queue[1:] {
		i, listed := g.Position[queue[0]]
		if !listed {
			boundary = append(boundary, queue[0])
			continue
		}
		positions = append(positions, i)
		for _, parent := range g.commits[i].Parents {
			if !seen[parent] {
				seen[parent] = true
				queue = append(queue, parent)
			}
		}
	}
	slices.Sort(positions)
	for _, i := range positions {
		commits = append(commits, g.commits[i])
	}
	return commits, boundary
}

// Newest returns the chosen commits that no other chosen commit descends from.
func Newest(commits []Commit, chosen func(OID) bool) []OID {
	var tips []OID
	covered := map[OID]bool{}
	for _, commit := range commits {
		if chosen(commit.ID) && !covered[commit.ID] {
			tips = append(tips, commit.ID)
		}
		if chosen(commit.ID) || covered[commit.ID] {
			for _, parent := range commit.Parents {
				covered[parent] = true
			}
		}
	}
	return tips
}
