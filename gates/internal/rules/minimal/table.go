package minimal

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"gitgm/gates/internal/code/source"
)

// shortestChain is the number of branches from which a table reads better.
const shortestChain = 4

var (
	comparison = shapesOf("$A [[== | is | in]] $B")
	outcome    = shapesOf("return $E;", "$A = $E;")
)

// row is one branch of a chain, reduced to what all its branches must share.
type row struct{ subject, effect string }

// tables finds chains of ifs that only map one value to another.
func (f *function) tables(block []source.Statement, branches int) []advice {
	var all []advice
	for i := 0; i < len(block); i++ {
		if subject, n := f.conditionals(block[i]); n >= branches {
			all = append(all, f.table(block[i], subject, n))
		}
		if block[i].Kind != source.If || block[i].ElseIf {
			continue
		}
		chain, statements := f.chain(block[i:])
		i += statements - 1
		if len(chain) >= branches {
			first, _ := f.rowOf(chain[0])
			all = append(all, f.table(chain[0], first.subject, len(chain)))
		}
	}
	return all
}

func (f *function) table(at source.Statement, subject string, branches int) advice {
	return advice{
		rule: Table, line: f.lineOf(at), about: subject,
		message: fmt.Sprintf("these %d branches only map %s to a result", branches, subject), next: "put them in " + f.dialect.lookupTable,
	}
}

var conditional = shapesOf("[[return | $a = | ]] $C ? $E : $ELSE")

// conditionals counts the links of a chain such as "x == 1 ? a : x == 2 ? b : c".
func (f *function) conditionals(s source.Statement) (subject string, links int) {
	if s.Kind != source.Simple || !f.dialect.conditionalOperator || s.To-s.From > longestForm {
		return "", 0
	}
	rest := wordsOf(f.file, s.Head)
	if len(rest) > 0 && rest[:1].has("const", "let", "var") {
		rest = rest[1:]
	}
	for ; rest.has("?"); links++ {
		bound := conditional.match(rest)
		if bound == nil || !isData(bound["$E"]) {
			break
		}
		next, compares := subjectOf(bound["$C"])
		if !compares || links > 0 && next != subject {
			break
		}
		subject = next
		rest = bound["$ELSE"]
	}
	return subject, links
}

// chain returns the like branches that start a block, and how many statements they take.
func (f *function) chain(block []source.Statement) (branches []source.Statement, statements int) {
	first, ok := f.rowOf(block[0])
	for goesOn := ok; goesOn && statements < len(block); {
		var like []source.Statement
		like, goesOn = f.likeBranches(block[statements], first)
		if len(like) > 0 {
			branches = append(branches, like...)
			statements++
		}
	}
	return branches, max(1, statements)
}

// likeBranches follows one if through its else-ifs, and reports whether the next statement may carry the chain on.
func (f *function) likeBranches(s source.Statement, first row) (branches []source.Statement, goesOn bool) {
	for ; ; s = s.Else[0] {
		if next, isRow := f.rowOf(s); !isRow || next != first {
			return branches, false
		}
		branches = append(branches, s)
		switch {
		case s.Else == nil:
			return branches, true
		case s.Else[0].ElseIf:
		case f.effectOf(s.Else) == first.effect:
			return append(branches, s.Else[0]), false
		default:
			return branches, false
		}
	}
}

func (f *function) rowOf(s source.Statement) (row, bool) {
	if s.Kind != source.If {
		return row{}, false
	}
	subject, compares := subjectOf(wordsOf(f.file, s.Head))
	if !compares {
		return row{}, false
	}
	effect := f.effectOf(s.Body)
	return row{subject, effect}, effect != ""
}

// effectOf tells what a branch does with its value or its function; "" if it does more.
func (f *function) effectOf(branch []source.Statement) string {
	if len(branch) != 1 {
		return ""
	}
	body := formOf(f.file, branch)
	if bound := outcome.match(body); bound != nil && isData(bound["$E"]) {
		return body[0].text + bound["$A"].String()
	}
	if bound := forwarding.match(body); bound != nil && len(bound["$F"]) <= 3 {
		return "call " + bound["$E"].String()
	}
	return ""
}

// subjectOf reads "x == 1" and "x == 1 || x == 2".
func subjectOf(condition form) (subject string, ok bool) {
	for len(condition) > 0 {
		end := slices.IndexFunc(condition, func(w word) bool { return w.text == "||" })
		if end < 0 {
			end = len(condition)
		}
		bound := comparison.match(condition[:end])
		if bound == nil {
			return "", false
		}
		variable := bound["$A"]
		key := bound["$B"]
		if !isConstant(key) {
			variable, key = key, variable
		}
		if !isConstant(key) || subject != "" && subject != variable.String() {
			return "", false
		}
		subject = variable.String()
		condition = condition[min(len(condition), end+1):]
	}
	return subject, subject != ""
}

func isConstant(f form) bool {
	last := f[len(f)-1]
	if source.Nesting(f[0].text) > 0 { // in ("a", "b")
		return isData(f) && len(f) > 2 && isConstant(f[1:2])
	}
	isLiteral := last.text == "null" || last.kind == source.String || last.kind == source.Number
	return isLiteral || last.kind == source.Identifier && unicode.IsUpper(rune(last.text[0]))
}

// isData reports whether a value can be worked out ahead of time, to stand in a table.
func isData(value form) bool {
	for i, w := range value {
		call := w.text == "(" && i > 0 && value[i-1].kind == source.Identifier
		computed := w.kind == source.Operator && !slices.Contains([]string{",", ".", ":", "-", "(", ")", "[", "]", "{", "}"}, w.text)
		multiplies := w.text == "*" && i > 0 && i+1 < len(value)
		if multiplies && isConstant(value[i-1:i]) && isConstant(value[i+1:]) { // 24 * 60
			continue
		}
		isTemplate := strings.HasPrefix(w.text, "`") && strings.Contains(w.text, "$")
		formatted := w.kind == source.String && (w.text[0] == 'f' || isTemplate)
		if call || computed || formatted {
			return false
		}
	}
	return true
}
