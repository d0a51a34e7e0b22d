package merge

import (
	"bytes"
	"slices"
	"strings"

	"gitgm/gitops"
)

// Remainder is a file as far as git and its merge drivers could merge it. The three texts all
// hold what merged cleanly, and differ only where git would put markers.
type Remainder struct {
	Base, Ours, Theirs string
	Mode               gitops.Mode
}

// markerSize is git's default. The attribute conflict-marker-size makes longer ones.
const markerSize = 7

// Remainder reads a conflict between lines. It returns nil for any other conflict, if a version is over limit bytes,
// if an attribute or a merge driver keeps git from marking the lines, and if the file's own text looks like markers.
func (s Sides) Remainder(conflict Conflict, limit int64) (*Remainder, error) {
	if !isBetweenLines(conflict) || isUnmergeable(s.Ours, conflict.Path) || isUnmergeable(s.Theirs, conflict.Path) {
		return nil, nil
	}
	var versions [3][]byte
	for i, file := range []gitops.File{conflict.Base, conflict.Ours, conflict.Theirs} {
		if !file.Exists() {
			continue
		}
		content, isRead, err := s.readUpTo(file.ID, limit)
		if err != nil || !isRead || hasOpeningMarker(content) {
			return nil, err
		}
		versions[i] = content
	}
	marked, err := s.marked(conflict)
	if err != nil {
		return nil, err
	}
	texts, endsInMarker, ok := splitMarked(string(marked.content))
	if !ok {
		return nil, nil
	}
	if marked.isSwapped {
		slices.Reverse(texts[1:])
	}
	for i, version := range versions {
		// Git ends a last line that has no end, so that the marker starts a line.
		if endsInMarker && len(version) > 0 && !bytes.HasSuffix(version, []byte("\n")) {
			texts[i] = strings.TrimSuffix(strings.TrimSuffix(texts[i], "\n"), "\r")
		}
	}
	return &Remainder{Base: texts[0], Ours: texts[1], Theirs: texts[2], Mode: marked.mode}, nil
}

func (s Sides) readUpTo(id gitops.OID, limit int64) (content []byte, isRead bool, err error) {
	if content, isKnown := s.known[id]; isKnown {
		return content, int64(len(content)) <= limit, nil
	}
	size, err := s.Objects.BlobSize(id)
	if err != nil || size > limit {
		return nil, false, err
	}
	content, err = s.Objects.ReadBlob(id)
	return content, err == nil, err
}

func isBetweenLines(c Conflict) bool {
	if len(c.Paths) != 1 || !c.Ours.IsFile() || !c.Theirs.IsFile() {
		return false
	}
	return c.Kind == Content && c.Base.IsFile() || c.Kind == AddAdd && c.Ours.Mode == c.Theirs.Mode
}

// isUnmergeable asks a side's own attributes, since git asks only those of the checkout that it runs in.
func isUnmergeable(side gitops.Files, path string) bool {
	attributes := side.Attributes()
	merges, isMentioned := attributes.IsSet(path, "merge")
	if isMentioned {
		return !merges || attributes.Value(path, "merge") == "binary"
	}
	isBinary, _ := attributes.IsSet(path, "binary")
	return isBinary
}

func hasOpeningMarker(content []byte) bool {
	marker := strings.Repeat("<", markerSize)
	// To search for the rare sign first is much the faster.
	return bytes.Contains(content, []byte(marker)) && (bytes.HasPrefix(content, []byte(marker)) || bytes.Contains(content, []byte("\n"+marker)))
}

// splitMarked makes the base's, our and their text of one with markers in the style diff3.
// It fails if there are none, or if those of a conflict do not come once each and in order.
func splitMarked(marked string) (texts [3]string, endsInMarker, ok bool) {
	const markers = "<|=>"
	var base, ours, theirs []string
	// Where the lines go, by the marker that comes next.
	targets := [][]*[]string{{&base, &ours, &theirs}, {&ours}, {&base}, {&theirs}}
	next := 0
	size := 0
	start := 0
	end := 0
	keepLines := func() {
		for _, target := range targets[next] {
			*target = append(*target, marked[start:end])
		}
	}
	for line := range strings.Lines(marked) {
		marker := strings.IndexByte(markers, line[0])
		run := 0
		if marker >= 0 {
			run = len(line) - len(strings.TrimLeft(line, line[:1]))
		}
		if size == 0 && marker == 0 && run >= markerSize {
			size = run
		}
		isMarker := run == size && marker >= 0 && (next > 0 || marker == 0)
		if isMarker && marker != next {
			return texts, false, false
		}
		if isMarker {
			keepLines()
			start = end + len(line)
			next = (next + 1) % len(markers)
		}
		end += len(line)
		endsInMarker = isMarker
	}
	keepLines()
	return [3]string{strings.Join(base, ""), strings.Join(ours, ""), strings.Join(theirs, "")}, endsInMarker, size > 0 && next == 0
}
