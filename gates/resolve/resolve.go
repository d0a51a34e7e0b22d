// Package resolve resolves the conflicts in which both sides only add different things at one place.
package resolve

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// Additions keeps what both sides added. It reads the three versions of a file, and writes nothing.
var Additions = merge.NamedResolvers{Name: "additions/1", List: []merge.Resolver{keepBoth}}

func keepBoth(sides merge.Sides, conflict merge.Conflict) ([]gitops.File, error) {
	isChangelog := strings.HasPrefix(strings.ToLower(path.Base(conflict.Path)), "change")
	if conflict.Kind != merge.Content || !isChangelog || !conflict.Ours.IsFile() || conflict.Ours.Mode != conflict.Theirs.Mode {
		return nil, nil
	}
	var versions [3][]byte
	for i, file := range []gitops.File{conflict.Base, conflict.Ours, conflict.Theirs} {
		content, err := sides.Objects.ReadBlob(file.ID)
		if err != nil {
			return nil, err
		}
		versions[i] = content
	}
	lines := slices.Collect(bytes.Lines(versions[0]))
	added := make([][][]byte, len(lines)+1)
	for _, side := range versions[1:] {
		own := slices.Collect(bytes.Lines(side))
		for _, hunk := range gitops.Hunks(versions[0], side) {
			if hunk.OldLines > 0 || !bytes.HasSuffix(side, []byte("\n")) {
				return nil, nil
			}
			added[hunk.OldStart-1] = append(added[hunk.OldStart-1], own[hunk.NewStart-1:][:hunk.NewLines]...)
		}
	}
	var merged []byte
	for i, line := range append(lines, nil) {
		merged = append(merged, bytes.Join(added[i], nil)...)
		merged = append(merged, line...)
	}
	blob := gitops.Blob{ID: sides.Objects.Hold(merged), Mode: conflict.Ours.Mode}
	return []gitops.File{{Path: conflict.Path, Blob: blob}}, nil
}
