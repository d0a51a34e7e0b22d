package secret

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/words"
)

// place is the kind of text that a value stands in. It decides how real the value must look.
type place int

const (
	// inMessage is text such as a commit message or a memory, where masking too much costs little.
	inMessage place = iota
	// inSettings is any file that is none of the below.
	inSettings
	inSource
	// inSample is documentation, translations, templates of settings, and the data and recorded traffic of tests.
	inSample
	// inTest is the code of tests.
	inTest
)

func (p place) showsSamples() bool { return p == inSample || p == inTest }

var (
	sourceExtensions = strings.Fields(`go py pyi js jsx mjs cjs ts tsx mts cts vue svelte astro rb erb rake php java kt kts scala groovy cs fs vb swift
		m mm c h cc cpp hpp rs zig dart ex exs erl hs ml clj lua pl pm r jl nim sol proto graphql prisma css scss html htm tmpl ipynb map`)
	documentExtensions = strings.Fields("md mdx markdown rst adoc org tex po pot xlf xliff arb strings snap har golden lock sum")
	translationFiles   = strings.Fields("*messages*.properties strings.xml *.resx *.ftl messages/*.json messages.json")
	// testWords and exampleWords are words of a file's name, or whole names of folders.
	testWords    = strings.Fields("test tests spec specs testdata testing testutil e2e cypress fixture fixtures conftest mock mocks stories factories")
	exampleWords = strings.Fields(`example examples sample samples doc docs readme openapi swagger
		locale locales i18n l10n lang translations cassettes snapshots`)
)

func placeOf(file string) place {
	folder, name := path.Split(file)
	extension := strings.ToLower(strings.TrimPrefix(path.Ext(name), "."))
	parts := wordsOf(name)
	isTemplate := words.Share(strings.Split(name, "."), blankFormWords)
	for part := range strings.SplitSeq(strings.ToLower(folder), "/") {
		parts = append(parts, strings.Trim(part[strings.LastIndexByte(part, '.')+1:], "_"))
	}
	isSource := slices.Contains(sourceExtensions, extension)
	isTranslation := isListed(translationFiles, folder, strings.ToLower(name))
	isTest := words.Share(parts, testWords)
	switch {
	case isTest && isSource:
		return inTest
	case isTest, isTemplate, isTranslation, words.Share(parts, exampleWords), slices.Contains(documentExtensions, extension):
		return inSample
	case isSource:
		return inSource
	}
	return inSettings
}
