package landed

import (
	"slices"

	"gitgm/gitops"
)

// maxPartDepth bounds how far below a head [NewestPart] looks.
const maxPartDepth = 200

// PartRequest says where to look for a landed part of Head.
type PartRequest struct {
	Base, Head gitops.OID
	// Joined has the files and the history of Base, and the parts that were found already.
	Joined gitops.OID
	// Others are further tips: one of them may have gone on before it landed, so that no commit of Head shows the landing.
	Others []gitops.OID
}

// NewestPart finds the newest commit of a head whose work the base has by rebase or squash. It is empty if there is none.
// Unlike [UpTo] it takes the head itself, and also looks below a merge of the base.
func NewestPart(r *gitops.Repo, req PartRequest) (gitops.OID, error) {
	commits, err := r.Commits([]gitops.OID{req.Head}, []gitops.OID{req.Joined})
	if err != nil || len(commits) == 0 {
		return "", err
	}
	var tips []gitops.OID
	for _, commit := range commits[:min(len(commits), maxPartDepth)] {
		tips = append(tips, commit.ID)
	}
	related, err := sharingCommits(r, req.Joined, commits, req.Others)
	if err != nil {
		return "", err
	}
	tips = append(tips, related...)
	histories := map[gitops.OID]*gitops.History{}
	for _, tip := range tips {
		histories[tip] = &gitops.History{}
	}
	if err := traceHistories(r, req.Joined, tips, histories); err != nil {
		return "", err
	}
	if err := markLanded(r, req.Joined, req.Base, tips, histories); err != nil {
		return "", err
	}
	return newestLanded(r, req.Base, commits, histories)
}

// sharingCommits picks the tips that have some of these unmerged commits, and others too.
func sharingCommits(r *gitops.Repo, base gitops.OID, commits []gitops.Commit, tips []gitops.OID) ([]gitops.OID, error) {
	own := gitops.NewGraph(commits)
	tips = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(tips))), own.Has)
	if len(tips) == 0 {
		return nil, nil
	}
	unmerged, err := r.Commits(tips, []gitops.OID{base})
	if err != nil {
		return nil, err
	}
	graph := gitops.NewGraph(unmerged)
	return slices.DeleteFunc(tips, func(tip gitops.OID) bool {
		return !slices.ContainsFunc(graph.Reach(tip), func(c gitops.Commit) bool { return own.Has(c.ID) })
	}), nil
}

// newestLanded returns the first of the commits that a landed tip leads to, or that was noted as landed.
func newestLanded(r *gitops.Repo, base gitops.OID, commits []gitops.Commit, histories map[gitops.OID]*gitops.History) (gitops.OID, error) {
	hasLanded := map[gitops.OID]bool{}
	for _, h := range histories {
		// Likeness is too little to give a lane's version up for the base's: the differences may be the lane's newer work.
		if !h.Landed || h.Resembles {
			continue
		}
		for _, commit := range h.Commits {
			hasLanded[commit.ID] = true
		}
	}
	for _, commit := range commits {
		if hasLanded[commit.ID] {
			return commit.ID, nil
		}
		stands, err := isNoted(r, base, commit.ID)
		if stands || err != nil {
			return commit.ID, err
		}
	}
	return "", nil
}
