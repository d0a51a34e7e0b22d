package golang

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"gitgm/gates/internal/code/breaks/checker"
)

// twinsIn finds the keys, cases and entries that stand twice in a literal or a switch.
// It goes by their text where it has no value for them, so it also sees those of other projects' types.
func (t *typed) twinsIn(node ast.Node) []checker.Fault {
	switch node := node.(type) {
	case *ast.CompositeLit:
		return t.twinElements(node)
	case *ast.SwitchStmt:
		if node.Tag == nil {
			return nil // its cases are conditions, and may all be false
		}
		return t.twinsAmong(casesOf(node.Body), "")
	case *ast.TypeSwitchStmt:
		return t.twinsAmong(casesOf(node.Body), "")
	}
	return nil
}

func casesOf(body *ast.BlockStmt) []ast.Expr {
	var cases []ast.Expr
	for _, statement := range body.List {
		clause := statement.(*ast.CaseClause)
		cases = append(cases, clause.List...)
		if clause.List == nil {
			cases = append(cases, &ast.Ident{NamePos: clause.Pos(), Name: "default"})
		}
	}
	return cases
}

func (t *typed) twinElements(literal *ast.CompositeLit) []checker.Fault {
	var keys []ast.Expr
	for _, element := range literal.Elts {
		if pair, isPair := element.(*ast.KeyValueExpr); isPair {
			keys = append(keys, pair.Key)
		}
	}
	_, isStruct := shapeOf(pointee(t.info.TypeOf(literal))).(*types.Struct)
	switch {
	case isStruct:
		return t.twinsAmong(keys, typeName(t.info.TypeOf(literal)))
	case len(keys) > 0:
		return t.twinsAmong(keys, "")
	case t.isRegistry(literal):
		// A list that is full of repeats is a table.
		if twins := t.twinsAmong(literal.Elts, ""); len(twins) <= len(literal.Elts)/4 {
			return twins
		}
	}
	return nil
}

// isRegistry reports whether a literal is a list of names or strings, one to a line, that is a variable's value or a function's result.
// Other lists, such as a command's arguments or what a test expects, may well repeat themselves.
func (t *typed) isRegistry(literal *ast.CompositeLit) bool {
	if _, isList := literal.Type.(*ast.ArrayType); !isList || isTest(t.path) {
		return false
	}
	switch t.parents[literal].(type) {
	case *ast.ValueSpec, *ast.ReturnStmt, *ast.AssignStmt, *ast.KeyValueExpr:
	default:
		return false
	}
	previous := 0
	for _, element := range literal.Elts {
		line := t.line(element.Pos())
		if line == previous || mayRepeat(element) {
			return false
		}
		previous = line
	}
	return true
}

// mayRepeat reports whether an entry is a number, an empty string or a command's flag.
func mayRepeat(entry ast.Expr) bool {
	literal, isLiteral := entry.(*ast.BasicLit)
	return isLiteral && (literal.Kind != token.STRING || len(literal.Value) == len(`""`) || literal.Value[1] == '-')
}

func (t *typed) twinsAmong(entries []ast.Expr, owner string) []checker.Fault {
	var faults []checker.Fault
	seen := map[string]ast.Expr{}
	for _, entry := range entries {
		key := t.identity(entry)
		if twin := seen[key]; twin != nil && key != "" {
			faults = append(faults, t.doubled(checker.Symbol(owner, types.ExprString(entry)), entry.Pos(), twin.Pos()))
		}
		seen[key] = entry
	}
	return faults
}

// identity is equal for two entries that mean the same. It is empty for one that may mean something else each time.
func (t *typed) identity(entry ast.Expr) string {
	recorded := t.info.Types[entry]
	if recorded.Value != nil && recorded.Value.Kind() != constant.Unknown && isKnown(recorded.Type) {
		return recorded.Type.String() + " " + recorded.Value.ExactString()
	}
	if isPlain(entry) {
		return types.ExprString(entry)
	}
	return ""
}

// isPlain reports whether an expression is a literal or a name, with no call in it.
func isPlain(expression ast.Expr) bool {
	switch e := expression.(type) {
	case *ast.Ident, *ast.BasicLit:
		return true
	case *ast.SelectorExpr:
		return isPlain(e.X)
	case *ast.StarExpr:
		return isPlain(e.X)
	}
	return false
}
