package types

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

const (
	emitterMembers = `on once off emit addListener removeListener removeAllListeners prependListener prependOnceListener
		listeners rawListeners listenerCount eventNames setMaxListeners getMaxListeners _events`
	errorMembers     = `name message stack cause`
	componentMembers = `props state context refs setState forceUpdate render componentDidMount componentDidUpdate
		componentWillUnmount componentDidCatch shouldComponentUpdate getSnapshotBeforeUpdate`
)

// baseMembers lists all that a class inherits from the common bases that are not the project's own.
var baseMembers = map[string]string{
	"EventEmitter": emitterMembers, "EventTarget": `addEventListener removeEventListener dispatchEvent`,
	"Error": errorMembers, "TypeError": errorMembers, "RangeError": errorMembers,
	"React.Component": componentMembers, "React.PureComponent": componentMembers,
}

var emitterModules = []string{"events", "node:events", "eventemitter3"}

// libraryBase is the type that a class inherits from such a base, or nil.
func (r builtInReader) libraryBase(clause *syntax.Node, given arguments) *Type {
	base := clause.Left
	if !base.Is(syntax.Name) && !base.Is(syntax.Member) {
		return nil
	}
	name := libraryName(base)
	declarations := base.Lookup(base.Name, syntax.AsValue)
	if allAre(declarations, syntax.ImportSpecifier) && slices.Contains(emitterModules, declarations[0].Parent.Name) {
		name = base.Name
	}
	if baseMembers[name] == "" {
		return nil
	}
	return r.object(name, "", func(shape *Shape) {
		for member := range strings.FieldsSeq(baseMembers[name]) {
			shape.add(&Member{Name: member, Owner: name, IsOptional: true, typ: known(nil)})
		}
		if baseMembers[name] == componentMembers {
			r.typeComponent(shape, r.evaluateAll(clause.Generics, given))
		}
	})
}

// typeComponent gives a React component's members the types that follow from those of its props and its state.
func (r builtInReader) typeComponent(shape *Shape, generics []*Type) {
	if len(generics) > 0 {
		shape.Members["props"].typ = lazily(r.Resolver, func() *Type { return r.withChildren(generics[0]) })
	}
	if len(generics) > 1 {
		shape.Members["state"].typ = known(generics[1])
		shape.Members["setState"].typ = lazily(r.Resolver, func() *Type { return taking(nil, r.withOptional(generics[1], true)) })
	}
}

// withChildren adds the member that React's types, before version 18, give to all props.
func (r builtInReader) withChildren(props *Type) *Type {
	if !props.Is(Object) {
		return nil
	}
	return r.object(props.Name, props.File, func(shape *Shape) {
		shape.add(&Member{Name: "children", IsOptional: true, typ: known(nil)})
		r.inherit(shape, props)
	})
}
