package overlap

import (
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gitops"
	"gitgm/gitops/lane"
)

// withoutMerged drops what is moot between two lanes of which one has merged the other, or was branched from it.
// What their later changes do to each other stays: a conflict, a break, a number that both take.
func withoutMerged(s *gate.Subject, findings []gate.Finding) []gate.Finding {
	others := map[string]*gitops.Lane{}
	for _, other := range s.Others {
		others[other.Name] = other
	}
	return slices.DeleteFunc(findings, func(f gate.Finding) bool {
		if len(f.Related) == 0 || others[f.Related[0].Lane] == nil {
			return false
		}
		theirs := f.Related[0]
		other := others[theirs.Lane]
		return isMoot(s, f.Rule, s.Lane, other, theirs.Path) || isMoot(s, f.Rule, other, s.Lane, f.Path)
	})
}

// isMoot reports whether upper holds lower's work in a way that answers a rule's finding about one of lower's files.
func isMoot(s *gate.Subject, rule string, upper, lower *gitops.Lane, path string) bool {
	if !holds(s, upper, lower) {
		return false
	}
	below, isChangedBelow := lower.Change(path)
	above, isChangedAbove := upper.Change(path)
	switch rule {
	case File.ID:
		return true
	case Claimed.ID:
		// A claim on a file that the lower lane has yet to reach is about work that nobody holds.
		return isChangedBelow
	case Sequence.ID:
		// The upper lane has renamed or rewritten the very version that the lower one has.
		return isChangedBelow && isChangedAbove && above.Old == below.New
	}
	return false
}

type squashedKey struct{ lane *gitops.Lane }

// holds reports whether upper has commits of lower's, has squashed some, or is merging them now.
// That it has some of the base's goes without saying.
func holds(s *gate.Subject, upper, lower *gitops.Lane) bool {
	if lower.OnBase() {
		return false
	}
	// If the messages cannot be read, the findings stay.
	squashed, _ := gate.Shared(s.Inputs, squashedKey{upper}, func() ([]gitops.OID, error) { return lane.SquashedInto(s.Repo, upper) })
	isTaken := func(commit gitops.Commit) bool {
		return commit.ID == upper.Worktree.Incoming || slices.Contains(squashed, commit.ID)
	}
	return slices.Contains(upper.BuildsOn, lower.Name) || slices.ContainsFunc(lower.Commits, isTaken)
}
