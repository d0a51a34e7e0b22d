package undone

import (
	"slices"

	"gitgm/gates/internal/gate"
)

const (
	// fewLines is the most that one setting takes: its line, gone and back.
	fewLines = 2
	// fewRemoved is the most lines that can go from a file in passing, with nothing in their place.
	fewRemoved = 5
	// justLanded is the age up to which lines that go without a word are taken for overwritten.
	justLanded = 10
)

// verdict is the files of a group that look undone by accident.
type verdict struct {
	files          []staleFile
	mayBeExplained bool
}

// judge weighs a group. The less the lane's own history shows an accident, the more the content must.
func (s *search) judge(found group, lines traffic) (verdict, error) {
	wasReset := found.isWhole && s.wasResetOver(found.age)
	result := verdict{mayBeExplained: !wasReset}
	var doubtful []staleFile
	for _, file := range found.files {
		if file.sign == none || s.OriginOf(s.Lane, file.Change) != gate.Handwritten || s.isOwnWork(file) {
			continue
		}
		by, err := s.causeOf(file)
		if err != nil {
			return verdict{}, err
		}
		if s.saysUndo(by, file) {
			continue
		}
		isUnexplained := by.isMerge || file.sign == plain && !s.explains(by, file, found)
		if !wasReset && (!isUnexplained || lines.isMoved(file, found) || s.texts.isReworded(file)) {
			continue
		}
		if !wasReset && !by.isMerge && !s.looksOverwritten(file, found, by) {
			doubtful = append(doubtful, file)
			continue
		}
		result.files = append(result.files, file)
		result.mayBeExplained = result.mayBeExplained && by.isPending
	}
	if !wasReset && areSettings(result.files, found) {
		return verdict{}, nil
	}
	// What may be an ordinary removal is none where the rest of its commit is undone by accident.
	ages := s.agesOf(result.files)
	for _, file := range doubtful {
		if slices.Contains(ages, file.earlier.Age) {
			result.files = append(result.files, file)
		}
	}
	return result, nil
}

// looksOverwritten tells an old copy from an ordinary removal. Nobody types old lines again, but anyone may delete new ones.
func (s *search) looksOverwritten(file staleFile, found group, by cause) bool {
	if s.areReverts(file) {
		return false
	}
	if len(file.back) > 0 {
		return true
	}
	hasOwnWork := len(s.changes) > len(found.files) || file.New.ID != file.earlier.Blob.ID
	if hasOwnWork && (found.isOldTree() || found.isWhole && !by.isPending) {
		return true
	}
	if !file.New.Exists() || file.lost.size() <= fewRemoved && !found.isWhole {
		return false
	}
	return s.beganBefore(file.earlier.Age) || file.earlier.Age < justLanded && !by.isPending
}

// areReverts reports whether all that a file undoes are reverts, so that the lane lands some work a second time.
func (s *search) areReverts(file staleFile) bool {
	return s.undoesOnly(file, func(landed landing) bool { return undoWords().MatchString(landed.Commit.Subject) })
}

// undoesOnly reports whether each landing that is undone in a file matches.
func (s *search) undoesOnly(file staleFile, matches func(landing) bool) bool {
	return !slices.ContainsFunc(s.agesOf([]staleFile{file}), func(age int) bool { return !matches(s.history[age]) })
}

// areSettings reports whether no more is undone than one line a file, as when a flag or a version is set back.
func areSettings(files []staleFile, found group) bool {
	return !slices.ContainsFunc(files, func(f staleFile) bool {
		isWholeFile := f.Old.Exists() != f.earlier.Blob.Exists()
		isFlipped := f.size() <= fewLines && !isWholeFile
		return !isFlipped || found.isOldTree()
	})
}
