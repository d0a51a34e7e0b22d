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
		size, err := s.Objects.BlobSize(file.ID)
		if err != nil || size > limit {
			return nil, err
		}
		versions[i], err = s.Objects.ReadBlob(file.ID)
		if err != nil || hasOpeningMarker(versions[i]) {
			return nil, err
		}
	}
	again, merged, err := s.marked()
	if err != nil {
		return nil, err
	}
	blob, err := merged.Blob(conflict.Path)
	if err != nil || !blob.IsFile() {
		return nil, err
	}
	marked, err := s.Objects.ReadBlob(blob.ID)
	if err != nil {
		return nil, err
	}
	texts, endsInMarker, ok := splitMarked(string(marked))
	if !ok {
		return nil, nil
	}
	// A caller may hand on the conflict with its sides changed over.
	if slices.ContainsFunc(again.Conflicts, func(c Conflict) bool { return c.Ours == conflict.Theirs }) {
		slices.Reverse(texts[1:])
	}
	for i, version := range versions {
		// Git ends a last line that has no end, so that the marker starts a line.
		if endsInMarker && len(version) > 0 && !bytes.HasSuffix(version, []byte("\n")) {
			texts[i] = strings.TrimSuffix(strings.TrimSuffix(texts[i], "\n"), "\r")
		}
	}
	return &Remainder{Base: texts[0], Ours: texts[1], Theirs: texts[2], Mode: blob.Mode}, nil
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
	return bytes.HasPrefix(content, []byte(marker)) || bytes.Contains(content, []byte("\n"+marker))
}

// splitMarked makes the base's, our and their text of one with markers in the style diff3.
// It fails if there are none, or if those of a conflict do not come once each and in order.
func splitMarked(marked string) (texts [3]string, endsInMarker, ok bool) {
	const markers = "<|=>"
	var base, ours, theirs strings.Builder
	// Where a line goes, by the marker that comes next.
	targets := [][]*strings.Builder{{&base, &ours, &theirs}, {&ours}, {&base}, {&theirs}}
	next := 0
	size := 0
	for line := range strings.Lines(marked) {
		run := len(line) - len(strings.TrimLeft(line, line[:1]))
		if size == 0 && line[0] == '<' && run >= markerSize {
			size = run
		}
		marker := strings.IndexByte(markers, line[0])
		isMarker := run == size && marker >= 0 && (next > 0 || marker == 0)
		endsInMarker = isMarker
		switch {
		case !isMarker:
			for _, target := range targets[next] {
				target.WriteString(line)
			}
		case marker == next:
			next = (next + 1) % len(markers)
		default:
			return texts, false, false
		}
	}
	return [3]string{base.String(), ours.String(), theirs.String()}, endsInMarker, size > 0 && next == 0
}
