package planpath

import (
	"slices"
	"strings"
	"unicode"

	"gitgm/gitops/alnum"
)

// sentence reads its paths from left to right.
type sentence struct {
	tokens []token
	// usual is the role of a path that the words next to it say nothing of.
	usual role
	// takes is set when something is taken out of a file.
	takes bool
	// changes is set when it has one of the changingVerbs, and copies once one of the copyingWords has come.
	changes, copies bool

	// last and beforeLast are the latest words that count. After a path, last is empty.
	last, beforeLast string
	// previous is the latest path, if only a comma or an "and" has come since.
	previous *mention
	// outside is what previous was before a remark in brackets: a list goes on after that.
	outside *mention
	// folder is the first that the sentence changes.
	folder string
	// command is the first word of the code span that is being read.
	command string
	depth   int
}

func sentencesOf(tokens []token) [][]token {
	var sentences [][]token
	start := 0
	for i, t := range tokens {
		isShortForm := i > 0 && slices.Contains([]string{"e.g", "i.e", "cf", "vs", "etc"}, tokens[i-1].text)
		if t.span == 0 && slices.Contains([]string{".", "。", ";", "；"}, t.text) && !isShortForm {
			sentences = append(sentences, tokens[start:i])
			start = i + 1
		}
	}
	return append(sentences, tokens[start:])
}

func newSentence(tokens []token) *sentence {
	s := &sentence{tokens: tokens}
	var first, before string
	goesOnToChange := false
	for _, t := range tokens {
		word := wordOf(t)
		if t.span > 0 && first != "" {
			continue
		}
		if first == "" && strings.ContainsFunc(word, unicode.IsLetter) {
			first = word
		}
		isUnspacedVerb := hasAny(word, unspacedChanging, strings.Contains)
		s.changes = s.changes || slices.Contains(changingVerbs, word) || isUnspacedVerb
		goesOnToChange = goesOnToChange || slices.Contains(changingVerbs, word) && slices.Contains(joiningWords, before) || isUnspacedVerb
		before = word
		s.takes = s.takes || slices.Contains(takingVerbs, word)
	}
	if !goesOnToChange && (slices.Contains(readingVerbs, first) || hasAny(first, unspacedReading, strings.HasPrefix)) {
		s.usual = cited
	}
	return s
}

func wordOf(t token) string { return strings.ToLower(strings.Trim(t.text, "*_")) }

// hasAny looks for words of the scripts that have no spaces.
func hasAny(token string, words []string, has func(token, word string) bool) bool {
	return token != "" && token[0] > unicode.MaxASCII && slices.ContainsFunc(words, func(word string) bool { return has(token, word) })
}

func (s *sentence) mentions() []mention {
	var mentions []mention
	for i, t := range s.tokens {
		opensSpan := t.span > 0 && (i == 0 || s.tokens[i-1].span != t.span)
		if opensSpan || s.command == "git" {
			s.command = wordOf(t)
		}
		isExpected := s.usual == listed || s.followsPlaceWord() || slices.Contains(changingVerbs, s.last)
		patterns := patternsOf(t, isExpected || s.previous != nil)
		if len(patterns) == 0 {
			s.takeWord(t)
			continue
		}
		m := mention{role: s.roleAt(i, t.span > 0 && !opensSpan), inBrackets: s.depth > 0, folder: s.folderMeant()}
		m.isInPassing = !s.changes && !isExpected && s.last != ""
		if s.previous != nil {
			m.isInPassing = s.previous.isInPassing
			// The text of a link is in no list with its target.
			m.inList = s.tokens[i-1].text != "("
			mentions[len(mentions)-1].inList = mentions[len(mentions)-1].inList || m.inList
		}
		for _, m.pattern = range patterns {
			mentions = append(mentions, m)
		}
		if s.folder == "" && m.role != cited && strings.HasSuffix(m.pattern, "/") {
			s.folder = m.pattern
		}
		s.previous = &m
		s.last = ""
	}
	return mentions
}

// folderMeant returns the folder that a bare name would be in: "the backend tsconfig.json", "Set up web/: create package.json".
func (s *sentence) folderMeant() string {
	switch {
	case s.previous != nil:
		return s.previous.folder
	case s.last == "backend", s.last == "frontend":
		return s.last + "/"
	case s.last == "create":
		return s.folder
	}
	return ""
}

func (s *sentence) takeWord(t token) {
	word := wordOf(t)
	switch word {
	case "(", "（":
		if s.depth == 0 {
			s.outside = s.previous
		}
		s.depth++
		return
	case ")", "）":
		s.depth = max(s.depth-1, 0)
		s.previous = s.outside
		if s.depth == 0 {
			s.outside = nil
		}
		s.last = ""
		return
	}
	s.copies = s.copies || slices.Contains(copyingWords, word)
	isNumber := !strings.ContainsFunc(word, unicode.IsLetter) && strings.ContainsFunc(word, alnum.Is)
	if word == "" || word == "." || isNumber || slices.Contains(slightWords, word) {
		return
	}
	s.beforeLast = s.last
	s.last = word
	s.previous = nil
}

// roleAt judges the path in a token. isArgument is set if it is in a code span, and not first there.
func (s *sentence) roleAt(i int, isArgument bool) role {
	isCitedAfter := i+1 < len(s.tokens) && (s.tokens[i+1].text == "§" || hasAny(s.tokens[i+1].text, unspacedCited, strings.HasPrefix))
	switch {
	case isCitedAfter:
		return cited
	case s.previous != nil:
		return s.previous.role
	case isArgument && !slices.Contains(changingVerbs, s.command), s.followsCitingWord():
		return cited
	case s.usual == named && (slices.Contains(changingVerbs, s.last) || hasAny(s.last, unspacedChanging, strings.HasSuffix)):
		return changed
	}
	return s.usual
}

func (s *sentence) followsCitingWord() bool {
	if s.copies && slices.Contains(modelWords, s.beforeLast) && (s.last == "in" || s.last == "of") {
		return true
	}
	if pairs, isPair := citingPairs[s.last]; isPair {
		return slices.Contains(pairs, s.beforeLast)
	}
	if s.last == "from" && s.takes {
		return false
	}
	return slices.Contains(citingWords, s.last) || hasAny(s.last, unspacedCiting, strings.HasSuffix)
}

func (s *sentence) followsPlaceWord() bool {
	return slices.Contains(placeWords, s.last) || hasAny(s.last, unspacedPlace, strings.HasSuffix)
}
