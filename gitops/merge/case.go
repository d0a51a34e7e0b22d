package merge

import (
	"errors"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"

	"gitgm/gitops"
)

// CaseCollision is two paths that differ only in the case of their last name. Each is a file or a folder.
// Git merges them without a word, and a file system that ignores case cannot check the result out.
type CaseCollision struct{ Ours, Theirs string }

// NewPaths are the files that some changes add, with the folders above them.
type NewPaths struct {
	// spellings has the paths by their lower case.
	spellings map[string][]string
	// sorted has each folder before what it holds.
	sorted []string
}

// NewPathsOf indexes the additions among some changes.
func NewPathsOf(changes []gitops.Change) NewPaths {
	index := NewPaths{spellings: map[string][]string{}}
	for _, change := range changes {
		if !change.IsAddition() {
			continue
		}
		for name := range pathsDownTo(change.Path) {
			lower := strings.ToLower(name)
			if !slices.Contains(index.spellings[lower], name) {
				index.spellings[lower] = append(index.spellings[lower], name)
				index.sorted = append(index.sorted, name)
			}
		}
	}
	return index
}

// IsEmpty reports whether nothing is added.
func (n NewPaths) IsEmpty() bool { return len(n.sorted) == 0 }

// CollisionsWith finds the paths that other changes add in another case. It reads no tree.
func (n NewPaths) CollisionsWith(changes []gitops.Change) []CaseCollision {
	var collisions []CaseCollision
	for _, change := range changes {
		if !change.IsAddition() {
			continue
		}
		for name := range pathsDownTo(change.Path) {
			spellings := n.spellings[strings.ToLower(name)]
			if slices.Contains(spellings, name) {
				continue
			}
			for _, ours := range spellings {
				collision := CaseCollision{Ours: ours, Theirs: name}
				if !slices.Contains(collisions, collision) {
					collisions = append(collisions, collision)
				}
			}
			break
		}
	}
	return collisions
}

// CollisionsIn finds the paths that some files lack, and have in another case.
func (n NewPaths) CollisionsIn(files gitops.Files) ([]CaseCollision, error) {
	var collisions []CaseCollision
	listings := map[string]map[string][]string{}
	for _, name := range n.sorted {
		entry, err := files.Entry(name)
		if err != nil {
			return nil, err
		}
		if entry.Exists() {
			continue
		}
		folder := path.Dir(name)
		if listings[folder] == nil {
			listings[folder], err = spellingsIn(files, folder)
			if err != nil {
				return nil, err
			}
		}
		for _, twin := range listings[folder][strings.ToLower(path.Base(name))] {
			collisions = append(collisions, CaseCollision{Ours: name, Theirs: path.Join(folder, twin)})
		}
	}
	return collisions, nil
}

// spellingsIn lists a folder's names by their lower case. There are none where there is no folder.
func spellingsIn(files gitops.Files, folder string) (map[string][]string, error) {
	spellings := map[string][]string{}
	entry, err := files.Entry(folder)
	if err != nil || entry.Mode != gitops.ModeTree {
		return spellings, err
	}
	entries, err := fs.ReadDir(files, folder)
	// A name that is not UTF-8 is no path of an fs.FS, and has no case to speak of.
	if errors.Is(err, fs.ErrNotExist) {
		return spellings, nil
	}
	for _, entry := range entries {
		lower := strings.ToLower(entry.Name())
		spellings[lower] = append(spellings[lower], entry.Name())
	}
	return spellings, err
}

// pathsDownTo yields each folder above a file, from the top, and then the file.
func pathsDownTo(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range len(file) {
			if file[i] == '/' && !yield(file[:i]) {
				return
			}
		}
		yield(file)
	}
}
