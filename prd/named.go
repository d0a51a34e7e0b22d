package prd

import (
	"slices"
	"strings"

	"gitgm/prd/internal/planpath"
)

// Declared is Files, unless those only come from the item's text. A path in a sentence may be one to
// read or to ignore, and the work may need more, so no lane is held to those.
func (it Item) Declared() []string {
	if it.FilesFromText {
		return nil
	}
	return it.Files
}

// Names reports whether the item's text names this very file, with its folder, as one to change.
func (it Item) Names(path string) bool { return it.FilesFromText && slices.Contains(it.Files, path) }

// Claims reports whether other lanes should keep out of a file while the item is at work.
func (it Item) Claims(path string) bool {
	return it.Declares(path) || it.ReadsPath(path) || it.Names(path)
}

// SharedFile is a file that several items are to change.
type SharedFile struct {
	Path  string
	Items []Item
}

// NamedTwice lists the files that more than one item of the batch names in the same way. A folder or a glob is no evidence.
func (b Batch) NamedTwice(opts WaveOptions) []SharedFile {
	var files []SharedFile
	place := map[string]int{}
	for _, item := range b.Items {
		for _, pattern := range item.Files {
			path := strings.TrimPrefix(pattern, planpath.AnyFolder)
			isFile := !item.folders[path] && !strings.HasSuffix(path, "/") && !strings.ContainsAny(path, "*?{")
			if !isFile || opts.Shared != nil && opts.Shared(path) {
				continue
			}
			if _, seen := place[path]; !seen {
				place[path] = len(files)
				files = append(files, SharedFile{Path: path})
			}
			file := &files[place[path]]
			if !slices.ContainsFunc(file.Items, func(other Item) bool { return other.ID == item.ID }) {
				file.Items = append(file.Items, item)
			}
		}
	}
	return slices.DeleteFunc(files, func(file SharedFile) bool { return len(file.Items) < 2 })
}
