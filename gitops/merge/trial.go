package merge

import (
	"bytes"
	"fmt"
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/store"
)

// Conflict is one reason why two lanes would not merge.
type Conflict struct {
	// Path is the contested path, as the first lane knows it.
	Path string
	// Kind is git's word: contents, add/add, modify/delete, rename/delete, file/directory and so on.
	Kind string
	// Line and OtherLine locate the first clash in each lane's file; 0 when the clash is not about lines.
	Line, OtherLine int
	// Regions counts the separate clashes in the file.
	Regions int
	// Digest names the clashing lines of both sides, wherever they stand in the file.
	Digest gitops.OID
	// Covers lists the contested paths that this conflict involves.
	Covers []string
}

// Trial asks whether two lanes would merge as they are now, uncommitted work included.
type Trial struct {
	Lane, Other *gitops.Lane
	// Paths are the contested paths. A conflict elsewhere is not between these two lanes.
	Paths []string
}

// TrialResult is the verdict of one Trial.
type TrialResult struct {
	Conflicts []Conflict
	Err       error
}

// TrialMerges runs real three-way merges, and changes nothing in the repository.
func TrialMerges(r *gitops.Repo, trials []Trial) []TrialResult {
	results := make([]TrialResult, len(trials))
	entries := make([]store.CacheEntry, len(trials))
	var open []int
	var pairs [][2]gitops.OID
	for i, trial := range trials {
		entries[i] = trialCache(r, trial)
		if !r.Shallow && entries[i].Load(&results[i].Conflicts) {
			continue
		}
		pair, err := trialCommits(r, trial)
		results[i].Err = err
		if err == nil {
			open = append(open, i)
			pairs = append(pairs, pair)
		}
	}
	for n, merged := range MergeTrees(r, pairs) {
		i := open[n]
		results[i].Err = merged.Err
		if merged.Err == nil {
			results[i].Conflicts = contested(r, trials[i], merged)
			entries[i].Store(results[i].Conflicts)
		}
	}
	return results
}

func trialCommits(r *gitops.Repo, trial Trial) (pair [2]gitops.OID, err error) {
	for i, lane := range []*gitops.Lane{trial.Lane, trial.Other} {
		if pair[i], err = r.Objects.ScratchCommit(lane, trial.Paths); err != nil {
			break
		}
	}
	return pair, err
}

func trialCache(r *gitops.Repo, trial Trial) store.CacheEntry {
	config := r.Config()
	key := []string{config.Digest("merge", "diff")}
	for _, lane := range []*gitops.Lane{trial.Lane, trial.Other} {
		key = append(key, fmt.Sprint(lane.Head, lane.Worktree.Incoming, lane.SinceHead()))
	}
	for _, path := range trial.Paths {
		key = append(key, path, r.AttributeFiles(r.Root, path))
	}
	return r.Store.Cache("trial", key...)
}

// contested keeps the conflicts that are about the trial's paths.
func contested(r *gitops.Repo, trial Trial, merged mergedTree) []Conflict {
	var conflicts []Conflict
	for _, raw := range merged.Conflicts {
		covers := trial.covered(raw, merged)
		if len(covers) == 0 {
			continue
		}
		conflict := Conflict{Path: covers[0], Kind: raw.kind, Covers: covers}
		if len(raw.paths) == 1 {
			if change, ok := trial.Lane.Change(raw.paths[0]); ok && change.New.Exists() {
				conflict.Path = change.Path
			}
		}
		if raw.kind == "contents" || raw.kind == "add/add" {
			locate(r, &conflict, trial, merged.Tree, raw.paths[0])
		}
		// Git may give several reasons for one path.
		if i := slices.IndexFunc(conflicts, func(c Conflict) bool { return c.Path == conflict.Path }); i >= 0 {
			conflicts[i].Covers = append(conflicts[i].Covers, covers...)
		} else {
			conflicts = append(conflicts, conflict)
		}
	}
	return conflicts
}

// covered finds the contested paths behind a conflict. Git reports the edits
// to a renamed file under its new name, which only one lane has touched.
func (t Trial) covered(raw rawConflict, merged mergedTree) []string {
	var covers []string
	for _, path := range t.Paths {
		if slices.Contains(raw.paths, path) {
			covers = append(covers, path)
			continue
		}
		mine, _ := t.Lane.Change(path)
		theirs, _ := t.Other.Change(path)
		if mine.New.Exists() && theirs.New.Exists() {
			continue
		}
		renamed := func(name string) bool {
			return slices.ContainsFunc(merged.stages[name], func(id gitops.OID) bool {
				return id == mine.Old.ID || id == theirs.Old.ID || id == mine.New.ID || id == theirs.New.ID
			})
		}
		if slices.ContainsFunc(raw.paths, renamed) {
			covers = append(covers, path)
		}
	}
	return covers
}

// locate finds the first conflict marker's place in each lane's own file.
func locate(r *gitops.Repo, conflict *Conflict, trial Trial, tree gitops.OID, path string) {
	marked, _ := r.FilesAt(tree).Read(path) // with no content, the conflict has no line
	markerLine := 0
	line := 0
	var clashing []byte
	inside := false
	for text := range bytes.Lines(marked) {
		line++
		switch {
		case bytes.HasPrefix(text, []byte("<<<<<<<")):
			inside = true
			conflict.Regions++
			if markerLine == 0 {
				markerLine = line
			}
		case bytes.HasPrefix(text, []byte(">>>>>>>")):
			inside = false
		case inside:
			clashing = append(clashing, text...)
		}
	}
	if markerLine == 0 {
		return
	}
	conflict.Digest = r.Objects.HashObject("clash", clashing)
	lineIn := func(lane *gitops.Lane) int {
		for _, name := range append([]string{path}, conflict.Covers...) {
			if content, err := r.FilesOf(lane).Read(name); err == nil {
				for _, hunk := range gitops.Hunks(marked, content) {
					if markerLine < hunk.OldStart+hunk.OldLines {
						return hunk.NewStart
					}
				}
			}
		}
		return 0
	}
	conflict.Line, conflict.OtherLine = lineIn(trial.Lane), lineIn(trial.Other)
}

// BaseTrial returns the trial of a lane against its base. It has no Paths when
// the base has changed none of the lane's files, and so needs no merge.
func BaseTrial(r *gitops.Repo, lane *gitops.Lane) (Trial, error) {
	if lane.Fork == "" || lane.Fork == lane.Base.ID || len(lane.Changes) == 0 {
		return Trial{}, nil
	}
	moved, err := r.Diff(lane.Fork, lane.Base.ID)
	base := &gitops.Lane{Name: lane.Base.Name, Head: lane.Base.ID, Changes: moved}
	return Trial{Lane: lane, Other: base, Paths: gitops.OverlappingPaths(lane.Changes, moved)}, err
}
