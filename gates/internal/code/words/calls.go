package words

import (
	"sync"
)

var callConcepts = sync.OnceValue(func() map[[2]string][]string {
	concepts := map[[2]string][]string{}
	for _, row := range rows("calls") {
		for _, call := range row[2:] {
			key := [2]string{row[0], call}
			concepts[key] = append(concepts[key], Canonical(row[1]))
		}
	}
	return concepts
})

// OfCall gives the terms for what a library call does, such as "temporary" for
// Python's mkdtemp. The library is a language's LibraryName, and the qualifier may be empty.
// The caller must not change the list.
func OfCall(library, qualifier, name string) []string {
	if qualifier != "" {
		if terms, ok := callConcepts()[[2]string{library, qualifier + "." + name}]; ok {
			return terms
		}
	}
	return callConcepts()[[2]string{library, name}]
}

var literalConcepts = sync.OnceValue(func() map[string][]string {
	concepts := map[string][]string{}
	for _, row := range rows("literals") {
		for _, literal := range row[1:] {
			concepts[literal] = append(concepts[literal], Canonical(row[0]))
		}
	}
	return concepts
})

// OfLiteral gives the terms for what a lower-case string or a decimal number stands
// for, such as "newline" for \n. The caller must not change the list.
func OfLiteral(literal string) []string { return literalConcepts()[literal] }
