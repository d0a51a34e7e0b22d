package buildon

import (
	"strings"
	"testing"
)

func TestTypedCommit(t *testing.T) {
	// Each case lists the processes above the hook, the nearest first.
	for above, want := range map[string]string{
		"sh < git commit -m x < bash":                     "commit -m x",
		"git gm hook pre-commit < sh < git commit -a":     "commit -a",
		"python < git -C here commit < sh < git rebase":   "-C here commit",
		"sh < git commit -a -m x < git ci -m x < bash":    "ci -m x",
		"sh < git commit -F notes.txt":                    "commit -F notes.txt",
		"sh < git commit -F -":                            "",
		"sh < git commit -aF-":                            "",
		"sh < git commit --file=/dev/fd/63":               "",
		"sh < git gui":                                    "",
		strings.Repeat("sh < ", maxDepth) + "git commit ": "",
	} {
		lines := strings.Split(above, " < ")
		read := func(pid int) (process, bool) {
			if pid >= len(lines) {
				return process{}, false
			}
			found := process{parent: pid + 1}
			if words := strings.Fields(lines[pid]); words[0] == "git" {
				found.gitArgs = words[1:]
			}
			return found, true
		}
		if got := strings.Join(typedCommit(read, 0), " "); got != want {
			t.Errorf("%s: got %q, want %q", above, got, want)
		}
	}
}
