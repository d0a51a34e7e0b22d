package client

import (
	"cmp"
	"strings"
)

// Edit is what a tool is about to do to one file.
type Edit struct {
	// Path is absolute, or from the event's folder.
	Path string
	// From, when set, is the file whose content Apply gets: this one is its new name.
	From string
	// Apply returns the new content, or nil for a deletion. It reports false if the
	// edit does not fit or is not of text; the tool then decides what happens.
	Apply func(old string) ([]byte, bool)
}

type replacement struct {
	Old  *string `json:"old_string"`
	New  string  `json:"new_string"`
	All  bool    `json:"replace_all"`
	Many bool    `json:"allow_multiple"`
}

func (in toolInput) edits(tool, command string) []Edit {
	edit := Edit{Path: cmp.Or(in.FilePath, in.NotebookPath), Apply: func(string) ([]byte, bool) { return nil, false }}
	switch {
	case edit.Path == "":
		return parsePatch(command)
	case tool == "Delete":
		edit.Apply = deletion
	case in.Content != nil:
		edit.Apply = whole(*in.Content)
	case in.Old != nil:
		edit.Apply = replaceEach([]replacement{in.replacement})
	case len(in.Edits) > 0:
		edit.Apply = replaceEach(in.Edits)
	}
	return []Edit{edit}
}

func deletion(string) ([]byte, bool) { return nil, true }

func whole(content string) func(string) ([]byte, bool) {
	return func(string) ([]byte, bool) { return append([]byte{}, content...), true }
}

// overLF lets a change that is written with LF apply to a file with CRLF, as the clients do.
func overLF(change func(string) (string, bool)) func(string) ([]byte, bool) {
	return func(old string) ([]byte, bool) {
		breaks := strings.Count(old, "\n")
		if breaks == 0 || strings.Count(old, "\r\n") != breaks {
			changed, ok := change(old)
			return append([]byte{}, changed...), ok
		}
		changed, ok := change(withLF(old))
		return append([]byte{}, strings.ReplaceAll(withLF(changed), "\n", "\r\n")...), ok
	}
}

func withLF(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

func replaceEach(replacements []replacement) func(string) ([]byte, bool) {
	return overLF(func(content string) (string, bool) {
		for _, r := range replacements {
			var ok bool
			content, ok = r.apply(content)
			if !ok {
				return "", false
			}
		}
		return content, true
	})
}

func (r replacement) apply(content string) (string, bool) {
	switch {
	case r.Old == nil:
		return "", false
	case *r.Old == "":
		return r.New, strings.TrimSpace(content) == ""
	case !strings.Contains(content, *r.Old):
		// Clients forgive other indentation and quotes.
		lines := strings.Split(content, "\n")
		old := strings.Split(strings.TrimSuffix(*r.Old, "\n"), "\n")
		at := seek(lines, old, 0)
		if at < 0 {
			return "", false
		}
		return strings.Join(splice(lines, at, len(old), []string{strings.TrimSuffix(r.New, "\n")}), "\n"), true
	case r.All || r.Many:
		return strings.ReplaceAll(content, *r.Old, r.New), true
	}
	return strings.Replace(content, *r.Old, r.New, 1), true
}
