package undone

import (
	"bytes"

	"gitgm/gitops"
	"gitgm/gitops/textfile"
)

const (
	// largestText is the size of the largest file whose lines are compared. A larger one counts only if it is put back whole.
	largestText = 1 << 20
	// mostlyGone is how much of what the base added must be gone from a file.
	mostlyGone = 0.9
	// mostlyBack is how much of the older file must be back in those places. The lane's own edits may cover the rest.
	mostlyBack = 0.6
	// patience is how many versions in a row may be no nearer to the lane's before the search ends.
	patience = 2
)

// staleFile is a file of the lane's that is nearer to an earlier version than to the base's own.
type staleFile struct {
	// Change leads from the base's file to the lane's.
	gitops.Change
	// earlier is that version.
	earlier version
	// sign says how much of the earlier version shows again. It is none where the lane
	// has other lines in the place of all the base's, as after an ordinary edit.
	sign sign
	// lost are the base's lines that are gone, and back the earlier lines that are there again.
	lost, back bag
}

type sign int

const (
	none sign = iota
	faint
	plain
)

// texts reads each blob once.
type texts struct {
	objects *gitops.Objects
	read    map[gitops.OID]text
}

// of reads a file. One that has no lines to compare, or that a partial clone lacks, is one line that no other file has.
func (t texts) of(blob gitops.Blob) text {
	if !blob.Exists() {
		return text{}
	}
	known, found := t.read[blob.ID]
	if !found {
		known = readText(t.content(blob))
		t.read[blob.ID] = known
	}
	return known
}

func (t texts) content(blob gitops.Blob) []byte {
	opaque := []byte(blob.ID)
	if !blob.IsFile() {
		return opaque
	}
	size, err := t.objects.BlobSize(blob.ID)
	if err != nil || size > largestText {
		return opaque
	}
	content, err := t.objects.ReadBlob(blob.ID)
	if err != nil || bytes.IndexByte(textfile.UTF8(content), 0) >= 0 {
		return opaque
	}
	return content
}

// findStale tells whether a change takes a file back to one of its versions, with or without edits of its own.
func (t texts) findStale(change gitops.Change, versions []version) (staleFile, bool) {
	earlier, found := t.nearest(change, versions)
	if !found {
		return staleFile{}, false
	}
	base := t.of(change.Old)
	lane := t.of(change.New)
	old := t.of(earlier.Blob)
	gone := share(base.joints.without(old.joints), base.joints.without(lane.joints))
	back := share(old.joints.without(base.joints), lane.joints.without(base.joints))
	shows := faint
	if isReplaced := change.New.Exists() && !earlier.Blob.Exists(); isReplaced || back == 0 {
		shows = none
	} else if back >= mostlyBack {
		shows = plain
	}
	return staleFile{
		Change: change, earlier: earlier,
		sign: shows,
		lost: base.lines.without(old.lines).common(base.lines.without(lane.lines)),
		back: old.lines.without(base.lines).common(lane.lines.without(base.lines)),
	}, gone >= mostlyGone
}

// nearest finds the version that the lane's file is most like, unless that is the base's own.
func (t texts) nearest(change gitops.Change, versions []version) (nearest version, found bool) {
	for _, earlier := range versions {
		if earlier.Blob.ID == change.New.ID {
			return earlier, true
		}
	}
	if len(versions) == 0 || !change.New.Exists() {
		return version{}, false
	}
	lane := t.of(change.New)
	base := t.of(change.Old)
	least := distance(base, lane)
	misses := 0
	for _, earlier := range versions {
		far := distance(t.of(earlier.Blob), lane)
		if far < least {
			least = far
			nearest = earlier
			found = true
			misses = 0
			continue
		}
		misses++
		if misses == patience {
			break
		}
	}
	return nearest, found
}

// isTakenBackBy reports whether one step of the lane, such as a commit, does a good part of what makes the file stale.
func (t texts) isTakenBackBy(file staleFile, step gitops.Change) bool {
	before := t.of(step.Old).lines
	after := t.of(step.New).lines
	done := file.lost.shared(before.without(after)) + file.back.shared(after.without(before))
	return 3*done >= file.size()
}

// size counts the lines that are undone.
func (f staleFile) size() int { return f.lost.size() + f.back.size() }
