package resolve

import (
	"sync"

	"gitgm/gates/resolve/internal/outline"
)

// maxRemembered bounds, in bytes, the texts whose readings are kept.
const maxRemembered = 4 << 20

// reader reads the versions of one file. Among many lanes each version comes in many pairs, and is read once.
// Hold its lock while using it or its lists, which open their entries on first use.
type reader struct {
	sync.Mutex
	*outline.Format
	outlines map[string]outlined
	goTexts  map[string]*goText
}

type outlined struct {
	list   outline.List
	isRead bool
}

// readers has the reader of each path, and the size of the texts that those have been given.
var readers struct {
	sync.Mutex
	byPath map[string]*reader
	seen   map[string]bool
	size   int
}

// readerFor returns a reader that is to be given these texts.
func readerFor(path string, format *outline.Format, texts versions[string]) *reader {
	readers.Lock()
	defer readers.Unlock()
	if readers.byPath == nil || readers.size > maxRemembered {
		readers.byPath = map[string]*reader{}
		readers.seen = map[string]bool{}
		readers.size = 0
	}
	for _, text := range []string{texts.base, texts.ours, texts.theirs} {
		if !readers.seen[text] {
			readers.seen[text] = true
			readers.size += len(text)
		}
	}
	if readers.byPath[path] == nil {
		readers.byPath[path] = &reader{Format: format, outlines: map[string]outlined{}, goTexts: map[string]*goText{}}
		readers.size += len(texts.base) // it may be another path's too
	}
	return readers.byPath[path]
}

// readVersion is Read for a text that may come again.
func (r *reader) readVersion(text string) (outline.List, bool) {
	known, isKnown := r.outlines[text]
	if !isKnown {
		known.list, known.isRead = r.Read(text)
		r.outlines[text] = known
	}
	return known.list, known.isRead
}
