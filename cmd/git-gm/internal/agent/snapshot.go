package agent

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"gitgm/cmd/git-gm/internal/agent/reach"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/phrase"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/save"
	"gitgm/gitops/shellword"
	"gitgm/gitops/uncommitted"
)

const (
	snapshotMessage = "Work of an agent that stopped"
	// maxExtraBytes is how much a snapshot takes of what a checkpoint would not, such as ignored files. More would weigh on the repository for good.
	maxExtraBytes = 50 << 20
)

// snapshots are the refs that hold an agent's work in one place.
type snapshots struct {
	kept []workflow.SnapshotRef
	// onDisk names its files that no ref can or should hold.
	onDisk []string
}

// snapshot keeps the agent's work under refs, and records the stop once for each state of that work.
func (h *hook) snapshot(verdict stopVerdict, outcome string) (saved snapshots, err error) {
	switch {
	case verdict.owns == nil:
		saved, err = keepDetached(verdict)
	case !h.session.ReadOnly() || hasUncommittedWork(verdict.findings):
		saved, err = h.keepWorktreeOnce(verdict)
	}
	event := ledger.Stop{Outcome: outcome, Client: h.Client.Name}
	if len(saved.kept) > 0 {
		event.Snapshot = saved.kept[0].Ref
	}
	for _, finding := range refusing(verdict.findings) {
		if !slices.Contains(event.Rules, finding.Rule) {
			event.Rules = append(event.Rules, finding.Rule)
		}
	}
	news, unrecorded := h.session.IsNews("stop", outcome, event.Snapshot)
	if news && unrecorded == nil {
		_, unrecorded = verdict.project.Record(event)
	}
	return saved, errors.Join(err, unrecorded)
}

// keepDetached gives a ref to the commits that only a reflog knows, which git prunes in time.
func keepDetached(verdict stopVerdict) (saved snapshots, err error) {
	for _, tip := range verdict.detached {
		ref, err := save.Snapshot(verdict.project.Repo(), save.SnapshotRequest{Head: tip, Label: "detached"})
		if err != nil {
			return saved, err
		}
		saved.kept = append(saved.kept, workflow.SnapshotRef{Ref: ref.Name, Restore: step.Git("branch", "saved/"+tip.Short(), ref.Name)})
	}
	return saved, nil
}

// keepWorktree keeps what a checkpoint would take. If the agent has more, such as ignored files
// or content that is only staged, further refs hold that: restoring them stages nothing.
func (h *hook) keepWorktree(verdict stopVerdict) (saved snapshots, err error) {
	repo := verdict.project.Repo()
	first, err := workflow.Snapshot(verdict.project, verdict.owns, snapshotMessage)
	if err != nil {
		return saved, err
	}
	if first.Ref != "" {
		saved.kept = append(saved.kept, first)
	}
	lane, err := verdict.project.CurrentLane()
	if err != nil {
		return saved, err
	}
	began := h.authors.LoadBaseline()
	files, onDisk, err := sortUncommitted(verdict.project, lane, func(entry uncommitted.Entry) bool {
		// No status shows an ignored file, so only its time tells that a command wrote it.
		isNew := entry.Kind == uncommitted.IgnoredFile && began.Root == repo.Root && reach.ChangedAt(repo.Root, entry.Path).After(began.Time)
		return isNew || isOwn(entry, verdict.owns)
	})
	saved.onDisk = uncommitted.Names(onDisk)
	if err != nil || len(files) == 0 {
		return saved, err
	}
	refs, err := save.SnapshotEntries(repo, lane.Name, snapshotMessage, files)
	if err != nil {
		return saved, err
	}
	for _, ref := range refs {
		if ref.Name != first.Ref {
			saved.kept = append(saved.kept, keptBeside(ref))
		}
	}
	return saved, nil
}

// keptBeside is a snapshot of what the first one leaves out.
func keptBeside(ref gitops.Ref) workflow.SnapshotRef {
	return workflow.SnapshotRef{Ref: ref.Name, Restore: step.Git("restore", "--source="+ref.Name, "--", "FILE")}
}

func isOwn(entry uncommitted.Entry, owns func(path string) bool) bool {
	return owns(entry.Path) || entry.Submodule != "" && owns(entry.Submodule)
}

// sortUncommitted sorts some files that no commit holds into those for a snapshot and those that stay on disk alone.
func sortUncommitted(project *gates.Project, lane *gitops.Lane, isWanted func(uncommitted.Entry) bool) (files, onDisk []uncommitted.Entry, err error) {
	worktree := saving.FilesOf(project.Repo(), lane.Worktree)
	all, err := worktree.All()
	all = slices.DeleteFunc(all, func(entry uncommitted.Entry) bool { return !isWanted(entry) })
	if err != nil || len(all) == 0 {
		return nil, nil, err
	}
	subject := project.Alone(lane)
	work, err := saving.Uncommitted(subject)
	isSavable := map[string]bool{}
	for _, w := range work {
		isSavable[w.Path] = w.IsSavable()
	}
	var extraBytes int64
	for _, entry := range all {
		if hasStagedSecret(subject, entry) {
			if entry.Status.DiskMode == 0 && !entry.Status.Head.Exists() {
				onDisk = append(onDisk, entry)
				continue
			}
			entry.Status.Index = entry.Status.Head
		}
		if entry.FitsSnapshot() && isSavable[entry.Path] {
			files = append(files, entry)
			continue
		}
		var size int64
		if info, err := os.Lstat(filepath.Join(lane.Worktree.Path, entry.Path)); err == nil {
			size = info.Size()
		}
		// A secret is safer on disk than under a ref, which "git push --mirror" would publish.
		if !entry.FitsSnapshot() || extraBytes+size > maxExtraBytes || worktree.HoldsSecret(entry.Path) {
			onDisk = append(onDisk, entry)
			continue
		}
		extraBytes += size
		files = append(files, entry)
	}
	return files, onDisk, err
}

// hasStagedSecret judges what only the index has, such as a key that was taken out of a file after "git add".
func hasStagedSecret(subject *gates.Subject, entry uncommitted.Entry) bool {
	file := entry.Status
	if !entry.FitsSnapshot() || file.InIndex || !file.Index.IsFile() || file.Index == file.Head {
		return false
	}
	staged := saving.Committed(subject, []gitops.Change{{Path: file.Path, Old: file.Head, New: file.Index}})
	cause := saving.Include(subject, staged)[0].Cause
	return cause == saving.LikelySecret || cause == saving.Unsearchable
}

// describeSnapshots tells a person where an agent's work is.
func (h *hook) describeSnapshots(root string, saved snapshots) (text string) {
	for _, kept := range saved.kept {
		text += fmt.Sprintf("A snapshot is in %s. To restore it: %s\n", kept.Ref, h.stepFromHere(root, kept.Restore))
	}
	if len(saved.onDisk) > 0 {
		text += fmt.Sprintf("Keep %s, which has the only copy of %s\n", shellword.Quote(root), phrase.Some(saved.onDisk))
	}
	return text
}
