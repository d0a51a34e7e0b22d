package save

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/uncommitted"
)

const (
	// TemporaryDays is how long a temporary snapshot is kept, as git keeps a commit that only a reflog knows.
	TemporaryDays = 30
	// maxTemporary is how many of them one label keeps.
	maxTemporary  = 10
	temporaryMark = "temp-"
	day           = 24 * time.Hour
)

// IsTemporary reports whether a snapshot is deleted in time.
func IsTemporary(snapshot gitops.Ref) bool {
	return strings.HasPrefix(path.Base(snapshot.Name), temporaryMark)
}

// SnapshotEntriesForNow is SnapshotEntries with temporary snapshots.
func SnapshotEntriesForNow(r *gitops.Repo, label, message string, entries []uncommitted.Entry) ([]gitops.Ref, error) {
	return snapshotEntries(r, SnapshotRequest{Label: label, Message: message, Temporary: true}, entries, isStagedOtherwise)
}

// snapshotForNow returns a snapshot that has this content already, or makes one. That is
// a commit of its own even with no files, since the commit's date tells when it was taken.
func snapshotForNow(r *gitops.Repo, req SnapshotRequest, tree, content gitops.OID) (gitops.Ref, error) {
	refs, err := r.Refs()
	if err != nil {
		return gitops.Ref{}, err
	}
	if lasting, found := refs.Find(snapshotFolder(req.Label) + content.Short()); found {
		return lasting, nil
	}
	ref := gitops.Ref{Name: snapshotFolder(req.Label) + temporaryMark + content.Short(), Time: time.Now()}
	// An older one is taken anew, so that it is kept as long as any.
	if same, found := refs.Find(ref.Name); found && time.Since(same.Time) < day {
		return same, nil
	}
	ref.ID, err = commitTree(r, tree, req.Head, req.Message, fmt.Sprintf("GIT_COMMITTER_DATE=@%d +0000", ref.Time.Unix()))
	if err != nil {
		return gitops.Ref{}, err
	}
	return ref, writeSnapshot(r, ref)
}

// PruneTemporary deletes the temporary snapshots that are too old. Of a label's it also deletes those whose
// work its last commit or a fresh snapshot holds, and the oldest of too many.
func PruneTemporary(r *gitops.Repo, label string, head gitops.OID, fresh []gitops.Ref) error {
	refs, err := r.Refs()
	earlier := slices.DeleteFunc(Snapshots(refs), func(ref gitops.Ref) bool {
		return !IsTemporary(ref) || slices.ContainsFunc(fresh, func(kept gitops.Ref) bool { return kept.Name == ref.Name })
	})
	slices.SortStableFunc(earlier, func(a, b gitops.Ref) int { return b.Time.Compare(a.Time) })
	isHeld := func(ref gitops.Ref) bool {
		return len(fresh) > 0 && holdsSnapshot(r, fresh[0].ID, ref) || holdsSnapshot(r, head, ref)
	}
	count := len(fresh)
	for _, ref := range earlier {
		isSpent := time.Since(ref.Time) > (TemporaryDays+1)*day
		if !isSpent && HasLabel(ref, label) {
			isSpent = count >= maxTemporary || isHeld(ref)
			if !isSpent {
				count++
			}
		}
		if isSpent {
			err = errors.Join(err, DropSnapshot(r, ref.Name))
		}
	}
	return err
}
