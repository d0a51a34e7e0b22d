package source

import (
	"cmp"
	"path"
	"strings"
)

// importReader reads the forms of import that several grammars share.
type importReader struct{ cursor }

// pathImports reads the package, and imports such as "import a.b.C" or "use a::{b, c as d}".
func (r importReader) pathImports() {
	separator := cmp.Or(r.syntax.PathSeparator, ".")
	for i := 0; i < len(r.Tokens); i = r.After(i) {
		if r.Tokens[i].Kind != Keyword {
			continue
		}
		switch r.Tokens[i].Text {
		case "package", "namespace":
			if r.Package == "" && r.isWord(i+1) {
				r.Package = r.spell(i+1, r.dotted(i+1))
			}
		case "import", "use", "using":
			from := i + 1
			if r.isAny(from, "static", "function", "const", "class", "struct", "func") {
				from++
			}
			end := r.lineAfter(i)
			if !r.syntax.NoSemicolons {
				end = min(len(r.Tokens), max(end, i+maxHead))
			}
			if !r.is(from, "(") {
				r.importTree(from, r.find(i, end, ";"), "", separator, 0)
			}
		}
	}
}

func (r importReader) importTree(from, to int, prefix, separator string, depth int) {
	for from, to := range r.items(from, to) {
		if open := r.find(from, to, "{"); open < to {
			if depth < maxDepth {
				r.importTree(open+1, r.closing(open), prefix+r.spell(from, open), separator, depth+1)
			}
			continue
		}
		alias := ""
		if as := r.find(from, to, "as"); as < to {
			alias = r.at(as + 1).Text
			to = as
		} else if r.is(from+1, "=") {
			alias = r.Tokens[from].Text
			from += 2
		}
		imported := Import{Path: strings.TrimSuffix(prefix+r.spell(from, to), "::self"), Line: int(r.at(from).Line)}
		imported.Name = imported.Path
		if cut := strings.LastIndex(imported.Path, separator); cut > 0 && !r.syntax.ImportsNamespaces {
			imported.Name = imported.Path[cut+len(separator):]
			imported.Path = imported.Path[:cut]
			imported.Member = imported.Name
		}
		if alias != "" {
			imported.Name = alias
		}
		r.Imports = append(r.Imports, imported)
	}
}

// includes reads C's #include lines.
func (r importReader) includes() {
	for _, c := range r.Comments {
		rest, ok := strings.CutPrefix(strings.TrimLeft(c.Text, "# \t"), "include")
		if !ok || !r.isDirective(c) {
			continue
		}
		rest = strings.TrimSpace(rest)
		if strings.HasPrefix(rest, "<") || strings.HasPrefix(rest, `"`) {
			header, _, _ := strings.Cut(strings.ReplaceAll(rest[1:], ">", `"`), `"`)
			r.Imports = append(r.Imports, Import{Path: header, Line: int(c.Line)})
		}
	}
}

// requires reads Ruby's require and the shell's source.
func (r importReader) requires() {
	for i := range r.Tokens {
		if !r.isAny(i, "require", "require_relative", "source", ".") || !r.StartsLine(i) || r.StartsLine(i+1) {
			continue
		}
		argument := r.at(i + 1)
		if argument.Text == "(" {
			argument = r.at(i + 2)
		}
		if argument.Kind == String || r.syntax.wordy {
			name := Unquote(argument.Text)
			r.Imports = append(r.Imports, Import{Path: name, Name: path.Base(name), Line: int(argument.Line)})
		}
	}
}
