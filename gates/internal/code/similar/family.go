package similar

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/code/words"
)

// oneFamily reports whether the two follow one pattern for different things: side by side in
// a file, or each in a folder of its own, as renderLicense in license/ and renderIgnore in ignore/.
func (p *pair) oneFamily() bool {
	if p.sameFile() {
		sameOwner := p.query.owner != "" && p.query.owner == p.candidate.owner
		return sameOwner || p.shareNameWord() || p.shareNameStart()
	}
	return p.shareNameWord() && p.query.namedForFolder(&p.candidate) && p.candidate.namedForFolder(&p.query)
}

func (p *pair) sameFile() bool { return p.query.path == p.candidate.path }

func (p *pair) shareNameWord() bool {
	return slices.ContainsFunc(p.query.links, func(l link) bool { return l.places&l.same&inName != 0 })
}

// shareNameStart reports whether two names open with the same two words, even such as say nothing: whenHasSize, whenHasLength.
func (p *pair) shareNameStart() bool {
	ours := words.Split(p.query.name)
	theirs := words.Split(p.candidate.name)
	return len(ours) > 2 && len(theirs) > 2 && slices.Equal(ours[:2], theirs[:2])
}

// namedForFolder reports whether a word of the name is in the function's folder, and neither in the other's name nor its folder.
// A file's name would prove nothing: a new helper's file is often named after it.
func (s *side) namedForFolder(other *side) bool {
	ours := strings.ToLower(path.Dir(s.path))
	theirs := strings.ToLower(path.Dir(other.path) + "/" + other.name)
	return slices.ContainsFunc(words.Split(s.name), func(word string) bool {
		return len(word) > 2 && strings.Contains(ours, word) && !strings.Contains(theirs, word)
	})
}

func (p *pair) sameFolder() bool { return path.Dir(p.query.path) == path.Dir(p.candidate.path) }

// parallelFiles reports whether two files have one name, as issue/list.go and release/list.go do.
func (p *pair) parallelFiles() bool {
	return !p.sameFile() && path.Base(p.query.path) == path.Base(p.candidate.path)
}

func isSharedPath(file string) bool {
	return slices.ContainsFunc(words.Split(file), func(word string) bool { return slices.Contains(source.SharedNames, word) })
}

// placeTerms are the terms of a function's owner, its file and its two folders.
func placeTerms(f Function) []string {
	parts := strings.Split(f.Path, "/")
	return words.Terms(strings.Join(parts[max(0, len(parts)-3):], " ") + " " + f.Profile.owner)
}

// placeMissing grows with the terms of its place that the function repeats, and the other lacks.
func (s *side) placeMissing() float64 {
	var sum float64
	for _, l := range s.links {
		if l.places&(inName|codeWord) != 0 && l.credit(anyWord) == 0 && slices.Contains(s.around, l.term) {
			sum += l.rarity
		}
	}
	return saturate(sum, 5)
}
