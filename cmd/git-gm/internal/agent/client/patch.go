package client

import (
	"slices"
	"strings"
)

// hunk is one change of a patch in Codex's format, which finds its place by context and has no line numbers.
type hunk struct {
	anchor   string // a line that comes before it
	old, new []string
	atEnd    bool
}

// patchedFile is one file's section of a patch.
type patchedFile struct {
	verb, path, moveTo string
	hunks              []hunk
}

// parsePatch returns an edit for every file that a patch names.
func parsePatch(patch string) []Edit {
	var files []*patchedFile
	for line := range strings.SplitSeq(withLF(patch), "\n") {
		header, isHeader := strings.CutPrefix(line, "*** ")
		key, value, _ := strings.Cut(strings.TrimSpace(header), ": ")
		if verb, isFile := strings.CutSuffix(key, " File"); isHeader && isFile && value != "" {
			files = append(files, &patchedFile{verb: verb, path: strings.TrimSpace(value)})
		} else if isHeader && key == "End Patch" {
			break
		} else if len(files) > 0 {
			files[len(files)-1].read(line)
		}
	}
	var edits []Edit
	for _, file := range files {
		edits = append(edits, file.edits()...)
	}
	return edits
}

func (f *patchedFile) read(line string) {
	if path, ok := strings.CutPrefix(line, "*** Move to: "); ok {
		f.moveTo = strings.TrimSpace(path)
		return
	}
	if anchor, ok := strings.CutPrefix(line, "@@"); ok {
		f.hunks = append(f.hunks, hunk{anchor: strings.TrimSpace(anchor)})
		return
	}
	if len(f.hunks) == 0 {
		f.hunks = []hunk{{}}
	}
	switch h := &f.hunks[len(f.hunks)-1]; {
	case strings.HasPrefix(line, "*** End of File"):
		h.atEnd = true
	case strings.HasPrefix(line, "+"):
		h.new = append(h.new, line[1:])
	case strings.HasPrefix(line, "-"):
		h.old = append(h.old, line[1:])
	case f.verb == "Update":
		context := strings.TrimPrefix(line, " ")
		h.old = append(h.old, context)
		h.new = append(h.new, context)
	}
}

func (f *patchedFile) edits() []Edit {
	switch {
	case f.verb == "Delete":
		return []Edit{{Path: f.path, Apply: deletion}}
	case f.verb == "Add":
		return []Edit{{Path: f.path, Apply: func(string) ([]byte, bool) { return overLF(f.apply)("") }}}
	case f.moveTo != "" && f.moveTo != f.path:
		return []Edit{{Path: f.moveTo, From: f.path, Apply: overLF(f.apply)}, {Path: f.path, Apply: deletion}}
	}
	return []Edit{{Path: f.path, Apply: overLF(f.apply)}}
}

func (f *patchedFile) apply(content string) (string, bool) {
	var lines []string
	if content != "" {
		lines = strings.Split(strings.TrimSuffix(content, "\n"), "\n")
	}
	from := 0
	for _, h := range f.hunks {
		if h.anchor != "" {
			from = seek(lines, []string{h.anchor}, from) + 1
			if from == 0 {
				return "", false
			}
		}
		if len(h.old) == 0 {
			lines = append(lines, h.new...)
			continue
		}
		at := h.find(lines, from)
		if at < 0 {
			return "", false
		}
		lines = splice(lines, at, len(h.old), h.new)
		from = at + len(h.new)
	}
	return strings.Join(append(lines, ""), "\n"), true
}

// find returns where the hunk applies. A blank last line that only parts it from the next is dropped.
func (h *hunk) find(lines []string, from int) int {
	if h.atEnd {
		from = max(from, len(lines)-len(h.old))
	}
	at := seek(lines, h.old, from)
	if at >= 0 || len(h.old) < 2 || h.old[len(h.old)-1] != "" {
		return at
	}
	h.old = h.old[:len(h.old)-1]
	if len(h.new) > 0 && h.new[len(h.new)-1] == "" {
		h.new = h.new[:len(h.new)-1]
	}
	return seek(lines, h.old, from)
}

// seek returns the first place of some lines among others, or -1. If none is exact, it overlooks outer space and typography.
func seek(lines, wanted []string, from int) int {
	plain := strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "–", "-", "—", "-", "\u00a0", " ")
	exact := func(a, b string) bool { return a == b }
	loose := func(a, b string) bool {
		return strings.TrimSpace(plain.Replace(a)) == strings.TrimSpace(plain.Replace(b))
	}
	for _, same := range []func(a, b string) bool{exact, loose} {
		for at := from; at+len(wanted) <= len(lines); at++ {
			if slices.EqualFunc(lines[at:at+len(wanted)], wanted, same) {
				return at
			}
		}
	}
	return -1
}

func splice(lines []string, at, count int, with []string) []string {
	return slices.Replace(lines, at, at+count, with...)
}
