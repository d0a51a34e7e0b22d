package undone

import (
	"strings"
	"testing"

	"gitgm/gitops"
)

func TestUndoWords(t *testing.T) {
	for message, want := range map[string]bool{
		`Revert "Add tax"`:                        true,
		"Use digits\n\nThis undoes the spelling.": true,
		"fix(tax): undo the new rate":             true,
		"Roll the tax change back":                true,
		"Rollback the tax":                        true,
		"Back out refunds":                        true,
		"Add an undo button":                      false,
		"Test the rollback of a migration":        false,
		"Improve search":                          false,
	} {
		if got := undoWords().MatchString(message); got != want {
			t.Errorf("%q says that it reverts: %v, want %v", message, got, want)
		}
	}
}

func TestNamesBranch(t *testing.T) {
	for subject, want := range map[string]bool{
		"Merge branch 'feat/tax'":                 true,
		"Merge branch 'feat/tax' into develop":    true,
		"Merge pull request #7 from ann/feat/tax": true,
		"Merge branch 'main' into feat/tax":       false,
		"Merge branch 'feat/taxes'":               false,
	} {
		if got := namesBranch(subject, "feat/tax"); got != want {
			t.Errorf("%q merges feat/tax: %v, want %v", subject, got, want)
		}
	}
}

func TestFindStale(t *testing.T) {
	// Each letter is a line. The base has had these, the newest first.
	const base = "abXYcdeZf"
	earlier := []string{"abXYcdef", "abcdef", "abc"}
	const notStale = -1
	for _, c := range []struct {
		name, lane, lineEnd string
		wantAge             int
	}{
		{"the last version", "abXYcdef", "\n", 0},
		{"an older one", "abcdef", "\n", 1},
		{"with CRLF", "abcdef", "\r\n", 1},
		{"with its own edits", "Qabcdef", "\n", 1},
		{"an addition", "abXYcQdeZf", "\n", notStale},
		{"new lines are edited", "abPQcdeRf", "\n", notStale},
		{"old lines are removed", "bXYceZf", "\n", notStale},
		{"lines are removed, and later ones kept", "abcdeZf", "\n", notStale},
	} {
		files := texts{&gitops.Objects{}, map[gitops.OID]text{}}
		hold := func(letters, lineEnd string) gitops.Blob {
			content := strings.Join(strings.Split(letters, ""), lineEnd)
			return gitops.Blob{ID: files.objects.Hold([]byte(content)), Mode: gitops.ModeFile}
		}
		var versions []version
		for age, letters := range earlier {
			versions = append(versions, version{Age: age, Blob: hold(letters, "\n")})
		}
		file, found := files.findStale(gitops.Change{Old: hold(base, "\n"), New: hold(c.lane, c.lineEnd)}, versions)
		age := notStale
		if found && file.sign == plain {
			age = file.earlier.Age
		}
		if age != c.wantAge {
			t.Errorf("%s: goes back to age %d, want %d", c.name, age, c.wantAge)
		}
	}
}
