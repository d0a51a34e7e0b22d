package landed

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/alnum"
)

// A fingerprint is blind to the spaces in a line, and both it and a patch's name are blind to where a line stands.
// This file reads the text itself, to tell whether a squash has seen the work as it is now.

// pair is two lines in a row, as they are. An empty one is the start or the end of the file.
type pair [2]string

// pairs holds all of a file: its mode, and its pairs of lines or else its name.
func (m *marker) pairs(blob gitops.Blob) map[pair]bool {
	if !blob.Exists() {
		return nil
	}
	pairs := map[pair]bool{{"\x00mode", fmt.Sprint(blob.Mode)}: true}
	text, err := m.text(blob)
	m.note(err)
	if len(text) == 0 {
		pairs[pair{"\x00content", string(blob.ID)}] = true
		return pairs
	}
	previous := ""
	for line := range strings.Lines(string(text)) {
		pairs[pair{previous, line}] = true
		previous = line
	}
	pairs[pair{previous, ""}] = true
	return pairs
}

// sides counts the places that some changes touch, by whether a commit has each as it was before them or after.
func (m *marker) sides(changes []gitops.Change, commit gitops.OID) (asBefore, asAfter int) {
	for _, change := range changes {
		before := m.pairs(change.Old)
		after := m.pairs(change.New)
		held := m.pairs(m.at(commit, change.Path))
		for place := range after {
			switch {
			case before[place]:
			case held[place]:
				asAfter++
			default:
				asBefore++
			}
		}
		for place := range before {
			switch {
			case after[place]:
			case held[place]:
				asBefore++
			default:
				asAfter++
			}
		}
	}
	return asBefore, asAfter
}

// stopsShort reports whether a commit shows no trace of the last change of some work.
func (m *marker) stopsShort(commit gitops.OID, h *gitops.History) bool {
	for _, own := range h.Commits {
		changes, err := m.repo.CommitChanges([]gitops.Commit{own})
		m.note(err)
		if len(changes[own.ID]) > 0 {
			asBefore, asAfter := m.sides(changes[own.ID], commit)
			return asBefore > 0 && asAfter == 0
		}
	}
	return false
}

// hasSeen reports whether a squash that names some work was made from its last commit, so that whatever differs is a review's.
func (m *marker) hasSeen(step *advance, work Work, h *gitops.History) bool {
	if step.names(work) == byCommit {
		return true
	}
	if step.time.Before(work.Ended) || m.isRespaced(step.id, h.Changes) {
		return false
	}
	asBefore, _ := m.sides(m.unnamedChanges(h), step.id)
	return asBefore == 0
}

// unnamedChanges lists what came after the last commit that a message can name. A stock subject names none, nor does a repeated one.
func (m *marker) unnamedChanges(h *gitops.History) []gitops.Change {
	named := h.Fork
	for i, commit := range h.Commits {
		isRepeated := slices.ContainsFunc(h.Commits[i+1:], func(c gitops.Commit) bool { return c.Subject == commit.Subject })
		if len(commit.Parents) == 1 && !isRepeated && !stockSubject().MatchString(commit.Subject) {
			named = commit.ID
			break
		}
	}
	head := h.Commits[0].ID
	if named == head {
		return nil
	}
	changes, err := m.repo.DiffOnce(named, head)
	m.note(err)
	return changes
}

// isRespaced reports whether a commit has a line that some changes added, but only with other spaces. Those may be all of its meaning.
func (m *marker) isRespaced(commit gitops.OID, changes []gitops.Change) bool {
	for _, change := range changes {
		before := m.lines(change.Old)
		held := m.lines(m.at(commit, change.Path))
		own := m.lines(change.New)
		surplus := map[string]bool{}
		for line, count := range held {
			if count > own[line] {
				surplus[withoutSpaces(line)] = true
			}
		}
		for line, count := range own {
			if count > before[line] && count > held[line] && surplus[withoutSpaces(line)] {
				return true
			}
		}
	}
	return false
}

// lines counts each line of a file that has a letter or a digit.
func (m *marker) lines(blob gitops.Blob) map[string]int {
	text, err := m.text(blob)
	m.note(err)
	counts := map[string]int{}
	for line := range bytes.Lines(text) {
		if bytes.ContainsFunc(line, alnum.Is) {
			counts[string(bytes.TrimRight(line, "\r\n"))]++
		}
	}
	return counts
}

func withoutSpaces(line string) string { return strings.Join(strings.Fields(line), "") }
