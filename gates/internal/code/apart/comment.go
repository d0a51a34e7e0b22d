package apart

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
)

// isOnPurpose reports whether a comment owns up to the copy.
func (r *Reader) isOnPurpose(ours, theirs shape.Function) bool {
	if r.silencesLinter(ours) {
		return true
	}
	ourPassages := r.passagesOf(ours)
	theirPassages := r.passagesOf(theirs)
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
	case m.passage.place == between:
		return false
	case isPasted:
		return m.passage.place == above && m.claim == isTwice && m.isAboutCode() && m.hasMotive()
	case m.isExplicit():
		return true
	}
	return m.isAboutCode() && m.isBacked()
}

// isExplicit knows the cues that need no subject: "keep this function in sync", and "ported from" a source file.
func (m mention) isExplicit() bool {
	if m.claim == isKept {
		return m.cue.has(codeNouns)
	}
	isFrom := m.cue.has("from") || m.object.first(1).has("from")
	return m.claim == isTwice && isFrom && slices.ContainsFunc(m.object.first(reachNear), isSourceFile)
}

// isBacked reports whether a cue has the support that its claim needs: the weaker the claim, the more.
func (m mention) isBacked() bool {
	isDoc := m.passage.place == above
	if !m.isPlain() && !m.isCodeByName() && !m.cue.says(motives) {
		return m.hasMotive() && isDoc && !m.isAdjective()
	}
	switch m.claim {
	case isTwice:
		return m.hasMotive() || m.hasSource() || m.hasCodeSubject() || m.cue[0].text == "vendored" && m.isFromName()
	case isCopied:
		return m.hasMotive() || m.hasSource() && (m.passage.place != inside || m.isCodeByName())
	case isKept:
		return isDoc && (m.hasSource() || m.isBare())
	case isMirrored:
		pointsAtCode := m.namesCode(reachNear) || m.object.first(reachNear).has(codeNouns) || slices.ContainsFunc(m.object, isSourceFile)
		return isDoc && (pointsAtCode || m.hasMotive())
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

// isPlain reports whether the grammar alone makes the cue a statement about the function.
// A later clause may have the first one's subject, and only a doc's subject is surely the function.
func (m mention) isPlain() bool {
	if m.isAdjective() || m.object.match(0, "to|into") >= 0 && m.claim == isCopied {
		return false
	}
	isDocsAside := m.passage.place == above && m.claim != isCopied
	return m.leads || isDocsAside || m.subject.has(pronouns)
}

func (m mention) isAdjective() bool {
	return len(m.cue) == 1 && m.cue.has(participles) && m.subject.last(1).has("a an the")
}

func (m mention) hasCodeSubject() bool { return m.subject.has(codeNouns) || m.subject.has(selfNouns) }

func (m mention) isCodeByName() bool {
	return m.hasCodeSubject() || m.object.has(codeNouns) || slices.ContainsFunc(m.object, isSourceFile)
}

func (m mention) hasMotive() bool {
	return m.sentence.says(motives) || m.passage.place == above && m.sentence.says(docMotives)
}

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
