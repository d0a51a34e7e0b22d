package undone

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"gitgm/gates/internal/gate"
	"gitgm/gitops"
	"gitgm/prd/lazy"
)

// shortestID is the length to which git shortens a commit's id.
const shortestID = 7

var (
	// undoWords count anywhere in a message. As nouns, "undo" and "rollback" are features, and count only where a verb would stand.
	undoWords = lazy.Pattern(`(?im)\b(revert(s|ed|ing)?|und(oes|oing|id)|(roll|back)(s|ed|ing)?( [^ \n]+){0,4} (back|out)|roll-back)\b|` +
		`(^\W*|: |\b(and|to|partially|partly) )(undo|rollback)\b`)
	// backWords and removalWords are too common in a body, and count in a subject.
	backWords = lazy.Pattern(`(?i)\b(restor(e|es|ed|ing)|reinstat\w+|reintroduc\w+|re-?(add|appl|land|enabl)\w*|resurrect\w*|` +
		`(bring|put|go|switch|change|move|add|set|take|took)\w*( [^ ]+){0,4} back|downgrad\w+)\b`)
	removalWords = lazy.Pattern(`(?i)\b(remov\w+|delet\w+|drop\w*|rm|prun\w+|retir\w+|strip\w*|clean\w*|tidy|rid of|rip out|dead|unused|obsolete)\b`)
)

// cause is the step by which a lane made a file stale.
type cause struct {
	// messages are those of the commits that may have done it.
	messages []string
	// isMerge is set when no ordinary commit did, so that a merge left the base's work out.
	isMerge bool
	// isPending is set when it is not committed yet.
	isPending bool
}

type stepsKey struct{ lane *gitops.Lane }

func (s *search) causeOf(file staleFile) (cause, error) {
	read := func() (map[gitops.OID][]gitops.Change, error) { return s.Repo.CommitChanges(s.Lane.History.Commits) }
	steps, err := gate.Shared(s.Inputs, stepsKey{s.Lane}, read)
	if err != nil {
		return cause{}, err
	}
	var doers, merges []gitops.OID
	for _, commit := range s.commits {
		step, found := gitops.ChangeAt(steps[commit.ID], file.Path)
		if found && s.texts.isTakenBackBy(file, step) {
			doers = append(doers, commit.ID)
		}
		if len(commit.Parents) > 1 {
			merges = append(merges, commit.ID)
		}
	}
	var found cause
	switch {
	case len(doers) > 0:
	case s.isMerging:
		return cause{isMerge: true, isPending: true}, nil
	case s.isUncommitted(file):
		return cause{isPending: true}, nil
	case len(merges) > 0:
		found.isMerge = true
		doers = merges
	default: // it went in many small steps
		for _, commit := range s.commits {
			doers = append(doers, commit.ID)
		}
	}
	found.messages, err = s.messagesOf(doers)
	return found, err
}

// messagesOf reads the messages of some of the lane's commits. One process serves all that the search asks for.
func (s *search) messagesOf(ids []gitops.OID) ([]string, error) {
	if s.authorships == nil {
		var all []gitops.OID
		for _, commit := range s.commits {
			all = append(all, commit.ID)
		}
		var err error
		s.authorships, err = s.Repo.Authorships(all)
		if err != nil {
			return nil, err
		}
	}
	var messages []string
	for _, id := range ids {
		messages = append(messages, s.authorships[id].Message)
	}
	return messages, nil
}

// saysUndo reports whether the lane says that it takes a file back: in words, or by naming an undone commit.
func (s *search) saysUndo(by cause, file staleFile) bool {
	if by.isPending {
		return s.Lane.Worktree.Operation == gitops.Reverting
	}
	return slices.ContainsFunc(by.messages, func(message string) bool {
		isNamed := func(age int) bool { return strings.Contains(message, string(s.history[age].Commit.ID[:shortestID])) }
		return undoWords().MatchString(message) || !by.isMerge && slices.ContainsFunc(s.agesOf([]staleFile{file}), isNamed)
	})
}

// explains reports whether a subject tells of what happens to the file, without calling it a revert.
// A squash of any work may say "remove", so for an old tree it must also name something that goes.
func (s *search) explains(by cause, file staleFile, found group) bool {
	return slices.ContainsFunc(by.messages, func(message string) bool {
		subject, _, _ := strings.Cut(message, "\n")
		isRemoval := file.back.size() < file.lost.size()
		if !backWords().MatchString(subject) && (!isRemoval || !removalWords().MatchString(subject)) {
			return false
		}
		return !found.isOldTree() || s.namesPartOf(subject, found)
	})
}

// namesPartOf reports whether a subject has a word of an undone commit's subject, or of a stale file's name.
func (s *search) namesPartOf(subject string, found group) bool {
	var names []string
	for _, file := range found.files {
		names = append(names, path.Base(file.Path))
	}
	for _, age := range s.agesOf(found.files) {
		names = append(names, s.history[age].Commit.Subject)
	}
	known := wordsOf(strings.Join(names, " "))
	return slices.ContainsFunc(wordsOf(subject), func(word string) bool { return slices.Contains(known, word) })
}

// emptyWords name no piece of work.
var emptyWords = []string{"the", "and", "for", "from", "with", "add", "fix", "feat", "chore", "test", "tests", "code", "remove", "merge"}

func wordsOf(text string) []string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.DeleteFunc(words, func(word string) bool { return len(word) < 3 || slices.Contains(emptyWords, word) })
}
