package agent

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/agent/reach"
	"gitgm/gates/phrase"
	"gitgm/gates/report"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
	"gitgm/gitops/landed"
	"gitgm/gitops/reflog"
	"gitgm/gitops/save"
	"gitgm/gitops/uncommitted"
)

const removalMessage = "Work in a worktree that an agent removed"

// beforeRemoval keeps all that would go with some worktrees, whoever's it is. It never stands in the way of the removal.
func (h *hook) beforeRemoval() client.Reply {
	roots, err := h.removedWorktrees()
	h.noteFailure(err)
	var text string
	for _, root := range roots {
		told, err := h.keepRemoved(root)
		text += told
		if err != nil {
			h.noteFailure(err)
			text += report.Plain(fmt.Sprintf("git gm could not save all that is in %s: %v", root, err)) + "\n"
		}
	}
	if h.event.Kind == client.Removing {
		return client.Reply{Notice: text}
	}
	return client.Reply{Context: text, Notice: text}
}

// removedWorktrees lists the linked worktrees that the tool may remove.
func (h *hook) removedWorktrees() (roots []string, err error) {
	removal := h.event.Tool.Removal
	folders := reach.Folders(h.event.Dir, removal.Folders)
	repo, err := gitops.Open(h.ctx, gitops.OpenOptions{Dir: h.place.Root})
	if err != nil {
		return nil, err
	}
	defer repo.Close()
	worktrees, err := repo.Worktrees()
	for _, w := range worktrees {
		isInFolder := slices.ContainsFunc(folders, func(folder string) bool { return folder == w.Path || checkout.IsInside(folder, w.Path) })
		isNamed := slices.ContainsFunc(removal.Names, func(name string) bool { return strings.HasSuffix(filepath.ToSlash(w.Path), "/"+name) })
		isOwn := removal.Own && w.Path == h.place.Root
		mayGo := removal.Any || isOwn || isInFolder || isNamed
		if mayGo && w.GitDir != repo.CommonDir && w.IsCheckedOut() {
			roots = append(roots, w.Path)
		}
	}
	return roots, err
}

// keepRemoved takes temporary snapshots of a worktree, and says how to get it back.
func (h *hook) keepRemoved(root string) (told string, err error) {
	project, lane, err := h.openToSave(root)
	if err != nil {
		return "", err
	}
	repo := project.Repo()
	files, lost, err := sortUncommitted(project, lane, func(uncommitted.Entry) bool { return true })
	if err != nil {
		return "", err
	}
	head := checkout.HeadOf(repo, lane.Worktree)
	commits, errCommits := reflog.LeftCommits(repo, lane.Worktree)
	var refs []gitops.Ref
	if len(files) > 0 {
		refs, err = save.SnapshotEntriesForNow(repo, lane.Name, removalMessage, files)
	} else if head != "" {
		commits = append(commits, head)
	}
	if err != nil {
		return "", err
	}
	if len(refs) > 0 {
		told = sayWayBack(repo, lane.Name, root, refs[0], head, true)
	}
	var going string
	if h.event.Tool.Removal.Branches {
		going = lane.Branch
	}
	for _, commit := range commits {
		ref, err := keepOnlyCopy(repo, lane.Base.ID, commit, lane.Name, going)
		errCommits = errors.Join(errCommits, err)
		if ref.Name != "" {
			refs = append(refs, ref)
			told += sayWayBack(repo, lane.Name, root, ref, commit, false)
		}
	}
	if len(lost) > 0 {
		told += report.Plain(fmt.Sprintf("git gm cannot save these, which go with %s: %s", root, phrase.Some(uncommitted.Names(lost)))) + "\n"
	}
	// The worktree's own commits may be about to go, so only the base is relied on.
	h.noteFailure(save.PruneTemporary(repo, lane.Name, lane.Base.ID, refs))
	return told, errCommits
}

// keepCommitsOfRemoved is for a worktree that went with no event before, as when a person leaves Claude Code and has it removed.
func (h *hook) keepCommitsOfRemoved(root string) error {
	commit, branch := h.authors.LastCommitIn(root)
	if commit == "" {
		return nil
	}
	project, lane, err := h.openToSave(h.place.Root)
	if err != nil {
		return err
	}
	label := cmp.Or(branch, "detached")
	ref, err := keepOnlyCopy(project.Repo(), lane.Base.ID, commit, label, "")
	if ref.Name != "" {
		keepWayBack(project.Repo(), label, root, ref, commit, false)
	}
	return err
}

// keepOnlyCopy takes a snapshot of a commit, unless its work is in a snapshot that lasts, or on a branch that is not going.
func keepOnlyCopy(repo *gitops.Repo, base, commit gitops.OID, label, going string) (gitops.Ref, error) {
	refs, err := repo.Refs()
	var tips []gitops.OID
	for _, ref := range refs {
		isBranch := strings.HasPrefix(ref.Name, gitops.LocalPrefix) || strings.HasPrefix(ref.Name, gitops.RemotePrefix)
		isLasting := strings.HasPrefix(ref.Name, save.SnapshotPrefix) && !save.IsTemporary(ref)
		if (isBranch || isLasting) && !ref.Broken && ref.Name != gitops.LocalPrefix+going {
			tips = append(tips, ref.ID)
		}
	}
	if err != nil || len(landed.OnlyCopies(repo, base, tips, []gitops.Ref{{ID: commit}})) == 0 {
		return gitops.Ref{}, err
	}
	ref, err := save.Snapshot(repo, save.SnapshotRequest{Head: commit, Label: label, Message: removalMessage, Temporary: true})
	if err != nil {
		return gitops.Ref{}, err
	}
	return ref, nil
}

func sayWayBack(repo *gitops.Repo, lane, root string, ref gitops.Ref, head gitops.OID, hasFiles bool) string {
	way := keepWayBack(repo, lane, root, ref, head, hasFiles)
	return fmt.Sprintf("git gm has saved work from %s in %s. Once that folder is gone, to get it back: %s\n", report.Plain(root), ref.Name, way)
}

// keepWayBack tells the audit how to make a worktree again. It uses a new branch, which works whether or not the old one has gone.
// Files come back uncommitted, so that no push publishes an ignored one.
func keepWayBack(repo *gitops.Repo, lane, root string, ref gitops.Ref, head gitops.OID, hasFiles bool) step.Step {
	branch := "saved/" + ref.ID.Short()
	way := step.Git("worktree", "add", "-b", branch, "--", root, cmp.Or(head, ref.ID).Short())
	if hasFiles {
		way = way.Then(step.Git("restore", "--source", ref.Name, ".").In(root))
	}
	saving.KeepWayBack(repo, ref.Name, saving.WayBack{Lane: lane, Branch: branch, Worktree: root, Restore: way.String()})
	return way
}
