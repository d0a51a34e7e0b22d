package merge

import (
	"slices"
	"strings"

	"gitgm/gitops"
)

// PathIn returns the name by which one of a trial's lanes knows the file or folder in conflict.
func (c Conflict) PathIn(lane *gitops.Lane) string {
	at := slices.IndexFunc(c.Covers, func(path string) bool { return gitops.HasChange(lane.Changes, path) })
	return c.Covers[max(at, 0)]
}

// covered finds the trial's paths behind a conflict.
func (t Trial) covered(sides Sides, conflict Conflict) []string {
	var covers []string
	for _, path := range t.Paths {
		if slices.Contains(conflict.Paths, path) || isMovedFolder(path, conflict) || t.isRenamedInto(sides, path, conflict) {
			covers = append(covers, path)
		}
	}
	return covers
}

// isMovedFolder reports whether a conflict is about a file that was added to this folder while the other side moved it.
func isMovedFolder(folder string, conflict Conflict) bool {
	return conflict.Kind == FolderRename && slices.ContainsFunc(conflict.Paths, func(path string) bool { return strings.HasPrefix(path, folder+"/") })
}

// isRenamedInto reports whether a conflict is about the file that stood at a path. Git reports
// the edits to a renamed file under its new name, which only one lane has touched.
func (t Trial) isRenamedInto(sides Sides, path string, conflict Conflict) bool {
	// What git has just merged can be read.
	ours, _ := sides.Ours.Blob(path)
	theirs, _ := sides.Theirs.Blob(path)
	if conflict.Kind == FolderRename || ours.Exists() && theirs.Exists() {
		return false
	}
	ourChange, _ := t.Lane.Change(path)
	theirChange, _ := t.Other.Change(path)
	ids := []gitops.OID{ourChange.Old.ID, theirChange.Old.ID, ours.ID, theirs.ID}
	return slices.ContainsFunc(conflict.versions(), func(file gitops.File) bool { return slices.Contains(ids, file.ID) })
}
