package golang

import (
	"go/parser"
	"hash/crc32"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
)

// summary is what the index keeps of a file.
type summary struct {
	Path string
	// Package is empty for a file that cannot be read, which may declare anything.
	Package    string
	Constraint string
	Skeleton   string
	// Imports and Symbols are parted by spaces, so that each loads in one piece.
	// Methods may be declared on an alias, so the alias A of T stands among T's methods too, as "T.=A".
	Imports, Symbols string
}

const aliasMark = "="

func summarize(tree *checker.Tree, name string) summary {
	file := tree.File(name)
	if file == nil {
		return summary{Path: name}
	}
	bare := skeletonOf(file)
	if bare == nil {
		return summary{Path: name}
	}
	var imports, symbols []string
	for _, spec := range bare.syntax.Imports {
		imports = append(imports, importPath(spec))
	}
	for _, unit := range unitsOf(bare.syntax) {
		for _, n := range namesOf(unit) {
			symbols = append(symbols, n.symbol())
		}
		if spec := typeSpecOf(unit); spec != nil && spec.Assign.IsValid() {
			symbols = append(symbols, nameIn(spec.Type)+"."+aliasMark+spec.Name.Name)
		}
	}
	return summary{
		Path: name, Package: bare.syntax.Name.Name, Constraint: constraintOf(file, bare.syntax), Skeleton: bare.text,
		Imports: strings.Join(imports, " "), Symbols: strings.Join(symbols, " "),
	}
}

// index covers a folder's tests, or its other files.
type index struct {
	files []*summary
	// declarers has the files by symbol, and methods has the names by type. Both are filled on first use.
	declarers map[string][]*summary
	methods   map[string][]string
}

type indexKey struct {
	folder  string
	ofTests bool
}

// filesPerShard is about how many files are cached together, and so are read again when one of them changes.
const filesPerShard = 16

func indexOf(tree *checker.Tree, folder string, ofTests bool) *index {
	return checker.Remember(tree, indexKey{folder, ofTests}, func() *index {
		listed, _ := tree.List(folder)
		names := slices.DeleteFunc(slices.Clone(listed), func(name string) bool { return !isSource(name) || isTest(name) != ofTests })
		shards := make([][]string, 1<<bits.Len(uint(len(names)/filesPerShard)))
		for _, name := range names {
			i := crc32.ChecksumIEEE([]byte(name)) % uint32(len(shards))
			shards[i] = append(shards[i], name)
		}
		made := &index{}
		for _, shard := range shards {
			for _, file := range summariesOf(tree, shard) {
				made.files = append(made.files, &file)
			}
		}
		slices.SortFunc(made.files, func(a, b *summary) int { return strings.Compare(a.Path, b.Path) })
		return made
	})
}

func summariesOf(tree *checker.Tree, names []string) []summary {
	if len(names) == 0 {
		return nil
	}
	key := []string{strconv.Itoa(version)}
	for _, name := range names {
		key = append(key, name, string(tree.Blob(name).ID))
	}
	return checker.Cached(tree, "go-index", key, func() (files []summary) {
		for _, name := range names {
			files = append(files, summarize(tree, name))
		}
		return files
	})
}

func (x *index) filled() *index {
	if x.declarers != nil {
		return x
	}
	x.declarers = make(map[string][]*summary, 8*len(x.files))
	x.methods = map[string][]string{}
	for i, file := range x.files {
		for symbol := range strings.FieldsSeq(file.Symbols) {
			if others := x.declarers[symbol]; others != nil {
				x.declarers[symbol] = append(others, file)
				continue
			}
			x.declarers[symbol] = x.files[i : i+1 : i+1]
			if owner, name, isMethod := strings.Cut(symbol, "."); isMethod {
				x.methods[owner] = append(x.methods[owner], name)
			}
		}
	}
	return x
}

type skeletonKey string

// parse reads the skeleton of a file that can be read.
func (file *summary) parse(tree *checker.Tree) *parsedFile {
	return checker.Remember(tree, skeletonKey(file.Path), func() *parsedFile {
		syntax, _ := parser.ParseFile(positionsOf(tree), file.Path, file.Skeleton, parser.SkipObjectResolution) // it has parsed before
		return newParsedFile(file.Path, syntax)
	})
}
