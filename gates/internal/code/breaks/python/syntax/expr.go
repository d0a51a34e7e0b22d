package syntax

import "strings"

// ExprKind says what an expression is.
type ExprKind uint8

// The kinds of expression.
const (
	Name          ExprKind = iota // Text
	Attribute                     // X.Text
	Call                          // X(Items)
	Subscript                     // X[Items]
	String                        // Text, without its quotes
	Bytes                         // likewise
	Formatted                     // an f-string: Items are its parts with fields, as Strings
	Number                        // Text
	Constant                      // Text is None, True, False or "..."
	Tuple                         // Items
	List                          // Items
	Set                           // Items
	Dict                          // Items, which are Pairs and Stars
	Pair                          // X: Items[0]
	Keyword                       // Text=X
	Star                          // Text is "*" or "**", before X
	As                            // X as Items[0]
	Walrus                        // Text := X
	Lambda                        // Params, with their defaults in Items too. X is its body.
	Comprehension                 // X, then Items, which are Loops and conditions
	Loop                          // for Items[0] in X
	Conditional                   // Items[0] if X else Items[1]
	Operation                     // Items are the operands. Text is the operator, if there is only one kind.
	Slice                         // Items are the bounds
	Await                         // X
	Yield                         // X, which may be nil
)

// Expr is an expression. Its methods take nil too.
type Expr struct {
	Kind   ExprKind
	Line   int
	Text   string
	X      *Expr
	Items  []*Expr
	Params []Param
}

// Is reports whether the expression is of a kind.
func (e *Expr) Is(kind ExprKind) bool { return e != nil && e.Kind == kind }

// IsNone reports whether it is the constant None.
func (e *Expr) IsNone() bool { return e.Is(Constant) && e.Text == "None" }

// IsFalse reports whether it is the constant False.
func (e *Expr) IsFalse() bool { return e.Is(Constant) && e.Text == "False" }

// IsSequence reports whether it is a tuple or a list, written out.
func (e *Expr) IsSequence() bool { return e.Is(Tuple) || e.Is(List) }

// Elements are the items of a tuple or a list. Anything else is its own one element.
func (e *Expr) Elements() []*Expr {
	switch {
	case e == nil:
		return nil
	case e.IsSequence():
		return e.Items
	}
	return []*Expr{e}
}

// Dotted spells a name or a chain of attributes, and gives "" for anything else.
func (e *Expr) Dotted() string {
	if e.Is(Name) {
		return e.Text
	}
	if !e.Is(Attribute) {
		return ""
	}
	owner := e.X.Dotted()
	if owner == "" {
		return ""
	}
	return owner + "." + e.Text
}

// Head is what a call or a subscript applies to. Anything else is its own head.
func (e *Expr) Head() *Expr {
	if e.Is(Call) || e.Is(Subscript) {
		return e.X
	}
	return e
}

// Word is the last name of the head: "fixture" for pytest.fixture(scope="module").
func (e *Expr) Word() string {
	head := e.Head()
	if head.Is(Name) || head.Is(Attribute) {
		return head.Text
	}
	return ""
}

// Argument returns the value of a call's keyword argument, or nil.
func (e *Expr) Argument(keyword string) *Expr {
	if !e.Is(Call) {
		return nil
	}
	return KeywordIn(e.Items, keyword)
}

// KeywordIn returns the value of a keyword among some arguments, or nil.
func KeywordIn(arguments []*Expr, keyword string) *Expr {
	for _, item := range arguments {
		if item.Kind == Keyword && item.Text == keyword {
			return item.X
		}
	}
	return nil
}

// Inspect visits an expression and all those inside it, but for the fields of f-strings.
func (e *Expr) Inspect(visit func(*Expr)) {
	if e == nil {
		return
	}
	visit(e)
	e.X.Inspect(visit)
	for _, item := range e.Items {
		item.Inspect(visit)
	}
}

// Form is equal for two expressions that differ in layout and quotes at most. It is not for people to read.
func (e *Expr) Form() string {
	var form strings.Builder
	e.Inspect(func(part *Expr) {
		form.WriteByte('A' + byte(part.Kind))
		form.WriteByte(byte(len(part.Items)))
		form.WriteString(part.Text)
		form.WriteByte(' ') // so that each name stays a word
	})
	return form.String()
}

// Leaves lists the names, attributes and subscripts that a target assigns.
func (e *Expr) Leaves() []*Expr {
	switch {
	case e == nil:
		return nil
	case e.Kind == Star:
		return e.X.Leaves()
	case !e.IsSequence():
		return []*Expr{e}
	}
	var leaves []*Expr
	for _, item := range e.Items {
		leaves = append(leaves, item.Leaves()...)
	}
	return leaves
}
