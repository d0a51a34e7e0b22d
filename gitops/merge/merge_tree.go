package merge

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// mergedTree is git's answer for one pair of commits.
type mergedTree struct {
	Tree      gitops.OID
	Conflicts []rawConflict
	stages    map[string][]gitops.OID // the versions of each conflicted path
	Err       error
}

type rawConflict struct {
	kind  string // as git words it: contents, modify/delete, rename/rename...
	paths []string
}

// MergeTrees merges each pair with the machinery of "git merge", in one process, into the scratch store.
func MergeTrees(r *gitops.Repo, pairs [][2]gitops.OID) []mergedTree {
	if len(pairs) == 0 {
		return nil
	}
	results, err := runMergeTree(r, pairs)
	if err == nil {
		return results
	}
	if len(pairs) == 1 || r.Git.Context.Err() != nil {
		return slices.Repeat([]mergedTree{{Err: err}}, len(pairs))
	}
	// One pair that git cannot merge ends the whole batch.
	return append(MergeTrees(r, pairs[:len(pairs)/2]), MergeTrees(r, pairs[len(pairs)/2:])...)
}

func runMergeTree(r *gitops.Repo, pairs [][2]gitops.OID) ([]mergedTree, error) {
	env, err := r.Objects.ScratchEnv()
	if err != nil {
		return nil, err
	}
	var input []byte
	for _, pair := range pairs {
		input = append(input, pair[0]+" "+pair[1]+"\n"...)
	}
	out, err := r.Git.Run(git.Command{Env: env, Stdin: input,
		Args: []string{"-c", "merge.conflictStyle=merge", "merge-tree", "--write-tree", "--stdin", "-z"}})
	if git.ExitedWith(err, 129) {
		return nil, errors.New("trial merges need git 2.39 or later")
	}
	if err != nil {
		return nil, err
	}
	fields := fieldReader(git.Records(out, "\x00"))
	results := make([]mergedTree, len(pairs))
	for i := range results {
		results[i] = parseMergedTree(&fields)
		if results[i].Tree == "" {
			return nil, errors.New("git merge-tree stopped early")
		}
	}
	return results, nil
}

// fieldReader hands out fields in turn, and "" after the last.
type fieldReader []string

func (f *fieldReader) next() string {
	if len(*f) == 0 {
		return ""
	}
	field := (*f)[0]
	*f = (*f)[1:]
	return field
}

// parseMergedTree reads a status, a tree and, after a conflict, the stages and
// then the messages. An empty field ends each list.
func parseMergedTree(fields *fieldReader) mergedTree {
	clean := fields.next() == "1"
	merged := mergedTree{Tree: gitops.OID(fields.next()), stages: map[string][]gitops.OID{}}
	for stage := fields.next(); stage != ""; stage = fields.next() {
		facts, path, _ := strings.Cut(stage, "\t")
		if f := strings.Fields(facts); len(f) == 3 {
			merged.stages[path] = append(merged.stages[path], gitops.OID(f[1]))
		}
	}
	if clean {
		return merged
	}
	for header := fields.next(); header != ""; header = fields.next() {
		count, err := strconv.Atoi(header)
		if err != nil {
			continue // advice on submodules, in prose
		}
		var paths []string
		for range min(count, len(*fields)) {
			paths = append(paths, fields.next())
		}
		label := fields.next()
		message := fields.next()
		if kind, ok := strings.CutPrefix(label, "CONFLICT"); ok {
			if strings.HasPrefix(message, "CONFLICT (add/add)") {
				kind = "add/add"
			}
			merged.Conflicts = append(merged.Conflicts, rawConflict{strings.Trim(kind, " ()"), paths})
		}
	}
	return merged
}
