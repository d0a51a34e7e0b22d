package breaks

import (
	"bytes"

	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// Merge gives the files of two lanes merged, uncommitted work included. With a conflict that no
// resolver takes it gives two versions: one with each conflict settled our way, and one theirs.
func Merge(repo *gitops.Repo, ours, theirs *gitops.Lane, resolvers []merge.Resolver) ([]gitops.Files, error) {
	// Where the two start from one commit and share no path, there is nothing for git to do.
	isPlain := ours.Worktree.Incoming == "" && theirs.Worktree.Incoming == ""
	if isPlain && ours.Fork == theirs.Fork && len(gitops.OverlappingPaths(ours.SinceFork(), theirs.SinceFork())) == 0 {
		return []gitops.Files{repo.FilesOf(theirs).With(ours.SinceFork())}, nil
	}
	if versions := merge.ByDiffs(repo, ours, theirs, resolvers); versions != nil {
		return versions, nil
	}
	ourCommit, err := repo.Objects.ScratchCommit(ours, nil)
	if err != nil {
		return nil, err
	}
	theirCommit, err := repo.Objects.ScratchCommit(theirs, nil)
	if err != nil {
		return nil, err
	}
	return mergeCommits(repo, ourCommit, theirCommit, resolvers)
}

// Without gives a lane's files as they would be had it not taken in another, which leads from its Fork to its Head.
// Where the lane has built on those changes, its own version stays.
func Without(repo *gitops.Repo, lane, takenIn *gitops.Lane) (gitops.Files, error) {
	commit, err := repo.Objects.ScratchCommit(lane, nil)
	if err != nil {
		return gitops.Files{}, err
	}
	before, err := repo.TreeOf(takenIn.Fork)
	if err != nil {
		return gitops.Files{}, err
	}
	revert, err := repo.Objects.StoreScratchCommit(before, takenIn.Head)
	if err != nil {
		return gitops.Files{}, err
	}
	versions, err := mergeCommits(repo, commit, revert, nil)
	if err != nil {
		return gitops.Files{}, err
	}
	return versions[0], nil
}

func mergeCommits(repo *gitops.Repo, ours, theirs gitops.OID, resolvers []merge.Resolver) ([]gitops.Files, error) {
	result, err := merge.Merge(repo, merge.Request{Ours: ours, Theirs: theirs, Store: merge.Scratch, Resolvers: resolvers})
	if err != nil {
		return nil, err
	}
	merged := repo.FilesAt(result.Tree)
	if result.Clean() {
		return []gitops.Files{merged}, nil
	}
	ourWay, err := settle(repo, merged, result.Conflicts, repo.FilesAt(ours), true)
	if err != nil {
		return nil, err
	}
	theirWay, err := settle(repo, merged, result.Conflicts, repo.FilesAt(theirs), false)
	return []gitops.Files{ourWay, theirWay}, err
}

// settle ends each conflict in favour of one side.
func settle(repo *gitops.Repo, merged gitops.Files, conflicts []merge.Conflict, winner gitops.Files, isOurs bool) (gitops.Files, error) {
	hasMarkers := map[string]bool{}
	for _, conflict := range conflicts {
		if conflict.Kind == merge.Content || conflict.Kind == merge.AddAdd {
			hasMarkers[conflict.Path] = true
		}
	}
	var changes []gitops.Change
	for _, path := range merge.Paths(conflicts) {
		marked, err := merged.Blob(path)
		if err != nil {
			return gitops.Files{}, err
		}
		settled, err := winner.Blob(path)
		if err != nil {
			return gitops.Files{}, err
		}
		if hasMarkers[path] && marked.IsFile() {
			content, err := repo.Objects.ReadBlob(marked.ID)
			if err != nil {
				return gitops.Files{}, err
			}
			settled = gitops.Blob{ID: repo.Objects.Hold(oneHalf(content, isOurs)), Mode: marked.Mode}
		}
		changes = append(changes, gitops.Change{Path: path, New: settled})
	}
	return merged.With(changes), nil
}

// oneHalf keeps the lines outside the markers, and one side's lines inside them.
func oneHalf(marked []byte, isOurs bool) []byte {
	var kept []byte
	isInside := false
	isKept := true
	for line := range bytes.Lines(marked) {
		switch {
		case bytes.HasPrefix(line, []byte("<<<<<<<")):
			isInside = true
			isKept = isOurs
		case isInside && bytes.HasPrefix(line, []byte("=======")):
			isKept = !isOurs
		case isInside && bytes.HasPrefix(line, []byte(">>>>>>>")):
			isInside = false
			isKept = true
		case isKept:
			kept = append(kept, line...)
		}
	}
	return kept
}
