package update

import (
	"fmt"
	"strings"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/landed"
)

// newestBase picks between the base's local branch and the remote's: the one that holds the other, or else the lane's own base.
func (u *updater) newestBase() (gitops.Base, error) {
	base := u.lane.Base
	remote := workflow.RemoteOfBase(u.repo, base)
	if remote == "" {
		return base, nil
	}
	other := gitops.Base{Name: base.Branch, Branch: base.Branch}
	ref := gitops.LocalPrefix + base.Branch
	if base.IsLocal() {
		other.Name = remote + "/" + base.Branch
		ref = gitops.RemotePrefix + other.Name
	}
	var err error
	other.ID, err = u.repo.ListedRef(ref)
	switch {
	case err != nil, other.ID == "":
		return base, err
	case u.lane.OnBase() && base.IsLocal():
		return other, nil
	case u.lane.OnBase(), other.ID == base.ID:
		return base, nil
	}
	common, err := u.repo.MergeBase(base.ID, other.ID)
	switch {
	case err != nil, common == other.ID:
		return base, err
	case common != base.ID:
		join := step.Say("%s and %s have parted, and only %[1]s is merged; to join them", base.Name, other.Name).Run(step.GM("update", base.Branch))
		u.notices = append(u.notices, join.String())
		return base, nil
	case base.IsLocal():
		return other, nil
	}
	unpushed, err := u.repo.Commits([]gitops.OID{other.ID}, []gitops.OID{base.ID})
	u.notices = append(u.notices, fmt.Sprintf("%s is merged, with %s that %s lacks", other.Name, phrase.Count(len(unpushed), "commit"), base.Name))
	return other, err
}

// withSquashedPast returns the commit to merge: the base itself, unless it has some of the lane's commits by rebase or squash.
// Then it is a commit with the base's files and with those commits in its history, so that git merges only the rest.
func (u *updater) withSquashedPast(base gitops.Base) (gitops.OID, error) {
	tips, err := u.otherTips()
	if err != nil {
		return "", err
	}
	tree, err := u.repo.TreeOf(base.ID)
	if err != nil {
		return "", err
	}
	theirs := base.ID
	// Each lane of a stack may have been squashed by itself.
	for {
		part, err := landed.NewestPart(u.repo, landed.PartRequest{Base: base.ID, Head: u.lane.Head, Joined: theirs, Others: tips})
		if err != nil || part == "" {
			return theirs, err
		}
		record := landed.Record{Head: part, Lane: u.lane.Name}
		message := fmt.Sprintf("Merge %s, which has the work up to %s\n\n%s\n", base.Name, part.Short(), record.Trailer())
		theirs, err = u.repo.NewCommit(tree, message, part, theirs)
		if err != nil {
			return "", err
		}
	}
}

// otherTips lists where all branches stand.
func (u *updater) otherTips() ([]gitops.OID, error) {
	refs, err := u.repo.Refs()
	var tips []gitops.OID
	for _, ref := range refs {
		isBranch := strings.HasPrefix(ref.Name, gitops.LocalPrefix) || strings.HasPrefix(ref.Name, gitops.RemotePrefix)
		if isBranch && !ref.Broken {
			tips = append(tips, ref.ID)
		}
	}
	return tips, err
}

// isOfBase reports whether a half-done merge brings in the base, as it is or as it was.
func (u *updater) isOfBase(incoming gitops.OID, base gitops.Base) (bool, error) {
	for {
		isInBase, err := u.repo.IsAncestor(incoming, base.ID)
		if err != nil || isInBase {
			return isInBase, err
		}
		commits, err := u.repo.CommitsByID([]gitops.OID{incoming})
		if err != nil || len(commits) == 0 {
			return false, err
		}
		authorships, err := u.repo.Authorships([]gitops.OID{incoming})
		if err != nil || !landed.IsJoin(commits[0], authorships[incoming].Message) {
			return false, err
		}
		incoming = commits[0].Parents[1]
	}
}
