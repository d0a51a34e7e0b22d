package gate

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"gitgm/gitops"
)

// Quote makes text one word of a shell command that a user can paste.
func Quote(text string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./:@+,", r)
	}
	unprintable := func(r rune) bool { return r == utf8.RuneError || !unicode.IsGraphic(r) }
	switch {
	case text != "" && !strings.ContainsFunc(text, special):
		return text
	case !strings.ContainsFunc(text, unprintable):
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	var quoted strings.Builder
	for _, b := range []byte(text) {
		if b < ' ' || b > '~' || b == '\'' || b == '\\' {
			fmt.Fprintf(&quoted, `\%03o`, b)
		} else {
			quoted.WriteByte(b)
		}
	}
	return "$'" + quoted.String() + "'"
}

// QuotePath is Quote for a path, which must not be taken for a flag.
func QuotePath(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return Quote(path)
}

// GitIn starts a command that runs in a worktree, for a user who is in the repository's own.
func GitIn(repo *gitops.Repo, worktree string) string {
	if worktree == repo.Root {
		return "git"
	}
	return "git -C " + Quote(worktree)
}

// Allow is the command that waives a rule's finding at a path.
func Allow(rule *Rule, path string) string {
	if path == "" {
		return fmt.Sprintf(`git gm allow %s --why "..."`, rule.ID)
	}
	return fmt.Sprintf(`git gm allow %s %s --why "..."`, rule.ID, QuotePath(path))
}

// Revision is a word that git resolves to the lane's last commit.
func Revision(lane *gitops.Lane) string {
	name := strings.TrimPrefix(strings.TrimPrefix(lane.Ref, "refs/heads/"), "refs/remotes/")
	if name == "" || strings.HasPrefix(name, "-") {
		return lane.Head.Short()
	}
	return name
}

// BaseRevision is a word that git resolves to the base's last commit.
func BaseRevision(base gitops.Base) string {
	if strings.HasPrefix(base.Name, "-") {
		return base.ID.Short()
	}
	return base.Name
}

// Count spells a number of things: "1 file", "2 files".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ch"), strings.HasSuffix(noun, "sh"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Some names the first few of a list, and counts the rest.
func Some(names []string) string { return AtMost(3, names) }

// AtMost lists a few names, and counts the rest.
func AtMost(few int, names []string) string {
	if len(names) <= few {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
}
