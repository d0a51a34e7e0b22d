package client

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// What commands do, by their first words.
var (
	saving = []string{
		"git add", "git commit", "git push", "git stash", "git switch -c", "git checkout -b", "git pull", "git fetch", "git merge", "git rebase",
		"git cherry-pick", "git revert", "git am", "git rm", "git restore --staged", "git gm checkpoint", "git gm summary", "git gm finish",
		"git gm release", "git gm remember", "git gm allow", "git gm sync",
	}
	// assisting commands are how an agent finds out what to save.
	assisting = []string{
		"cd", "pwd", "echo", "printf", "true", "git status", "git branch", "git rev-parse", "git diff --stat", "git diff --name-only",
		"git diff --cached", "git diff --staged", "git gm status", "git gm check", "git gm budget", "git gm explain", "git gm help",
	}
	looking = []string{
		"cat", "ls", "head", "tail", "grep", "rg", "wc", "nl", "cut", "tr", "diff", "file", "stat", "which", "sed -n", "git diff", "git log",
		"git show", "git grep", "git blame", "git ls-files", "git gm scan", "git gm recall", "git gm log",
	}
)

// script is what a command line will do, as far as its text tells.
type script struct {
	class    Class
	mayWrite bool
	edits    []Edit
}

// readScript sorts a command line. It saves if any part of it does: nothing may stand between an agent and saving.
func readScript(text string) script {
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		if strings.Contains(text, "gm checkpoint") || strings.Contains(text, "git commit") {
			return script{class: Saves, mayWrite: true}
		}
		return script{class: Runs, mayWrite: true}
	}
	var s script
	saves, looks, moved := false, false, false
	syntax.Walk(file, func(node syntax.Node) bool {
		statement, _ := node.(*syntax.Stmt)
		if statement == nil {
			return true
		}
		s.mayWrite = s.mayWrite || slices.ContainsFunc(statement.Redirs, writesFile)
		words := commandWords(statement)
		switch line := strings.Join(words, " "); {
		case len(words) == 0:
		case startsWithAny(line, saving):
			saves, s.mayWrite = true, true
		case startsWithAny(line, assisting):
			moved = moved || words[0] == "cd"
		case len(words) == 3 && strings.HasSuffix(words[0], "sh") && strings.HasSuffix(words[1], "c"):
			inner := readScript(words[2])
			saves, looks = saves || inner.class == Saves, looks || inner.class != Saves
			s.mayWrite, s.edits = s.mayWrite || inner.mayWrite, append(s.edits, inner.edits...)
		case words[0] == "apply_patch" && !moved:
			s.mayWrite, s.edits = true, append(s.edits, parsePatch(strings.Join(words[1:], "\n")+hereDocument(statement))...)
		default:
			looks, s.mayWrite = true, s.mayWrite || !startsWithAny(line, looking)
		}
		return true
	})
	if s.class = Runs; saves || !looks {
		s.class = Saves
	}
	return s
}

func startsWithAny(line string, commands []string) bool {
	return slices.ContainsFunc(commands, func(command string) bool { return strings.HasPrefix(line+" ", command+" ") })
}

func writesFile(r *syntax.Redirect) bool {
	return strings.Contains(r.Op.String(), ">") && r.Op != syntax.DplOut && literal(r.Word) != "/dev/null"
}

func hereDocument(statement *syntax.Stmt) string {
	for _, r := range statement.Redirs {
		if r.Hdoc != nil {
			return literal(r.Hdoc)
		}
	}
	return ""
}

// commandWords returns a simple command's words, with one spelling for git and git gm however they are called.
func commandWords(statement *syntax.Stmt) []string {
	call, _ := statement.Cmd.(*syntax.CallExpr)
	if call == nil || len(call.Args) == 0 {
		return nil
	}
	words := make([]string, len(call.Args))
	for i, word := range call.Args {
		words[i] = literal(word)
	}
	words[0] = strings.TrimSuffix(path.Base(words[0]), ".exe")
	if words[0] == "git-gm" {
		return append([]string{"git", "gm"}, words[1:]...)
	}
	for words[0] == "git" && len(words) > 2 && strings.HasPrefix(words[1], "-") {
		if words[1] == "-C" || words[1] == "-c" {
			words = slices.Delete(words, 1, 2)
		}
		words = slices.Delete(words, 1, 2)
	}
	return words
}

// literal is a word's text without its quotes, and without whatever the shell would expand.
func literal(word *syntax.Word) string {
	var text strings.Builder
	syntax.Walk(word, func(node syntax.Node) bool {
		switch part := node.(type) {
		case *syntax.Lit:
			text.WriteString(part.Value)
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.Word, *syntax.DblQuoted:
			return true
		}
		return false
	})
	return text.String()
}
