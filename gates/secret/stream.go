package secret

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"gitgm/gitops/textfile"
)

const (
	chunkSize = 512 << 10
	// margin is how much is seen on each side of a chunk. The largest private keys fit in it.
	margin = 16 << 10
)

// searchStream calls visit for the secrets of a file of any size, until that returns false.
func searchStream(path string, content io.Reader, visit visitor) error {
	content = textfile.NewReader(content)
	var window bytes.Buffer
	firstLine := 1 // of the window
	start := 0     // of the chunk in the window
	for {
		_, err := io.CopyN(&window, content, int64(start+chunkSize+margin-window.Len()))
		isLast := errors.Is(err, io.EOF)
		if err != nil && !isLast {
			return err
		}
		text := window.String()
		end := len(text)
		if !isLast {
			end -= margin
		}
		if !searchChunk(path, text, start, end, firstLine, visit) || isLast {
			return nil
		}
		firstLine += bytes.Count(window.Next(end-margin), []byte("\n"))
		start = margin
	}
}

// searchChunk visits the secrets that begin in text[start:end], and reports whether to go on.
func searchChunk(path, text string, start, end, firstLine int, visit visitor) bool {
	counted := 0
	line := firstLine
	for _, s := range searchFile(path, text) {
		if s.start < start || s.start >= end {
			continue
		}
		line += strings.Count(text[counted:s.start], "\n")
		counted = s.start
		if !visit(Match{Kind: s.kind, Line: line}, text[s.start:s.end]) {
			return false
		}
	}
	if !strings.Contains(text, "\x00") {
		return true
	}
	// Wide characters with no byte order mark, as in a program or a log that PowerShell added to.
	narrow := func(wide string) string { return strings.ReplaceAll(wide, "\x00", "") }
	return searchChunk(path, narrow(text), len(narrow(text[:start])), len(narrow(text[:end])), firstLine, visit)
}
