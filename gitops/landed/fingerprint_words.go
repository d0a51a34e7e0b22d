package landed

import (
	"bytes"
	"slices"
	"unicode"

	"gitgm/gitops"
	"gitgm/gitops/alnum"
	"gitgm/gitops/internal/set"
)

// wordsOf marks the words in some lines of a file, whatever their case. Numbers are no words: they are what a review changes most.
func (m *marker) wordsOf(blob gitops.Blob, lines markSet) markSet {
	text, err := m.text(blob)
	m.note(err)
	words := markSet{}
	for line := range bytes.Lines(text) {
		if len(marksOfText(line, byLine).without(lines)) > 0 {
			continue
		}
		for _, word := range bytes.FieldsFunc(line, alnum.IsNot) {
			if bytes.ContainsFunc(word, unicode.IsLetter) {
				words[markOf(bytes.ToLower(word))] = true
			}
		}
	}
	return words
}

// wordsGained marks the words of the lines that one version of a file has, and an earlier one lacks.
func (m *marker) wordsGained(from, to gitops.Blob) markSet {
	return m.wordsOf(to, set.Of(m.marks(to, byLine).without(m.marks(from, byLine))))
}

// tellingWords samples the words that work of very few lines adds to a file. A file that had them all gives none,
// since its next line, whoever writes it, may well have them too.
func (m *marker) tellingWords(from, to gitops.Blob) []Mark {
	const most = 24
	words := m.wordsGained(from, to)
	if len(words.without(m.wordsOf(from, m.marks(from, byLine)))) == 0 {
		return nil
	}
	sorted := words.without(nil)
	return slices.Clip(sorted[:min(len(sorted), most)])
}

// pathsOfFewLines lists the files that the work added lines to, if those are very few in all.
func (f *Fingerprint) pathsOfFewLines() []string {
	var paths []string
	lines := 0
	for _, part := range f.Parts {
		lines += part.Added.Of
		if part.Added.Of > 0 && part.Grain == byLine {
			paths = append(paths, part.Path)
		}
	}
	if lines > fewLines {
		return nil
	}
	return slices.Compact(paths)
}

// echo gives the share of a work's words that a move brought into its files.
func (m *marker) echo(work *Fingerprint, from, to gitops.OID) float64 {
	if len(work.Words) == 0 {
		return 0
	}
	gained := markSet{}
	for _, path := range work.Paths() {
		for word := range m.wordsGained(m.at(from, path), m.at(to, path)) {
			gained[word] = true
		}
	}
	return Sample{Of: 1, Marks: work.Words}.in(gained)
}
