package syntax

import "gitgm/gates/internal/code/source"

// moduleParser reads imports and exports where a parser stands.
type moduleParser struct{ *parser }

func (p *parser) modules() moduleParser { return moduleParser{p} }

func (p moduleParser) importStatement() *Node {
	n := p.start(Import)
	p.next()
	isDefaultName := p.ahead(1) == "," || p.ahead(1) == "=" || p.ahead(1) == "from" && p.ahead(2) == aString
	if !isDefaultName {
		n.Flags = p.flagIf("type", TypeOnly)
	}
	if p.isWord(0) && p.ahead(1) == "=" {
		return p.importAssignment()
	}
	if !p.at(aString) {
		n.Items = p.importClause()
		p.expect("from")
	}
	n.Name = p.modulePath()
	for _, specifier := range n.Items {
		specifier.Flags |= n.Flags
		p.declare(specifier)
	}
	return p.finish(n)
}

// importAssignment reads the rest of TypeScript's "import a = require('a')" as a variable.
func (p moduleParser) importAssignment() *Node {
	n := p.start(Variables)
	n.Items = append(n.Items, p.declarator(Const))
	p.endStatement()
	return p.finish(n)
}

func (p moduleParser) importClause() []*Node {
	var specifiers []*Node
	if p.isWord(0) {
		byDefault := p.leaf(ImportSpecifier)
		byDefault.Original = "default"
		specifiers = append(specifiers, byDefault)
		if !p.accept(",") {
			return specifiers
		}
	}
	if p.at("*") {
		return append(specifiers, p.specifier(ImportSpecifier))
	}
	p.expect("{")
	return append(specifiers, p.list("}", func() *Node { return p.specifier(ImportSpecifier) })...)
}

func (p moduleParser) specifier(kind Kind) *Node {
	n := p.start(kind)
	if p.isWord(1) && p.ahead(1) != "as" {
		n.Flags = p.flagIf("type", TypeOnly)
	}
	n.Original = source.Unquote(p.next())
	n.Name = n.Original
	if p.accept("as") {
		n.Name = source.Unquote(p.next())
	}
	return p.finish(n)
}

// modulePath reads the end of an import or an export.
func (p moduleParser) modulePath() string {
	if !p.at(aString) {
		p.fail()
	}
	name := source.Unquote(p.next())
	if (p.at("with") || p.at("assert")) && p.ahead(1) == "{" {
		p.next()
		p.skipGroup()
	}
	p.endStatement()
	return name
}

func (p moduleParser) exportStatement() *Node {
	n := p.start(Export)
	p.next()
	if p.ahead(1) == "{" || p.ahead(1) == "*" {
		n.Flags = p.flagIf("type", TypeOnly)
	}
	switch {
	case p.at("default"), p.at("="):
		return p.exportDefault(n)
	case p.at("*") && p.ahead(1) == "from":
		n.Kind = ExportAll
		p.next()
	case p.at("*"):
		n.Items = append(n.Items, p.specifier(ExportSpecifier))
	case p.accept("{"):
		n.Items = p.list("}", func() *Node { return p.specifier(ExportSpecifier) })
	case p.accept("as"):
		p.expect("namespace")
		p.word()
	default:
		declared := p.statement()
		declared.Flags |= Exported
		return declared
	}
	if p.accept("from") {
		n.Name = p.modulePath()
		return p.finish(n)
	}
	for _, specifier := range n.Items {
		specifier.Left = &Node{Kind: Name, Name: specifier.Original, File: p.file, Tokens: specifier.Tokens, Parent: specifier}
	}
	p.endStatement()
	return p.finish(n)
}

func (p moduleParser) exportDefault(n *Node) *Node {
	n.Kind = ExportDefault
	n.Flags = Exported
	n.Name = p.next()
	n.Left = p.declaration()
	if n.Left == nil {
		n.Left = p.assignment()
		p.endStatement()
	}
	return p.finish(n)
}
