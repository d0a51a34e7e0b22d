package landed

import (
	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// changesElsewhere reports whether a commit has a head's lines only in other places, as when two lanes add one import:
// a merge of the head into it would still add all its lines. What cannot be merged or read does not show that.
func changesElsewhere(r *gitops.Repo, commit, head gitops.OID, h *gitops.History) bool {
	before := r.FilesAt(commit)
	for _, own := range h.Changes {
		blob, err := before.Blob(own.Path)
		if err != nil || blob == own.New {
			return false
		}
	}
	merged, err := merge.Merge(r, merge.Request{Ours: commit, Theirs: head})
	if err != nil || !merged.Clean() {
		return false
	}
	for _, own := range h.Changes {
		again := countChangedLines(before, r.FilesAt(merged.Tree), own.Path)
		whole := countChangedLines(r.FilesAt(h.Fork), r.FilesAt(head), own.Path)
		// Two sides that move one line to different places share its removal.
		addsAll := again.added > 0 && again.added == whole.added
		removesAll := again.removed > 0 && again == whole
		if !addsAll && !removesAll {
			return false
		}
	}
	return true
}

type lineCounts struct{ added, removed int }

// countChangedLines is zero for a file that either side lacks.
func countChangedLines(from, to gitops.Files, path string) lineCounts {
	before, errBefore := from.Read(path)
	after, errAfter := to.Read(path)
	if errBefore != nil || errAfter != nil {
		return lineCounts{}
	}
	var count lineCounts
	for _, hunk := range gitops.Hunks(before, after) {
		count.added += hunk.NewLines
		count.removed += hunk.OldLines
	}
	return count
}
