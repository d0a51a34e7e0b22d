package process

import (
	"path"
	"slices"
	"strings"

	"gitgm/gitops/shellword"

	"mvdan.cc/sh/v3/syntax"
)

// The commands by which a script's idioms are known.
var (
	// jumps leave the script, a function or a loop.
	jumps = []string{"exit", "return", "break", "continue"}
	// tests only ask.
	tests = []string{"[", "test", "command", "type", "which"}
	// preparations set the shell up, and check nothing.
	preparations = []string{".", "source", "set", "unset"}
	// viewers pass their input on, and succeed whatever it says.
	viewers = []string{"tee", "cat", "tail", "head", "sed", "cut", "tr", "sort", "uniq", "column", "nl", "wc", "less", "more", "ts", "jq", "xcpretty"}
	// endless may write until their reader goes.
	endless = []string{"yes", "cat", "tail", "tr"}
	// printers show an exit code without acting on it.
	printers = []string{"echo", "printf"}
	// killers end another process.
	killers = []string{"kill", "pkill", "killall"}
)

// commandName is the program or builtin that a simple command runs, or "".
func commandName(stmt *syntax.Stmt) string {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) == 0 {
		return ""
	}
	_, name := path.Split(call.Args[0].Lit())
	return name
}

// hasFlag reports whether a simple command has a flag, by its letter or its long name.
func hasFlag(stmt *syntax.Stmt, letter, long string) bool {
	var args []string
	for _, arg := range stmt.Cmd.(*syntax.CallExpr).Args[1:] {
		args = append(args, arg.Lit())
	}
	return shellword.HasFlag(args, letter, long)
}

// anyStatement reports whether a statement at any depth fits.
func anyStatement(node syntax.Node, fits func(*syntax.Stmt) bool) bool {
	for inner := range syntax.Preorder(node) {
		if stmt, ok := inner.(*syntax.Stmt); ok && fits(stmt) {
			return true
		}
	}
	return false
}

// waitsForAll knows "lint & test & wait". A script that kills a job, as it does a server, expects that to end badly.
func waitsForAll(file *syntax.File) bool {
	kills := func(stmt *syntax.Stmt) bool { return slices.Contains(killers, commandName(stmt)) }
	return anyStatement(file, isBareWait) && !anyStatement(file, kills)
}

func isBareWait(stmt *syntax.Stmt) bool {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	isOneWord := ok && len(call.Assigns) == 0 && len(call.Args) == 1
	return isOneWord && call.Args[0].Lit() == "wait"
}

// asCondition knows the "a && b" in which a may well fail: "grep -q TODO x && exit 1", "[ -f .env ] && . ./.env".
func asCondition(stmt *syntax.Stmt) (*syntax.BinaryCmd, bool) {
	and, ok := stmt.Cmd.(*syntax.BinaryCmd)
	if !ok || and.Op != syntax.AndStmt {
		return nil, false
	}
	return and, endsInJump(and) || isTest(and.X) && isPreparation(and.Y)
}

func endsInJump(and *syntax.BinaryCmd) bool {
	last := and.Y
	if block, ok := last.Cmd.(*syntax.Block); ok && len(block.Stmts) > 0 {
		last = block.Stmts[len(block.Stmts)-1]
	}
	return isJump(last)
}

func isJump(stmt *syntax.Stmt) bool { return slices.Contains(jumps, commandName(stmt)) }

func isTest(stmt *syntax.Stmt) bool {
	_, bracketed := stmt.Cmd.(*syntax.TestClause)
	return bracketed || slices.Contains(tests, commandName(stmt))
}

func isPreparation(stmt *syntax.Stmt) bool {
	switch cmd := stmt.Cmd.(type) {
	case *syntax.DeclClause:
		return true
	case *syntax.CallExpr:
		return len(cmd.Args) == 0 || slices.Contains(preparations, commandName(stmt))
	}
	return false
}

// onlyShows reports whether a pipe's last command says nothing of how the one before it went.
// Any other, such as grep, is the check itself: its input may come from a command that is meant to fail.
func onlyShows(pipe *syntax.BinaryCmd) bool {
	viewer := commandName(pipe.Y)
	switch {
	case viewer == "grep":
		return hasFlag(pipe.Y, "v", "--invert-match") && !hasFlag(pipe.Y, "q", "--quiet")
	case viewer == "jq" && hasFlag(pipe.Y, "e", "--exit-status"):
		return false
	}
	stopsEarly := viewer == "head" || viewer == "sed"
	return slices.Contains(viewers, viewer) && (!stopsEarly || !slices.Contains(endless, commandName(firstOf(pipe.X))))
}

// firstOf is the statement within one that runs first.
func firstOf(stmt *syntax.Stmt) *syntax.Stmt {
	switch cmd := stmt.Cmd.(type) {
	case *syntax.BinaryCmd:
		return firstOf(cmd.X)
	case *syntax.IfClause:
		if len(cmd.Cond) > 0 {
			return firstOf(cmd.Cond[0])
		}
	}
	return stmt
}

// readsStatus reports whether a statement takes care of the exit code of the one before it.
// To print the code is not enough, nor to keep it in a variable that is only printed.
func readsStatus(stmt *syntax.Stmt, file *syntax.File) bool {
	first := firstOf(stmt)
	if !actsOn(first, "?") && !actsOn(first, "PIPESTATUS") {
		return false
	}
	call, ok := first.Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) > 0 {
		return true
	}
	return slices.ContainsFunc(call.Assigns, func(kept *syntax.Assign) bool {
		return anyStatement(file, func(later *syntax.Stmt) bool { return actsOn(later, kept.Name.Value) })
	})
}

// actsOn reports whether a statement's own words use a variable, other than to print it.
func actsOn(stmt *syntax.Stmt, variable string) bool {
	var reader syntax.Node
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CaseClause:
		reader = cmd.Word
	case *syntax.CallExpr, *syntax.DeclClause, *syntax.TestClause, *syntax.ArithmCmd:
		reader = cmd
	default:
		return false
	}
	found := false
	syntax.Walk(reader, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.ParamExp:
			found = found || node.Param != nil && node.Param.Value == variable
		case *syntax.Word:
			// Arithmetic names a variable without a dollar sign.
			found = found || node.Lit() == variable && variable != "?"
		case *syntax.CmdSubst:
			return false
		}
		return true
	})
	return found && !slices.Contains(printers, commandName(stmt))
}

// setsErrexit reads "set +e", by which a script says that its commands may fail, and "set -e".
func setsErrexit(stmt *syntax.Stmt) (lenient, sets bool) {
	if commandName(stmt) != "set" {
		return false, false
	}
	args := stmt.Cmd.(*syntax.CallExpr).Args
	for i := 1; i < len(args); i++ {
		word := args[i].Lit()
		if word == "errexit" {
			return strings.HasPrefix(args[i-1].Lit(), "+"), true
		}
		if strings.IndexAny(word, "+-") == 0 && strings.Contains(word, "e") {
			return word[0] == '+', true
		}
	}
	return false, false
}
