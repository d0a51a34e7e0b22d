package gitops

import (
	"slices"
	"strings"
)

// StoreFunc writes one object and returns its name.
type StoreFunc func(kind string, content []byte) (OID, error)

// EditTree applies changes to a tree, or a commit's tree, and returns the new
// tree: "" when no file is left. It touches only the folders that change.
func (o *Objects) EditTree(tree OID, changes []Change, store StoreFunc) (OID, error) {
	entries, err := o.readTree(tree)
	if err != nil {
		return "", err
	}
	byName := make(map[string]Blob, len(entries))
	for _, entry := range entries {
		byName[entry.Name] = entry.Blob
	}
	inFolder := map[string][]Change{}
	here := map[string]Blob{}
	for _, change := range changes {
		if folder, rest, nested := strings.Cut(change.Path, "/"); nested {
			inFolder[folder] = append(inFolder[folder], Change{Path: rest, New: change.New})
		} else {
			here[change.Path] = change.New
		}
	}
	for folder, nested := range inFolder {
		var subtree OID
		if byName[folder].Mode == ModeTree {
			subtree = byName[folder].ID
			delete(byName, folder)
		}
		subtree, err = o.EditTree(subtree, nested, store)
		if err != nil {
			return "", err
		}
		if subtree != "" {
			byName[folder] = Blob{subtree, ModeTree}
		}
	}
	for name, blob := range here {
		// A file that gave way to a folder is deleted, but the folder stays.
		if blob.Exists() || byName[name].Mode != ModeTree {
			byName[name] = blob
		}
	}
	entries = make([]treeEntry, 0, len(byName))
	for name, blob := range byName {
		entries = append(entries, treeEntry{name, blob})
	}
	entries = slices.DeleteFunc(entries, func(e treeEntry) bool { return !e.Exists() })
	if len(entries) == 0 {
		return "", nil
	}
	return store("tree", encodeTree(entries))
}
