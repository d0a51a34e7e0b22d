package format

import (
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
)

// Settings returns another tool's settings file, or nil if it is missing or broken: the tool then goes by its defaults too.
func (r *Reader) Settings(name string, parse func(text string) (*doc.Node, error)) *doc.Node {
	file, found, err := r.Read(name)
	if !found || err != nil {
		return nil
	}
	settings, err := parse(file.Body)
	if err != nil {
		return nil
	}
	return settings
}

// ReadData returns the text of a file that a program writes. It refuses what git may have left in place of that text.
func (r *Reader) ReadData(name string) (text string, found bool, err error) {
	file, found, err := r.Read(name)
	if !found || err != nil {
		return "", found, err
	}
	if strings.HasPrefix(file.Body, "version https://git-lfs") {
		cause := "it is a Git LFS pointer, not the file; run `git lfs pull`, and keep the file out of LFS so that commits can be read too"
		return "", true, &prd.Error{File: name, Line: 1, Cause: cause}
	}
	return file.Body, true, RefuseConflictMarkers(name, file.Body)
}
