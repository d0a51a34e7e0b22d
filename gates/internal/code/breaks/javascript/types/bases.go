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
func (r builtInReader) libraryBase(base *syntax.Node) *Type {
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
	})
}
