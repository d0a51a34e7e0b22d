package landed

import (
	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// changesElsewhere reports whether a commit has a head's lines only in other places, as when two lanes add one import:
// a merge of the head into it would still make the head's whole change. What cannot be merged or read does not show that.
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
		if again == 0 || again != countChangedLines(r.FilesAt(h.Fork), r.FilesAt(head), own.Path) {
			return false
		}
	}
	return true
}

// countChangedLines is 0 for a file that either side lacks.
func countChangedLines(from, to gitops.Files, path string) int {
	before, errBefore := from.Read(path)
	after, errAfter := to.Read(path)
	if errBefore != nil || errAfter != nil {
		return 0
	}
	count := 0
	for _, hunk := range gitops.Hunks(before, after) {
		count += hunk.OldLines + hunk.NewLines
	}
	return count
}
