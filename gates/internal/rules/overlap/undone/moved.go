package undone

import (
	"gitgm/gitops"
	"gitgm/gitops/textfile"
)

// traffic is the lines that come and go in all of a lane's files.
type traffic struct {
	added, removed bag
	// written are the added lines that are not just an earlier version's.
	written bag
}

func (s *search) trafficOf(stale []staleFile) traffic {
	earlier := map[string]gitops.Blob{}
	for _, file := range stale {
		earlier[file.Path] = file.earlier.Blob
	}
	all := traffic{added: bag{}, removed: bag{}, written: bag{}}
	for _, change := range s.changes {
		before := s.texts.of(change.Old).lines
		after := s.texts.of(change.New).lines
		all.added.add(after.without(before))
		all.removed.add(before.without(after))
		if blob, isStale := earlier[change.Path]; isStale {
			before = s.texts.of(blob).lines
		}
		all.written.add(after.without(before))
	}
	return all
}

// isMoved reports whether a file only looks stale, because its lines went to or came from another.
// In an old tree, lines that go back to where they were are a move that is undone.
func (t traffic) isMoved(file staleFile, found group) bool {
	if len(file.lost) > 0 && share(file.lost, t.written) >= mostlyBack {
		return true
	}
	moved := file.lost.shared(t.added) + file.back.shared(t.removed)
	return !found.isWhole && float64(moved) >= mostlyBack*float64(file.size())
}

// fewWords is the fewest words by which a passage can be known again.
const fewWords = 12

// isReworded reports whether a file only looks stale, because the base's lines were rewritten.
// An old copy has next to none of the words that they brought to the file.
func (t texts) isReworded(file staleFile) bool {
	if !file.Old.Exists() || !file.New.Exists() {
		return false
	}
	brought := t.vocabulary(file.Old).without(t.vocabulary(file.earlier.Blob))
	kept := brought.shared(t.vocabulary(file.New))
	return kept >= fewWords && 3*kept >= len(brought)
}

// vocabulary has each word of a file once.
func (t texts) vocabulary(blob gitops.Blob) bag {
	words := bag{}
	if !blob.Exists() {
		return words
	}
	for _, word := range wordsOf(string(textfile.UTF8(t.content(blob)))) {
		words[hashOf([]byte(word))] = 1
	}
	return words
}
