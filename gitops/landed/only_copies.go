package landed

import (
	"slices"

	"gitgm/gitops"
)

// maxVersionSearch bounds how many of the branches' commits are searched for a version of a file.
const maxVersionSearch = 5000

// OnlyCopies picks the snapshots with content that neither the base nor any of the branches has, or has had.
// A snapshot that cannot be read may hold some.
func OnlyCopies(r *gitops.Repo, base gitops.OID, branches []gitops.OID, snapshots []gitops.Ref) []gitops.Ref {
	if len(snapshots) == 0 || base == "" {
		return snapshots
	}
	holders := versions{repo: r, tips: append([]gitops.OID{base}, branches...), since: map[gitops.OID]map[gitops.File]bool{}}
	return slices.DeleteFunc(slices.Clone(snapshots), func(snapshot gitops.Ref) bool {
		isHeld, err := holders.hold(base, snapshot.ID)
		return err == nil && isHeld
	})
}

// versions knows which versions of files some branches have had.
type versions struct {
	repo *gitops.Repo
	tips []gitops.OID
	// since holds, by a fork, the versions that later commits have made.
	since map[gitops.OID]map[gitops.File]bool
}

func (v versions) hold(base, snapshot gitops.OID) (bool, error) {
	own, err := v.repo.Commits([]gitops.OID{snapshot}, v.tips)
	if err != nil || len(own) == 0 {
		return true, err
	}
	histories, err := Histories(v.repo, base, []gitops.OID{snapshot})
	if err != nil {
		return false, err
	}
	h := histories[snapshot]
	if h.Landed && !h.Resembles || h.Fork == "" {
		return h.Landed, nil
	}
	// Every commit counts, since a later one may have taken out what only an earlier one has.
	made, err := v.madeBy(own)
	if err != nil {
		return false, err
	}
	for _, change := range h.Changes {
		made[gitops.File{Path: change.Path, Blob: change.New}] = true
	}
	for file := range made {
		if v.isAtATip(file) {
			continue
		}
		earlier, err := v.madeSince(h.Fork)
		if err != nil || !earlier[file] {
			return false, err
		}
	}
	return true, nil
}

func (v versions) isAtATip(file gitops.File) bool {
	return slices.ContainsFunc(v.tips, func(tip gitops.OID) bool {
		blob, err := v.repo.FilesAt(tip).Blob(file.Path)
		return err == nil && blob == file.Blob
	})
}

func (v versions) madeSince(fork gitops.OID) (map[gitops.File]bool, error) {
	if known, found := v.since[fork]; found {
		return known, nil
	}
	commits, err := v.repo.RevList(gitops.RevListRequest{Heads: v.tips, Excluded: []gitops.OID{fork}, Limit: maxVersionSearch})
	if err != nil {
		return nil, err
	}
	made, err := v.madeBy(commits)
	if err != nil {
		return nil, err
	}
	v.since[fork] = made
	return made, nil
}

func (v versions) madeBy(commits []gitops.Commit) (map[gitops.File]bool, error) {
	byCommit, err := v.repo.CommitChanges(commits)
	made := map[gitops.File]bool{}
	for _, changes := range byCommit {
		for _, change := range changes {
			made[gitops.File{Path: change.Path, Blob: change.New}] = true
		}
	}
	return made, err
}
