package doc

import (
	"fmt"
	"strings"

	"gitgm/gitops/textfile"
)

// File is a file's text in UTF-8 with LF line ends, and what it takes to save
// it again as it came.
type File struct {
	// Body is the text inside the code fence, if the file has one around it.
	// Blank lines stand in for the opening, so that line numbers hold.
	Body string

	encoding   textfile.Encoding
	lineEnd    string
	head, tail string
}

// Decode reads a file with any line ends. One that is no text gives a *textfile.Error.
func Decode(data []byte) (File, error) {
	if len(data) > MaxBytes {
		return File{}, &Error{Line: 1, Cause: fmt.Sprintf("the file is larger than %d MiB", MaxBytes>>20), Limit: true}
	}
	text, saved, err := textfile.Decode(data)
	if err != nil {
		return File{}, err
	}
	f := File{encoding: saved, lineEnd: "\n"}
	if strings.Contains(text, "\r") {
		f.lineEnd = "\r\n"
		if !strings.Contains(text, "\n") {
			f.lineEnd = "\r"
		}
		text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	}
	text = strings.TrimRight(text, "\x1a") // DOS's end-of-file mark
	f.head, f.Body, f.tail = unfence(text)
	f.Body = strings.Repeat("\n", strings.Count(f.head, "\n")) + f.Body
	return f, nil
}

// Encode returns the file with another body.
func (f File) Encode(body string) []byte {
	body = strings.TrimPrefix(body, strings.Repeat("\n", strings.Count(f.head, "\n")))
	return f.encoding.Encode(strings.ReplaceAll(f.head+body+f.tail, "\n", f.lineEnd))
}

// unfence cuts off a code fence that stands around the whole text.
func unfence(text string) (head, body, tail string) {
	trimmed := strings.TrimSpace(text)
	if !isFence(trimmed) {
		return "", text, ""
	}
	opening := strings.Index(text, trimmed[:3])
	start := opening + strings.IndexByte(trimmed, '\n') + 1
	end := opening + strings.LastIndexByte(trimmed, '\n') + 1
	if start == opening || strings.Trim(text[end:], trimmed[:1]+" \t\n") != "" {
		return "", text, ""
	}
	return text[:start], text[start:end], text[end:]
}

// CodeBlocks returns the file once for each of its first few code blocks, with that block as its body.
func (f File) CodeBlocks() []File {
	const most = 8
	var blocks []File
	text := strings.TrimPrefix(f.Body, strings.Repeat("\n", strings.Count(f.head, "\n")))
	start := -1
	at := 0
	for line := range strings.Lines(text) {
		if isFence(line) && start < 0 {
			start = at + len(line)
		} else if isFence(line) && len(blocks) < most {
			block := f
			block.head = f.head + text[:start]
			block.tail = text[at:] + f.tail
			block.Body = strings.Repeat("\n", strings.Count(block.head, "\n")) + text[start:at]
			blocks = append(blocks, block)
			start = -1
		}
		at += len(line)
	}
	return blocks
}

func isFence(line string) bool {
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

// ConflictLine returns the line of the first marker of an unresolved merge, or 0.
func ConflictLine(text string) int {
	if !strings.Contains(text, "<<<<<<< ") {
		return 0 // which spares the copy below
	}
	at := strings.Index("\n"+text, "\n<<<<<<< ")
	if at < 0 || !strings.Contains(text[at:], "\n>>>>>>> ") {
		return 0
	}
	return lineAt(text, at)
}

func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func isBlankOrComment(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#'
}

// OnlyComments reports whether text holds no more than YAML comments, which are
// also Markdown headings.
func OnlyComments(text string) bool {
	for line := range strings.Lines(text) {
		if !isBlankOrComment(line) {
			return false
		}
	}
	return true
}

// LooksLikeMarkdown reports whether text opens with a heading and then a sentence.
func LooksLikeMarkdown(text string) bool {
	for line := range strings.Lines(text) {
		if !isBlankOrComment(line) {
			_, _, isKey := cutKey(strings.TrimSpace(line))
			return strings.HasPrefix(strings.TrimSpace(text), "#") && !isKey && !strings.ContainsAny(strings.TrimSpace(line)[:1], "-[{%")
		}
	}
	return false
}
