package step

import (
	"slices"
	"strings"

	"gitgm/gitops/shellword"
)

// Blank is an argument that the user is to fill in.
const Blank = "..."

type command struct {
	// program is empty for git gm itself.
	program string
	// worktree is where git is to act, if not in the current folder.
	worktree string
	args     []string
	// shell is syntax that follows the words unquoted.
	shell      string
	savesFirst bool
}

// GM is a command of git gm's. Each argument is one word, and is quoted when it is shown.
func GM(args ...string) Step { return Program("", args...) }

// Git is a command of git's.
func Git(args ...string) Step { return Program("git", args...) }

// Program is a command of any other program.
func Program(name string, args ...string) Step {
	return Step{[]part{{command: &command{program: name, args: slices.Clone(args)}}}}
}

// With adds arguments to the step's last command.
func (s Step) With(args ...string) Step {
	return s.changeLast(func(c *command) { c.args = slices.Concat(c.args, args) })
}

// Shell ends the step's last command with shell syntax, such as a redirection. The caller quotes what needs it.
func (s Step) Shell(syntax string) Step {
	return s.changeLast(func(c *command) { c.shell = syntax })
}

func (s Step) changeLast(change func(*command)) Step {
	changed := Join(s)
	last := &changed.parts[len(changed.parts)-1]
	copied := *last.command
	change(&copied)
	last.command = &copied
	return changed
}

// In makes the step's commands act in a worktree, as git -C does.
func (s Step) In(worktree string) Step {
	changed := Join(s)
	for i, p := range changed.parts {
		if p.command != nil && p.command.worktree == "" {
			copied := *p.command
			copied.worktree = worktree
			changed.parts[i].command = &copied
		}
	}
	return changed
}

// Path makes a path an argument that is not taken for a flag.
func Path(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}

// QuotePath makes a path one word of a shell command, which is not taken for a flag.
func QuotePath(path string) string { return shellword.Quote(Path(path)) }

func (c *command) String() string {
	words := c.start()
	for _, arg := range c.allArgs() {
		if arg == Blank {
			words = append(words, `"..."`)
		} else {
			words = append(words, shellword.Quote(arg))
		}
	}
	if c.shell != "" {
		words = append(words, c.shell)
	}
	line := strings.Join(words, " ")
	if c.worktree != "" && c.program != "git" && words[0] != "git" {
		// Only git has -C. The brackets leave the user's shell where it is.
		return "(cd " + shellword.Quote(c.worktree) + " && " + line + ")"
	}
	return line
}

// allArgs is the arguments with any flags of [AddFlags]. A step that has the flag keeps its own.
func (c *command) allArgs() []string {
	if c.program != "" {
		return c.args
	}
	flags := addedFlags(c.args)
	if len(flags) == 0 || slices.Contains(c.args, flags[0]) {
		return c.args
	}
	return slices.Concat(c.args, flags)
}

// start is the words that come before the arguments.
func (c *command) start() []string {
	git := []string{"git"}
	if c.worktree != "" {
		git = append(git, "-C", shellword.Quote(c.worktree))
	}
	if c.program == "git" {
		return git
	}
	if c.program != "" {
		return []string{c.program}
	}
	if self := executable(); self != "" {
		return []string{shellword.Quote(self)}
	}
	return append(git, "gm")
}
