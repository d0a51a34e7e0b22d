package landed

import (
	"slices"

	"gitgm/gitops"
)

// recordedCommits returns the commits that a base lacks, and whose work it has by the word of a [Record].
func recordedCommits(r *gitops.Repo, base gitops.OID) ([]gitops.OID, error) {
	records, err := Records(r, base)
	if err != nil {
		return nil, err
	}
	var heads []gitops.OID
	for _, record := range records {
		heads = append(heads, record.Head)
	}
	// A squashed lane may never have been fetched.
	heads = slices.DeleteFunc(heads, func(head gitops.OID) bool { return !r.Objects.HasCommit(head) })
	if len(heads) == 0 {
		return nil, nil
	}
	commits, err := r.Commits(heads, []gitops.OID{base})
	var ids []gitops.OID
	for _, commit := range commits {
		ids = append(ids, commit.ID)
	}
	return ids, err
}

// markRecorded finds the heads that a record covers, and returns them. Their content need not show it, after a resolved conflict or later changes.
func markRecorded(r *gitops.Repo, base gitops.OID, heads []gitops.OID, histories map[gitops.OID]*gitops.History) ([]gitops.OID, error) {
	heads = slices.DeleteFunc(slices.Clone(heads), func(head gitops.OID) bool {
		h := histories[head]
		return h.Landed || len(h.Changes) == 0 || h.Fork == base
	})
	if len(heads) == 0 {
		return nil, nil
	}
	recorded, err := recordedCommits(r, base)
	heads = slices.DeleteFunc(heads, func(head gitops.OID) bool { return !slices.Contains(recorded, head) })
	for _, head := range heads {
		histories[head].Landed = true
	}
	return heads, err
}

// IsJoin reports whether a commit with this message is one by which "git gm update" joined landed work, its first parent, to the base.
func IsJoin(commit gitops.Commit, message string) bool {
	record, found := RecordIn(commit.ID, message)
	return found && len(commit.Parents) == 2 && commit.Parents[0] == record.Head
}
