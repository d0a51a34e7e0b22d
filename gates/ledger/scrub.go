package ledger

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gitgm/gates/secret"
)

// usualRoots start absolute paths on some machine, if not on this one.
var usualRoots = []string{"home", "Users", "root", "tmp", "var", "private", "etc", "usr", "opt", "mnt", "srv", "Volumes", "workspace", "workspaces"}

var absolutePath = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(^|file://|[\\s\"'`=:,;(<>|]|(?:^|\\s)[\\[{]|\\s-[A-Za-z])((?:/[^/\\s]|[A-Za-z]:[\\\\/]|\\\\\\\\\\w)[^\\s\"'`,;:)>|]*)")
})

// scrub is the one place that keeps likely secrets and this machine's paths out of the notes.
func (l *Ledger) scrub(text string) string {
	text = secret.Redact(text)
	if !strings.ContainsAny(text, `/\`) {
		return text
	}
	worktrees, _ := l.repo.Worktrees() // without them, a path in one is cut like any other
	var roots []string
	for _, w := range worktrees {
		roots = append(roots, w.Path, filepath.ToSlash(w.Path))
	}
	return withoutAbsolutePaths(text, roots)
}

// withoutAbsolutePaths makes paths under a root relative, and leaves of any other only its last name.
func withoutAbsolutePaths(text string, roots []string) string {
	// One worktree may lie in another.
	slices.SortFunc(roots, func(a, b string) int { return len(b) - len(a) })
	var kept strings.Builder
	end := 0
	for _, match := range absolutePath().FindAllStringSubmatchIndex(text, -1) {
		start := match[4]
		stop := match[5]
		if start < end {
			continue
		}
		kept.WriteString(text[end:start])
		if length, inside, ok := underRoot(text[start:], roots); ok {
			end = start + length
			if !inside {
				kept.WriteString(".")
			}
			continue
		}
		end = stop
		if isMachinePath(text[start:stop]) {
			kept.WriteString(".../" + path.Base(strings.ReplaceAll(text[start:stop], `\`, "/")))
		} else {
			kept.WriteString(text[start:stop])
		}
	}
	return kept.String() + text[end:]
}

// underRoot returns how much of text is a root, and whether a path inside it follows.
func underRoot(text string, roots []string) (length int, inside, ok bool) {
	for _, root := range roots {
		rest, found := strings.CutPrefix(text, root)
		switch {
		case !found:
		case len(rest) > 1 && strings.ContainsAny(rest[:1], `/\`):
			return len(root) + 1, true, true
		case rest == "" || strings.ContainsAny(rest[:1], " \t\r\n\"'`,;:)/"):
			return len(root), false, true
		}
	}
	return 0, false, false
}

// isMachinePath tells /home/ann/x from a route such as /api/users.
func isMachinePath(text string) bool {
	if text[0] != '/' {
		return true
	}
	top, _, deeper := strings.Cut(text[1:], "/")
	if !deeper || top == "dev" {
		return false
	}
	_, err := os.Lstat("/" + top)
	return err == nil || slices.Contains(usualRoots, top)
}
