package gitops

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"gitgm/gitops/internal/git"
)

// mergedTree is git's answer for one pair of commits.
type mergedTree struct {
	tree      OID
	conflicts []rawConflict
	stages    map[string][]OID // the versions of each conflicted path
	err       error
}

type rawConflict struct {
	kind  string // as git words it: contents, modify/delete, rename/rename...
	paths []string
}

// mergeTrees merges each pair with the machinery of "git merge", in one process, into the scratch store.
func (r *Repo) mergeTrees(pairs [][2]OID) []mergedTree {
	if len(pairs) == 0 {
		return nil
	}
	results, err := r.runMergeTree(pairs)
	if err == nil {
		return results
	}
	if len(pairs) == 1 || r.Git.Context.Err() != nil {
		return slices.Repeat([]mergedTree{{err: err}}, len(pairs))
	}
	// One pair that git cannot merge ends the whole batch.
	return append(r.mergeTrees(pairs[:len(pairs)/2]), r.mergeTrees(pairs[len(pairs)/2:])...)
}

func (r *Repo) runMergeTree(pairs [][2]OID) ([]mergedTree, error) {
	env, err := r.Objects.scratchEnv()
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
		if results[i].tree == "" {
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
	merged := mergedTree{tree: OID(fields.next()), stages: map[string][]OID{}}
	for stage := fields.next(); stage != ""; stage = fields.next() {
		facts, path, _ := strings.Cut(stage, "\t")
		if f := strings.Fields(facts); len(f) == 3 {
			merged.stages[path] = append(merged.stages[path], OID(f[1]))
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
			merged.conflicts = append(merged.conflicts, rawConflict{strings.Trim(kind, " ()"), paths})
		}
	}
	return merged
}
