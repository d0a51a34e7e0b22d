package agent

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/agent/reach"
	"gitgm/gitops"
)

const maxEdited = 16 << 20

// batch is a tool's edits in one worktree, with paths from its root.
type batch struct {
	root  string
	edits []client.Edit
}

// batches sorts the tool's edits by worktree, and drops those outside the repository.
func (h *hook) batches() []batch {
	locate := func(path string) (gitops.Location, bool) {
		at, ok := reach.InRepository(h.place, h.event.Dir, path)
		return at, ok && at.Path != "" && !strings.HasPrefix(at.Path+"/", ".git/")
	}
	var batches []batch
	for _, edit := range h.event.Tool.Edits {
		at, ok := locate(edit.Path)
		if !ok {
			continue
		}
		from, ok := locate(cmp.Or(edit.From, edit.Path))
		edit.Path = at.Path
		edit.From = from.Path
		if !ok || from.Root != at.Root {
			edit.From = at.Path
		}
		if !slices.ContainsFunc(batches, func(b batch) bool { return b.root == at.Root }) {
			batches = append(batches, batch{root: at.Root})
		}
		b := &batches[slices.IndexFunc(batches, func(b batch) bool { return b.root == at.Root })]
		b.edits = append(b.edits, edit)
	}
	return batches
}

// contents returns each file as the batch would leave it.
func (b batch) contents() map[string][]byte {
	contents := map[string][]byte{}
	for _, edit := range b.edits {
		old, edited := contents[edit.From]
		if !edited {
			var ok bool
			old, ok = readEdited(filepath.Join(b.root, edit.From))
			if !ok {
				continue
			}
		}
		content, fits := edit.Apply(string(old))
		if !fits {
			// What it will write is unknown, but the rules about whose file this is still hold.
			content = append(slices.Clone(old), '\n')
		}
		contents[edit.Path] = content
	}
	return contents
}

func readEdited(file string) ([]byte, bool) {
	info, err := os.Stat(file)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxEdited {
		return nil, errors.Is(err, fs.ErrNotExist)
	}
	content, err := os.ReadFile(file)
	return content, err == nil
}
