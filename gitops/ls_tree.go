package gitops

import (
	"slices"
	"strings"

	"gitgm/gitops/internal/git"
)

// listTree returns every file of a commit or tree, in git's order. The flags go to ls-tree.
func (o *Objects) listTree(commit OID, flags ...string) ([]File, error) {
	args := slices.Concat([]string{"ls-tree", "-r", "-z", "--full-tree"}, flags, []string{string(o.OrEmptyTree(commit))})
	out, err := o.git.Run(git.Command{Env: o.scratchEnvIfUsed(), Args: args})
	entries := git.Records(out, "\x00")
	files := make([]File, len(entries))
	for i, entry := range entries {
		facts, path, _ := strings.Cut(entry, "\t")
		mode, rest, _ := strings.Cut(facts, " ")
		_, id, _ := strings.Cut(rest, " ")
		files[i] = File{path, ParseBlob(mode, id)}
	}
	return files, err
}

// Submodules lists the submodules of a commit, each with the commit that it points to.
func (r *Repo) Submodules(commit OID) ([]File, error) {
	declared, err := r.FilesAt(commit).Blob(".gitmodules")
	if err != nil || !declared.Exists() {
		return nil, err
	}
	folders, err := r.Objects.listTree(commit, "-d")
	return slices.DeleteFunc(folders, func(folder File) bool { return folder.Mode != ModeSubmodule }), err
}
