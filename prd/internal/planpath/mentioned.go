package planpath

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"gitgm/prd/internal/glob"
	"gitgm/prd/prose"
)

// role is what a text says that a task does with a path.
type role int

const (
	// named is a path of which nothing is said. It changes, unless the text lists its files elsewhere.
	named role = iota
	cited
	changed
	// listed is on a line such as "**Files**: a.go".
	listed
)

type mention struct {
	pattern string
	role    role
	// inTitle is set on the text's first line, inBrackets in a remark, and inList beside another path.
	inTitle, inBrackets, inList bool
	// folder is where the sentence puts a bare name, or empty.
	folder string
	// isInPassing is set in a sentence that neither changes anything nor says where.
	isInPassing bool
	// sentence grows from each sentence of the text to the next.
	sentence int
}

// Mentioned returns all paths that a text names. A bare file name may lie in any folder.
func Mentioned(text string) []string {
	changes, reads := InText(text)
	return append(changes, reads...)
}

// InText returns the paths that a task's text names: those that it changes, and those that it only reads.
// A folder ends in a slash, and a bare file name starts with "**/". All are good patterns inside the repository.
func InText(text string) (changes, reads []string) {
	mentions := withoutShortForms(mentionsIn(text))
	hasList := slices.ContainsFunc(mentions, func(m mention) bool { return m.role == listed })
	own := slices.IndexFunc(mentions, func(m mention) bool { return m.role != cited && !isDesignFile(m.pattern) })
	for _, m := range mentions {
		isAside := hasList && !m.inTitle || m.isInPassing && own >= 0 && m.sentence > mentions[own].sentence
		switch {
		case m.role == cited, m.role == named && (isAside || m.citesDesign(own >= 0)):
			reads = append(reads, m.pattern)
		case m.folder != "" && strings.HasPrefix(m.pattern, AnyFolder) && len(m.folder+m.pattern) <= glob.MaxLength:
			changes = append(changes, m.folder+m.pattern)
			// The folder is a guess, so the task still keeps away from any that changes such a file.
			reads = append(reads, m.pattern)
		default:
			changes = append(changes, m.pattern)
		}
	}
	changes = prose.Unique(changes)
	return changes, prose.Unique(slices.Concat(changes, reads))[len(changes):]
}

// citesDesign picks the data-model.md of "Add User to a.go (data-model.md)", and not that of "Document it in a.md and data-model.md".
func (m mention) citesDesign(hasOwnFile bool) bool {
	if m.inBrackets {
		return isDesignFile(m.pattern) && (hasOwnFile || !strings.HasPrefix(m.pattern, "specs/"))
	}
	return isDesignFile(m.pattern) && hasOwnFile && !m.inList
}

// isExact reports whether a pattern is the whole path of one file.
func isExact(pattern string) bool {
	return !strings.Contains(pattern, "*") && !strings.HasSuffix(pattern, "/")
}

// isDesignFile knows one by its name alone, or by its place among the specs.
func isDesignFile(pattern string) bool {
	isContract := strings.HasPrefix(pattern, "contracts/") && (!isExact(pattern) || slices.Contains([]string{".md", ".yaml", ".yml", ".json"}, path.Ext(pattern)))
	return isContract || slices.Contains(designFiles, path.Base(pattern)) || strings.HasPrefix(pattern, "specs/") && strings.Contains(pattern, "/contracts/")
}

// withoutShortForms spells out a name or the end of a path, if the text has the whole path too.
// In a list, as in "package.json and web/package.json", it is another file.
func withoutShortForms(mentions []mention) []mention {
	whole := map[string]string{}
	for _, m := range mentions {
		if !isExact(m.pattern) {
			continue
		}
		if kind := strings.TrimPrefix(path.Ext(m.pattern), "."); slices.Contains(namedFiles, kind) {
			whole[kind] = m.pattern // web.Dockerfile
		}
		for _, tail, found := strings.Cut(m.pattern, "/"); found; _, tail, found = strings.Cut(tail, "/") {
			if whole[tail] == "" && m.role != cited {
				whole[tail] = m.pattern
			}
		}
	}
	for i, m := range mentions {
		if long := whole[strings.TrimPrefix(m.pattern, AnyFolder)]; long != "" && !m.inList {
			mentions[i].pattern = long
		}
	}
	return mentions
}

func mentionsIn(text string) []mention {
	var mentions []mention
	var fenced, inList bool
	tokensAbove := 0
	for number, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "```") && strings.Count(line, "```") == 1 {
			fenced = !fenced
			continue
		}
		tokens := tokensOf(line)
		isLabelled := hasPathLabel(tokens)
		isBullet := strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ")
		isListed := isLabelled || inList && isBullet
		inList = isLabelled && !slices.ContainsFunc(tokens, token.mayBePath) || inList && isBullet
		for _, m := range mentionsInLine(tokens, isListed) {
			m.inTitle = number == 0
			m.sentence += tokensAbove
			if fenced {
				m.role = cited
			}
			mentions = append(mentions, m)
		}
		tokensAbove += len(tokens)
	}
	return mentions
}

func mentionsInLine(tokens []token, isListed bool) []mention {
	var mentions []mention
	for i, words := range sentencesOf(tokens) {
		if !slices.ContainsFunc(words, token.mayBePath) {
			continue
		}
		s := newSentence(words)
		if isListed && i == 0 {
			s.usual = listed
		}
		for _, m := range s.mentions() {
			m.sentence = i
			mentions = append(mentions, m)
		}
	}
	return mentions
}

// hasPathLabel reports whether a line starts with "**File**:", "Files to modify:" or the like.
func hasPathLabel(tokens []token) bool {
	const longest = 8
	colon := slices.IndexFunc(tokens[:min(len(tokens), longest)], func(t token) bool { return t.text == ":" || t.text == "：" })
	found := false
	for _, t := range tokens[:max(colon, 0)] {
		word := wordOf(t)
		mayJoin := slices.Contains(changingVerbs, word) || word == "to" || word == "s" || !strings.ContainsFunc(word, unicode.IsLetter) // "File(s)"
		if !slices.Contains(pathLabels, word) && !mayJoin {
			return false
		}
		found = found || slices.Contains(pathLabels, word)
	}
	return found
}
