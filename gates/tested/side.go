package tested

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/landed"
)

// maxSample bounds the files by which a side is recognized in the base.
const maxSample = 8

// Side is a lane as it was tested.
type Side struct {
	Lane string `json:"lane"`
	// Content names the lane's changes since its fork, and is the same whether they are committed or not.
	Content string `json:"content"`
	// ID follows the lane through a rename. Many lanes have none.
	ID string `json:"id,omitempty"`
	// Head and Sample tell whether a lane that is gone has landed. Head is empty for a lane with no commit of its own.
	Head   gitops.OID `json:"head,omitempty"`
	Sample []Version  `json:"sample,omitempty"`
	// Uncommitted is set when Head does not hold all of it.
	Uncommitted bool `json:"uncommitted,omitempty"`
	// Changed is set when a later try, of which Head and Sample are, found other content in the lane.
	Changed bool `json:"changed,omitempty"`
}

// Version is what a lane made of one file. A deleted file has no Blob.
type Version struct {
	Path string     `json:"path"`
	Blob gitops.OID `json:"blob,omitempty"`
}

// SideOf names what a lane holds now, uncommitted work included.
func SideOf(lane *gitops.Lane) Side {
	side := Side{Lane: lane.Name, ID: lane.ID, Content: contentOf(lane), Uncommitted: len(lane.SinceHead()) > 0}
	if len(lane.Commits) > 0 {
		side.Head = lane.Head
	}
	for _, change := range lane.Changes[:min(len(lane.Changes), maxSample)] {
		side.Sample = append(side.Sample, Version{Path: change.Path, Blob: change.New.ID})
	}
	return side
}

func contentOf(lane *gitops.Lane) string {
	sum := sha256.New()
	for _, change := range lane.SinceFork() {
		fmt.Fprintf(sum, "%q %v %v\n", change.Path, change.Old, change.New)
	}
	return hex.EncodeToString(sum.Sum(nil)[:16])
}

// isLane reports whether the side is of the lane with this name and id.
func (s Side) isLane(name, id string) bool {
	if s.ID != "" && id != "" {
		return s.ID == id
	}
	return s.Lane == name
}

// among returns the position of the same lane in a list, or -1.
func (s Side) among(sides []Side) int {
	return slices.IndexFunc(sides, func(other Side) bool { return s.isLane(other.Lane, other.ID) })
}

// find returns the side's lane, or nil.
func (s Side) find(lanes []*gitops.Lane) *gitops.Lane {
	for _, lane := range lanes {
		if s.isLane(lane.Name, lane.ID) {
			return lane
		}
	}
	return nil
}

// hasLanded reports whether the base holds the side's commits or its files. In doubt it is false.
func (s Side) hasLanded(r *gitops.Repo, base gitops.OID) bool {
	if s.isSampleIn(r.FilesAt(base)) {
		return true
	}
	if s.Head == "" {
		return false
	}
	histories, err := landed.Histories(r, base, []gitops.OID{s.Head})
	if err != nil {
		return false // git has pruned the commit, so the base does not hold it
	}
	return histories[s.Head].Landed || histories[s.Head].Fork == s.Head
}

// cameWith reports whether a commit of the base is the one that brought the side in, as it was. In doubt it is false.
func (s Side) cameWith(r *gitops.Repo, commit gitops.OID) bool {
	commits, err := r.CommitsByID([]gitops.OID{commit})
	if err != nil || len(commits) == 0 || len(commits[0].Parents) == 0 {
		return false
	}
	parents := commits[0].Parents
	if commit == s.Head || slices.Contains(parents[1:], s.Head) {
		return !s.Uncommitted || s.isSampleIn(r.FilesAt(commit))
	}
	return s.isSampleIn(r.FilesAt(commit)) && !s.isSampleIn(r.FilesAt(parents[0]))
}

func (s Side) isSampleIn(files gitops.Files) bool {
	for _, version := range s.Sample {
		blob, err := files.Blob(version.Path)
		if err != nil || blob.ID != version.Blob {
			return false
		}
	}
	return len(s.Sample) > 0
}
