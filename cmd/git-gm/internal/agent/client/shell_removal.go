package client

import (
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops/shellword"

	"mvdan.cc/sh/v3/syntax"
)

// readRemoval notes the worktrees and branches that one command may remove. Words are the last of its own.
func (s *script) readRemoval(statement *syntax.Stmt, words []string, gitDir string) {
	switch line := strings.Join(words, " "); {
	case startsWithAny(line, []string{"git branch"}):
		s.removal.Branches = s.removal.Branches || shellword.HasFlag(words, "dD", "--delete")
	case startsWithAny(line, []string{"git worktree remove"}):
		names, computed := s.operands(statement, len(words)-3)
		// Under xargs it has no operand, or a placeholder.
		isUnknown := computed || len(names) == 0 || slices.Contains(names, "{}")
		s.removal.Any = s.removal.Any || isUnknown || s.lost
		s.removal.Names = append(s.removal.Names, names...)
		for _, name := range names {
			if !filepath.IsAbs(name) {
				name = filepath.Join(gitDir, name)
			}
			s.removal.Folders = append(s.removal.Folders, s.resolve(name))
		}
	case startsWithAny(line, []string{"rm"}) && shellword.HasFlag(words, "rR", "--recursive"):
		// A folder that only the shell knows is seldom a worktree here.
		names, _ := s.operands(statement, len(words)-1)
		for _, name := range names {
			if !s.lost || filepath.IsAbs(name) {
				s.removal.Folders = append(s.removal.Folders, s.resolve(name))
			}
		}
	}
}

// operands lists those of a command's last words that are no options, and reports whether the shell fills in any.
func (s *script) operands(statement *syntax.Stmt, count int) (names []string, computed bool) {
	args := statement.Cmd.(*syntax.CallExpr).Args
	for _, word := range args[len(args)-count:] {
		computed = computed || expands(word)
		for _, name := range s.pathsOf(word) {
			if name != "" && !strings.HasPrefix(name, "-") {
				names = append(names, name)
			}
		}
	}
	return names, computed
}
