package client

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// What commands do, by their first words.
var (
	saving = []string{
		"git add", "git commit", "git push", "git stash", "git switch -c", "git checkout -b", "git pull", "git fetch", "git merge", "git rebase",
		"git cherry-pick", "git revert", "git am", "git rm", "git restore --staged", "git gm checkpoint", "git gm summary", "git gm finish",
		"git gm release", "git gm remember", "git gm allow", "git gm sync", "git gm justify", "git mv", "git tag", "git worktree add",
		"git lfs push", "git lfs track", "gh pr create",
	}
	// assisting commands are how an agent finds out what to save, hands it in, and ends what it has started.
	assisting = []string{
		"pwd", "popd", "set", "git config", "git remote", "git gm phase", "git gm doctor",
		"echo", "printf", "true", "git status", "git branch", "git rev-parse", "git diff --stat", "git diff --name-only",
		"git diff --cached", "git diff --staged", "git gm status", "git gm check", "git gm budget", "git gm explain", "git gm help",
		"gh pr comment", "gh pr review", "gh pr ready", "gh issue comment", "gh issue create", "kill",
	}
	looking = []string{
		"cat", "ls", "head", "tail", "grep", "rg", "wc", "nl", "cut", "tr", "diff", "file", "stat", "which", "sed -n", "git diff", "git log",
		"git show", "git grep", "git blame", "git ls-files", "git gm scan", "git gm recall", "git gm log",
	}
	// wrappers run the command that follows their own options.
	wrappers = []string{"env", "command", "exec", "nice", "nohup", "sudo", "timeout", "xargs"}
	// wrapped are the programs that are looked for after a wrapper.
	wrapped = []string{"git", "git-gm", "rm"}
)

// script is what a command line will do, as far as its text tells.
type script struct {
	saves, checkpoints, looks, mayWrite bool
	edits                               []Edit
	background                          bool
	checkpointArgs                      []string
	removal                             Removal
	// dirs are the folders that it goes to, and dir the last of them. It is lost once it has gone where only the shell knows.
	dirs []string
	dir  string
	lost bool
}

// class is Saves if any part saves: nothing may stand between an agent and saving.
func (s script) class() Class {
	if s.saves || !s.looks {
		return Saves
	}
	return Runs
}

// readScript sorts a command line that starts in dir, or in the event's folder.
func readScript(text, dir string) script {
	var s script
	if dir != "" {
		s.dir = s.visit(dir)
	}
	s.read(text)
	return s
}

func (s *script) read(text string) {
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		s.looks = true
		s.mayWrite = true
		s.checkpoints = strings.Contains(text, "gm checkpoint")
		savesWithGit := strings.Contains(text, "git commit") || strings.Contains(text, "git push")
		s.saves = s.saves || s.checkpoints || savesWithGit
		return
	}
	s.readApart(file)
}

// readApart reads what a shell of its own runs, whose changes of folder end with it.
func (s *script) readApart(shell syntax.Node) {
	dir, lost := s.dir, s.lost
	filters := map[*syntax.Stmt]bool{}
	syntax.Walk(shell, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Subshell, *syntax.CmdSubst:
			if node != shell {
				s.readApart(node)
				return false
			}
		case *syntax.BinaryCmd:
			filters[node.Y] = node.Op == syntax.Pipe || node.Op == syntax.PipeAll
		case *syntax.Stmt:
			s.readStatement(node, filters[node])
		}
		return true
	})
	s.dir, s.lost = dir, lost
}

// readStatement takes one command. A filter reads what the one before it prints.
func (s *script) readStatement(statement *syntax.Stmt, filter bool) {
	s.mayWrite = s.mayWrite || slices.ContainsFunc(statement.Redirs, writesFile)
	s.background = s.background || statement.Background
	words, gitDir := commandWords(statement)
	if gitDir != "" {
		s.visit(gitDir)
	}
	s.readRemoval(statement, words, gitDir)
	switch line := strings.Join(words, " "); {
	case len(words) == 0:
	case line == "wait":
		s.background = false
	case words[0] == "cd" || words[0] == "pushd":
		folders := s.pathsOf(lastWord(statement))
		s.lost = s.lost || len(words) == 1 || len(folders) != 1 || folders[0] == "-"
		if !s.lost {
			s.dir = s.visit(folders[0])
		}
	case startsWithAny(line, saving):
		s.saves = true
		s.mayWrite = true
		if strings.HasPrefix(line, "git gm checkpoint") {
			s.checkpoints = true
			s.checkpointArgs = words[3:]
		}
	case startsWithAny(line, assisting), filter && startsWithAny(line, looking):
	case len(words) == 3 && strings.HasSuffix(words[0], "sh") && strings.HasSuffix(words[1], "c"):
		s.read(words[2])
	case words[0] == "apply_patch" && !s.lost:
		s.mayWrite = true
		for _, edit := range parsePatch(strings.Join(words[1:], "\n") + hereDocument(statement)) {
			edit.Path = s.resolve(edit.Path)
			edit.From = s.resolve(edit.From)
			s.edits = append(s.edits, edit)
		}
	default:
		s.looks = true
		s.mayWrite = s.mayWrite || !startsWithAny(line, looking)
	}
}

func (s *script) resolve(name string) string {
	if name == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.dir, name)
}

func (s *script) visit(dir string) string {
	dir = s.resolve(dir)
	s.dirs = append(s.dirs, dir)
	return dir
}

func lastWord(statement *syntax.Stmt) *syntax.Word {
	args := statement.Cmd.(*syntax.CallExpr).Args
	return args[len(args)-1]
}

// pathsOf expands a word as the shell will, but for patterns. It gives nothing where only the shell knows the result.
func (s *script) pathsOf(word *syntax.Word) []string {
	const maxPaths = 400
	home, _ := os.UserHomeDir() // with none, the shell has none either
	known := map[string]string{"HOME": home, "PWD": ".", "IFS": "\n"}
	isKnown := true
	env := expand.FuncEnviron(func(name string) string {
		isKnown = isKnown && known[name] != ""
		return known[name]
	})
	var paths []string
	for name, err := range expand.FieldsSeq(&expand.Config{Env: env}, word) {
		if err != nil || !isKnown || len(paths) == maxPaths {
			return nil
		}
		paths = append(paths, name)
	}
	return paths
}

// expands reports whether the shell will put other text in a word.
func expands(word *syntax.Word) (found bool) {
	syntax.Walk(word, func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.ParamExp, *syntax.CmdSubst:
			found = true
		}
		return !found
	})
	return found || literal(word) == "-" || strings.HasPrefix(literal(word), "~")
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

// commandWords returns a simple command's words, with one spelling for git and git gm however they are called,
// and the folder that git is given.
func commandWords(statement *syntax.Stmt) (words []string, gitDir string) {
	call, _ := statement.Cmd.(*syntax.CallExpr)
	if call == nil || len(call.Args) == 0 {
		return nil, ""
	}
	words = make([]string, len(call.Args))
	for i, word := range call.Args {
		words[i] = literal(word)
	}
	program := func(word string) string { return strings.TrimSuffix(path.Base(word), ".exe") }
	if slices.Contains(wrappers, program(words[0])) {
		words = words[max(0, slices.IndexFunc(words, func(word string) bool { return slices.Contains(wrapped, program(word)) })):]
	}
	words[0] = program(words[0])
	if words[0] == "git-gm" {
		return append([]string{"git", "gm"}, words[1:]...), ""
	}
	for words[0] == "git" && len(words) > 2 && strings.HasPrefix(words[1], "-") {
		if words[1] == "-C" {
			gitDir = words[2]
		}
		if words[1] == "-C" || words[1] == "-c" {
			words = slices.Delete(words, 1, 2)
		}
		words = slices.Delete(words, 1, 2)
	}
	return words, gitDir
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
