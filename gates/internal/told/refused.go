package told

import (
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gitops"
)

// Place is a rule's finding in a file.
type Place struct{ Rule, Path string }

// refusals are the findings of the edits and commits that were refused since a lane's last commit.
type refusals struct {
	Head   gitops.OID
	Places []Place
}

// NoteVerdict keeps the findings of a refused edit or commit, which the worktree may not show, until its files are judged again.
func NoteVerdict(s *gate.Subject, findings []gate.Finding, isRefused bool) {
	before := Refused(s)
	places := slices.DeleteFunc(slices.Clone(before), func(place Place) bool {
		_, isJudged := gitops.ChangeAt(s.Changes, place.Path)
		return isJudged
	})
	for _, finding := range findings {
		place := Place{Rule: finding.Rule, Path: finding.Path}
		if isRefused && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	if !slices.Equal(places, before) {
		entryOf(s, "refused").Store(refusals{Head: s.Lane.Head, Places: places})
	}
}

// Refused returns what NoteVerdict keeps for the subject's lane.
func Refused(s *gate.Subject) []Place {
	var kept refusals
	if !entryOf(s, "refused").Load(&kept) || kept.Head != s.Lane.Head {
		return nil
	}
	return kept.Places
}
