package data

import "github.com/pelletier/go-toml/v2/unstable"

// tomlReader puts expressions together into tables. What TOML would refuse as defined
// already becomes a second member with the same key.
type tomlReader struct {
	starts lineStarts
	// open holds the members that a later header or dotted key may add to.
	open      map[tomlSlot]tomlTable
	isTooDeep bool
}

type tomlSlot struct {
	table *node
	key   string
}

type tomlTable struct {
	*node
	origin tomlOrigin
}

// tomlOrigin says what made a table.
type tomlOrigin int

const (
	implied     tomlOrigin = iota // a, by [a.b]
	header                        // [a]
	dottedKey                     // a, by a.b = 1
	arrayHeader                   // [[a]]
)

func readTOML(text string) *node {
	r := tomlReader{starts: lineStartsOf(text), open: map[tomlSlot]tomlTable{}}
	root := &node{kind: mapping}
	table := root
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for parser.NextExpression() {
		expression := parser.Expression()
		if expression.Kind == unstable.KeyValue {
			r.assign(table, expression, 0)
		} else {
			table = r.openTable(root, expression)
		}
	}
	if parser.Error() != nil || r.isTooDeep {
		return nil
	}
	return root
}

// keysOf makes an empty table of each part of an expression's key.
func (r *tomlReader) keysOf(expression *unstable.Node) []*node {
	var keys []*node
	for parts := expression.Key(); parts.Next(); {
		part := parts.Node()
		keys = append(keys, &node{kind: mapping, key: string(part.Data), line: r.starts.lineAt(int(part.Raw.Offset))})
	}
	r.isTooDeep = r.isTooDeep || len(keys) > deepest
	return keys
}

func (r *tomlReader) define(table, member *node, origin tomlOrigin) tomlTable {
	defined := tomlTable{table.add(member), origin}
	r.open[tomlSlot{table, member.key}] = defined
	return defined
}

// openTable returns the table that the keys below a header go into.
func (r *tomlReader) openTable(table *node, expression *unstable.Node) *node {
	keys := r.keysOf(expression)
	last := keys[len(keys)-1]
	for _, key := range keys[:len(keys)-1] {
		inner, isOpen := r.open[tomlSlot{table, key.key}]
		if !isOpen {
			inner = r.define(table, key, implied)
		}
		table = inner.node
		if inner.origin == arrayHeader {
			table = inner.children[len(inner.children)-1]
		}
	}
	slot := tomlSlot{table, last.key}
	known, isOpen := r.open[slot]
	if expression.Kind == unstable.ArrayTable {
		if !isOpen || known.origin != arrayHeader {
			last.kind = list
			known = r.define(table, last, arrayHeader)
		}
		return known.add(&node{kind: mapping, line: last.line})
	}
	if isOpen && known.origin == implied {
		known.line = last.line
		r.open[slot] = tomlTable{known.node, header}
		return known.node
	}
	return r.define(table, last, header).node
}

func (r *tomlReader) assign(table *node, expression *unstable.Node, depth int) {
	keys := r.keysOf(expression)
	for _, key := range keys[:len(keys)-1] {
		inner, isOpen := r.open[tomlSlot{table, key.key}]
		if !isOpen || inner.origin == header || inner.origin == arrayHeader {
			inner = r.define(table, key, dottedKey)
		}
		table = inner.node
	}
	r.fill(table.add(keys[len(keys)-1]), expression.Value(), depth+len(keys))
}

func (r *tomlReader) fill(n *node, value *unstable.Node, depth int) {
	if depth > deepest {
		r.isTooDeep = true
		return
	}
	switch value.Kind {
	case unstable.InlineTable:
		n.kind = mapping
		for members := value.Children(); members.Next(); {
			r.assign(n, members.Node(), depth)
		}
	case unstable.Array:
		n.kind = list
		for entries := value.Children(); entries.Next(); {
			line := max(n.line, r.starts.lineAt(int(entries.Node().Raw.Offset)))
			r.fill(n.add(&node{line: line}), entries.Node(), depth+1)
		}
	case unstable.String:
		n.kind = word
		n.text = string(value.Data)
	default:
		n.kind = constant
		n.text = string(value.Data)
	}
}
