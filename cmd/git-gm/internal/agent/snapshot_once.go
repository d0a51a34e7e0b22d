package agent

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates/saving"
	"gitgm/gitops"
	"gitgm/gitops/store"
)

// lastSnapshots are those that an agent's last stop made of a worktree.
type lastSnapshots struct {
	// Of stands for all that they were made from.
	Of     string
	Refs   []string
	OnDisk []string
}

// keepWorktreeOnce is keepWorktree, unless an earlier stop has kept just this work and its refs are still there.
// A snapshot reads every uncommitted file, and a stop comes at the end of each turn.
func (h *hook) keepWorktreeOnce(verdict stopVerdict) (snapshots, error) {
	repo := verdict.project.Repo()
	lane, err := verdict.project.CurrentLane()
	if err != nil {
		return snapshots{}, err
	}
	work := sealOfWork(verdict, lane)
	if work == "" {
		return h.keepWorktree(verdict)
	}
	entry := repo.Store.Cache("last-snapshots", store.Program(), repo.Root, h.session.Key)
	var last lastSnapshots
	if entry.Load(&last) && last.Of == work {
		if saved, areThere := last.find(repo, lane); areThere {
			return saved, nil
		}
	}
	saved, err := h.keepWorktree(verdict)
	if err != nil {
		return saved, err
	}
	last = lastSnapshots{Of: work, OnDisk: saved.onDisk}
	for _, kept := range saved.kept {
		last.Refs = append(last.Refs, kept.Ref)
	}
	entry.Store(last)
	return saved, nil
}

// sealOfWork is the same only while a snapshot would be. It is empty if that cannot be told.
func sealOfWork(verdict stopVerdict, lane *gitops.Lane) string {
	project := verdict.project
	seal, errSeal := saving.FilesOf(project.Repo(), lane.Worktree).Seal()
	waivers, errWaivers := project.Ledger().Waivers(lane)
	// On an unborn branch there may be no first snapshot.
	if seal == "" || errSeal != nil || errWaivers != nil || lane.Worktree.Head == "" {
		return ""
	}
	own := slices.DeleteFunc(gitops.UncommittedPaths(lane.Uncommitted), func(path string) bool { return !verdict.owns(path) })
	all := fmt.Sprint(lane.Name, waivers, project.Claims().ItemsOf(lane)) + strings.Join(own, "\x00") + seal
	return string(project.Repo().Objects.HashObject("work", []byte(all)))
}

func (last lastSnapshots) find(repo *gitops.Repo, lane *gitops.Lane) (snapshots, bool) {
	saved := snapshots{onDisk: last.OnDisk}
	refs, _ := repo.Refs() // with none, the snapshots are made again
	for i, name := range last.Refs {
		ref, isThere := refs.Find(name)
		switch {
		case !isThere:
			return snapshots{}, false
		case i == 0:
			saved.kept = append(saved.kept, workflow.KeptAs(ref, ref.ID != lane.Worktree.Head))
		default:
			saved.kept = append(saved.kept, keptBeside(ref))
		}
	}
	return saved, true
}
