package python

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// outline collects the declarations of a file.
type outline struct {
	found     []checker.Declaration
	exports   exportList
	isPackage bool
}

func declarations(file *checker.File) []checker.Declaration {
	parsed := parse(file)
	if parsed == nil {
		return nil
	}
	o := &outline{exports: exportsOf(parsed), isPackage: path.Base(file.Path) == initFile}
	o.block(parsed.Body, nil, false)
	return append(o.found, starDeclaration(file, parsed))
}

// starDeclaration stands for the names that star imports bring. It changes with any edit of a file that has one,
// and when the last one goes, so that such a file is checked whenever both sides edit it.
func starDeclaration(file *checker.File, parsed *syntax.File) checker.Declaration {
	d := checker.Declaration{Name: "*", Hidden: true}
	syntax.Walk(parsed.Body, func(s *syntax.Stmt) {
		if len(s.Names) == 1 && s.Names[0].Name == "*" {
			d.Form = string(file.Blob.ID)
		}
	})
	return d
}

// block lists the declarations of a module, or of the class in owner.
func (o *outline) block(body []*syntax.Stmt, owner *syntax.Stmt, isTypeOnly bool) {
	for _, s := range body {
		d := checker.Declaration{Name: s.Text, Line: s.Start, EndLine: s.EndLine}
		if owner != nil {
			d.Owner = owner.Text
		}
		switch s.Kind {
		case syntax.Import:
			o.imports(s, isTypeOnly)
		case syntax.Assign:
			o.assignment(s, owner, d)
		case syntax.Def:
			o.function(s, owner, d)
		case syntax.Class:
			d.Form = formOf(s.Decorators) + formOf(s.Bases)
			d.Body = s.BodyHash()
			o.add(d)
			o.block(s.Body, s, isTypeOnly)
			o.attributes(s)
		default:
			for _, clause := range s.Clauses {
				o.block(clause.Body, owner, isTypeOnly || isForTypesOnly(clause))
			}
		}
	}
}

func (o *outline) add(d checker.Declaration) {
	d.Hidden = d.Owner == "" && o.exports.isDeclared && !o.exports.names[d.Name]
	o.found = append(o.found, d)
}

func (o *outline) imports(s *syntax.Stmt, isTypeOnly bool) {
	for _, alias := range s.Names {
		d := checker.Declaration{Name: s.Bound(alias), Kind: checker.ProjectImport, Line: alias.Line}
		d.Form = wholePath(s, alias)
		d.TypeOnly = isTypeOnly
		top, _, _ := strings.Cut(modulePath(s, alias), ".")
		if isStandardModule(top) || isTypeOnly {
			d.Kind = checker.Import
		}
		d.Hidden = !o.exports.names[d.Name] && (o.exports.isDeclared || !o.isPackage)
		o.found = append(o.found, d)
	}
}

func (o *outline) assignment(s, owner *syntax.Stmt, d checker.Declaration) {
	// What is called decides the type of a variable, and all of an alias is its type.
	d.Form = s.Annotation.Form()
	switch {
	case s.Value.Is(syntax.Call):
		d.Form += s.Value.X.Form()
	case s.Value.Is(syntax.Subscript), operatorOf(s.Value) == "|", s.Value.Dotted() != "", s.Annotation.Word() == "TypeAlias":
		d.Form += s.Value.Form()
	case s.Annotation == nil:
		d.Form = literalForm(s.Value)
	}
	if owner != nil {
		isEnum := slices.ContainsFunc(owner.Bases, func(base *syntax.Expr) bool { return strings.HasSuffix(base.Word(), "Enum") })
		d.Required = isField(s) && isRequiredField(owner, s) || lacksAttrsDefault(s.Value) || isEnum && isEnumMemberStatement(s)
		if isEnum && s.Value.Is(syntax.Number) {
			// The other side cannot safely take this number too.
			o.add(checker.Declaration{Name: "=" + s.Value.Text, Owner: owner.Text, Line: s.Line})
		}
	}
	for _, target := range s.Targets {
		for _, leaf := range target.Leaves() {
			if leaf.Is(syntax.Name) {
				d.Name = leaf.Text
				o.add(d)
			}
		}
	}
}

func (o *outline) function(def, owner *syntax.Stmt, d checker.Declaration) {
	d.Kind = checker.Function
	d.Form = signatureForm(def)
	if !isStub(def) {
		d.Body = def.BodyHash()
	}
	// A new __init__ changes how its class is called.
	d.Required = owner != nil && (hasDecorator(def, "abstractmethod") || namesBase(owner, "Protocol") || def.Text == "__init__")
	o.add(d)
	if name := fixtureName(def); name != "" && name != def.Text {
		d.Name = name
		o.add(d)
	}
}

// attributes lists what the methods of a class assign to self.
func (o *outline) attributes(class *syntax.Stmt) {
	seen := map[string]bool{}
	syntax.Walk(class.Body, func(method *syntax.Stmt) {
		if method.Kind != syntax.Def {
			return
		}
		for _, store := range storesOf(method) {
			if seen[store.name] {
				continue
			}
			seen[store.name] = true
			d := checker.Declaration{Name: store.name, Owner: class.Text, Line: store.stmt.Line, Form: store.stmt.Annotation.Form()}
			if store.stmt.Value.Is(syntax.Call) {
				d.Form += store.stmt.Value.X.Form()
			}
			if d.Form == "" {
				d.Form = literalForm(store.stmt.Value)
			}
			o.add(d)
		}
	})
}

func signatureForm(def *syntax.Stmt) string {
	var form strings.Builder
	fmt.Fprint(&form, def.Async, def.Annotation.Form())
	for _, decorator := range def.Decorators {
		form.WriteString(" @" + decorator.Word())
	}
	for _, param := range def.Params {
		fmt.Fprint(&form, " ", param.Name, param.Kind, param.Default != nil, param.Annotation.Form())
	}
	if def.Annotation != nil {
		return form.String()
	}
	// With no annotation, callers rely on how many things it returns.
	var counts []int
	for _, returned := range returnsOf(def) {
		if returned.Is(syntax.Tuple) {
			counts = append(counts, len(returned.Items))
		}
	}
	fmt.Fprint(&form, slices.Compact(counts))
	return form.String()
}

// literalForm stands for the type of a value that is written out. It holds no word, which would count as an alias.
func literalForm(e *syntax.Expr) string {
	if e == nil || literalTypes[e.Kind] == "" && !e.Is(syntax.Tuple) && !e.Is(syntax.Number) {
		return ""
	}
	return string(rune(e.Kind))
}

func formOf(list []*syntax.Expr) string {
	var form strings.Builder
	for _, e := range list {
		form.WriteString(e.Form())
	}
	return form.String()
}
