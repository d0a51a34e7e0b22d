package golang

import (
	"go/ast"
	"go/types"
	"hash/fnv"
	"path"
	"strconv"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
)

// lister gathers the declarations of one file.
type lister struct {
	*skeleton
	lines []string
	scope string
	// constraint is part of each form: a name that moves behind a build tag is lost to the files without it.
	constraint string
	listed     []checker.Declaration
}

func declarations(file *checker.File) []checker.Declaration {
	if isModFile(file.Path) {
		return modDeclarations(file)
	}
	bare := skeletonOf(file)
	if bare == nil {
		return nil
	}
	name := bare.syntax.Name
	l := lister{
		skeleton: bare, lines: strings.Split(file.Text, "\n"),
		scope: path.Dir(file.Path) + " " + name.Name, constraint: constraintOf(file, bare.syntax),
	}
	l.listed = []checker.Declaration{{Name: "package " + name.Name, Kind: checker.Module, Line: l.line(name), Body: 1}}
	for _, spec := range bare.syntax.Imports {
		l.addImport(spec)
	}
	for _, unit := range unitsOf(bare.syntax) {
		switch unit := unit.(type) {
		case *ast.FuncDecl:
			l.addFunction(unit)
		case *ast.GenDecl:
			l.addSpecs(unit.Specs)
		}
	}
	return l.listed
}

func (l *lister) line(node ast.Node) int { return l.positions.Position(node.Pos()).Line }

// add completes a declaration that spans a node.
func (l *lister) add(node ast.Node, d checker.Declaration) {
	d.Line = l.line(node)
	d.EndLine = l.positions.Position(node.End()).Line
	d.Form += " " + l.constraint
	d.Hidden = !ast.IsExported(d.Name)
	if d.Name != "_" && d.Symbol() != "init" {
		d.Scope = l.scope
	}
	l.listed = append(l.listed, d)
}

func (l *lister) addImport(spec *ast.ImportSpec) {
	d := checker.Declaration{
		Name: likelyName(spec), Kind: checker.ProjectImport, Line: l.line(spec), Form: importPath(spec), Hidden: true, Avoids: l.scope,
	}
	if isStandard(d.Form) {
		d.Kind = checker.Import
	}
	l.listed = append(l.listed, d)
}

func (l *lister) addFunction(function *ast.FuncDecl) {
	l.add(function, checker.Declaration{
		Name: function.Name.Name, Owner: receiverOf(function), Kind: checker.Function,
		Form: typesIn(function.Recv) + formOf(function.Type), Body: l.digest(function, function.Name.Name),
	})
}

func (l *lister) addSpecs(specs []ast.Spec) {
	form := "" // a constant with no value repeats the one before
	for _, spec := range specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			l.addType(spec)
		case *ast.ValueSpec:
			if spec.Type != nil {
				form = formOf(spec.Type)
			} else if len(spec.Values) > 0 {
				form = types.ExprString(&ast.IndexListExpr{X: ast.NewIdent("="), Indices: spec.Values})
			}
			for _, name := range spec.Names {
				l.add(spec, checker.Declaration{Name: name.Name, Form: form})
			}
		}
	}
}

func (l *lister) addType(spec *ast.TypeSpec) {
	d := checker.Declaration{Name: spec.Name.Name, Form: typesIn(spec.TypeParams), Body: l.digest(spec, spec.Name.Name)}
	switch shape := spec.Type.(type) {
	case *ast.StructType:
		// A literal with no keys relies on the count of fields.
		d.Form += "struct of " + strconv.Itoa(shape.Fields.NumFields())
		l.addMembers(shape.Fields, checker.Declaration{Owner: d.Name})
	case *ast.InterfaceType:
		d.Form += "interface" + embeddedIn(shape.Methods)
		l.addMembers(shape.Methods, checker.Declaration{Owner: d.Name, Kind: checker.Function, Required: true})
	default:
		d.Form += strconv.FormatBool(spec.Assign.IsValid()) + formOf(shape)
	}
	l.add(spec, d)
}

// embeddedIn names the types whose members an interface takes over.
func embeddedIn(members *ast.FieldList) string {
	names := ""
	for _, member := range members.List {
		if len(member.Names) == 0 {
			names += " " + nameIn(member.Type)
		}
	}
	return names
}

func (l *lister) addMembers(members *ast.FieldList, d checker.Declaration) {
	for _, member := range members.List {
		d.Form = formOf(member.Type)
		if len(member.Names) == 0 {
			d.Name = nameIn(member.Type)
			l.add(member, d)
		}
		for _, name := range member.Names {
			d.Name = name.Name
			l.add(member, d)
		}
	}
}

// formOf writes a type, less the names of a function's parameters.
func formOf(expression ast.Expr) string {
	if function, isFunction := expression.(*ast.FuncType); isFunction {
		return typesIn(function.TypeParams) + typesIn(function.Params) + typesIn(function.Results)
	}
	return types.ExprString(expression)
}

func typesIn(fields *ast.FieldList) string {
	if fields == nil {
		return "()"
	}
	var forms []string
	for _, field := range fields.List {
		form := formOf(field.Type)
		for range max(1, len(field.Names)) {
			forms = append(forms, form)
		}
	}
	return "(" + strings.Join(forms, ",") + ")"
}

// longLine is more than a person writes. Thousands of declarations may share such a line, so it is not read for each.
const longLine = 1000

// digest sums up the lines of a declaration, less its own name.
func (l *lister) digest(node ast.Node, name string) uint64 {
	sum := fnv.New64a()
	for _, line := range l.lines[l.line(node)-1 : l.positions.Position(node.End()).Line] {
		if len(line) > longLine {
			return 0
		}
		sum.Write([]byte(strings.ReplaceAll(strings.TrimSpace(line), name, "")))
	}
	return sum.Sum64()
}
