package merge

import (
	"bytes"
	"slices"

	"gitgm/gitops"
)

// joinedGap is the most lines between two conflicts that git marks as one.
const joinedGap = 3

// conflictDiffs has git's diff from our lines to theirs, for the conflicts in which the two have a line in common.
type conflictDiffs map[gitops.BlobPair][]gitops.Hunk

// diffConflicts takes at most one git process. A diff that fails is left out.
func diffConflicts(objects *gitops.Objects, merges []lineMerge) conflictDiffs {
	var pairs []gitops.BlobPair
	for _, m := range merges {
		for _, s := range m.stretches {
			if m.isConflict(s) && m.haveLineInCommon(s) {
				pairs = append(pairs, m.hold(objects, s))
			}
		}
	}
	if len(pairs) == 0 {
		return nil
	}
	diffs := conflictDiffs{}
	found, _ := objects.MergeHunks(pairs)
	for i, hunks := range found {
		diffs[pairs[i]] = hunks
	}
	return diffs
}

func (m lineMerge) haveLineInCommon(s stretch) bool {
	ours := map[string]bool{}
	for line := range bytes.Lines(m.ourLines(s)) {
		ours[string(line)] = true
	}
	for line := range bytes.Lines(m.theirLines(s)) {
		if ours[string(line)] {
			return true
		}
	}
	return false
}

func (m lineMerge) hold(objects *gitops.Objects, s stretch) gitops.BlobPair {
	return gitops.BlobPair{Old: objects.Hold(m.ourLines(s)), New: objects.Hold(m.theirLines(s))}
}

// regions finds the conflicts as git marks them: less the lines that both sides have. It is nil if a diff is missing.
func (m lineMerge) regions(objects *gitops.Objects, diffs conflictDiffs) []Region {
	var marked []stretch
	mayJoin := false
	for _, s := range m.stretches {
		if !m.isConflict(s) {
			// A change that both sides make is like any other line that they share.
			mayJoin = mayJoin && s.isMeeting()
			continue
		}
		parts := []stretch{s}
		if m.haveLineInCommon(s) {
			parts = s.narrowed(diffs[m.hold(objects, s)])
		}
		if len(parts) == 0 {
			return nil
		}
		for _, part := range parts {
			if last := len(marked) - 1; mayJoin && part.ours.from-marked[last].ours.to <= joinedGap {
				marked[last].ours.to = part.ours.to
				marked[last].theirs.to = part.theirs.to
			} else {
				marked = append(marked, part)
			}
			mayJoin = true
		}
	}
	var regions []Region
	for _, s := range marked {
		inside := slices.Concat(gitops.WithLineEnd(m.ourLines(s)), []byte(separator), gitops.WithLineEnd(m.theirLines(s)))
		regions = append(regions, Region{Ours: s.ours.from, Theirs: s.theirs.from, TheirLines: s.theirs.to - s.theirs.from, Digest: digestOfRegion(objects, inside)})
	}
	return regions
}

// narrowed gives the two sides' lines of each hunk of a diff between them.
func (s stretch) narrowed(hunks []gitops.Hunk) []stretch {
	var parts []stretch
	for _, hunk := range hunks {
		ours := s.ours.from + hunk.OldStart - 1
		theirs := s.theirs.from + hunk.NewStart - 1
		parts = append(parts, stretch{ours: lineRange{ours, ours + hunk.OldLines}, theirs: lineRange{theirs, theirs + hunk.NewLines}})
	}
	return parts
}
