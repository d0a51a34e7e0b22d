package syntax

import (
	"path"
	"slices"
	"strings"
	"sync"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/source"
)

// File is a parsed file. It is safe for concurrent use.
type File struct {
	Path   string
	Source *source.File
	Root   *Node
	// IsTyped is set for TypeScript.
	IsTyped bool
	// IsModule is set if it has an import or export statement.
	IsModule bool
	// Exports has the declarations and specifiers by the name that they export. TypeScript's "export =" is under "=".
	Exports map[string][]*Node
	// Stars are the ExportAll statements.
	Stars []*Node
	// Assigned gives the members that the file sets anywhere, as in "a.name = 1".
	Assigned func() map[string]bool
	// Changed gives the variables whose value the file may replace or add to, by name alone.
	Changed  func() map[string]bool
	CommonJS func() CommonJS
}

var (
	typedExtensions   = []string{".ts", ".tsx", ".mts", ".cts"}
	untypedExtensions = []string{".js", ".jsx", ".mjs", ".cjs"}
)

// IsCode reports whether a path is that of TypeScript or JavaScript.
func IsCode(name string) bool {
	return slices.Contains(typedExtensions, path.Ext(name)) || slices.Contains(untypedExtensions, path.Ext(name))
}

type fileKey struct{}

// Of parses a file, once. It returns nil for what is not there, is no code or does not parse.
func Of(file *checker.File) *File {
	if file == nil || file.TooLarge || !IsCode(file.Path) {
		return nil
	}
	return checker.Derive(file, fileKey{}, func() *File { return Parse(file.Path, file.Source()) })
}

// Parse returns nil if the code does not parse.
func Parse(name string, code *source.File) *File {
	if code == nil {
		return nil
	}
	file := &File{Path: name, Source: code, IsTyped: slices.Contains(typedExtensions, path.Ext(name))}
	file.Assigned = sync.OnceValue(file.findAssigned)
	file.Changed = sync.OnceValue(file.findChanged)
	file.CommonJS = sync.OnceValue(file.findCommonJS)
	p := newParser(file, code, 0, len(code.Tokens))
	file.Root = p.body()
	if file.Root == nil {
		return nil
	}
	for _, statement := range file.Root.Items {
		file.noteExports(statement)
	}
	return file
}

// IsAmbient reports whether the file only describes code that lies elsewhere.
func (f *File) IsAmbient() bool { return strings.Contains(path.Base(f.Path), ".d.") }

func (f *File) noteExports(statement *Node) {
	var exported []*Node
	switch {
	case statement.Kind == Import:
		f.IsModule = true
	case statement.Kind == ExportAll:
		f.IsModule = true
		f.Stars = append(f.Stars, statement)
	case statement.Kind == Export:
		f.IsModule = true
		exported = statement.Items
	case statement.Kind == Variables && statement.Has(Exported):
		exported = statement.Bindings()
	case statement.Has(Exported):
		exported = []*Node{statement}
	}
	for _, n := range exported {
		f.IsModule = true
		f.Exports = addTo(f.Exports, n.Name, n)
	}
}

var settingOperators = []string{"=", "||=", "??=", "&&="}

func (f *File) findAssigned() map[string]bool {
	assigned := map[string]bool{}
	tokens := f.Source.Tokens
	for i := 2; i < len(tokens); i++ {
		if tokens[i-2].Text == "." && slices.Contains(settingOperators, tokens[i].Text) {
			assigned[tokens[i-1].Text] = true
		}
	}
	return assigned
}

var declaringWords = []string{"const", "let", "var", "."}

func (f *File) findChanged() map[string]bool {
	changed := map[string]bool{}
	tokens := f.Source.Tokens
	for i, token := range tokens {
		before := source.TextAt(tokens, i-1)
		after := source.TextAt(tokens, i+1)
		isSet := slices.Contains(settingOperators, after) && !slices.Contains(declaringWords, before)
		isIndexSet := after == "[" && slices.Contains(settingOperators, source.TextAt(tokens, f.Source.After(i+1)))
		isPassedFirst := before == "(" && after == "," // as to Object.assign
		if isSet || isIndexSet || isPassedFirst {
			changed[token.Text] = true
		}
	}
	return changed
}

// ModuleName is the last word of the path by which the file is imported.
func (f *File) ModuleName() string {
	stem, _, _ := strings.Cut(path.Base(f.Path), ".")
	if stem == "index" && path.Dir(f.Path) != "." {
		return path.Base(path.Dir(f.Path))
	}
	return stem
}

func lastLine(token source.Token) int { return int(token.Line) + strings.Count(token.Text, "\n") }
