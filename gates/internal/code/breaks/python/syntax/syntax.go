// Package syntax parses the tokens of a Python file into statements and expressions.
//
// It keeps what decides the meaning of names, and drops the rest: only "or", "and" and "not" have a precedence,
// and the patterns of a match are read as expressions. It takes some code that Python would refuse.
package syntax

import "strings"

// File is a whole module.
type File struct {
	Body []*Stmt
	// Globals and Nonlocals are the names that any function declares so.
	Globals, Nonlocals map[string]bool
	// Stored are the attributes that the file assigns to anything but self.
	Stored map[string]bool
	// Extended are the names that the file hands to setattr.
	Extended map[string]bool
}

// StmtKind says what a statement is.
type StmtKind uint8

// The kinds of statement.
const (
	Simple   StmtKind = iota // Text is its keyword, such as "return" or "del", or "" for an expression. Value may be nil.
	Assign                   // Targets, with Annotation or Value or both. Text is "", "type", or an operator such as "+=".
	Import                   // Names. Text is the module after "from", or "".
	Def                      // Text, Decorators, Params, Annotation and Body
	Class                    // Text, Decorators, Bases and Body
	Compound                 // Clauses. Text is the first keyword. A match has its subject in Value.
)

// Stmt is a statement. Its kind says which fields are set.
type Stmt struct {
	Kind StmtKind
	Text string
	// Start is the line of the first decorator, or else Line.
	Start, Line, EndLine int

	Targets           []*Expr
	Annotation, Value *Expr
	Names             []Alias
	Clauses           []Clause
	// Walruses are the names that ":=" binds in the statement's own expressions.
	Walruses []string

	Decorators, Bases []*Expr
	TypeParams        []string
	Params            []Param
	Body              []*Stmt
	Async, Yields     bool
	// BodyHash is equal for bodies that differ in layout and comments at most.
	BodyHash func() uint64
}

// Clause is one block of a compound statement, with its head.
type Clause struct {
	Keyword string
	Line    int
	// Target is what a "for" binds, or the pattern of a "case".
	Target *Expr
	// Head is the condition, the guard, what is looped over, or the items of "with" and "except". It may be nil.
	Head *Expr
	Body []*Stmt
}

// Alias is one name of an import.
type Alias struct {
	Name, As string
	Line     int
}

// Param is a parameter of a function.
type Param struct {
	Name                string
	Kind                ParamKind
	Line                int
	Annotation, Default *Expr
}

// ParamKind says how an argument reaches a parameter.
type ParamKind uint8

// The kinds of parameter.
const (
	Ordinary ParamKind = iota
	PositionalOnly
	KeywordOnly
	Args
	Kwargs
)

// Bound is the name that an import gives to one of its aliases.
func (s *Stmt) Bound(alias Alias) string {
	if alias.As != "" {
		return alias.As
	}
	first, _, _ := strings.Cut(alias.Name, ".")
	return first
}

// Walk visits each statement of a block and of the clauses in it. It enters no function and no class.
func Walk(body []*Stmt, visit func(*Stmt)) {
	for _, s := range body {
		visit(s)
		for _, clause := range s.Clauses {
			Walk(clause.Body, visit)
		}
	}
}

// Exprs lists the expressions of a statement, less those of the statements inside it. Some may be nil.
func (s *Stmt) Exprs() []*Expr {
	all := append([]*Expr{s.Value, s.Annotation}, s.Targets...)
	all = append(all, s.Decorators...)
	all = append(all, s.Bases...)
	for _, param := range s.Params {
		all = append(all, param.Annotation, param.Default)
	}
	for _, clause := range s.Clauses {
		all = append(all, clause.Target, clause.Head)
	}
	return all
}

// Inspect visits each expression of a block, also in its functions and classes.
func Inspect(body []*Stmt, visit func(*Expr)) {
	Walk(body, func(s *Stmt) {
		for _, e := range s.Exprs() {
			e.Inspect(visit)
		}
		Inspect(s.Body, visit)
	})
}
