package tasklist

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"gitgm/prd/internal/format"
	"gitgm/prd/prose"
)

// FileName is that of a list of tasks.
const FileName = "tasks.md"

var archiveNames = []string{"archive", "archives", "archived"}

// Find lists the task files in the subfolders of a folder, down to so many levels. It passes over archives and dot folders.
func Find(r *format.Reader, folder string, levels int) ([]string, error) {
	entries, err := fs.ReadDir(r.FS, folder)
	if err != nil && !format.IsAbsent(err) {
		return nil, format.InFile(folder, err)
	}
	var files []string
	for _, entry := range entries {
		if !entry.IsDir() || strings.HasPrefix(entry.Name(), ".") || slices.Contains(archiveNames, prose.Squeeze(entry.Name())) {
			continue
		}
		inner := path.Join(folder, entry.Name())
		_, err := fs.Stat(r.FS, path.Join(inner, FileName))
		switch {
		case !format.IsAbsent(err):
			files = append(files, path.Join(inner, FileName))
		case levels > 1:
			deeper, err := Find(r, inner, levels-1)
			if err != nil {
				return nil, err
			}
			files = append(files, deeper...)
		}
	}
	return files, nil
}
