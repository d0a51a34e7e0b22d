package overlap

import (
	"errors"
	"fmt"
	"slices"

	"gitgm/gates/internal/code/breaks"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// breakWith is a break between the subject and a rival.
type breakWith struct {
	breaks.Break
	with rival
	// isOld is set when the lane had it before the judged commit or edit, which must not be refused for it.
	isOld bool
}

// findBreaks compares the subject with what its base has gained, and then with each other lane.
func findBreaks(s *gate.Subject) ([]breakWith, error) {
	defer finderOf(s.Inputs).Save()
	gains, err := gainsOfSubject(s)
	failures := []error{err}
	judged := judgedChanges(s)
	var found []breakWith
	for _, other := range append(gains, asRivals(rivalsToTry(s).lanes)...) {
		if other.lane.Unrelated {
			continue
		}
		some, err := compare(s.Inputs, s.Lane, judged, other)
		failures = append(failures, explainUnread(s, other, err)...)
		for _, b := range some {
			isTold := slices.ContainsFunc(found, func(told breakWith) bool { return told.with.isBase && isSame(told.Break, b) })
			if !isTold && !isBetweenOtherAndBase(s, other, b) {
				found = append(found, breakWith{Break: b, with: other, isOld: wasThereBefore(s, other, b)})
			}
		}
	}
	return found, errors.Join(withoutRepeats(failures)...)
}

// judgedChanges is nil when all of the lane's changes are judged.
func judgedChanges(s *gate.Subject) []gitops.Change {
	if slices.Equal(s.Changes, s.Lane.Changes) {
		return nil
	}
	return s.Changes
}

// isSame reports whether two breaks are one fault in one of our files.
func isSame(a, b breaks.Break) bool {
	return a.Kind == b.Kind && a.Symbol == b.Symbol && a.Ours.Path == b.Ours.Path && a.Theirs.Path == b.Theirs.Path
}

// isBetweenOtherAndBase reports whether another lane has a break with the base too, from which this lane has only inherited its part.
func isBetweenOtherAndBase(s *gate.Subject, other rival, b breaks.Break) bool {
	if other.isBase || other.lane.Fork == s.Lane.Fork {
		return false
	}
	gains, _ := gainsOfBase(s.Inputs, other.lane) // that lane's own check reports a failure, here and below
	if len(gains) == 0 || gains[0].isMergedIn {
		return false
	}
	found, _ := compare(s.Inputs, other.lane, nil, gains[0])
	return slices.ContainsFunc(found, func(theirs breaks.Break) bool {
		return theirs.Kind == b.Kind && theirs.Symbol == b.Symbol && theirs.Ours.Path == b.Theirs.Path
	})
}

func wasThereBefore(s *gate.Subject, other rival, b breaks.Break) bool {
	if s.Before == nil || s.Level(Assumption) != gate.Error && s.Level(Sequence) != gate.Error {
		return false
	}
	before, _ := compare(s.Inputs, s.Before, nil, other) // if this fails, no break counts as old
	return slices.ContainsFunc(before, func(old breaks.Break) bool { return isSame(old, b) })
}

// explainUnread says whose code is not fully known. A file that only another lane can mend is a note here.
func explainUnread(s *gate.Subject, other rival, err error) []error {
	if joined, isJoined := err.(interface{ Unwrap() []error }); isJoined {
		var failures []error
		for _, each := range joined.Unwrap() {
			failures = append(failures, explainUnread(s, other, each)...)
		}
		return failures
	}
	var file *breaks.Unread
	isFile := errors.As(err, &file)
	isOurs := isFile && file.Side != sideOf(s.Inputs, other)
	switch {
	case err == nil:
		return nil
	case isOurs && source.IsProblem(file.Cause):
		if _, isJudged := gitops.ChangeAt(s.Changes, file.Path); !isJudged {
			return nil
		}
		return []error{&gate.Unjudged{Path: file.Path, Cause: file.Cause}}
	case isOurs:
		return []error{fmt.Errorf("cannot read this lane's code: %w", file.Cause)}
	// What an idle branch holds is not worth a warning in a clone that never fetched it.
	case !other.isBase && s.IsBare(other.lane):
		return nil
	// A commit's check may not have looked at that file, so it never speaks of it.
	case isFile && !other.isBase && isBeyondReach(s, other.lane, file.Path):
		return nil
	case isFile && source.IsProblem(file.Cause):
		cause := fmt.Errorf("cannot read %s in %s: %w", file.Path, other.name(), file.Cause)
		return []error{&gate.Obstacle{Cause: cause, Next: step.Say("go on: it is for %s to mend", other.name()), Level: gate.Note}}
	}
	return []error{fmt.Errorf("cannot read the code of %s: %w", other.name(), err)}
}

// withoutRepeats keeps each of our own files once, and of all other failures the first: in a partial clone there may be thousands.
func withoutRepeats(failures []error) []error {
	seen := map[string]bool{}
	return slices.DeleteFunc(failures, func(err error) bool {
		if err == nil {
			return true
		}
		key := ""
		var file *gate.Unjudged
		var note *gate.Obstacle
		if errors.As(err, &file) {
			key = file.Path
		} else if errors.As(err, &note) {
			key = "/"
		}
		isRepeat := seen[key]
		seen[key] = true
		return isRepeat
	})
}
