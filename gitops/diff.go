package gitops

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gitops/internal/git"
	"gitgm/gitops/store"
)

// Diff compares two commits or trees. The empty OID stands for no files.
func (r *Repo) Diff(from, to OID) ([]Change, error) {
	if from == to {
		return nil, nil
	}
	return store.Cached(r.Store, "diff", []string{string(from), string(to)}, func() ([]Change, error) {
		return r.DiffOnce(from, to)
	})
}

// DiffOnce is Diff for a pair that nobody will ask about again, so it leaves no entry in the cache.
func (r *Repo) DiffOnce(from, to OID) ([]Change, error) {
	trees := []string{string(r.Objects.OrEmptyTree(from)), string(r.Objects.OrEmptyTree(to)), "--"}
	return runDiff(r.Git, git.Command{Args: slices.Concat([]string{"diff-tree", "-r"}, rawDiffFlags, trees)})
}

// BroughtBy returns what tip has changed since it parted from head.
func (r *Repo) BroughtBy(head, tip OID) ([]Change, error) {
	common, err := r.MergeBase(head, tip)
	if err != nil {
		return nil, err
	}
	return r.Diff(common, tip)
}

var rawDiffFlags = []string{"--raw", "-z", "--no-renames", "--no-abbrev", "--ignore-submodules=none"}

// runDiff runs a command that has rawDiffFlags.
func runDiff(runner *git.Runner, c git.Command) ([]Change, error) {
	out, err := runner.Run(c)
	changes, _ := parseRawDiff(git.Records(out, "\x00"))
	return changes, err
}

// parseRawDiff reads changes up to the first field that starts none, and returns the rest.
func parseRawDiff(fields []string) (changes []Change, rest []string) {
	for ; len(fields) >= 2 && strings.HasPrefix(fields[0], ":"); fields = fields[2:] {
		// ":<old mode> <new mode> <old id> <new id> <status>"; an unmerged path has no new side yet.
		if f := strings.Fields(fields[0][1:]); len(f) == 5 && f[4] != "U" {
			changes = append(changes, Change{Path: fields[1], Old: ParseBlob(f[0], f[2]), New: ParseBlob(f[1], f[3])})
		}
	}
	return SortChanges(changes), fields
}

// Span is a commit, and the commit to compare it with: its parent when From is empty.
type Span struct{ From, To OID }

// spanLines is the input of "git diff-tree --stdin".
func spanLines(spans []Span) []byte {
	lines := make([]string, len(spans))
	for i, span := range spans {
		lines[i] = strings.TrimSpace(string(span.To + " " + span.From))
	}
	return git.Lines(lines)
}

// DiffEach compares many spans in one process.
func (r *Repo) DiffEach(spans []Span) ([][]Change, error) {
	if len(spans) == 0 {
		return nil, nil
	}
	args := append([]string{"diff-tree", "--stdin", "-r", "--always", "--root"}, rawDiffFlags...)
	out, err := r.Git.Run(git.Command{Args: args, Stdin: spanLines(spans)})
	if err != nil {
		return nil, err
	}
	fields := git.Records(out, "\x00")
	diffs := make([][]Change, len(spans))
	for i, span := range spans {
		if len(fields) == 0 || OID(fields[0]) != span.To {
			return nil, fmt.Errorf("git diff-tree gave no answer for %s", span.To.Short())
		}
		diffs[i], fields = parseRawDiff(fields[1:])
	}
	return diffs, nil
}

// CommitChanges returns what each commit changed. A merge changes nothing of its own.
func (r *Repo) CommitChanges(commits []Commit) (map[OID][]Change, error) {
	var spans []Span
	var key []string
	for _, commit := range commits {
		if len(commit.Parents) <= 1 {
			spans = append(spans, Span{To: commit.ID})
			key = append(key, fmt.Sprint(commit.ID, commit.Parents))
		}
	}
	if len(spans) == 0 {
		return nil, nil
	}
	return store.Cached(r.Store, "commits", key, func() (map[OID][]Change, error) {
		diffs, err := r.DiffEach(spans)
		changes := map[OID][]Change{}
		for i, diff := range diffs {
			changes[spans[i].To] = diff
		}
		return changes, err
	})
}

// PathsChanged lists every path that was changed by a commit which to has and from lacks.
func (r *Repo) PathsChanged(from, to OID) ([]string, error) {
	return store.Cached(r.Store, "paths-changed", []string{string(from), string(to)}, func() ([]string, error) {
		commits, err := r.RevList(RevListRequest{Heads: []OID{to}, Excluded: []OID{from}, NoMerges: true})
		if err != nil {
			return nil, err
		}
		diffs, err := r.DiffEach(SpansOf(commits))
		paths := Paths(slices.Concat(diffs...))
		slices.Sort(paths)
		return slices.Compact(paths), err
	})
}

// SpansOf compares each commit with its parent.
func SpansOf(commits []Commit) []Span {
	spans := make([]Span, len(commits))
	for i, commit := range commits {
		spans[i] = Span{To: commit.ID}
	}
	return spans
}
