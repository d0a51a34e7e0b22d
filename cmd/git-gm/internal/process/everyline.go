package process

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"gitgm/gitops/shellword"
)

// EveryLine rewrites a script so that it ends at its first command that fails, where a shell would go by the last.
// "sh -e" is not enough: it passes over "! cmd", "a && b" and "cmd | tee log", and breaks "cmd; status=$?".
// The script's own text and line numbers stay, and a single command is returned as it is.
func EveryLine(script string) (string, error) {
	// A plan that was saved on Windows ends its lines so, and a shell would take the CR for part of a word.
	script = strings.ReplaceAll(script, "\r\n", "\n")
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return "", fmt.Errorf("it is no shell command: %w", err)
	}
	r := rewriter{script: script, file: file, collectsJobs: waitsForAll(file)}
	r.list(file.Stmts, position{leave: "exit", last: true})
	if len(r.edits) > 0 {
		script = checkFunction + r.apply()
	}
	if r.collectsJobs {
		script = waitFunction + script
	}
	if needsBash(r.script, file) {
		script = "exec bash -c " + shellword.Literal(script)
	}
	return script, nil
}

// IsEmpty reports whether a script has only comments and blank lines.
func IsEmpty(script string) bool {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	return err == nil && len(file.Stmts) == 0
}

// waitFunction stands in for a bare "wait", which succeeds however its jobs ended.
const waitFunction = `gm_jobs=; gm_wait() { gm_code=0; for gm_job in $gm_jobs; do wait "$gm_job" || gm_code=$?; done; gm_jobs=; wait; return "$gm_code"; }; `

// checkFunction takes an exit code and its command, which may have failed without a word.
const checkFunction = `gm_check() { [ "$1" = 0 ] || printf 'failed: %s\n' "$2" >&2; return "$1"; }; `

// position is where a statement stands.
type position struct {
	// leave is what passes a failure up from here: exit, or return.
	leave string
	// last is set where the statement's exit code becomes that of the script or the function.
	last bool
	// repeats is set in a loop's own body, where the next round would hide a failure.
	repeats bool
}

// edit puts text in place of the script's bytes from one offset to another.
type edit struct {
	from, to uint
	text     string
}

type rewriter struct {
	script string
	file   *syntax.File
	edits  []edit
	// collectsJobs is set when the commands in the background count too.
	collectsJobs bool
	// lenient is set from "set +e" to "set -e".
	lenient bool
}

func (r *rewriter) insert(at syntax.Pos, text string) {
	r.edits = append(r.edits, edit{at.Offset(), at.Offset(), text})
}

func (r *rewriter) apply() string {
	slices.SortStableFunc(r.edits, func(a, b edit) int { return int(a.from) - int(b.from) })
	var out strings.Builder
	var done uint
	for _, e := range r.edits {
		out.WriteString(r.script[done:e.from] + e.text)
		done = e.to
	}
	return out.String() + r.script[done:]
}

// list makes each statement count.
func (r *rewriter) list(stmts []*syntax.Stmt, at position) {
	for i, stmt := range stmts {
		isFinal := i == len(stmts)-1
		if lenient, sets := setsErrexit(stmt); sets {
			r.lenient = lenient
		}
		if r.collectsJobs && !r.lenient {
			r.collectJobs(stmt)
		}
		isHandled := !isFinal && readsStatus(stmts[i+1], r.file)
		if r.lenient || stmt.Background || isHandled {
			continue
		}
		here := position{leave: at.leave, last: at.last && isFinal}
		and, isCondition := asCondition(stmt)
		switch {
		case !isCondition:
			r.statement(stmt, here)
		case here.last:
			continue // left as it is, so that a failed condition at the end still fails the script
		default:
			r.condition(and, here)
		}
		if !isFinal || at.repeats {
			r.check(stmt, at.leave)
		}
	}
}

// collectJobs notes a command that goes to the background, and makes a "wait" ask how each ended.
func (r *rewriter) collectJobs(stmt *syntax.Stmt) {
	switch {
	case stmt.Background:
		after := stmt.Semicolon.Offset() + uint(len("&"))
		r.edits = append(r.edits, edit{after, after, ` gm_jobs="$gm_jobs $!";`})
	case isBareWait(stmt):
		r.insert(stmt.Cmd.Pos(), "gm_")
	}
}

// check follows a statement on its own line, so that a here-document stays where it is.
func (r *rewriter) check(stmt *syntax.Stmt, leave string) {
	end := endOf(stmt)
	name, _, _ := strings.Cut(r.script[stmt.Pos().Offset():end.Offset()], "\n")
	r.insert(end, fmt.Sprintf("; gm_check $? %s || %s $?", shellword.Literal(name), leave))
}

// condition turns "a && b" into "if a; then b; fi".
func (r *rewriter) condition(and *syntax.BinaryCmd, at position) {
	r.insert(and.X.Pos(), "if ")
	r.edits = append(r.edits, edit{and.OpPos.Offset(), and.OpPos.Offset() + uint(len("&&")), "; then "})
	r.statement(and.Y, at)
	r.insert(endOf(and.Y), "; fi")
}

// statement makes those within one count. Conditions and what is negated may fail, and are left alone.
func (r *rewriter) statement(stmt *syntax.Stmt, at position) {
	if stmt.Negated {
		return
	}
	loop := position{leave: at.leave, last: at.last, repeats: true}
	switch cmd := stmt.Cmd.(type) {
	case *syntax.Block:
		r.list(cmd.Stmts, at)
	case *syntax.Subshell:
		lenient := r.lenient
		r.list(cmd.Stmts, position{leave: "exit", last: at.last})
		r.lenient = lenient
	case *syntax.IfClause:
		for branch := cmd; branch != nil; branch = branch.Else {
			r.list(branch.Then, at)
		}
	case *syntax.CaseClause:
		for _, item := range cmd.Items {
			r.list(item.Stmts, at)
		}
	case *syntax.ForClause:
		r.list(cmd.Do, loop)
	case *syntax.WhileClause:
		r.list(cmd.Do, loop)
	case *syntax.FuncDecl:
		lenient := r.lenient
		r.statement(cmd.Body, position{leave: "return", last: true})
		r.lenient = lenient
	case *syntax.BinaryCmd:
		r.binary(cmd, at)
	}
}

func (r *rewriter) binary(cmd *syntax.BinaryCmd, at position) {
	// The exit code of the left side decides what follows, so it must stay what it is.
	left := position{leave: at.leave, last: true}
	switch cmd.Op {
	case syntax.AndStmt:
		r.statement(cmd.X, left)
	case syntax.OrStmt:
		r.attempt(cmd.X)
	default:
		if onlyShows(cmd) {
			r.shownPipe(cmd, left)
			return
		}
	}
	r.statement(cmd.Y, at)
}

// attempt makes the commands of a group count, whose failure the script goes on from: "{ a; b; } || c".
func (r *rewriter) attempt(group *syntax.Stmt) {
	switch cmd := group.Cmd.(type) {
	case *syntax.Subshell:
		r.statement(group, position{leave: "exit", last: true})
	case *syntax.Block:
		// Only a function can be left halfway, and a jump would mean something else in one.
		if group.Negated || anyStatement(cmd, isJump) {
			return
		}
		r.insert(group.Pos(), "{ gm_group() ")
		r.list(cmd.Stmts, position{leave: "return", last: true})
		r.insert(endOf(group), `; gm_group "$@"; }`)
	}
}

// shownPipe makes "a | tee log" fail if either side does. Not every sh has pipefail,
// so both exit codes go through descriptor 8 to a reader, while 9 carries the output past that.
func (r *rewriter) shownPipe(pipe *syntax.BinaryCmd, at position) {
	r.insert(pipe.X.Pos(), "{ { { ( ")
	r.statement(pipe.X, at)
	r.insert(pipe.OpPos, " ) 8>&- 9>&-; echo $? >&8; } ")
	r.insert(pipe.Y.Pos(), "{ ")
	// Reading on spares the left side a broken pipe, after head has had enough.
	r.insert(endOf(pipe.Y), ` || echo $? >&8; cat >/dev/null; } >&9; } 8>&1 | `+
		`( gm_code=1; while read -r gm_code_read; do gm_code=$gm_code_read; [ "$gm_code" = 0 ] || break; done; cat >/dev/null; exit "$gm_code" ); } 9>&1`)
}

// endOf is where a statement ends, before its semicolon and the text of its here-documents.
func endOf(stmt *syntax.Stmt) syntax.Pos {
	end := stmt.Pos()
	switch cmd := stmt.Cmd.(type) {
	case nil:
	case *syntax.BinaryCmd:
		end = endOf(cmd.Y)
	case *syntax.FuncDecl:
		end = endOf(cmd.Body)
	case *syntax.TimeClause:
		end = cmd.End()
		if cmd.Stmt != nil {
			end = endOf(cmd.Stmt)
		}
	default:
		end = cmd.End()
	}
	for _, redirect := range stmt.Redirs {
		if redirect.Word.End().After(end) {
			end = redirect.Word.End()
		}
	}
	return end
}
