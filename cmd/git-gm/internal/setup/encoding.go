package setup

import (
	"errors"
	"strings"

	"gitgm/gitops/textfile"
)

// Files are edited as bytes, and never decoded. Git gm adds ASCII, which reads the same
// in UTF-8, Windows-1252, Shift-JIS and their kin. In UTF-16 and UTF-32 it would be garbage.

var errWide = errors.New("it is saved as UTF-16 or UTF-32, or holds a NUL byte, so it was left as it is: save it as UTF-8, and run this again")

// isWide reports whether text takes two or four bytes for an ASCII character.
func isWide(content string) bool {
	isMarkedUTF16 := string(textfile.UTF8([]byte(content))) != textfile.WithoutMark(content)
	return isMarkedUTF16 || strings.Contains(content, "\x00")
}

// holdsWidened reports whether a file was saved as UTF-16 or UTF-32 with a part in it.
func holdsWidened(content string, p part) bool {
	if !isWide(content) {
		return false
	}
	return strings.Contains(strings.ReplaceAll(content, "\x00", ""), p.mark()) && !strings.Contains(content, p.mark())
}

// lineBreakOf returns the line break that most of a text's lines end with.
func lineBreakOf(content string) string {
	if 2*strings.Count(content, "\r\n") > strings.Count(content, "\n") {
		return "\r\n"
	}
	return "\n"
}
