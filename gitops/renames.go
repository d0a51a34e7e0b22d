package gitops

import (
	"gitgm/gitops/internal/git"
	"gitgm/gitops/store"
)

// Renames maps the old name of each file that git takes for renamed between two commits to its new name.
// In a clone that lacks the content to compare, it finds only the files that were renamed unchanged.
func (r *Repo) Renames(from, to OID) (map[string]string, error) {
	renames, err := store.Cached(r.Store, "renames", []string{string(from), string(to)}, func() (map[string]string, error) {
		return r.findRenames(from, to, "-M")
	})
	if err != nil {
		return r.findRenames(from, to, "-M100%")
	}
	return renames, nil
}

// RenamesIn is Renames from a commit to a lane as it is now, uncommitted work included.
func (r *Repo) RenamesIn(from OID, lane *Lane) (map[string]string, error) {
	now, err := r.Objects.ScratchCommit(lane, nil)
	if err != nil {
		return nil, err
	}
	return r.Renames(from, now)
}

func (r *Repo) findRenames(from, to OID, likeness string) (map[string]string, error) {
	// The limit is that of a merge, which is higher than a diff's.
	args := []string{"diff-tree", "-r", "-z", likeness, "-l7000", "--diff-filter=R", "--name-status", string(from), string(to), "--"}
	out, err := r.Git.Run(git.Command{Args: args, Env: r.Objects.scratchEnvIfUsed()})
	renames := map[string]string{}
	for fields := git.Records(out, "\x00"); len(fields) >= 3; fields = fields[3:] {
		renames[fields[1]] = fields[2]
	}
	return renames, err
}
