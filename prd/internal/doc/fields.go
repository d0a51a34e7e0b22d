package doc

import "fmt"

// Fields reads the keys of JSON objects that a program wrote, and remembers the first value of a wrong shape.
// Keys are given folded, as for [Node.Get]. One that is missing or null reads as empty.
type Fields struct {
	// Err is an *Error, or nil.
	Err error
}

var kindNames = map[Kind]string{Null: "null", Scalar: "a single value", List: "a list", Map: "an object"}

// Text returns a string, a number or a boolean as text.
func (f *Fields) Text(object *Node, key string) string {
	return f.value(object, key, Scalar).String()
}

// Objects returns a list of objects.
func (f *Fields) Objects(object *Node, key string) []*Node {
	list := f.value(object, key, List).Elements()
	for _, element := range list {
		f.expectIn(object, key, element, Map)
	}
	return list
}

// Texts returns a list of strings or numbers, or a lone one, without those that are empty or null.
func (f *Fields) Texts(object *Node, key string) []string {
	list := object.Get(key)
	for _, element := range list.Elements() {
		if element.Kind != Null {
			f.expectIn(object, key, element, Scalar)
		}
	}
	return list.Strings()
}

// Expect checks the shape of a value, which a message calls what.
func (f *Fields) Expect(value *Node, kind Kind, what string) {
	if value.Kind != kind {
		f.Fail(value, fmt.Sprintf("%s should be %s, and is %s", what, kindNames[kind], kindNames[value.Kind]))
	}
}

// Fail notes a fault in a value, unless there was an earlier one.
func (f *Fields) Fail(value *Node, cause string) {
	if f.Err == nil {
		f.Err = &Error{Line: value.Line, Cause: cause}
	}
}

func (f *Fields) value(object *Node, key string, kind Kind) *Node {
	value := object.Get(key)
	if value == nil || value.Kind == Null {
		return nil
	}
	if value.Kind != kind {
		f.Expect(value, kind, quotedKey(object, key))
		return nil
	}
	return value
}

func (f *Fields) expectIn(object *Node, key string, element *Node, kind Kind) {
	if element.Kind != kind {
		f.Expect(element, kind, "an entry of "+quotedKey(object, key))
	}
}

// quotedKey returns a key as the file spells it.
func quotedKey(object *Node, key string) string {
	return fmt.Sprintf("%.40q", object.Keys[object.Index(key)].Text)
}
