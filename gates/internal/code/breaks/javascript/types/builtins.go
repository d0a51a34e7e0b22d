package types

import (
	"slices"
	"strings"
)

// The Names of Library types. Iterable stands for any iterator or generator.
const (
	mapName      = "Map"
	setName      = "Set"
	iterableName = "Iterable"
	contextName  = "Context"
)

// builtInMembers has all that the language gives to a value, by its Basis or its Name, with spaces around each.
var builtInMembers = map[string]string{
	stringBasis: ` length at charAt charCodeAt codePointAt concat endsWith includes indexOf isWellFormed lastIndexOf localeCompare
 match matchAll normalize padEnd padStart repeat replace replaceAll search slice split startsWith substr substring
 toLocaleLowerCase toLocaleUpperCase toLowerCase toUpperCase toWellFormed trim trimEnd trimLeft trimRight trimStart
 anchor big blink bold fixed fontcolor fontsize italics link small strike sub sup `,
	numberBasis:  ` toExponential toFixed toPrecision `,
	booleanBasis: ` `,
	arrayName: ` length at concat copyWithin entries every fill filter find findIndex findLast findLastIndex flat flatMap forEach
 includes indexOf join keys lastIndexOf map pop push reduce reduceRight reverse shift slice some sort splice
 toReversed toSorted toSpliced unshift values with `,
	mapName: ` size clear delete entries forEach get getOrInsert getOrInsertComputed has keys set values `,
	setName: ` size add clear delete difference entries forEach has intersection isDisjointFrom isSubsetOf isSupersetOf keys
 symmetricDifference union values `,
}

const arrayName = "Array"

// lacksBuiltIn reports whether a primitive or a collection has no member of a name.
func lacksBuiltIn(t *Type, name string) bool {
	key := t.Basis
	switch t.Kind {
	case Array:
		key = arrayName
	case Library:
		key = t.Name
	}
	members, isListed := builtInMembers[key]
	isPosition := name == "" || name[0] >= '0' && name[0] <= '9'
	if !isListed || isPosition {
		return t.Kind != Library && slices.Contains(promiseMembers, name)
	}
	return !strings.Contains(members, " "+name+" ") && !strings.Contains(members, " "+name+"\n")
}

// HasBuiltIns reports whether a primitive is known to have each of some members.
func (t *Type) HasBuiltIns(names []string) bool {
	_, isListed := builtInMembers[t.Basis]
	return isListed && !slices.ContainsFunc(names, func(name string) bool { return lacksBuiltIn(t, name) })
}

// IsCollection reports whether a type is a Map or a Set.
func (t *Type) IsCollection() bool { return t.Is(Library) && (t.Name == mapName || t.Name == setName) }

func library(name string, parts ...*Type) *Type {
	return &Type{Kind: Library, Name: name, Parts: parts}
}

// iterated is the type of what a loop or a spread takes from a value.
func iterated(t *Type) *Type {
	switch {
	case t.Is(Library) && t.Name == mapName:
		return holding(Tuple, t.part(0), t.part(1))
	case t.Is(Array), t.Is(Library) && t.Name != contextName:
		return t.part(0)
	}
	return nil
}

var (
	visitingMethods = []string{"map", "flatMap", "forEach", "some", "every", "findIndex", "findLastIndex"}
	findingMethods  = []string{"find", "findLast"}
	copyingMethods  = []string{"slice", "reverse", "toReversed"}
	takingMethods   = []string{"at", "pop", "shift"}
	addingMethods   = []string{"push", "unshift"}
)

// libraryMember is the type of a method through which the elements of a collection or a promise pass.
func libraryMember(t *Type, name string) *Type {
	switch {
	case t.Kind == Array:
		return arrayMember(t, name)
	case t.Kind == Promise && name == "then":
		return taking(nil, taking(nil, t.part(0)))
	case t.IsCollection():
		return collectionMember(t, name)
	}
	return nil
}

func arrayMember(array *Type, name string) *Type {
	element := array.part(0)
	visitor := taking(nil, element)
	switch {
	case slices.Contains(visitingMethods, name):
		return taking(nil, visitor)
	case slices.Contains(findingMethods, name):
		return taking(element, visitor)
	case name == "filter":
		return taking(array, visitor)
	case name == "sort", name == "toSorted":
		return taking(array, taking(nil, element, element))
	case name == "reduce":
		return taking(nil, taking(nil, nil, element))
	case name == "entries":
		return taking(library(iterableName, holding(Tuple, nil, element)))
	case slices.Contains(copyingMethods, name):
		return taking(array)
	case slices.Contains(takingMethods, name):
		return taking(element)
	case slices.Contains(addingMethods, name):
		return taking(nil, element)
	}
	return nil
}

// collectionMember takes a Set for a Map of each value to itself.
func collectionMember(t *Type, name string) *Type {
	key := t.part(0)
	value := t.part(len(t.Parts) - 1)
	switch name {
	case "get":
		return taking(value)
	case "set":
		return taking(nil, key, value)
	case "add":
		return taking(nil, value)
	case "forEach":
		return taking(nil, taking(nil, value, key))
	case "keys":
		return taking(library(iterableName, key))
	case "values":
		return taking(library(iterableName, value))
	case "entries":
		return taking(library(iterableName, holding(Tuple, key, value)))
	}
	return nil
}
