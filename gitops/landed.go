package gitops

import (
	"slices"
	"strconv"
	"strings"
)

// maxLandingSearch bounds how many of the base's commits are searched for a lane's patch.
const maxLandingSearch = 2000

// markLanded finds the heads whose changes reached the base by rebase or squash.
func (r *Repo) markLanded(base OID, heads []OID, histories map[OID]*history) error {
	var unsure []OID
	for _, head := range heads {
		h := histories[head]
		touched, same, err := r.baseHolds(base, h.Changes)
		if err != nil {
			return err
		}
		if h.Landed = same; touched && !same {
			unsure = append(unsure, head)
		}
	}
	if len(unsure) == 0 {
		return nil
	}
	// Merging work that has landed changes nothing...
	pairs := make([][2]OID, len(unsure))
	for i, head := range unsure {
		pairs[i] = [2]OID{base, head}
	}
	baseTree, err := r.git("rev-parse", string(base)+"^{tree}")
	if err != nil {
		return err
	}
	for i, merged := range r.mergeTrees(pairs) {
		if merged.err != nil {
			return merged.err
		}
		histories[unsure[i]].Landed = len(merged.conflicts) == 0 && merged.tree == OID(baseTree)
	}
	// ...until the base edits those lines again. Then only its history shows the landing.
	return r.markLandedByPatch(base, slices.DeleteFunc(unsure, func(head OID) bool { return histories[head].Landed }), histories)
}

// baseHolds reports whether the base has changed every one of these paths, and whether to the same content.
func (r *Repo) baseHolds(base OID, changes []Change) (touched, same bool, err error) {
	same = len(changes) > 0
	for _, change := range changes {
		inBase, err := r.BlobAt(base, change.Path)
		if err != nil || inBase == change.Old {
			return false, false, err
		}
		same = same && inBase == change.New
	}
	return len(changes) > 0, same, nil
}

func (r *Repo) markLandedByPatch(base OID, heads []OID, histories map[OID]*history) error {
	if len(heads) == 0 {
		return nil
	}
	var wholes, steps []span
	forks := []string{"merge-base", "--octopus"}
	for _, head := range heads {
		h := histories[head]
		wholes, forks = append(wholes, span{h.Fork, head}), append(forks, string(h.Fork))
		for _, commit := range h.Commits {
			steps = append(steps, span{to: commit.ID})
		}
	}
	oldest, err := r.git(forks...)
	if err != nil {
		return err
	}
	since, err := r.revList([]OID{base, OID("^" + oldest)}, "--no-merges", "--max-count="+strconv.Itoa(maxLandingSearch))
	if err != nil {
		return err
	}
	for _, commit := range since {
		steps = append(steps, span{to: commit.ID})
	}
	wholePatch, err := r.patchIDs(wholes)
	if err != nil {
		return err
	}
	stepPatch, err := r.patchIDs(steps)
	if err != nil {
		return err
	}
	landedAs := map[string]OID{}
	for _, commit := range slices.Backward(since) {
		landedAs[stepPatch[commit.ID]] = commit.ID
	}
	for _, head := range heads {
		h := histories[head]
		landed := func(patch string) bool {
			if patch == "" || landedAs[patch] == "" {
				return false
			}
			// A patch from before the fork was reverted since, and the lane brings it back.
			before, err := r.IsAncestor(landedAs[patch], h.Fork)
			return err == nil && !before
		}
		patches := slices.DeleteFunc(slices.Clone(h.Commits), func(c Commit) bool { return stepPatch[c.ID] == "" })
		h.Landed = landed(wholePatch[head]) ||
			len(patches) > 0 && !slices.ContainsFunc(patches, func(c Commit) bool { return !landed(stepPatch[c.ID]) })
	}
	return nil
}

// patchIDs names each span's patch. Patches have no context here, so edits nearby do not change the name.
func (r *Repo) patchIDs(spans []span) (map[OID]string, error) {
	patches, err := r.run(command{stdin: spanLines(spans),
		args: []string{"diff-tree", "--stdin", "-p", "-U0", "--full-index", "--no-renames", "--no-ext-diff", "--no-textconv"}})
	if err != nil || len(patches) == 0 {
		return nil, err
	}
	out, err := r.run(command{args: []string{"patch-id", "--stable"}, stdin: patches})
	ids := map[OID]string{}
	for _, line := range records(out, "\n") {
		patch, commit, _ := strings.Cut(line, " ")
		ids[OID(commit)] = patch
	}
	return ids, err
}
