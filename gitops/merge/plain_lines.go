package merge

import (
	"bytes"
	"fmt"
	"math"
	"slices"

	"gitgm/gitops"
)

// lineRange counts from 1, and ends before the line at to.
type lineRange struct{ from, to int }

// stretch is a run of the base's lines that one side or both have changed, with the lines that each has in its place.
type stretch struct {
	base, ours, theirs   lineRange
	ourHunks, theirHunks []gitops.Hunk
}

func (s stretch) isMeeting() bool { return len(s.ourHunks) > 0 && len(s.theirHunks) > 0 }

// stretches joins the two sides' hunks wherever they overlap or touch, which is where git looks for a conflict.
func (f plainFile) stretches() []stretch {
	ours := hunkReader{hunks: f.ours.hunks}
	theirs := hunkReader{hunks: f.theirs.hunks}
	var all []stretch
	for len(ours.hunks)+len(theirs.hunks) > 0 {
		from := min(ours.nextStart(), theirs.nextStart())
		s := stretch{base: lineRange{from, from}}
		s.ours.from = from + ours.shift
		s.theirs.from = from + theirs.shift
		for min(ours.nextStart(), theirs.nextStart()) <= s.base.to {
			if ours.nextStart() <= s.base.to {
				s.ourHunks = append(s.ourHunks, ours.take(&s.base))
			} else {
				s.theirHunks = append(s.theirHunks, theirs.take(&s.base))
			}
		}
		s.ours.to = s.base.to + ours.shift
		s.theirs.to = s.base.to + theirs.shift
		all = append(all, s)
	}
	return all
}

func (f plainFile) mayConflict() bool {
	return !f.isUnion && slices.ContainsFunc(f.stretches(), stretch.isMeeting)
}

// hunkReader hands out one side's hunks. Shift is how many lines those that were taken have added.
type hunkReader struct {
	hunks []gitops.Hunk
	shift int
}

func (h *hunkReader) nextStart() int {
	if len(h.hunks) == 0 {
		return math.MaxInt
	}
	return h.hunks[0].OldStart
}

// take returns the next hunk, and extends a range of the base to its end.
func (h *hunkReader) take(base *lineRange) gitops.Hunk {
	hunk := h.hunks[0]
	h.hunks = h.hunks[1:]
	h.shift += hunk.NewLines - hunk.OldLines
	base.to = max(base.to, hunk.OldStart+hunk.OldLines)
	return hunk
}

// linedText is a version of a file, with where each line starts, and then its length.
type linedText struct {
	content []byte
	starts  []int
}

type linedKey struct{ id gitops.OID }

// linesOf is nil for a blob that cannot be read.
func linesOf(r *gitops.Repo, id gitops.OID) *linedText {
	return gitops.Remember(r, linedKey{id}, func() *linedText {
		content, err := r.Objects.ReadBlob(id)
		if err != nil {
			return nil
		}
		text := &linedText{content: content, starts: []int{0}}
		for line := range bytes.Lines(content) {
			text.starts = append(text.starts, text.starts[len(text.starts)-1]+len(line))
		}
		return text
	})
}

func (t *linedText) at(lines lineRange) []byte {
	return t.content[t.starts[lines.from-1]:t.starts[lines.to-1]]
}

// lineMerge is a plain file with its three texts.
type lineMerge struct {
	file               plainFile
	base, ours, theirs *linedText
	stretches          []stretch
}

// readLines fails if a version cannot be read, if the file is merged by union,
// or if what git makes of it depends on the style of its markers.
func (f plainFile) readLines(r *gitops.Repo) (lineMerge, bool) {
	if f.isUnion {
		return lineMerge{}, false
	}
	m := lineMerge{file: f, base: linesOf(r, f.base.ID), ours: linesOf(r, f.ours.id), theirs: linesOf(r, f.theirs.id), stretches: f.stretches()}
	isRead := m.base != nil && m.ours != nil && m.theirs != nil
	return m, isRead && !slices.ContainsFunc(m.stretches, m.isAlikeByChance)
}

// isConflict reports whether both sides change a stretch, and differ in it.
func (m lineMerge) isConflict(s stretch) bool {
	return s.isMeeting() && !bytes.Equal(m.ourLines(s), m.theirLines(s))
}

func (m lineMerge) hasConflict() bool { return slices.ContainsFunc(m.stretches, m.isConflict) }

// isAlikeByChance reports whether both sides reach the same lines by different hunks. Git takes that for a conflict in one style only.
func (m lineMerge) isAlikeByChance(s stretch) bool {
	if !s.isMeeting() || m.isConflict(s) {
		return false
	}
	ours := s.ourHunks[0]
	theirs := s.theirHunks[0]
	return len(s.ourHunks)+len(s.theirHunks) > 2 || ours.OldStart != theirs.OldStart || ours.OldLines != theirs.OldLines
}

// merged is the merged file, with what settle makes of each conflict.
func (m lineMerge) merged(settle func(stretch) []byte) []byte {
	text := make([]byte, 0, len(m.ours.content)+len(m.theirs.content)/4)
	next := 1
	for _, s := range m.stretches {
		text = append(text, m.base.at(lineRange{next, s.base.from})...)
		next = s.base.to
		switch {
		case m.isConflict(s):
			text = append(text, settle(s)...)
		case len(s.ourHunks) > 0:
			text = append(text, m.ourLines(s)...)
		default:
			text = append(text, m.theirLines(s)...)
		}
	}
	return append(text, m.base.at(lineRange{next, len(m.base.starts)})...)
}

func (m lineMerge) ourLines(s stretch) []byte   { return m.ours.at(s.ours) }
func (m lineMerge) theirLines(s stretch) []byte { return m.theirs.at(s.theirs) }

// marked is a conflict with markers in the style diff3.
func (m lineMerge) marked(s stretch) []byte {
	return fmt.Appendf(nil, "<<<<<<<\n%s|||||||\n%s=======\n%s>>>>>>>\n",
		gitops.WithLineEnd(m.ourLines(s)), gitops.WithLineEnd(m.base.at(s.base)), gitops.WithLineEnd(m.theirLines(s)))
}
