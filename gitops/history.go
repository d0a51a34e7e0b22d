package gitops

// History is how a head stands to a base. The two commits fix it for good.
type History struct {
	Fork    OID      // their merge base; empty when git sees none
	Commits []Commit // those that the base lacks, children first
	Changes []Change // from Fork to the head
	Landed  bool     // the base has these changes, by rebase or squash
	// Resembles is set when Landed rests on likeness alone: a squash with changes, which is not known to be of the work as it is now.
	Resembles bool
	// LandedUpTo is the newest commit whose work the base has, when later work is still open.
	LandedUpTo OID
	// SurelyUpTo is the newest such commit that does not just resemble the base's work. Only its version may be given up for the base's.
	SurelyUpTo OID
}

// CommitSet returns the ids of Commits.
func (h History) CommitSet() map[OID]bool { return idsOf(h.Commits) }

// LandedCommits returns LandedUpTo and those of Commits that come before it.
func (h History) LandedCommits() map[OID]bool {
	if h.LandedUpTo == "" {
		return map[OID]bool{}
	}
	return idsOf(NewGraph(h.Commits).Reach(h.LandedUpTo))
}

// Newest returns those of the chosen commits that no other chosen commit descends from.
func (h History) Newest(chosen map[OID]bool) []OID {
	var tips []OID
	covered := map[OID]bool{}
	for _, commit := range h.Commits {
		if chosen[commit.ID] && !covered[commit.ID] {
			tips = append(tips, commit.ID)
		}
		if chosen[commit.ID] || covered[commit.ID] {
			for _, parent := range commit.Parents {
				covered[parent] = true
			}
		}
	}
	return tips
}

func idsOf(commits []Commit) map[OID]bool {
	ids := make(map[OID]bool, len(commits))
	for _, commit := range commits {
		ids[commit.ID] = true
	}
	return ids
}
