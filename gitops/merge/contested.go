package merge

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"gitgm/gitops"
)

// Side is what one side of a merge holds, and how it got there.
type Side struct {
	Files   gitops.Files
	Changes []gitops.Change
}

// Contested lists the paths at which git may refuse to merge two sides, sorted. It runs no merge.
// They are those that both change, and each folder that one may have renamed with the files that the other adds to it.
func Contested(ours, theirs Side) ([]string, error) {
	intoOurs, err := addedToMovedFolders(ours, theirs.Changes)
	if err != nil {
		return nil, err
	}
	intoTheirs, err := addedToMovedFolders(theirs, ours.Changes)
	if err != nil {
		return nil, err
	}
	paths := slices.Concat(gitops.OverlappingPaths(ours.Changes, theirs.Changes), intoOurs, intoTheirs)
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

// addedToMovedFolders lists each folder that the mover has emptied and the other changes add to, and the added files.
func addedToMovedFolders(mover Side, others []gitops.Change) ([]string, error) {
	var paths []string
	for _, folder := range foldersDeletedFrom(mover.Changes) {
		var added []string
		for _, change := range gitops.ChangesIn(others, folder) {
			if change.IsAddition() {
				added = append(added, change.Path)
			}
		}
		if len(added) == 0 {
			continue
		}
		// Git takes no folder for renamed while a file is left in it.
		isKept, err := HasFilesIn(mover.Files, folder)
		if err != nil {
			return nil, err
		}
		if !isKept {
			paths = append(append(paths, folder), added...)
		}
	}
	return paths, nil
}

// foldersDeletedFrom lists the folders above each deleted file. With no added file, nothing was renamed, and there are none.
func foldersDeletedFrom(changes []gitops.Change) []string {
	if !slices.ContainsFunc(changes, gitops.Change.IsAddition) {
		return nil
	}
	var folders []string
	previous := ""
	for _, change := range changes {
		if change.New.Exists() {
			continue
		}
		for i, char := range change.Path {
			// Changes are sorted, so those of one folder come together.
			if char == '/' && !strings.HasPrefix(previous, change.Path[:i+1]) {
				folders = append(folders, change.Path[:i])
			}
		}
		previous = change.Path
	}
	return folders
}

// HasFilesIn reports whether a folder holds a file, at any depth. Uncommitted deletions count.
func HasFilesIn(files gitops.Files, folder string) (bool, error) {
	found := false
	err := fs.WalkDir(files, folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		found = name != folder
		return fs.SkipAll
	})
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return found, err
}
