package gitops

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gitops/internal/git"
	"gitgm/gitops/store"
)

// Change is one path that differs between two states. A rename is a deletion and an addition.
type Change struct {
	Path     string
	Old, New Blob
}

// Paths lists the paths of changes.
func Paths(changes []Change) []string {
	paths := make([]string, len(changes))
	for i, change := range changes {
		paths[i] = change.Path
	}
	return paths
}

// ChangeAt finds a path among changes that are sorted by path.
func ChangeAt(changes []Change, path string) (Change, bool) {
	i, found := slices.BinarySearchFunc(changes, path, func(c Change, path string) int { return strings.Compare(c.Path, path) })
	if !found {
		return Change{}, false
	}
	return changes[i], true
}

func SortChanges(changes []Change) []Change {
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return changes
}

// Compose gives the net effect of one set of changes followed by another.
func Compose(first, then []Change) []Change {
	if len(then) == 0 {
		return first
	}
	var net []Change
	for _, change := range first {
		if _, again := ChangeAt(then, change.Path); !again {
			net = append(net, change)
		}
	}
	for _, change := range then {
		if earlier, ok := ChangeAt(first, change.Path); ok {
			change.Old = earlier.Old
		}
		if change.Old != change.New {
			net = append(net, change)
		}
	}
	return SortChanges(net)
}

// Diff compares two commits or trees, by path. The empty OID stands for no files.
func (r *Repo) Diff(from, to OID) ([]Change, error) {
	if from == to {
		return nil, nil
	}
	return store.Cached(r.Store, "diff", []string{string(from), string(to)}, func() ([]Change, error) {
		return r.RawDiff("diff-tree", "-r", string(r.Objects.OrEmptyTree(from)), string(r.Objects.OrEmptyTree(to)))
	})
}

// Staged compares the index that is being committed with head.
func (r *Repo) Staged(head OID) ([]Change, error) { return r.StagedIn(nil, head) }

// StagedIn is Staged for the index that env names.
func (r *Repo) StagedIn(env []string, head OID) ([]Change, error) {
	return r.rawDiffIn(env, "diff-index", "--cached", "--ita-invisible-in-index", string(r.Objects.OrEmptyTree(head)))
}

var rawDiffFlags = []string{"--raw", "-z", "--no-renames", "--no-abbrev", "--ignore-submodules=none"}

func (r *Repo) RawDiff(verb string, args ...string) ([]Change, error) {
	return r.rawDiffIn(nil, verb, args...)
}

func (r *Repo) rawDiffIn(env []string, verb string, args ...string) ([]Change, error) {
	out, err := r.Git.Run(git.Command{Env: env, Args: slices.Concat([]string{verb}, rawDiffFlags, args, []string{"--"})})
	changes, _ := parseRawDiff(git.Records(out, "\x00"))
	return changes, err
}

// parseRawDiff reads changes up to the first field that starts none, and returns the rest.
func parseRawDiff(fields []string) (changes []Change, rest []string) {
	for ; len(fields) >= 2 && strings.HasPrefix(fields[0], ":"); fields = fields[2:] {
		// ":<old mode> <new mode> <old id> <new id> <status>"; an unmerged path has no new side yet.
		if f := strings.Fields(fields[0][1:]); len(f) == 5 && f[4] != "U" {
			changes = append(changes, Change{fields[1], ParseBlob(f[0], f[2]), ParseBlob(f[1], f[3])})
		}
	}
	return SortChanges(changes), fields
}

// Span is a commit, and the commit to compare it with: its parent when from is empty.
type Span struct{ From, To OID }

func SpanLines(spans []Span) []byte {
	input := []byte{}
	for _, s := range spans {
		input = append(input, strings.TrimSpace(string(s.To+" "+s.From))+"\n"...)
	}
	return input
}

// DiffEach compares many spans, each with its own last commit, in one process.
func (r *Repo) DiffEach(spans []Span) ([][]Change, error) {
	if len(spans) == 0 {
		return nil, nil
	}
	args := append([]string{"diff-tree", "--stdin", "-r", "--always", "--root"}, rawDiffFlags...)
	out, err := r.Git.Run(git.Command{Args: args, Stdin: SpanLines(spans)})
	if err != nil {
		return nil, err
	}
	fields := git.Records(out, "\x00")
	diffs := make([][]Change, len(spans))
	for i, s := range spans {
		if len(fields) == 0 || OID(fields[0]) != s.To {
			return nil, fmt.Errorf("git diff-tree gave no answer for %s", s.To.Short())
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

func OverlappingPaths(a, b []Change) []string {
	var paths []string
	collect := func(changes, others []Change) {
		for _, change := range changes {
			if _, ok := ChangeAt(others, change.Path); ok {
				paths = append(paths, change.Path)
			}
			if change.Old.Exists() {
				continue
			}
			for _, folder := range Folders(change.Path)[1:] {
				if file, ok := ChangeAt(others, folder); ok && file.New.Exists() {
					paths = append(paths, folder)
				}
			}
		}
	}
	collect(a, b)
	collect(b, a)
	slices.Sort(paths)
	return slices.Compact(paths)
}
