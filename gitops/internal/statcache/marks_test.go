//go:build unix

package statcache

import (
	"strings"
	"testing"
)

// A closed folder would show the same, but not to root.
func TestWhatCannotBeLookedAtIsNotMarkedAsAbsent(t *testing.T) {
	marks := OpenMarks(t.TempDir())
	defer marks.Close()
	if marks.Of("missing/file") == "" {
		t.Error("a missing file has no mark")
	}
	if mark := marks.Of(strings.Repeat("long", 100)); mark != "" {
		t.Errorf("a name that the system refuses has the mark %q", mark)
	}
}
