// Package syntax makes a tree with scopes out of the tokens of a TypeScript or JavaScript file.
//
// A function's body is read only when it is asked for. A file or a body that does not parse, such as one
// that is half written or has Flow's types, gives no tree at all: nothing is guessed.
package syntax

import (
	"iter"

	"gitgm/gates/internal/code/source"
)

// Node is an expression, a statement, a declaration or a type. Its Kind says which fields it uses.
type Node struct {
	Kind  Kind
	Flags Flags
	Name  string
	// Original is the name that a specifier takes from its source: a word, "default" or "*".
	Original          string
	Left, Right, Type *Node
	Items, Params     []*Node
	// Generics are a declaration's type parameters, or a use's type arguments.
	Generics []*Node
	Parent   *Node
	File     *File
	Tokens   []source.Token
	// Scope is set if names can be declared in the node.
	Scope *Scope

	first, height int
	body          func() *Node
}

// Kind says what a node is.
type Kind uint8

// The kinds of node, with the fields that each uses.
const (
	Group Kind = iota // anything that matters only for its parts

	Name        // Name
	This        //
	String      // Name is the content
	Number      // Name
	Constant    // Name is true, false, null or undefined
	Template    // Items
	Member      // Left.Name
	Index       // Left[Right]
	Call        // Left<Generics>(Items)
	New         // new Left<Generics>(Items)
	ImportCall  // import(Name)
	Unary       // Name Left, as in "await x"
	Binary      // Left Name Right
	Assign      // Left Name Right
	Conditional // Left ? Items[0] : Items[1]
	Cast        // Left as Type
	Satisfies   // Left satisfies Type
	Spread      // ...Left
	Array       // [Items]
	Object      // {Items}
	Property    // Name or [Left], then Type and Right, in an object, a class, a type, an enum, a pattern or a tag
	Function    // Name<Generics>(Params): Type, and a Body unless it is a signature
	Class       // Name<Generics> extends Left implements Params {Items}; Left is a Base
	Base        // Left<Generics>
	Element     // <Left Items>Params</>; Left is nil for HTML

	Binding       // Name
	ObjectPattern // {Items}: each is a Property whose Right is a Declarator
	ArrayPattern  // [Items]
	Declarator    // Left: Type = Right, for a variable, a parameter or a part of a pattern

	Block           // {Items}
	Variables       // const Items
	If              // if (Left) Items, and while
	Return          // return Left
	Switch          // switch (Left) {Items}
	Case            // case Left: Items; Left is nil for the default
	Interface       // Name<Generics> extends Params {Items}
	Alias           // type Name<Generics> = Type
	Enum            // Name {Items}
	Namespace       // Name {Items}
	Import          // import Items from Name
	ImportSpecifier // Original as Name
	Export          // export {Items} from Name; Name may be empty
	ExportSpecifier // Original as Name; Left is the local name, if it has no source
	ExportAll       // export * from Name
	ExportDefault   // export default Left

	TypeName      // Left.Name<Generics>; Left may be nil
	TypeParameter // Name extends Type = Right
	Union         // Items
	Intersection  // Items
	ObjectType    // {Items}
	ArrayType     // Type[]
	TupleType     // [Items], of which none is a rest
	TypeOf        // typeof Left
	KeyOf         // keyof Type
	IndexedType   // Left[Right]
	MappedType    // {[Generics[0]]: Type}
	Predicate     // x is Type
)

// Flags are a node's modifiers.
type Flags uint32

// The modifiers.
const (
	Optional Flags = 1 << iota
	Rest
	Async
	Generator
	Arrow
	Static
	Abstract
	Private
	Getter
	Setter
	Method
	Field     // a constructor's parameter that is a property too
	Signature // a member with no name: an index, a call or a construction
	Const
	Var
	Each // a variable that takes each element of its Right
	Exported
	TypeOnly
	Ambient
	Override
)

// Has reports whether the node has any of some flags.
func (n *Node) Has(flags Flags) bool { return n.Flags&flags != 0 }

// Is reports whether the node is there, and of a kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Line is where the node starts.
func (n *Node) Line() int {
	if len(n.Tokens) == 0 {
		return 1
	}
	return int(n.Tokens[0].Line)
}

// EndLine is where the node ends.
func (n *Node) EndLine() int {
	if len(n.Tokens) == 0 {
		return 1
	}
	return lastLine(n.Tokens[len(n.Tokens)-1])
}

// HasBody tells a function from a signature.
func (n *Node) HasBody() bool { return n.body != nil }

// Body is a function's block or expression. It is nil if there is none, or if it does not parse.
func (n *Node) Body() *Node {
	if n.body == nil {
		return nil
	}
	return n.body()
}

// Children yields the node's parts, but not a function's Body.
func (n *Node) Children() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, child := range [...]*Node{n.Left, n.Type, n.Right} {
			if child != nil && !yield(child) {
				return
			}
		}
		for _, list := range [...][]*Node{n.Generics, n.Params, n.Items} {
			for _, child := range list {
				if !yield(child) {
					return
				}
			}
		}
	}
}

// Walk visits a node and all in it, bodies too. It leaves out the parts of a node for which visit returns false.
func (n *Node) Walk(visit func(*Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	for child := range n.Children() {
		child.Walk(visit)
	}
	n.Body().Walk(visit)
}

// Enclosing returns the closest node of a kind around this one, or nil.
func (n *Node) Enclosing(kind Kind) *Node {
	around := n.Parent
	for around != nil && around.Kind != kind {
		around = around.Parent
	}
	return around
}
