package gitops

import (
	"strings"
	"time"

	"github.com/go-git/go-git/v5/utils/diff"
	"github.com/sergi/go-diff/diffmatchpatch"
)

// Hunk is a run of lines that differs. Lines count from 1; a side with no
// lines starts at the line that follows the gap.
type Hunk struct {
	OldStart, OldLines int
	NewStart, NewLines int
}

// hunkTimeLimit makes a huge rewrite come back as coarser hunks instead of stalling a commit.
const hunkTimeLimit = 2 * time.Second

// Hunks compares two texts line by line. Line endings make no difference.
func Hunks(before, after []byte) []Hunk {
	var hunks []Hunk
	oldLine := 1
	newLine := 1
	open := false
	for _, part := range diff.DoWithTimeout(plainLines(before), plainLines(after), hunkTimeLimit) {
		count := strings.Count(part.Text, "\n")
		if part.Type == diffmatchpatch.DiffEqual {
			oldLine += count
			newLine += count
			open = false
			continue
		}
		if !open {
			hunks = append(hunks, Hunk{OldStart: oldLine, NewStart: newLine})
			open = true
		}
		if hunk := &hunks[len(hunks)-1]; part.Type == diffmatchpatch.DiffDelete {
			hunk.OldLines += count
			oldLine += count
		} else {
			hunk.NewLines += count
			newLine += count
		}
	}
	return hunks
}

// LineAfter returns where a line of the old text stands in the new one. For a line that a hunk replaces, that is the hunk's start.
func LineAfter(hunks []Hunk, line int) int {
	shift := 0
	for _, hunk := range hunks {
		if line < hunk.OldStart {
			break
		}
		if line < hunk.OldStart+hunk.OldLines {
			return hunk.NewStart
		}
		shift += hunk.NewLines - hunk.OldLines
	}
	return line + shift
}

func plainLines(content []byte) string {
	text := strings.ReplaceAll(string(content), "\r\n", "\n")
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text
}
