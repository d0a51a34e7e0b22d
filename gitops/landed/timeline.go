package landed

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// advance is one move of a branch: a commit on its line of first parents, with all that it merged.
type advance struct {
	id, parent gitops.OID
	time       time.Time
	// title is its subject, without the number of a pull request.
	title    string
	messages []string
	reverts  bool
	// changes is set once read is.
	changes []gitops.Change
	read    bool
	// lines holds the marks of the messages' lines, once they were asked for.
	lines map[Mark]naming
}

// timeline is the latest advances of a branch, oldest first.
type timeline struct {
	repo     *gitops.Repo
	advances []advance
	// entered gives the advance that brought each commit.
	entered map[gitops.OID]int
	// stamped gives the advances that brought commits with a stamp, if their subject is one of their own.
	stamped map[Mark][]int
}

// revertMessage matches how git, GitHub and people word a revert.
var revertMessage = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?im)\A(\w+(\(.*\))?: *)?(revert(s|ed)?|undo|back(ed)? ?out|roll(ed)? ?back)\b|^\s*This reverts commit [0-9a-f]{7}`)
})

// timelineRequest says how far back from a tip to read. Each bound may be left out.
type timelineRequest struct {
	tip, excluded gitops.OID
	since         time.Time
	limit         int
}

// loggedCommit is a commit with all that a timeline needs of it.
type loggedCommit struct {
	parents          []string
	time, authored   time.Time
	subject, message string
}

func readLog(r *gitops.Repo, req timelineRequest) (map[gitops.OID]loggedCommit, error) {
	revisions := []gitops.OID{req.tip}
	if req.excluded != "" {
		revisions = append(revisions, "^"+req.excluded)
	}
	args := []string{"rev-list", "--stdin", "--no-commit-header", "--format=%H%x00%P%x00%ct%x00%at%x00%s%x00%B%x00"}
	if req.since.Unix() > 0 {
		args = append(args, fmt.Sprint("--max-age=", req.since.Unix()))
	}
	if req.limit > 0 {
		args = append(args, fmt.Sprint("--max-count=", req.limit))
	}
	out, err := r.Git.Run(git.Command{Stdin: git.Lines(revisions), Args: args})
	if err != nil {
		return nil, err
	}
	commits := map[gitops.OID]loggedCommit{}
	for fields := strings.Split(string(out), "\x00"); len(fields) >= 6; fields = fields[6:] {
		commits[gitops.OID(strings.TrimSpace(fields[0]))] = loggedCommit{
			parents:  strings.Fields(fields[1]),
			time:     git.UnixTime(fields[2]),
			authored: git.UnixTime(fields[3]),
			subject:  fields[4],
			message:  fields[5],
		}
	}
	return commits, nil
}

func timelineOf(r *gitops.Repo, req timelineRequest) (*timeline, error) {
	commits, err := readLog(r, req)
	if err != nil {
		return nil, err
	}
	t := &timeline{repo: r, entered: make(map[gitops.OID]int, len(commits)), stamped: map[Mark][]int{}}
	for id := req.tip; ; {
		commit, ok := commits[id]
		if !ok {
			break
		}
		step := advance{id: id, time: commit.time, title: squashLine().ReplaceAllString(commit.subject, "")}
		if len(commit.parents) > 0 {
			step.parent = gitops.OID(commit.parents[0])
		}
		t.advances = append(t.advances, step)
		id = step.parent
	}
	slices.Reverse(t.advances)
	for i := range t.advances {
		step := &t.advances[i]
		for queue := []string{string(step.id)}; len(queue) > 0; queue = queue[1:] {
			id := gitops.OID(queue[0])
			commit, ok := commits[id]
			if _, seen := t.entered[id]; seen || !ok {
				continue
			}
			t.entered[id] = i
			if strings.Contains(commit.subject, " ") && !stockSubject().MatchString(commit.subject) {
				stamp := stampOf(commit.authored, commit.subject)
				t.stamped[stamp] = append(t.stamped[stamp], i)
			}
			step.messages = append(step.messages, commit.message)
			step.reverts = step.reverts || revertMessage().MatchString(commit.message)
			queue = append(queue, commit.parents...)
		}
	}
	return t, nil
}

// after returns the first advance that follows a fork. A fork that is not listed lies before them all.
func (t *timeline) after(fork gitops.OID) int {
	if forked, listed := t.entered[fork]; listed {
		return forked + 1
	}
	return 0
}

// beginsAtRoot reports whether the first advance has no parent, as at the edge of a shallow clone.
func (t *timeline) beginsAtRoot() bool { return len(t.advances) > 0 && t.advances[0].parent == "" }

// completes reports whether an advance brought the last of some work's commits in rewritten form, the others having come since start.
func (t *timeline) completes(work *Fingerprint, start, i int) bool {
	upTo := func(last int) func(Mark) int {
		return func(stamp Mark) int {
			count := 0
			for _, at := range t.stamped[stamp] {
				if start <= at && at <= last {
					count++
				}
			}
			return count
		}
	}
	return work.isAmong(upTo(i)) && !work.isAmong(upTo(i-1))
}

// changesAt returns what an advance changed. It reads the next ones along with it.
func (t *timeline) changesAt(i int) ([]gitops.Change, error) {
	const batch = 256
	if t.advances[i].read {
		return t.advances[i].changes, nil
	}
	var spans []gitops.Span
	for _, step := range t.advances[i:min(i+batch, len(t.advances))] {
		if step.read {
			break
		}
		spans = append(spans, gitops.Span{From: step.parent, To: step.id})
	}
	diffs, err := t.repo.DiffEach(spans)
	for n, diff := range diffs {
		t.advances[i+n].changes = diff
		t.advances[i+n].read = true
	}
	return t.advances[i].changes, err
}

// follows reports whether the advance was made after a time, by clocks that may differ a little.
func (a *advance) follows(then time.Time) bool { return a.time.Add(time.Minute).After(then) }

// squashLine matches what a squash's message puts around a subject.
var squashLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\s+|[*-] )|\s*\([#!]\d+\)$`) })

// naming is how surely a message speaks of some work.
type naming int

const (
	unnamed naming = iota
	// bySubjects gives the subjects of all its commits, and bySquash does so as a forge's squash does.
	bySubjects
	bySquash
	// byCommit gives its last commit, as "git merge --squash" does.
	byCommit
)

// names tells how the advance's messages name the work.
func (a *advance) names(work Work) naming {
	isIn := func(message string) bool { return strings.Contains(message, string(work.Commit)) }
	if work.Commit != "" && slices.ContainsFunc(a.messages, isIn) {
		return byCommit
	}
	for _, title := range work.Titles {
		if strings.EqualFold(title, a.title) {
			return bySquash
		}
	}
	if len(work.Subjects) == 0 {
		return unnamed
	}
	if a.lines == nil {
		a.lines = map[Mark]naming{}
		for line := range strings.SplitSeq(strings.Join(a.messages, "\n"), "\n") {
			subject := squashLine().ReplaceAllString(line, "")
			mark := markOf([]byte(subject))
			if subject != line {
				a.lines[mark] = bySquash
			} else if strings.Contains(subject, " ") { // one bare word is anybody's subject
				a.lines[mark] = max(a.lines[mark], bySubjects)
			}
		}
	}
	weakest := bySquash
	for _, subject := range work.Subjects {
		weakest = min(weakest, a.lines[subject])
	}
	return weakest
}
