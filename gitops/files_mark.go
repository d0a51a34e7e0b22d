package gitops

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// Mark changes whenever what Open gives for a name does. It is empty if that cannot be told.
func (f Files) Mark(name string) string {
	info, err := f.stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return "none"
	}
	if err != nil {
		return ""
	}
	var mark strings.Builder
	fmt.Fprint(&mark, info.Blob)
	if info.IsDir() {
		for _, change := range f.changes {
			if name == "." || strings.HasPrefix(change.Path, name+"/") {
				fmt.Fprintf(&mark, " %q %v", change.Path, change.New)
			}
		}
	}
	return mark.String()
}
