package source

import (
	"path"
	"strings"
)

// pathImports reads the package, and imports such as "import a.b.C" or "use a::{b, c as d}".
func (p *parser) pathImports() {
	separator := map[Language]string{Rust: "::", PHP: `\`}[p.Language]
	if separator == "" {
		separator = "."
	}
	for i := 0; i < len(p.Tokens); i = p.After(i) {
		if p.Tokens[i].Kind != Keyword {
			continue
		}
		switch p.Tokens[i].Text {
		case "package", "namespace":
			if p.Package == "" && p.isWord(i+1) {
				p.Package = p.spell(i+1, p.dotted(i+1))
			}
		case "import", "use", "using":
			from := i + 1
			if p.isAny(from, "static", "function", "const", "class", "struct", "func") {
				from++
			}
			end := p.lineAfter(i)
			if p.Language != Kotlin && p.Language != Swift {
				end = min(len(p.Tokens), max(end, i+maxHead))
			}
			if !p.is(from, "(") {
				p.importTree(from, p.find(i, end, ";"), "", separator, 0)
			}
		}
	}
}

func (p *parser) importTree(from, to int, prefix, separator string, depth int) {
	for from, to := range p.items(from, to) {
		if open := p.find(from, to, "{"); open < to {
			if depth < maxDepth {
				p.importTree(open+1, p.closing(open), prefix+p.spell(from, open), separator, depth+1)
			}
			continue
		}
		alias := ""
		if as := p.find(from, to, "as"); as < to {
			alias = p.at(as + 1).Text
			to = as
		} else if p.is(from+1, "=") {
			alias = p.Tokens[from].Text
			from = from + 2
		}
		imported := Import{Path: strings.TrimSuffix(prefix+p.spell(from, to), "::self"), Line: int(p.at(from).Line)}
		imported.Name = imported.Path
		if cut := strings.LastIndex(imported.Path, separator); cut > 0 && p.Language != CSharp {
			imported.Name = imported.Path[cut+len(separator):]
			imported.Path = imported.Path[:cut]
			imported.Member = imported.Name
		}
		if alias != "" {
			imported.Name = alias
		}
		p.Imports = append(p.Imports, imported)
	}
}

// includes reads C's #include lines.
func (p *parser) includes() {
	for _, c := range p.Comments {
		rest, ok := strings.CutPrefix(strings.TrimLeft(c.Text, "# \t"), "include")
		if !ok || !p.isDirective(c) {
			continue
		}
		rest = strings.TrimSpace(rest)
		if strings.HasPrefix(rest, "<") || strings.HasPrefix(rest, `"`) {
			header, _, _ := strings.Cut(strings.ReplaceAll(rest[1:], ">", `"`), `"`)
			p.Imports = append(p.Imports, Import{Path: header, Line: int(c.Line)})
		}
	}
}

// requires reads Ruby's require and the shell's source.
func (p *parser) requires() {
	for i := range p.Tokens {
		if !p.isAny(i, "require", "require_relative", "source", ".") || !p.StartsLine(i) || p.StartsLine(i+1) {
			continue
		}
		argument := p.at(i + 1)
		if argument.Text == "(" {
			argument = p.at(i + 2)
		}
		if argument.Kind == String || p.Language == Shell {
			name := Unquote(argument.Text)
			p.Imports = append(p.Imports, Import{Path: name, Name: path.Base(name), Line: int(argument.Line)})
		}
	}
}

func (p *parser) scriptImports() {
	for i, t := range p.Tokens {
		if t.Kind != String {
			continue
		}
		switch {
		case p.is(i-1, "from"):
			start := i - 1
			for start > max(0, i-maxHead) && !p.isAny(start, "import", "export") {
				start--
			}
			p.scriptBindings(start+1, i-1, i)
		case p.is(i-1, "import"):
			p.scriptBindings(i, i, i)
		case p.is(i-1, "(") && p.isAny(i-2, "require", "import"):
			from := i
			to := i
			if p.is(i-3, "=") {
				from = i - 4
				to = i - 3
			}
			if p.is(from, "}") {
				from = max(0, p.Partner(from))
			}
			p.scriptBindings(from, to, i)
		}
	}
}

// scriptBindings records the names between from and to as imports of the string at module.
func (p *parser) scriptBindings(from, to, module int) {
	imported := Import{Path: Unquote(p.Tokens[module].Text), Line: int(p.Tokens[module].Line)}
	before := len(p.Imports)
	for from, to := range p.items(max(0, from), to) {
		open := p.find(from, to, "{")
		if open == to {
			p.Imports = append(p.Imports, Import{Path: imported.Path, Name: p.Tokens[to-1].Text, Line: imported.Line})
			continue
		}
		for from, to := range p.items(open+1, p.closing(open)) {
			member := p.Tokens[max(from, p.find(from, to, "as", ":")-1)]
			p.Imports = append(p.Imports, Import{Path: imported.Path, Name: p.Tokens[to-1].Text, Member: member.Text, Line: int(member.Line)})
		}
	}
	if len(p.Imports) == before {
		p.Imports = append(p.Imports, imported)
	}
}
