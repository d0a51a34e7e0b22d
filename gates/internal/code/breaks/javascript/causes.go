package javascript

import (
	"cmp"
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
	"gitgm/gates/internal/code/breaks/javascript/types"
)

// maxTrail is how many names are followed back from a value.
const maxTrail = 12

// traced makes a fault whose causes are the names that give some values or types their meaning.
func (c *fileCheck) traced(kind checker.FaultKind, symbol string, values ...*syntax.Node) checker.Fault {
	fault := checker.Fault{Kind: kind, Symbol: symbol}
	for _, at := range values {
		for step := 0; at != nil && step < maxTrail; step++ {
			at = c.noteCause(&fault, at)
		}
	}
	return fault
}

// noteCause adds what one node names, and returns the node that it has its type from.
func (c *fileCheck) noteCause(fault *checker.Fault, n *syntax.Node) *syntax.Node {
	switch n.Kind {
	case syntax.Member:
		fault.Causes = append(fault.Causes, n.Name)
		owner := c.resolver.TypeOf(n.Left)
		if member := c.resolver.Member(owner, n.Name).Member; member != nil {
			addCause(fault, member.Owner, member.File)
		} else if owner != nil {
			addCause(fault, "", owner.File)
		}
	case syntax.Name, syntax.TypeName:
		fault.Causes = append(fault.Causes, n.Name)
		for _, declared := range c.resolver.Find(n, n.Name, syntax.AsEither).Declarations {
			addCause(fault, declared.Name, declared.File.Path)
			if declared.Is(syntax.Binding) && declared.File == c.file {
				return declared.Parent
			}
		}
	case syntax.Declarator:
		if n.Parent.Is(syntax.Property) {
			fault.Causes = append(fault.Causes, n.Parent.Name)
			return n.Parent.Parent.Parent
		}
		return cmp.Or(n.Type, n.Right)
	case syntax.Function:
		return n.Type
	case syntax.Property:
		addCause(fault, n.Name, "")
		return nil
	}
	return n.Left
}

func addCause(fault *checker.Fault, name, file string) {
	if name != "" && !slices.Contains(fault.Causes, name) {
		fault.Causes = append(fault.Causes, name)
	}
	if file != "" && !slices.Contains(fault.Files, file) {
		fault.Files = append(fault.Files, file)
	}
}

// aboutMember makes a fault about a member of a type, or a value of a union. The nodes say how the code came by the type.
func (c *fileCheck) aboutMember(kind checker.FaultKind, owner, name, file string, from ...*syntax.Node) checker.Fault {
	fault := checker.Fault{Kind: kind, Symbol: checker.Symbol(owner, name), Causes: []string{name}}
	addCause(&fault, owner, file)
	trail := c.traced(kind, "", from...)
	fault.Causes = append(fault.Causes, trail.Causes...)
	fault.Files = append(fault.Files, trail.Files...)
	return fault
}

// lacking is the fault of a literal or a class that lacks a member.
func (c *fileCheck) lacking(member *types.Member, from ...*syntax.Node) checker.Fault {
	name := member.Name
	if member.Key != nil {
		name = member.Key.Entry
	}
	return c.aboutMember(checker.Incomplete, member.Owner, name, member.File, from...)
}

// slotOf returns what decides the type that a value must fit: the function that takes it, or an annotation.
func slotOf(value *syntax.Node) *syntax.Node {
	for at := value; at != nil; at = at.Parent {
		switch {
		case at.Is(syntax.Element) && (at != value || at.Left != nil):
			return at.Left
		case at == value:
		case at.Is(syntax.Call), at.Is(syntax.New), at.Is(syntax.Assign):
			return at.Left
		case at.Is(syntax.Declarator), at.Is(syntax.Satisfies), at.Is(syntax.Function):
			return at.Type
		}
	}
	return nil
}
