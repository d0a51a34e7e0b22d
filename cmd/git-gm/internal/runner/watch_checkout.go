package runner

import (
	"context"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"gitgm/cmd/git-gm/internal/sorted"
	"gitgm/gitops"
	"gitgm/gitops/uncommitted"
)

// checkoutWatch finds the files of the user's checkout that change while an agent is at work.
// It cannot know who wrote them: the user may work there, as may any agent.
type checkoutWatch struct {
	ctx context.Context
	// repo was opened in the checkout.
	repo     *gitops.Repo
	progress *progress
	// before is nil if the checkout could not be read.
	before *checkoutState
}

// checkoutState is what the user's checkout holds at one moment.
type checkoutState struct {
	head gitops.OID
	// uncommitted holds nil for a deleted file.
	uncommitted map[string]fs.FileInfo
}

func watchCheckout(ctx context.Context, repo *gitops.Repo, progress *progress) checkoutWatch {
	w := checkoutWatch{ctx: ctx, repo: repo, progress: progress}
	w.before, _ = w.read() // a checkout that cannot be read does not stop the work
	return w
}

// changed lists the files that have changed since the watch began, or none if that cannot be told.
func (w checkoutWatch) changed() []string {
	after, err := w.read()
	if w.before == nil || err != nil {
		return nil
	}
	paths := sorted.Union(slices.Collect(maps.Keys(w.before.uncommitted)), slices.Collect(maps.Keys(after.uncommitted)))
	if w.before.head != after.head {
		committed, _ := w.repo.Diff(w.before.head, after.head) // the uncommitted files are still worth naming
		paths = sorted.Union(paths, gitops.Paths(committed))
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		then, wasUncommitted := w.before.uncommitted[path]
		return wasUncommitted && isUntouched(then, w.stat(path)) || w.isOwnOutput(path)
	})
}

func (w checkoutWatch) read() (*checkoutState, error) {
	repo, err := gitops.Open(w.ctx, gitops.OpenOptions{Dir: w.repo.Root})
	if err != nil {
		return nil, err
	}
	defer repo.Close()
	head, err := repo.ResolveCommit("HEAD")
	if err != nil {
		return nil, err
	}
	changes, err := uncommitted.Status(repo, gitops.Worktree{Path: repo.Root, GitDir: repo.GitDir, Head: head})
	if err != nil {
		return nil, err
	}
	state := &checkoutState{head: head, uncommitted: map[string]fs.FileInfo{}}
	for _, change := range changes {
		state.uncommitted[change.Path] = w.stat(change.Path)
	}
	return state, nil
}

// stat returns nil for a file that is not there.
func (w checkoutWatch) stat(path string) fs.FileInfo {
	info, err := os.Lstat(filepath.Join(w.repo.Root, path))
	if err != nil {
		return nil
	}
	return info
}

func isUntouched(then, now fs.FileInfo) bool {
	if then == nil || now == nil {
		return then == now
	}
	return then.Size() == now.Size() && then.ModTime().Equal(now.ModTime())
}

// isOwnOutput knows the file that this run's progress goes to, also by way of tee, by the lines that it ends with.
func (w checkoutWatch) isOwnOutput(path string) bool {
	const searched = 4 << 10
	info := w.stat(path)
	if info == nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(filepath.Join(w.repo.Root, path))
	if err != nil {
		return false
	}
	defer file.Close()
	end, err := io.ReadAll(io.NewSectionReader(file, max(0, info.Size()-searched), searched))
	return err == nil && w.progress.appearsIn(end)
}
