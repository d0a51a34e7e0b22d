package runner

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/gates/phrase"
	"gitgm/gitops"
	"gitgm/gitops/uncommitted"
)

// checkoutState is what the user's checkout holds at one moment.
type checkoutState struct {
	head gitops.OID
	// uncommitted holds nil for a deleted file.
	uncommitted map[string]fs.FileInfo
}

func (r *run) readCheckout() (checkoutState, error) {
	state := checkoutState{uncommitted: map[string]fs.FileInfo{}}
	repo, err := gitops.Open(r.ctx, gitops.OpenOptions{Dir: r.checkout})
	if err != nil {
		return state, err
	}
	defer repo.Close()
	state.head, err = repo.ResolveCommit("HEAD")
	if err != nil {
		return state, err
	}
	pending, err := uncommitted.Status(repo, gitops.Worktree{Path: repo.Root, GitDir: repo.GitDir, Head: state.head})
	for _, p := range pending {
		state.uncommitted[p.Path] = r.statInCheckout(p.Path)
	}
	return state, err
}

func (r *run) statInCheckout(path string) fs.FileInfo {
	info, err := os.Lstat(filepath.Join(r.checkout, path))
	if err != nil {
		return nil
	}
	return info
}

// watchCheckout returns a function that lists the files of the user's checkout which have changed since.
// A checkout that cannot be read does not stop the work.
func (r *run) watchCheckout() func() []string {
	before, errBefore := r.readCheckout()
	return func() []string {
		after, errAfter := r.readCheckout()
		if errBefore != nil || errAfter != nil {
			return nil
		}
		paths := union(slices.Collect(maps.Keys(before.uncommitted)), slices.Collect(maps.Keys(after.uncommitted)))
		if before.head != after.head {
			committed, _ := r.repo.Diff(before.head, after.head)
			paths = union(paths, gitops.Paths(committed))
		}
		return slices.DeleteFunc(paths, func(path string) bool {
			then, wasUncommitted := before.uncommitted[path]
			return wasUncommitted && isUntouched(then, r.statInCheckout(path)) || r.isOwnOutput(path)
		})
	}
}

func isUntouched(then, now fs.FileInfo) bool {
	if then == nil || now == nil {
		return then == now
	}
	return then.Size() == now.Size() && then.ModTime().Equal(now.ModTime())
}

// isOwnOutput knows the file that this run's progress goes to, also by way of tee: it ends with what the run has told.
func (r *run) isOwnOutput(path string) bool {
	const searched = 4 << 10
	info := r.statInCheckout(path)
	if info == nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(filepath.Join(r.checkout, path))
	if err != nil {
		return false
	}
	defer file.Close()
	end, err := io.ReadAll(io.NewSectionReader(file, max(0, info.Size()-searched), searched))
	r.telling.Lock()
	defer r.telling.Unlock()
	return err == nil && slices.ContainsFunc(r.told, func(line string) bool { return bytes.Contains(end, []byte(line)) })
}

// tellCheckoutChanged cannot know who wrote: the user may work there, as may any agent.
func (r *run) tellCheckoutChanged(c call, paths []string) {
	if len(paths) > 0 {
		r.notice("your checkout changed while the %s of %s was at work, in %s; unless you did that, an agent wrote outside its worktree, and that is not merged",
			c.role, c.item, phrase.Some(paths))
	}
}

// checkoutSection warns the next agent.
func (r *run) checkoutSection(paths []string) brief.Section {
	section := brief.Section{Title: "Stay in your worktree"}
	if len(paths) > 0 {
		section.Text = fmt.Sprintf("While an earlier agent was at work, these files changed in the user's own checkout, %s:\n\n%s\n"+
			"The user may have done that, or an agent that worked in the wrong folder. Nothing there is merged. "+
			"Change and undo nothing there: work only in the folder that you were started in.", r.checkout, brief.List(paths))
	}
	return section
}

func union(some, more []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(some, more))))
}
