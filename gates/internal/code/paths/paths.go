// Package paths takes apart the slash-separated paths of a repository.
package paths

import (
	"path"
	"strings"
)

// Upwards lists a folder and those above it, up to the root.
func Upwards(folder string) []string {
	folders := []string{folder}
	for folder != path.Dir(folder) {
		folder = path.Dir(folder)
		folders = append(folders, folder)
	}
	return folders
}

// WithoutExtension is a path less its last extension.
func WithoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// Stem is a file's name less its folders and last extension.
func Stem(name string) string { return WithoutExtension(path.Base(name)) }
