package golang

import (
	"go/ast"
	"go/types"
	"maps"
	"path"
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
)

// implementers has, for each type with a method whose signature is in focus, the names by which code gets a
// value of it: its own, and its constructors'. Whether the type suits an interface shows only in that code.
func (s *subject) implementers(focus checker.Focus) map[string][]string {
	leads := map[string][]string{}
	var functions []*ast.FuncDecl
	for _, unit := range s.units {
		function, isFunction := unit.(*ast.FuncDecl)
		switch {
		case !isFunction:
		case function.Recv == nil:
			functions = append(functions, function)
		case focus.Touches(s.line(unit.Pos()), s.line(function.Type.End())):
			leads[receiverOf(function)] = []string{receiverOf(function)}
		}
	}
	for _, function := range functions {
		if function.Type.Results.NumFields() == 0 {
			continue
		}
		if made := nameIn(function.Type.Results.List[0].Type); leads[made] != nil {
			leads[made] = append(leads[made], function.Name.Name)
		}
	}
	return leads
}

// focused picks the declarations to judge: those that the focus touches, and those that use the implementers.
func (s *subject) focused(focus checker.Focus, implementers map[string][]string) []ast.Decl {
	leads := map[string]bool{}
	for _, name := range slices.Concat(slices.Collect(maps.Values(implementers))...) {
		leads[name] = true
	}
	return slices.DeleteFunc(slices.Clone(s.units), func(unit ast.Decl) bool {
		return !focus.Touches(s.line(unit.Pos()), s.line(unit.End())) && !mentions(unit, leads)
	})
}

// mentions reports whether code holds one of some names, other than as a method's receiver.
func mentions(code ast.Node, names map[string]bool) bool {
	if len(names) == 0 {
		return false
	}
	if function, isFunction := code.(*ast.FuncDecl); isFunction {
		return mentions(function.Type, names) || function.Body != nil && mentions(function.Body, names)
	}
	for node := range ast.Preorder(code) {
		if name, isName := node.(*ast.Ident); isName && names[name.Name] {
			return true
		}
	}
	return false
}

// mostUsers bounds the other files that are judged for one type. A type that more files have come to use is not new.
const mostUsers = 4

// unimplementedElsewhere finds the subject's types that new code in another file takes for an interface that they do not suit.
// That file may name neither the interface nor its methods, and is then no suspect.
func (s *subject) unimplementedElsewhere(implementers map[string][]string) []checker.Fault {
	byUser := map[string]map[string][]string{}
	for name, leads := range implementers {
		if _, isDeclaredHere := s.bySymbol[name]; !isDeclaredHere {
			continue
		}
		for _, user := range s.newUsers(leads) {
			if byUser[user] == nil {
				byUser[user] = map[string][]string{}
			}
			byUser[user][name] = leads
		}
	}
	var faults []checker.Fault
	for _, name := range slices.Sorted(maps.Keys(byUser)) {
		file := s.tree.File(name)
		if file == nil {
			continue
		}
		if user := newSubject(s.tree, file); user != nil && user.own.isWhole() {
			faults = append(faults, newTyped(user, user.focused(checker.Focus{}, byUser[name])).unimplementedBy(s)...)
		}
	}
	return faults
}

// newUsers lists the other files whose changed lines may use one of some names of the subject's.
func (s *subject) newUsers(names []string) []string {
	var users []string
	for _, name := range names {
		for _, user := range s.tree.LinesWith(name) {
			isNeighbour := path.Dir(user) == s.folder
			mayImport := ast.IsExported(name) && !isTest(s.path)
			if user != s.path && isSource(user) && (isNeighbour || mayImport && s.isNamedIn(user)) {
				users = append(users, user)
			}
		}
	}
	slices.Sort(users)
	users = slices.Compact(users)
	if len(users) > mostUsers {
		return nil
	}
	return users
}

type namersKey string

// isNamedIn reports whether the changed lines of a file name the subject's package.
func (s *subject) isNamedIn(file string) bool {
	return slices.Contains(checker.Remember(s.tree, namersKey(s.own.name), func() []string { return s.tree.LinesWith(s.own.name) }), file)
}

// unimplementedBy gives the faults of the types that another file declares, at their lines there.
func (t *typed) unimplementedBy(declarer *subject) []checker.Fault {
	var faults []checker.Fault
	for _, node := range t.nodes {
		for _, f := range t.flowsIn(node) {
			wanted, isInterface := shapeOf(f.to).(*types.Interface)
			implementer, isNamed := types.Unalias(pointee(f.from)).(*types.Named)
			if !isInterface || !isNamed || t.place(implementer.Obj().Pos()).Path != declarer.path {
				continue
			}
			for _, fault := range t.unimplemented(f, wanted) {
				fault.Line = t.line(implementer.Obj().Pos())
				faults = append(faults, fault)
			}
		}
	}
	return faults
}

func (t *typed) unimplemented(f flow, wanted *types.Interface) []checker.Fault {
	if f.from == types.Typ[types.UntypedNil] {
		return nil
	}
	var faults []checker.Fault
	for method := range wanted.Methods() {
		found, _, needsPointer := types.LookupFieldOrMethod(f.from, false, method.Pkg(), method.Name())
		b := t.newBlame(checker.Mismatch, f.value)
		switch {
		case found != nil && mayBeSame(found.Type(), method.Type()), found == nil && mayHave(f.from, method.Name()):
			continue
		case found != nil:
			b.add(ownerName(f.from, found), found)
		case !needsPointer:
			b.fault.Kind = checker.Incomplete
		}
		b.add(ownerName(f.to, method), method)
		b.addType(f.to)
		b.addType(f.from)
		b.addCode(f.target)
		b.addCode(f.value)
		faults = append(faults, b.fault)
	}
	return faults
}
