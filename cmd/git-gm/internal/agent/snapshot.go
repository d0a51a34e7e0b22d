package agent

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"gitgm/cmd/git-gm/internal/agent/reach"
	"gitgm/cmd/git-gm/internal/workflow"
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
	// maxIgnoredBytes is how much of what git ignores a snapshot takes. More would weigh on the repository for good.
	maxIgnoredBytes = 50 << 20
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
		saved, err = h.keepWorktree(verdict)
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
	files, onDisk, err := h.ownUncommitted(verdict, lane)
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
			saved.kept = append(saved.kept, workflow.SnapshotRef{Ref: ref.Name, Restore: step.Git("restore", "--source="+ref.Name, "--", "FILE")})
		}
	}
	return saved, nil
}

// ownUncommitted sorts the agent's files that no commit holds into those for a snapshot and those that stay on disk alone.
func (h *hook) ownUncommitted(verdict stopVerdict, lane *gitops.Lane) (files, onDisk []uncommitted.Entry, err error) {
	root := lane.Worktree.Path
	worktree := saving.FilesOf(verdict.project.Repo(), lane.Worktree)
	all, err := worktree.All()
	began := h.authors.LoadBaseline()
	var ignoredBytes int64
	for _, entry := range all {
		isIgnored := entry.Kind == uncommitted.IgnoredFile
		// No status shows an ignored file, so only its time tells that a command wrote it.
		isNew := isIgnored && began.Root == root && reach.ChangedAt(root, entry.Path).After(began.Time)
		inOwnSubmodule := entry.Submodule != "" && verdict.owns(entry.Submodule)
		if !isNew && !verdict.owns(entry.Path) && !inOwnSubmodule {
			continue
		}
		var size int64
		if info, err := os.Lstat(filepath.Join(root, entry.Path)); err == nil && isIgnored {
			size = info.Size()
		}
		// A secret is safer on disk than under a ref, which "git push --mirror" would publish.
		if !entry.FitsSnapshot() || ignoredBytes+size > maxIgnoredBytes || worktree.HoldsSecret(entry.Path) {
			onDisk = append(onDisk, entry)
			continue
		}
		ignoredBytes += size
		files = append(files, entry)
	}
	return files, onDisk, err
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
