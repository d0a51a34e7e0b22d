package overlap

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"gitgm/gates/internal/code/breaks"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/managed"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// findBreaks compares the subject with each other lane, and has each break put into words.
func findBreaks(s *gate.Subject, search breaks.Search, describe func(*gitops.Lane, breaks.Break) gate.Finding) ([]gate.Finding, error) {
	ours := subjectSide(s)
	var findings []gate.Finding
	var oursUnread, theirsUnread error
	for _, other := range s.Others {
		result := breaks.Find(ours, laneSide(s.Inputs, other), search)
		oursUnread = result.OursUnread
		// What an idle branch holds is not worth a warning in a clone that never fetched it.
		if result.TheirsUnread != nil && theirsUnread == nil && !s.IsBare(other) {
			theirsUnread = unreadLane(other, result.TheirsUnread)
		}
		if other.Unrelated && search == breaks.Names {
			continue
		}
		for _, found := range result.Breaks {
			bothAdd := found.Kind == breaks.SameName || found.Kind == breaks.SameSlot
			if bothAdd && found.Ours.Path == found.Theirs.Path && !mergesTwice(s, other, found.Ours.Path) {
				continue
			}
			findings = append(findings, describe(other, found))
		}
	}
	return findings, errors.Join(oursUnread, theirsUnread)
}

// unreadLane says that another lane's code is not fully known. A file that only that lane can mend is a note here.
func unreadLane(other *gitops.Lane, err error) error {
	var file *gate.Unjudged
	if !errors.As(err, &file) {
		return fmt.Errorf("cannot read the code of %s: %w", other.Name, err)
	}
	return &gate.Obstacle{
		Cause: fmt.Errorf("cannot read %s in %s: %w", file.Path, other.Name, file.Cause),
		Next:  step.Say("go on: that lane is told how to mend it"),
		Level: gate.Note,
	}
}

// subjectSide holds the judged changes, which may be fewer than the lane's.
func subjectSide(s *gate.Subject) *breaks.Side {
	if whole := laneSide(s.Inputs, s.Lane); slices.Equal(whole.Changes, s.Changes) {
		return whole
	}
	return newSide(s.Inputs, s.Lane, s.Changes)
}

type laneSideKey struct{ lane *gitops.Lane }

// laneSide holds all of a lane's changes. Every subject of a project gets the same one.
func laneSide(s *gate.Inputs, lane *gitops.Lane) *breaks.Side {
	side, _ := gate.Shared(s, laneSideKey{lane}, func() (*breaks.Side, error) { return newSide(s, lane, lane.Changes), nil }) // it cannot fail
	return side
}

func newSide(s *gate.Inputs, lane *gitops.Lane, changes []gitops.Change) *breaks.Side {
	// The lane's commit and these uncommitted files decide which files count as handwritten.
	evidence := slices.DeleteFunc(slices.Clone(lane.SinceHead()), func(c gitops.Change) bool {
		return path.Base(c.Path) != ".gitattributes" && !managed.IsAffectedBy(c)
	})
	return &breaks.Side{
		Changes:  slices.DeleteFunc(slices.Clone(changes), func(c gitops.Change) bool { return s.Config.Ignores(c.Path) }),
		Files:    s.Repo.FilesOf(lane),
		Reader:   laneReader{s, lane},
		Store:    s.Repo.Store,
		CacheKey: fmt.Sprint(lane.Head, evidence),
	}
}

// laneReader is a breaks.Reader that shares what it parses with the other gates.
type laneReader struct {
	inputs *gate.Inputs
	lane   *gitops.Lane
}

func (r laneReader) Text(blob gitops.Blob) (string, error) {
	if !blob.IsFile() {
		return "", nil
	}
	content, err := r.inputs.Repo.Objects.ReadBlob(blob.ID)
	return source.Decode(content), err
}

func (r laneReader) Parse(path string, blob gitops.Blob) (*source.File, error) {
	return r.inputs.Parse(path, blob)
}

func (r laneReader) Handwritten(changes []gitops.Change) ([]breaks.Edit, error) {
	sources, err := r.inputs.SourcesOf(r.lane, changes)
	edits := make([]breaks.Edit, len(sources))
	for i, change := range sources {
		edits[i] = breaks.Edit{Path: change.Path, Before: change.Before, After: change.After}
	}
	return edits, err
}
