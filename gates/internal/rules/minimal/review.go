package minimal

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/internal/code/manifest"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/code/words"
	"gitgm/gates/internal/gate"
)

// function is a function that a change adds or edits, or a stretch of code outside any.
type function struct {
	*source.Function
	file       *source.File
	dialect    *dialect
	project    func() manifest.Project // reading it costs, so it waits for a match
	statements []source.Statement
}

func newFunction(fn *source.Function, file *source.File, project func() manifest.Project) *function {
	return &function{Function: fn, file: file, dialect: dialects[file.Language], project: project, statements: file.Statements(fn.BodyRange())}
}

// advice is a finding that has no path yet.
type advice struct {
	rule    *gate.Rule
	line    int
	message string
	next    string
	about   string // the variable, by which a chain or a loop is known before and after a change
}

// review judges a new function. Once something ready-made can replace
// all of it, its insides need no remark.
func (f *function) review(on func(...*gate.Rule) bool) []advice {
	for _, whole := range slices.Concat(f.native(), f.wrapper()) {
		if on(whole.rule) {
			return []advice{whole}
		}
	}
	return append(f.readable(), f.structures(shortestChain)...)
}

// structures finds the chains of at least so many branches, and the loops, that could be data or an expression.
func (f *function) structures(branches int) (all []advice) {
	eachBlock(f.statements, func(block []source.Statement) {
		all = slices.Concat(all, f.tables(block, branches), f.pipelines(block))
	})
	return all
}

func eachBlock(block []source.Statement, visit func([]source.Statement)) {
	if len(block) == 0 {
		return
	}
	visit(block)
	for _, s := range block {
		eachBlock(s.Body, visit)
		eachBlock(s.Else, visit)
		eachBlock(s.Closures, visit)
	}
}

func (f *function) lineOf(s source.Statement) int { return int(f.file.Tokens[s.From].Line) }

// bodyForm is the function's body, with the return that an arrow implies.
func (f *function) bodyForm() form {
	if f.BodyStart > 0 && f.file.Tokens[f.BodyStart-1].Text == "=>" {
		return simpleForm(f.dialect, append(marks("return"), wordsOf(f.file, f.BodyRange())...))
	}
	return formOf(f.file, f.statements)
}

// emptyGuard is a first statement that only spares the rest an empty input.
var emptyGuard = shapesOf("if [[len($S) == 0 | $S.length == 0 | !$S.length | !$S | $S == null]] { return $_; }")

// native finds a function that writes again what the language or a dependency has.
func (f *function) native() []advice {
	if len(f.Body) > longestHelper || f.file.Constraint != "" || len(f.statements) == 0 {
		return nil
	}
	body := f.bodyForm()
	names := namesOf(f.Name)
	if guard := statementForm(f.file, f.statements[0]); len(guard) < len(body) && emptyGuard.match(guard) != nil {
		body = body[len(guard):]
	}
	for _, r := range f.dialect.catalog().Functions {
		use, fits := r.fits(f, body)
		if !fits && r.named(f, names) {
			use, _, _ = strings.Cut(r.Use, "($")
			use = strings.TrimPrefix(use, "$S")
			fits = true
		}
		if !fits {
			continue
		}
		if provider, offered := r.offeredBy(f.project()); offered {
			return []advice{{rule: Native, line: f.Line, message: fmt.Sprintf("%s rewrites what %s has: %s", f.Symbol(), provider, use), next: "use " + use}}
		}
	}
	return nil
}

// pipelines finds loops that only fill the variable declared just above them.
func (f *function) pipelines(block []source.Statement) []advice {
	var all []advice
	for i := 1; i < len(block); i++ {
		loop := block[i]
		if loop.To-loop.From > longestForm || loop.Kind != source.Loop && !wordsOf(f.file, loop.Head).has("forEach") {
			continue
		}
		code := statementForm(f.file, loop)
		if code[0].text != "for" || f.dialect.loopVariableOutlives && f.usedAfter(loop, code[3].text) {
			continue
		}
		if code.acts() {
			continue
		}
		code = append(f.declaration(block[:i], code), code...)
		for _, r := range f.dialect.catalog().Pipelines {
			use, fits := r.fits(f, code)
			if !fits {
				continue
			}
			if _, offered := r.offeredBy(f.project()); offered {
				all = append(all, advice{
					rule: Pipeline, line: f.lineOf(loop), about: code[0].text,
					message: fmt.Sprintf("this loop only builds %s, which is %s", code[0].written, use), next: "write that expression",
				})
				break
			}
		}
	}
	return all
}

// actions are the first words of calls that are made for their effect.
var actions = strings.Fields("remove delete save write send insert update run execute pop shift install start submit spawn register upload post")

// acts reports whether a loop does something to the world, which an expression would hide.
func (f form) acts() bool {
	for i := 1; i < len(f); i++ {
		if f[i].text == "(" && f[i-1].kind == source.Identifier {
			if parts := words.Split(f[i-1].text); len(parts) > 0 && slices.Contains(actions, parts[0]) {
				return true
			}
		}
	}
	return false
}

// declaration returns the statement that the loop builds on: the nearest of the few
// simple ones above it that sets one of its variables.
func (f *function) declaration(above []source.Statement, loop form) form {
	const reach = 3
	var between form
	for _, s := range slices.Backward(above[max(0, len(above)-reach):]) {
		if s.Kind != source.Simple {
			break
		}
		code := statementForm(f.file, s)
		assigns := len(code) > 1 && code[1].text == "="
		if assigns && loop.has(code[0].text) && !between.has(code[0].text) {
			return code
		}
		between = append(between, code...)
	}
	return nil
}

// usedAfter reports whether the code after a loop reads its variable, which a comprehension would hide.
func (f *function) usedAfter(loop source.Statement, name string) bool {
	rest := f.file.Tokens[loop.To:f.BodyRange().To]
	i := slices.IndexFunc(rest, func(t source.Token) bool { return t.Text == name })
	if i <= 0 || rest[i-1].Text == "." {
		return false
	}
	isSetAgain := rest[i-1].Text == "for" || source.TextAt(rest, i+1) == "="
	return !isSetAgain
}
