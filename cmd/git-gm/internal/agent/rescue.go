package agent

import (
	"errors"
	"os"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gitops"
	"gitgm/gitops/save"
	"gitgm/gitops/uncommitted"
)

// end saves what a session leaves. A client waits only seconds for that, so each step is of use without the next.
func (h *hook) end() (client.Reply, error) {
	h.ended = true
	stoodIn := h.journal.Agent(h.session.Key).Worktree
	err := h.journal.SeeAgent(h.session.Key, h.describe)
	h.rescue(ledger.StopEnded)
	if _, missing := os.Stat(stoodIn); stoodIn != "" && missing != nil {
		h.noteFailure(h.keepCommitsOfRemoved(stoodIn))
	}
	return client.Reply{}, err
}

// openToSave is open with the default settings in the place of broken ones: a typo must not cost anyone's work.
func (h *hook) openToSave(root string) (*gates.Project, *gitops.Lane, error) {
	project, lane, err := h.open(root)
	if !errors.Is(err, gates.ErrSettings) {
		return project, lane, err
	}
	h.noteFailure(err)
	repo, err := gitops.Open(h.ctx, gitops.OpenOptions{Dir: root})
	if err != nil {
		return nil, nil, err
	}
	defer repo.Close()
	return h.load(gates.Options{Dir: root, Focus: []string{}, SettingsFrom: repo.Objects.EmptyTree()})
}

// rescue keeps the work of an agent that cannot be asked to. It runs no gate and asks no remote.
func (h *hook) rescue(outcome string) {
	unread, err := h.authors.EndUnfinished()
	h.noteFailure(errors.Join(unread, err))
	project, _, err := h.openToSave(h.place.Root)
	if err != nil {
		h.noteFailure(err)
		return
	}
	unpushed, err := h.authors.FindUnpushed(project)
	h.noteFailure(err)
	for _, root := range h.authors.Worktrees(unpushed) {
		h.noteFailure(h.rescueWorktree(root, outcome))
	}
	for _, tip := range unpushed.Left.Detached {
		_, err := save.Snapshot(project.Repo(), save.SnapshotRequest{Head: tip, Label: "detached", Message: snapshotMessage, Temporary: true})
		h.noteFailure(err)
	}
}

func (h *hook) rescueWorktree(root, outcome string) error {
	project, lane, err := h.openToSave(root)
	if err != nil {
		return err
	}
	owns, err := h.authors.Ownership(project, lane)
	if err != nil {
		return err
	}
	refs, err := keepForNow(project, owns)
	if len(refs) > 0 && !isOnRecord(project, lane, refs[0]) {
		_, unrecorded := project.Record(ledger.Stop{Outcome: outcome, Client: h.Client.Name, Snapshot: refs[0].Name})
		err = errors.Join(err, unrecorded)
	}
	return err
}

// isOnRecord reports whether the lane's last stop has left this snapshot, or one that lasts with the same work.
func isOnRecord(project *gates.Project, lane *gitops.Lane, ref gitops.Ref) bool {
	last, _, _ := ledger.Latest[ledger.Stop](project.Ledger(), lane) // a ledger that cannot be read fails the record too
	return last.Body.Snapshot == ref.Name || !save.IsTemporary(ref) && last.Body.Outcome == ledger.StopUnfinished
}

// keepForNow puts the agent's uncommitted files in a temporary snapshot, and what it has only staged in a second.
// Its commits have their branch. Earlier snapshots that are spent go.
func keepForNow(project *gates.Project, owns func(path string) bool) ([]gitops.Ref, error) {
	lane, err := project.CurrentLane()
	if err != nil {
		return nil, err
	}
	files, _, err := sortUncommitted(project, lane, func(entry uncommitted.Entry) bool { return isOwn(entry, owns) })
	var refs []gitops.Ref
	if err == nil && len(files) > 0 {
		refs, err = save.SnapshotEntriesForNow(project.Repo(), lane.Name, snapshotMessage, files)
	}
	if err != nil {
		return nil, err
	}
	return refs, save.PruneTemporary(project.Repo(), lane.Name, lane.Head, refs)
}
