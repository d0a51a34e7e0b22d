package gitops

import (
	"fmt"

	"gitgm/gitops/internal/git"
)

// DeleteRefs deletes each ref only if it still stands at its ID, and all with one process where it can.
// It returns why some were not deleted, by name: [ErrRefMoved] for one that stands elsewhere.
func DeleteRefs(r *Repo, refs []Ref) map[string]error {
	failed := map[string]error{}
	if len(refs) == 0 {
		return failed
	}
	var input []byte
	for _, ref := range refs {
		r.ClearAbandonedLock(ref.Name)
		input = fmt.Appendf(input, "delete %s\x00%s\x00", ref.Name, ref.ID)
	}
	err := r.Git.Write(git.Command{Stdin: input, Args: []string{"update-ref", "--no-deref", "-z", "--stdin"}})
	if err == nil {
		return failed
	}
	// One ref that has moved stops them all.
	for _, ref := range refs {
		err := r.Git.Write(git.Args("update-ref", "--no-deref", "-d", ref.Name, string(ref.ID)))
		if err == nil {
			continue
		}
		now, errRead := r.ReadRef(ref.Name)
		switch {
		case errRead != nil, now == ref.ID:
			failed[ref.Name] = err
		case now != "":
			failed[ref.Name] = ErrRefMoved
		}
	}
	return failed
}

// DeleteBranchSettings deletes what git's config says of a branch that is gone, which the next of that name would inherit.
func DeleteBranchSettings(r *Repo, branch string) {
	_ = r.Git.Write(git.Args("config", "--local", "--remove-section", "branch."+branch)) // it also fails when the branch had none
}
