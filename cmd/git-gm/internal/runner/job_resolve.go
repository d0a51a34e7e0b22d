package runner

import (
	"bytes"
	"path"
	"slices"
	"unicode/utf8"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/sorted"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
	"gitgm/gitops/save"
)

// pendingMerge is a merge with conflicts that an item's agent is to resolve.
type pendingMerge struct {
	brief.Merge
	// Writing is the merged tree while git writes it to the worktree.
	Writing gitops.OID `json:"writing,omitempty"`
	// Unchecked holds the files of earlier merges that were committed with no report of completion to check them at.
	Unchecked []string `json:"unchecked,omitempty"`
	// AsLeft holds each unmerged file as git left it for the first agent. It is nil until then.
	AsLeft map[string]gitops.OID `json:"as_left"`
}

// waitsIn reports whether the merge, if there is one, is half done in a lane's worktree.
func (m *pendingMerge) waitsIn(lane *gitops.Lane) bool {
	return m != nil && lane.Worktree.Operation == gitops.Merging && lane.Worktree.Incoming == m.Theirs
}

// expectMerge notes a merge for an agent. The files of one that was never checked stay under watch.
func (j *job) expectMerge(next brief.Merge) {
	pending := &pendingMerge{Merge: next}
	if earlier := j.state.Merge; earlier != nil {
		pending.Unchecked = earlier.Unchecked
		if earlier.Ours != next.Ours {
			pending.Unchecked = sorted.Union(earlier.Unchecked, earlier.Files)
		}
	}
	j.state.Merge = pending
}

// adoptMerge takes note of a merge that is half done when an agent is about to start, whoever began it.
func (j *job) adoptMerge(p *gates.Project, lane *gitops.Lane) error {
	if lane.Worktree.Operation != gitops.Merging {
		return nil
	}
	unmerged := gitops.UncommittedPaths(unmergedIn(lane))
	if !j.state.Merge.waitsIn(lane) {
		j.expectMerge(brief.Merge{Ours: lane.Head, Theirs: lane.Worktree.Incoming, Files: unmerged})
	}
	pending := j.state.Merge
	if pending.AsLeft != nil {
		return nil
	}
	pending.Files = sorted.Union(pending.Files, unmerged)
	pending.AsLeft = map[string]gitops.OID{}
	for _, name := range unmerged {
		blob, err := p.Repo().FilesOf(lane).Blob(name)
		if err != nil {
			return err
		}
		pending.AsLeft[name] = blob.ID
	}
	return j.saveState()
}

func unmergedIn(lane *gitops.Lane) []gitops.Uncommitted {
	return slices.DeleteFunc(slices.Clone(lane.Uncommitted), func(file gitops.Uncommitted) bool { return file.State != gitops.Unmerged })
}

// concludeMerge commits the half-done merge, if an agent has resolved all of it.
func (j *job) concludeMerge(p *gates.Project, lane *gitops.Lane) error {
	pending := j.state.Merge
	if !pending.waitsIn(lane) || pending.AsLeft == nil {
		return nil
	}
	repo := p.Repo()
	if len(pending.unresolved(repo, lane)) > 0 {
		return nil
	}
	checkout.ClearLocks(repo, lane.Worktree)
	// A file may have been staged with its markers, and mended afterwards.
	files := slices.DeleteFunc(slices.Clone(lane.Uncommitted), func(file gitops.Uncommitted) bool {
		isInConflict := file.State == gitops.Unmerged || slices.Contains(pending.Files, file.Path)
		return !isInConflict || file.State == gitops.Untracked
	})
	err := save.ConcludeMerge(repo, save.MergeCommit{Files: files, Message: j.catchUpMessage(), Env: []string{workflow.CheckpointVariable + "=1"}})
	if err != nil {
		j.saveProblem = err.Error()
	}
	return nil
}

// unresolved lists the files that hold markers, committed or not, and those of a conflict with no markers that nobody has decided.
func (m *pendingMerge) unresolved(repo *gitops.Repo, lane *gitops.Lane) []string {
	now := repo.FilesOf(lane)
	unmerged := gitops.UncommittedPaths(unmergedIn(lane))
	return slices.DeleteFunc(sorted.Union(m.Files, m.Unchecked), func(name string) bool {
		blob, err := now.Blob(name)
		asLeft, wasUnmerged := m.AsLeft[name]
		isUntouched := err == nil && wasUnmerged && blob.ID == asLeft
		if isUntouched && slices.Contains(unmerged, name) {
			return false
		}
		return !m.hasMarkers(repo, now, name)
	})
}

// hasMarkers reports whether a file has more markers than the two sides had, as a test's data or a manual may.
func (m *pendingMerge) hasMarkers(repo *gitops.Repo, now gitops.Files, name string) bool {
	theirs := countMarkers(repo.FilesAt(m.Theirs), name)
	if slices.Contains(m.Unchecked, name) {
		return countMarkers(now, name) > theirs
	}
	return countMarkers(now, name) > theirs+countMarkers(repo.FilesAt(m.Ours), name)
}

// proseExtensions are those of files in which a line of equals signs may underline a heading.
var proseExtensions = []string{".md", ".markdown", ".mdx", ".rst", ".txt", ".adoc"}

func countMarkers(files gitops.Files, name string) int {
	content, _ := files.Read(name) // a file that is gone has none
	isProse := slices.Contains(proseExtensions, path.Ext(name))
	count := 0
	widthAbove := 0
	for line := range bytes.Lines(content) {
		line = bytes.TrimRight(line, "\r\n")
		isOuter := bytes.HasPrefix(line, []byte("<<<<<<<")) || bytes.HasPrefix(line, []byte(">>>>>>>")) || bytes.HasPrefix(line, []byte("|||||||"))
		isUnderline := isProse && widthAbove == len(line)
		isMiddle := string(line) == "=======" && !isUnderline
		if isOuter || isMiddle {
			count++
		}
		widthAbove = utf8.RuneCount(line)
	}
	return count
}

// checkResolved reports whether a report of completion leaves nothing of the lane's merge open. If it does, the handoff says what.
func (j *job) checkResolved() (isResolved bool, err error) {
	j.gaveUpMerge = false
	pending := j.state.Merge
	if pending == nil {
		return true, nil
	}
	err = j.lane.open(func(p *gates.Project, lane *gitops.Lane) error {
		unresolved := pending.unresolved(p.Repo(), lane)
		switch {
		case len(unresolved) > 0:
			j.state.Handoff = "The last agent reported this item complete, and left the conflict in these files. " +
				"Take every marker out, and `git add` or `git rm` each:\n\n" + brief.List(unresolved)
			j.countFailure("the conflict is not resolved in " + phrase.Some(unresolved))
			return nil
		case pending.waitsIn(lane):
			j.state.Handoff = "The last agent resolved the conflicts, but the merge could not be committed. Mend that:" + brief.Quoted(j.saveProblem)
			j.countFailure("the merge could not be committed: " + firstLine(j.saveProblem))
			return nil
		}
		hasMerged, err := p.Repo().IsAncestor(pending.Theirs, lane.Head)
		if err != nil {
			return err
		}
		// The agent may have cleared the conflict in another way, so the merge into the integration branch decides.
		j.gaveUpMerge = !hasMerged
		isResolved = true
		j.state.Merge = nil
		return j.saveState()
	})
	return isResolved, err
}
