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

// otherNames are Copilot's and OpenCode's names for a tool's arguments.
type otherNames struct {
	Path       string  `json:"path"`
	FileText   *string `json:"file_text"`
	OldStr     *string `json:"old_str"`
	NewStr     string  `json:"new_str"`
	InsertLine *int    `json:"insert_line"`
	Patch      string  `json:"input"`
	Mode       string  `json:"mode"`
	Detach     bool    `json:"detach"`

	File       string  `json:"filePath"`
	OldString  *string `json:"oldString"`
	NewString  string  `json:"newString"`
	ReplaceAll bool    `json:"replaceAll"`
	PatchText  string  `json:"patchText"`
	Workdir    string  `json:"workdir"`
}

func (in toolInput) edits(tool, command string) []Edit {
	edit := Edit{Path: cmp.Or(in.FilePath, in.NotebookPath, in.Path, in.File), Apply: func(string) ([]byte, bool) { return nil, false }}
	content := cmp.Or(in.Content, in.FileText)
	single := replacement{
		Old: cmp.Or(in.Old, in.OldStr, in.OldString), New: cmp.Or(in.New, in.NewStr, in.NewString), All: in.All || in.ReplaceAll, Many: in.Many,
	}
	switch {
	case edit.Path == "":
		return parsePatch(cmp.Or(command, in.Patch, in.PatchText))
	case tool == "Delete":
		edit.Apply = deletion
	case content != nil:
		edit.Apply = whole(*content)
	case single.Old != nil:
		edit.Apply = replaceEach([]replacement{single})
	case in.InsertLine != nil:
		edit.Apply = insertion(*in.InsertLine, single.New)
	case len(in.Edits) > 0:
		edit.Apply = replaceEach(in.Edits)
	}
	return []Edit{edit}
}

func deletion(string) ([]byte, bool) { return nil, true }

func whole(content string) func(string) ([]byte, bool) {
	return func(string) ([]byte, bool) { return append([]byte{}, content...), true }
}

// insertion adds text as lines of its own, after a number of lines.
func insertion(after int, text string) func(string) ([]byte, bool) {
	return overLF(func(content string) (string, bool) {
		lines := strings.Split(content, "\n")
		if after < 0 || after > len(lines) {
			return "", false
		}
		return strings.Join(splice(lines, after, 0, []string{text}), "\n"), true
	})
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
