package gitops

import (
	"strings"

	"gitgm/gitops/internal/git"
)

// CheckIgnore returns those of some paths, existing or not, that are untracked and that git ignores.
func (r *Repo) CheckIgnore(paths []string) ([]string, error) {
	var asked []byte
	for _, path := range paths {
		asked = append(asked, "./"+path+"\x00"...) // a leading colon would be magic
	}
	out, err := r.Git.Run(git.Command{Args: []string{"check-ignore", "-z", "--stdin"}, Stdin: asked})
	if git.ExitedWith(err, 1) {
		return nil, nil
	}
	ignored := git.Records(out, "\x00")
	for i, path := range ignored {
		ignored[i] = strings.TrimPrefix(path, "./")
	}
	return ignored, err
}
