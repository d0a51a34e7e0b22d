// Package data finds what stands twice in a file of data: a key, a table or a list's entry.
//
// A reader for each format (JSON, JSON Lines, YAML, TOML, yarn.lock, go.mod) makes one kind of tree, which keeps
// the repeats that a decoder would drop or refuse. One walk then judges that tree. It knows no schema: the words
// in entries.go tell which fields identify a record, and in which lists repeats are normal.
//
// It says nothing of a file that does not parse, such as a template, and it compares no two files.
package data

import (
	"path"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/language"
)

// Checker has no Declarations, and so a file is checked when both sides change it.
var Checker = &checker.Checker{
	Name: "data", Version: 1,
	Reads: func(name string) bool { return readerOf(name) != nil },
	Check: check,
}

// reader returns nil for a text that it cannot follow.
type reader func(text string) *node

// formats lists the names and the extensions of each format's files, in lower case.
var formats = []struct {
	files language.Words
	read  reader
}{
	{`.json .jsonc .json5 .arb .webmanifest .code-workspace .babelrc .eslintrc .swcrc .xcstrings
		composer.lock bun.lock deno.lock flake.lock pipfile.lock package.resolved`, readJSON},
	{".jsonl .ndjson", readJSONLines},
	{".yaml .yml .cff pubspec.lock podfile.lock pixi.lock", readYAML},
	{".toml pipfile cargo.lock uv.lock poetry.lock pdm.lock", readTOML},
	{"yarn.lock", readYarnLock},
	{"go.mod", readGoMod},
}

func readerOf(file string) reader {
	name := strings.ToLower(path.Base(file))
	for _, format := range formats {
		if format.files.Has(path.Ext(name)) || format.files.Has(name) {
			return format.read
		}
	}
	return nil
}

// mostFaults is the count above which a file is taken to repeat things on purpose.
const mostFaults = 1000

type faultsKey struct{}

// check needs no focus: two sides that each move one key add no line, and still double it.
func check(_ *checker.Tree, file *checker.File, _ checker.Focus) []checker.Fault {
	return checker.Derive(file, faultsKey{}, func() []checker.Fault { return faultsIn(file.Path, file.Text) })
}

func faultsIn(name, text string) []checker.Fault {
	root := readerOf(name)(text)
	if root == nil {
		return nil
	}
	w := walker{file: name}
	w.walk(root)
	if len(w.faults) > mostFaults {
		return nil
	}
	return w.faults
}
