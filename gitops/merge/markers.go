package merge

import (
	"bytes"

	"gitgm/gitops"
)

// locate reads a conflict's markers in the merged file, and finds the first one's place in each lane's own file.
func (t Trial) locate(r *gitops.Repo, merged gitops.Files, conflict Conflict) Lines {
	marked, err := merged.Read(conflict.Path)
	if err != nil {
		return Lines{} // a link, for one, has no lines
	}
	starts, inside := scanMarkers(marked)
	if len(starts) == 0 {
		return Lines{}
	}
	names := append([]string{conflict.Path}, conflict.Covers...)
	return Lines{
		Ours:    lineIn(r.FilesOf(t.Lane), names, marked, starts[0]),
		Theirs:  lineIn(r.FilesOf(t.Other), names, marked, starts[0]),
		Regions: len(starts),
		Digest:  r.Objects.HashObject("conflict", inside),
	}
}

// scanMarkers returns the line of each opening marker, and all the text between markers.
func scanMarkers(marked []byte) (starts []int, inside []byte) {
	number := 0
	isInside := false
	for line := range bytes.Lines(marked) {
		number++
		switch {
		case bytes.HasPrefix(line, []byte("<<<<<<<")):
			isInside = true
			starts = append(starts, number)
		case bytes.HasPrefix(line, []byte(">>>>>>>")):
			isInside = false
		case isInside:
			inside = append(inside, line...)
		}
	}
	return starts, inside
}

// lineIn maps a marker's line to a side's own file, which has one of the names. It returns 0 if there is none.
func lineIn(side gitops.Files, names []string, marked []byte, markerLine int) int {
	for _, name := range names {
		content, err := side.Read(name)
		if err != nil {
			continue
		}
		for _, hunk := range gitops.Hunks(marked, content) {
			if markerLine < hunk.OldStart+hunk.OldLines {
				return hunk.NewStart
			}
		}
	}
	return 0
}
