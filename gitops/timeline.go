package gitops

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

// advance is one move of a branch: a commit on its line of first parents, with all that it merged.
type advance struct {
	id, parent OID
	time       time.Time
	messages   []string
	reverts    bool
	// changes is set once read is.
	changes []Change
	read    bool
	// lines holds the marks of the messages' lines, once they were asked for.
	lines markSet
}

// timeline is the latest advances of a branch, oldest first.
type timeline struct {
	repo     *Repo
	advances []advance
	// entered gives the advance that brought each commit.
	entered map[OID]int
}

// revertMessage matches how git, GitHub and people word a revert.
var revertMessage = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?im)\A(\w+(\(.*\))?: *)?(revert(s|ed)?|undo|back(ed)? ?out|roll(ed)? ?back)\b|^\s*This reverts commit [0-9a-f]{7}`)
})

// timelineOf reads what a tip has and another commit, if any, lacks. The arguments go to rev-list.
func (r *Repo) timelineOf(tip, excluded OID, args ...string) (*timeline, error) {
	revisions := []OID{tip}
	if excluded != "" {
		revisions = append(revisions, "^"+excluded)
	}
	out, err := r.run(command{stdin: lines(revisions), args: append([]string{
		"rev-list", "--stdin", "--no-commit-header", "--format=%H%x00%P%x00%ct%x00%B%x00"}, args...)})
	if err != nil {
		return nil, err
	}
	type listed struct {
		parents []string
		time    time.Time
		message string
	}
	commits := map[OID]listed{}
	for fields := strings.Split(string(out), "\x00"); len(fields) >= 4; fields = fields[4:] {
		commits[OID(strings.TrimSpace(fields[0]))] = listed{strings.Fields(fields[1]), unixTime(fields[2]), fields[3]}
	}
	t := &timeline{repo: r, entered: make(map[OID]int, len(commits))}
	for id := tip; ; {
		commit, ok := commits[id]
		if !ok {
			break
		}
		step := advance{id: id, time: commit.time}
		if len(commit.parents) > 0 {
			step.parent = OID(commit.parents[0])
		}
		t.advances = append(t.advances, step)
		id = step.parent
	}
	slices.Reverse(t.advances)
	for i := range t.advances {
		step := &t.advances[i]
		for queue := []string{string(step.id)}; len(queue) > 0; queue = queue[1:] {
			id := OID(queue[0])
			commit, ok := commits[id]
			if _, seen := t.entered[id]; seen || !ok {
				continue
			}
			t.entered[id] = i
			step.messages = append(step.messages, commit.message)
			step.reverts = step.reverts || revertMessage().MatchString(commit.message)
			queue = append(queue, commit.parents...)
		}
	}
	return t, nil
}

// changesAt returns what an advance changed. It reads the next ones along with it.
func (t *timeline) changesAt(i int) ([]Change, error) {
	const batch = 256
	if t.advances[i].read {
		return t.advances[i].changes, nil
	}
	var spans []span
	for _, step := range t.advances[i:min(i+batch, len(t.advances))] {
		if step.read {
			break
		}
		spans = append(spans, span{step.parent, step.id})
	}
	diffs, err := t.repo.diffEach(spans)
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

// names reports whether the advance's messages give the work's last commit, or the subjects of all its commits.
func (a *advance) names(work Work) bool {
	isIn := func(message string) bool { return strings.Contains(message, string(work.Commit)) }
	if work.Commit != "" && slices.ContainsFunc(a.messages, isIn) {
		return true
	}
	if a.lines == nil {
		a.lines = markSet{}
		for line := range strings.SplitSeq(strings.Join(a.messages, "\n"), "\n") {
			subject := squashLine().ReplaceAllString(line, "")
			// One bare word, such as "wip", is anybody's subject.
			if subject != line || strings.Contains(subject, " ") {
				a.lines[markOf([]byte(subject))] = true
			}
		}
	}
	isMissing := func(subject Mark) bool { return !a.lines[subject] }
	return len(work.Subjects) > 0 && !slices.ContainsFunc(work.Subjects, isMissing)
}
