package gitops

import (
	"strings"

	"gitgm/gitops/internal/git"
)

// TrackedFile is one entry of an index.
type TrackedFile struct {
	File
	// Hidden is set by assume-unchanged and skip-worktree: "git status" shows no change to the file.
	Hidden bool
}

// TrackedFiles lists the index of the worktree or submodule whose root is dir.
func (r *Repo) TrackedFiles(dir string) ([]TrackedFile, error) {
	out, err := r.Git.Run(git.Command{Dir: dir, Args: []string{"ls-files", "-z", "-v", "--stage"}})
	if err != nil {
		return nil, err
	}
	records := git.Records(out, "\x00")
	files := make([]TrackedFile, 0, len(records))
	for _, record := range records {
		facts, path, _ := strings.Cut(record, "\t")
		fields := strings.Fields(facts) // tag, mode, id, stage
		file := File{Path: path, Blob: ParseBlob(fields[1], fields[2])}
		files = append(files, TrackedFile{File: file, Hidden: fields[0] != "H" && fields[0] != "M"})
	}
	return files, nil
}
