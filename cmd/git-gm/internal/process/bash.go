package process

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// bashCommands look like any other command to a parser, and a plain sh lacks them.
var bashCommands = []string{"source", "pushd", "popd", "shopt", "mapfile", "readarray"}

// needsBash reports whether a script uses what a plain sh lacks. Debian's sh refuses most of that,
// and reads "make test &>log" as a command in the background, which always succeeds.
func needsBash(script string, file *syntax.File) bool {
	firstLine, _, _ := strings.Cut(script, "\n")
	if strings.HasPrefix(firstLine, "#!") && strings.Contains(firstLine, "bash") {
		return true
	}
	_, err := syntax.NewParser(syntax.Variant(syntax.LangPOSIX)).Parse(strings.NewReader(script), "")
	return err != nil || anyStatement(file, isOfBash)
}

func isOfBash(stmt *syntax.Stmt) bool {
	switch cmd := stmt.Cmd.(type) {
	case *syntax.TestClause, *syntax.ArithmCmd, *syntax.LetClause:
		return true
	case *syntax.DeclClause:
		return cmd.Variant.Value == "declare"
	case *syntax.CallExpr:
		name := commandName(stmt)
		setsPipefail := name == "set" && slices.ContainsFunc(cmd.Args, func(arg *syntax.Word) bool { return arg.Lit() == "pipefail" })
		return setsPipefail || slices.Contains(bashCommands, name)
	}
	return false
}
