package gitops

import (
	"os"
	"path/filepath"

	"gitgm/gitops/internal/git"
)

// plantedIn finds the worktree whose own files make up a git folder. Git takes any folder with
// HEAD, objects and refs for a repository, and runs the commands in its config; a clone can bring one.
func plantedIn(runner *git.Runner, gitDir string) (root string, planted bool) {
	if gitDir == "" || filepath.Base(gitDir) == ".git" {
		return "", false
	}
	at, ok := Locate(gitDir)
	if !ok || at.Path == "" || inGitFolder(at.Path) {
		return "", false
	}
	tracked, err := runner.Run(git.Command{Dir: at.Root, Args: []string{"ls-files", "--", ":(literal,icase)" + at.Path + "/HEAD"}})
	return at.Root, err != nil || len(tracked) > 0
}

// prefixIn spells a folder, or the current one, as a Repo's Prefix.
func prefixIn(root, dir string) string {
	if dir == "" {
		dir, _ = os.Getwd() // without it the prefix is empty
	}
	if at, ok := Locate(dir); ok && at.Root == root && at.Path != "" {
		return at.Path + "/"
	}
	return ""
}
