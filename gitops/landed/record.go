package landed

import (
	"slices"
	"strconv"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
	"gitgm/gitops/store"
)

// trailer is the key by which a commit of "git gm land" says what it brought.
const trailer = "Gm-Lane: "

// recordDepth bounds how far back a branch's own commits are read.
const recordDepth = 2000

// Record is a commit's word that it landed a lane. Any clone can read it, also after a squash.
type Record struct {
	// Commit is the branch's, and Head was the lane's last.
	Commit, Head gitops.OID
	Lane         string
}

// Trailer is the line for the end of the commit's message.
func (r Record) Trailer() string { return trailer + string(r.Head) + " " + r.Lane }

// RecordIn reads the record in a commit's message, if it has one.
func RecordIn(commit gitops.OID, message string) (Record, bool) {
	for line := range strings.Lines(message) {
		value, isTrailer := strings.CutPrefix(strings.TrimSpace(line), trailer)
		head, lane, _ := strings.Cut(value, " ")
		if isTrailer && lane != "" && git.IsHex(head) {
			return Record{Commit: commit, Head: gitops.OID(head), Lane: lane}, true
		}
	}
	return Record{}, false
}

// Records lists what a branch has landed lately, newest first. One that was reverted is left out.
func Records(r *gitops.Repo, tip gitops.OID) ([]Record, error) {
	found, err := landingsOf(r, tip)
	return found.Standing, err
}

// RevertedHeads lists the last commits of the lanes whose landing a branch has lately taken back.
func RevertedHeads(r *gitops.Repo, tip gitops.OID) ([]gitops.OID, error) {
	if tip == "" {
		return nil, nil
	}
	found, err := landingsOf(r, tip)
	return found.Reverted, err
}

// landings are a branch's records, of which those that were reverted keep only their heads.
type landings struct {
	Standing []Record
	Reverted []gitops.OID
}

// landingsOf reads them once for each tip. A shallow clone may be deepened.
func landingsOf(r *gitops.Repo, tip gitops.OID) (landings, error) {
	return store.Cached(r.Store, "records", []string{string(tip), r.ShallowEdges()}, func() (landings, error) { return readLandings(r, tip) })
}

func readLandings(r *gitops.Repo, tip gitops.OID) (all landings, err error) {
	out, err := r.Git.Run(git.Args("rev-list", "--first-parent", "--no-commit-header", "--format=%H%n%B%x00", "--max-count="+strconv.Itoa(recordDepth), string(tip), "--"))
	var reverts []string
	for _, entry := range git.Records(out, "\x00\n") {
		commit, message, _ := strings.Cut(entry, "\n")
		isReverted := slices.ContainsFunc(reverts, func(revert string) bool { return strings.Contains(revert, commit) })
		if !isReverted && strings.Contains(message, "This reverts commit ") {
			reverts = append(reverts, message)
		}
		record, found := RecordIn(gitops.OID(commit), message)
		switch {
		case found && isReverted:
			all.Reverted = append(all.Reverted, record.Head)
		case found:
			all.Standing = append(all.Standing, record)
		}
	}
	return all, err
}
