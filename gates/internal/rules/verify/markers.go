package verify

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"

	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// Markers is the rule for a conflict that was never resolved.
var Markers = &gate.Rule{
	ID: "verify/markers", Standard: gate.Error, Strict: gate.Error, RefusesResolution: true,
	Summary: "A lane's new lines hold conflict markers. Unlike the other rules of its gate, it also judges each commit.",
	Why:     "Git takes a file for resolved once it is added, whatever it holds, and no compiler reads a changelog or a lock file.",
	Example: "git stash pop conflicts in settings.py, and an agent adds the file as it is.",
	WaysOut: []step.Step{
		step.Say("Keep what each side meant, delete the markers, and commit."),
		step.Join(step.Say("If the file quotes a conflict, waive it with "), step.GM("allow"), step.Say(". For all lanes, give it a longer conflict-marker-size in .gitattributes.")),
	},
}

// maxText keeps a commit from waiting for large assets, which must be read whole to be known for such.
const maxText = 64 << 20

func markers(s *gate.Subject, changes []gitops.Change) ([]gate.Finding, error) {
	if s.View == gate.Edit || !s.On(Markers) {
		return nil, nil
	}
	merged, err := mergedFromOthers(s, changes)
	if err != nil {
		return nil, err
	}
	cleared := s.ClearedIn(s.Lane, "markers", len(changes))
	defer cleared.Save()
	files := slices.DeleteFunc(slices.Concat(changes, merged), func(c gitops.Change) bool {
		return !c.New.IsFile() || cleared.Has(c) || isBeingResolved(s, c.Path)
	})
	suspects, err := withMarkerLines(s, files, cleared)
	var findings []gate.Finding
	for _, change := range suspects {
		line, errFile := firstMarker(s, change, changes)
		if errFile != nil {
			return findings, errFile
		}
		if line > 0 {
			findings = append(findings, gate.Finding{
				Rule: Markers.ID, Path: change.Path, Line: line, Message: "a conflict marker is left here",
				Next: step.Say("resolve the conflict and delete its markers").Or(gate.Allow(Markers, change.Path)),
			})
		}
	}
	return findings, err
}

// mergedFromOthers lists the files that the lane has not changed itself, and in which a merge of its own joined two other lanes' work.
func mergedFromOthers(s *gate.Subject, own []gitops.Change) ([]gitops.Change, error) {
	if s.Before != nil {
		return nil, nil
	}
	merges := slices.DeleteFunc(slices.Clone(s.Lane.Commits), func(c gitops.Commit) bool { return len(c.Parents) < 2 })
	if len(merges) == 0 {
		return nil, nil
	}
	judged := gitops.SortChanges(slices.Clone(own))
	var merged []gitops.Change
	for _, change := range s.Lane.SinceFork() {
		if gitops.HasChange(judged, change.Path) || !s.IsOwn(change.Path) || s.Config.Ignores(change.Path) {
			continue
		}
		for _, merge := range slices.Backward(merges) {
			ours, errOurs := s.Repo.FilesAt(merge.Parents[0]).Blob(change.Path)
			theirs, errTheirs := s.Repo.FilesAt(merge.Parents[1]).Blob(change.Path)
			result, errResult := s.Repo.FilesAt(merge.ID).Blob(change.Path)
			if err := errors.Join(errOurs, errTheirs, errResult); err != nil {
				return nil, err
			}
			if result != ours && result != theirs {
				merged = append(merged, gitops.Change{Path: change.Path, Old: ours, New: change.New})
				break
			}
		}
	}
	return merged, nil
}

// isBeingResolved reports whether git itself still shows a conflict in the file.
func isBeingResolved(s *gate.Subject, file string) bool {
	status, _ := gitops.UncommittedAt(s.Lane.Uncommitted, file)
	return s.View == gate.Worktree && status.State == gitops.Unmerged
}

// withMarkerLines picks the text files in which some line starts like a marker.
func withMarkerLines(s *gate.Subject, files []gitops.Change, cleared *gate.Cleared) ([]gitops.Change, error) {
	ids := make([]gitops.OID, len(files))
	for i, file := range files {
		ids[i] = file.New.ID
	}
	read := make([]bool, len(files))
	suspect := make([]bool, len(files))
	err := s.Repo.Objects.EachBlob(ids, maxText, func(i int, content []byte) {
		read[i] = true
		suspect[i] = isText(content) && mayHoldMarker(content)
	})
	var suspects []gitops.Change
	for i, file := range files {
		if suspect[i] {
			suspects = append(suspects, file)
		} else if read[i] {
			cleared.Add(file)
		}
		if !read[i] && err == nil {
			err = fmt.Errorf("cannot read %s", file.Path)
		}
	}
	return suspects, err
}

// isText decides as git does.
func isText(content []byte) bool {
	const searched = 8000
	return bytes.IndexByte(content[:min(len(content), searched)], 0) < 0
}

// firstMarker returns the line of the first marker that a change brings, or 0.
func firstMarker(s *gate.Subject, change gitops.Change, all []gitops.Change) (int, error) {
	after, err := s.Repo.Objects.ReadBlob(change.New.ID)
	if err != nil {
		return 0, err
	}
	size := markerSize(s, change.Path)
	text := markedText{path: change.Path, lines: splitLines(after)}
	conflicts := text.conflicts(size)
	if len(conflicts) == 0 {
		return 0, nil
	}
	text.code, err = s.Parse(change.Path, change.New)
	if err != nil {
		return 0, err
	}
	before, err := contentOf(s, oldVersion(change, all))
	if err != nil {
		return 0, err
	}
	text.added = addedLines(before, after, len(text.lines))
	line := text.firstNew(conflicts)
	if line > 0 || s.Before != nil {
		return line, nil
	}
	// Seen from the base, a conflict in the lane's own text is as new as a quotation. The lane's history tells them apart.
	conflicts = slices.DeleteFunc(conflicts, func(c conflict) bool { return !text.added[c.markers[0]] })
	before, err = lastUnmarked(s, change.Path, size)
	if err != nil || before == nil {
		return 0, err
	}
	text.added = addedLines(before, after, len(text.lines))
	return text.firstNew(conflicts), nil
}

// lastUnmarked returns the newest version of a file, among the lane's commits, that holds no conflict, or nil.
func lastUnmarked(s *gate.Subject, file string, size int) ([]byte, error) {
	seen := map[gitops.Blob]bool{}
	for _, commit := range s.Lane.Commits {
		blob, err := s.Repo.FilesAt(commit.ID).Blob(file)
		if err != nil {
			return nil, err
		}
		if !blob.IsFile() || seen[blob] {
			continue
		}
		seen[blob] = true
		content, err := s.Repo.Objects.ReadBlob(blob.ID)
		if err != nil {
			return nil, err
		}
		version := markedText{path: file, lines: splitLines(content)}
		if len(version.conflicts(size)) == 0 {
			return content, nil
		}
	}
	return nil, nil
}

// contentOf is nil for anything but a file.
func contentOf(s *gate.Subject, blob gitops.Blob) ([]byte, error) {
	if !blob.IsFile() {
		return nil, nil
	}
	return s.Repo.Objects.ReadBlob(blob.ID)
}

func markerSize(s *gate.Subject, file string) int {
	size, err := strconv.Atoi(s.AttributesOf(s.Lane).Value(file, "conflict-marker-size"))
	if err != nil || size <= 0 {
		return usualSize
	}
	return size
}

// oldVersion follows a file that was moved.
func oldVersion(change gitops.Change, all []gitops.Change) gitops.Blob {
	if change.Old.Exists() {
		return change.Old
	}
	for _, gone := range all {
		if !gone.New.Exists() && (gone.Old.ID == change.New.ID || path.Base(gone.Path) == path.Base(change.Path)) {
			return gone.Old
		}
	}
	return gitops.Blob{}
}

func addedLines(before, after []byte, count int) []bool {
	added := make([]bool, count)
	for _, hunk := range gitops.Hunks(before, after) {
		for i := range hunk.NewLines {
			added[hunk.NewStart-1+i] = true
		}
	}
	return added
}
