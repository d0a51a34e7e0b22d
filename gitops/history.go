package gitops

import (
	"maps"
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

// Commits lists what the heads have and the excluded commits lack, children before parents.
func (r *Repo) Commits(heads, excluded []OID) ([]Commit, error) {
	revisions := slices.Clone(heads)
	for _, id := range excluded {
		if id != "" {
			revisions = append(revisions, "^"+id)
		}
	}
	return r.revList(revisions)
}

func (r *Repo) revList(revisions []OID, args ...string) ([]Commit, error) {
	out, err := r.Git.Run(git.Command{Stdin: git.Lines(revisions), Args: append([]string{
		"rev-list", "--stdin", "--topo-order", "--no-commit-header", "--format=%H%x00%P%x00%at%x00%s"}, args...)})
	var commits []Commit
	for _, line := range git.Records(out, "\n") {
		if f := strings.SplitN(line, "\x00", 4); len(f) == 4 {
			commit := Commit{ID: OID(f[0]), Authored: unixTime(f[2]), Subject: f[3]}
			for parent := range strings.FieldsSeq(f[1]) {
				commit.Parents = append(commit.Parents, OID(parent))
			}
			commits = append(commits, commit)
		}
	}
	return commits, err
}

// graph answers questions of reach within one listing of commits.
type graph struct {
	commits  []Commit
	position map[OID]int
}

func newGraph(commits []Commit) graph {
	g := graph{commits, make(map[OID]int, len(commits))}
	for i, commit := range commits {
		g.position[commit.ID] = i
	}
	return g
}

// reach returns the listed commits that head leads to, and the first unlisted ones beyond them.
func (g graph) reach(head OID) (commits []Commit, boundary []OID) {
	var positions []int
	seen := map[OID]bool{head: true}
	for queue := []OID{head}; len(queue) > 0; queue = queue[1:] {
		i, listed := g.position[queue[0]]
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

// histories compares heads with a base, in a fixed number of git processes however many there are.
func (r *Repo) histories(base OID, heads []OID) (map[OID]*History, error) {
	known := map[OID]*History{}
	var unknown []OID
	for _, head := range heads {
		if known[head] != nil {
			continue
		}
		known[head] = &History{}
		if head == base || head == "" {
			known[head].Fork = head
		} else if r.Shallow || !r.Store.Cache("history", string(base), string(head)).Load(known[head]) {
			unknown = append(unknown, head)
		}
	}
	if len(unknown) == 0 {
		return known, nil
	}
	if err := r.traceHistories(base, unknown, known); err != nil {
		return nil, err
	}
	// A shallow clone may be deepened, and a partial one may yet fetch what kept us from judging.
	err := r.markLanded(base, unknown, known)
	if err == nil {
		err = r.markPartlyLanded(base, unknown, known)
	}
	if err == nil && !r.Shallow {
		for _, head := range unknown {
			r.Store.Cache("history", string(base), string(head)).Store(known[head])
		}
	}
	return known, nil
}

func (r *Repo) traceHistories(base OID, heads []OID, into map[OID]*History) error {
	commits, err := r.Commits(heads, []OID{base})
	if err != nil {
		return err
	}
	g := newGraph(commits)
	var spans []span
	for _, head := range heads {
		h := into[head]
		var boundary []OID
		h.Commits, boundary = g.reach(head)
		if len(boundary) == 1 {
			h.Fork = boundary[0]
		} else if len(boundary) > 1 {
			if h.Fork, err = r.MergeBase(base, head); err != nil {
				return err
			}
		}
		if h.Fork != "" && h.Fork != head {
			spans = append(spans, span{h.Fork, head})
		}
	}
	diffs, err := r.diffEach(spans)
	for i, diff := range diffs {
		into[spans[i].to].Changes = diff
	}
	return err
}

// Unpushed returns, by lane name, the commits that no remote branch has. With no remote there are none.
func (r *Repo) Unpushed(lanes ...*Lane) (map[string][]Commit, error) {
	config, err := r.Config()
	var heads []OID
	for _, lane := range lanes {
		if lane.Head != "" && !strings.HasPrefix(lane.Ref, remotePrefix) {
			heads = append(heads, lane.Head)
			if lane.history.Landed {
				heads = append(heads, lane.Base.ID)
			}
			if d, _ := r.Destination(lane); !d.Tracked && d.ID != "" {
				if _, err := r.ResolveCommit(string(d.ID)); err == nil {
					heads = append(heads, "^"+d.ID)
				}
			}
		}
	}
	if len(config.Remotes()) == 0 || len(heads) == 0 || r.Root == "" {
		return nil, err
	}
	commits, err := r.revList(heads, "--ignore-missing", "--not", "--remotes")
	g := newGraph(commits)
	unpushed := map[string][]Commit{}
	for _, lane := range lanes {
		// Work that has landed is saved once the base is, which a local one may not be.
		if _, baseUnpushed := g.position[lane.Base.ID]; !lane.history.Landed || baseUnpushed {
			unpushed[lane.Name], _ = g.reach(lane.Head)
		}
	}
	return unpushed, err
}

// OwnCommitsSince lists the commits that a lane has made since it stood at one, merged or not.
// Merges, what it pulled in, and its older commits in rebased form are not among them.
func (r *Repo) OwnCommitsSince(lane *Lane, since OID) ([]Commit, error) {
	if lane.Head == "" || lane.Head == since {
		return nil, nil
	}
	// A rebase keeps a commit's author date and subject.
	mark := func(c Commit) string { return c.Authored.String() + c.Subject }
	own := map[string]bool{}
	made := slices.Clone(lane.Commits)
	if lane.Branch != "" {
		logged, err := r.revList(slices.Collect(maps.Keys(r.commitsMadeOn(lane.Ref))), "--no-walk")
		if err != nil {
			return nil, err
		}
		made = append(made, logged...)
	}
	for _, commit := range made {
		own[mark(commit)] = true
	}
	replaced := map[string]int{}
	if since != "" {
		old, err := r.Commits([]OID{since}, []OID{lane.Head})
		if err != nil {
			return nil, err
		}
		for _, commit := range old {
			replaced[mark(commit)]++
		}
	}
	commits, err := r.Commits([]OID{lane.Head}, []OID{since})
	return slices.DeleteFunc(commits, func(c Commit) bool {
		replaced[mark(c)]--
		return len(c.Parents) > 1 || !own[mark(c)] || replaced[mark(c)] >= 0
	}), err
}
