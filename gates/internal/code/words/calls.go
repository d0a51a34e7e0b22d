package words

import (
	"sync"
)

// families maps a language to the one whose rows of the table of calls it shares.
var families = map[string]string{
	"typescript": "javascript", "csharp": "java", "kotlin": "java", "swift": "java", "cpp": "c", "php": "c",
}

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
// Python's mkdtemp. The qualifier may be empty. The caller must not change the list.
func OfCall(language, qualifier, name string) []string {
	if family, ok := families[language]; ok {
		language = family
	}
	if qualifier != "" {
		if terms, ok := callConcepts()[[2]string{language, qualifier + "." + name}]; ok {
			return terms
		}
	}
	return callConcepts()[[2]string{language, name}]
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
