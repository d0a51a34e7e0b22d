package apart

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
)

// isOnPurpose reports whether a comment owns up to the copy.
func isOnPurpose(ours, theirs shape.Function) bool {
	if silencesLinter(ours) {
		return true
	}
	ourPassages := passagesOf(ours)
	theirPassages := passagesOf(theirs)
	for m := range mentionsIn(ourPassages, ours, theirs) {
		if m.ownsUp(isAmong(m.sentence, theirPassages)) {
			return true
		}
	}
	// The original's comment may be about any other copy, unless it names the new file.
	for m := range mentionsIn(theirPassages, theirs, ours) {
		if ours.Path != theirs.Path && m.claim > isAlike && slices.ContainsFunc(m.sentence, m.isTwinsFile) {
			return true
		}
	}
	return false
}

func isAmong(s sentence, passages []passage) bool {
	return slices.ContainsFunc(passages, func(p passage) bool { return slices.ContainsFunc(p.sentences, s.equals) })
}

// ownsUp weighs a cue in the new function's comments. One that was pasted along with the code must be about copying it.
func (m mention) ownsUp(isPasted bool) bool {
	switch {
	case m.namesTwin(isPasted):
		return true
	case m.passage.place == between || !m.isAboutCode():
		return false
	case isPasted:
		return m.passage.place == above && m.claim == isTwice && m.sentence.says(motives)
	}
	isDoc := m.passage.place == above
	switch m.claim {
	case isTwice:
		return m.hasMotive() || m.hasSource() || m.hasCodeSubject() || m.cue[0].text == "vendored" && m.isFromName()
	case isCopied:
		return m.hasMotive() || m.hasSource() && (m.passage.place != inside || m.isCodeByName())
	case isKept:
		return isDoc && (m.hasSource() || m.isBare())
	case isMirrored:
		return isDoc && (m.hasMotive() || m.namesCode(reachNear) || slices.ContainsFunc(m.object, isSourceFile))
	default:
		return false
	}
}

// isAboutCode reports whether the cue's subject is the function, and no value that it handles.
func (m mention) isAboutCode() bool {
	if m.sentence.has(dataWords) && !m.isCodeByName() {
		return false
	}
	return !slices.ContainsFunc(m.subject, func(w word) bool {
		isNoun := codeNouns.Has(w.text) || selfNouns.Has(w.text)
		return !isNoun && !fillers.Has(w.text) && w.written != m.fn.Name
	})
}

func (m mention) hasCodeSubject() bool { return m.subject.has(codeNouns) || m.subject.has(selfNouns) }

func (m mention) isCodeByName() bool {
	return m.hasCodeSubject() || m.object.has(codeNouns) || slices.ContainsFunc(m.object, isSourceFile)
}

func (m mention) hasMotive() bool { return m.sentence.says(motives) }

// hasSource reports whether the cue points at other code.
// That a whole file was once ported from some project says little of one function in it.
func (m mention) hasSource() bool {
	return m.namesCode(reachAfter) || m.object.has(codeNouns) || m.passage.place == above && m.isFromName()
}

// isFromName knows "copied from rustc", where the source is a plain word.
func (m mention) isFromName() bool {
	words := slices.Concat(m.cue, m.object)
	from := slices.IndexFunc(words, func(w word) bool { return w.text == "from" })
	if from < 0 || from+1 == len(words) {
		return false
	}
	return !articles.Has(words[from+1].text) && !m.isHandled(words[from+1])
}

// namesCode reports whether one of the first words of the cue's object is a name or a path.
func (m mention) namesCode(reach int) bool {
	return slices.ContainsFunc(m.object.first(reach), func(w word) bool { return w.isCode && !m.isHandled(w) })
}

// isHandled reports whether a word names a value in the function's own code, as in "a copy of os.environ".
func (m mention) isHandled(w word) bool {
	name := w.written[strings.LastIndex(w.written, ".")+1:]
	if name == m.fn.Name || isSourceFile(w) {
		return false
	}
	isParam := slices.ContainsFunc(m.fn.Params, func(param source.Param) bool { return param.Name == name })
	return isParam || slices.ContainsFunc(m.fn.Body, func(token source.Token) bool { return token.Text == name })
}

// isBare knows "keep in sync" and "keep the two in sync", which leave no room for another object.
func (m mention) isBare() bool {
	endsClause := len(m.object) == 0 || m.object[0].opens
	return m.cue.says(pairPhrases) || endsClause && m.cue.says(barePhrases)
}
