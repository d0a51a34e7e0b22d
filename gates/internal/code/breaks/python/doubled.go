package python

import (
	"slices"
	"strconv"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// twins finds what stands twice among the items of one list.
type twins struct {
	*review
	lines map[string]int
}

func (r *review) twins() twins { return twins{r, map[string]int{}} }

// add notes an item, and reports it if its key has been seen, and one of the two is in focus.
func (t twins) add(key, symbol string, line int) {
	first, isSeen := t.lines[key]
	if isSeen && (t.focus.Touches(first, first) || t.focus.Touches(line, line)) {
		t.faults = append(t.faults, checker.Fault{Kind: checker.Doubled, Line: line, Symbol: symbol, Twin: checker.Place{Path: t.module.path, Line: first}})
	}
	t.lines[key] = line
}

// doubledDefinitions finds a name that a block defines or imports again, with no use in between.
func (r *review) doubledDefinitions(body []*syntax.Stmt, c context) {
	if len(body) < 2 {
		return
	}
	seen := r.twins()
	owner := ""
	if c.isClass() {
		owner = c.owner.Text
	}
	for _, s := range body {
		if len(seen.lines) > 0 {
			forgetUsed(s, seen.lines)
		}
		switch {
		case s.Kind == syntax.Import:
			for _, alias := range s.Names {
				name := importedAs(s, alias)
				seen.add(name, name, alias.Line)
			}
		case s.Kind == syntax.Def || s.Kind == syntax.Class:
			if s.Text != "_" {
				seen.add(definitionKey(s), checker.Symbol(owner, s.Text), s.Line)
			}
		case s.Kind == syntax.Assign && s.Text == "" && s.Targets[0].Is(syntax.Name) && !c.isFunction():
			name := s.Targets[0].Text
			if c.isClass() || s.Value != nil && name != "_" {
				seen.add(name, checker.Symbol(owner, name), s.Line)
			}
		}
	}
}

// importedAs is the name by which code uses an import: "import a.b" and "import a.c" differ.
func importedAs(s *syntax.Stmt, alias syntax.Alias) string {
	switch {
	case alias.As != "":
		return alias.As
	case alias.Name == "*":
		return s.Text + ".*"
	}
	return alias.Name
}

// forgetUsed takes the names that a statement reads as it runs out of a table.
func forgetUsed(s *syntax.Stmt, lines map[string]int) {
	forget := func(e *syntax.Expr) {
		if e.Is(syntax.Name) {
			delete(lines, e.Text)
		}
	}
	switch s.Kind {
	case syntax.Import:
	case syntax.Assign:
		s.Value.Inspect(forget)
		for _, target := range s.Targets {
			if !target.Is(syntax.Name) {
				target.Inspect(forget)
			}
		}
	case syntax.Def, syntax.Class:
		for _, e := range slices.Concat(s.Decorators, s.Bases) {
			e.Inspect(forget)
		}
	default:
		syntax.Inspect([]*syntax.Stmt{s}, forget)
	}
}

// definitionKey is equal for two definitions of which one replaces the other. A decorator
// that is not known may register the function, whose name then does not matter.
func definitionKey(s *syntax.Stmt) string {
	isFoundByName := s.Kind == syntax.Class || strings.HasPrefix(s.Text, "test") || hasDecorator(s, "fixture")
	key := s.Text
	for _, decorator := range s.Decorators {
		switch {
		case decorator.Word() == "overload", decorator.Word() == "register":
			return s.Text + " " + strconv.Itoa(s.Line)
		case isRedefinition(decorator), !isFoundByName && !keepsSignature(decorator.Word()):
			key += " " + decorator.Form()
		}
	}
	if key == s.Text {
		return key
	}
	// A decorator may dispatch on the types of the parameters.
	for _, param := range s.Params {
		key += param.Annotation.Form()
	}
	return key
}

// doubledOptions finds an option or a subcommand that one block gives twice to a parser of argparse, which refuses that.
func (r *review) doubledOptions(body []*syntax.Stmt) {
	var calls []*syntax.Stmt
	for _, s := range body {
		if s.Value.Is(syntax.Call) && s.Value.X.Is(syntax.Attribute) && addsOption(s.Value.Word()) {
			calls = append(calls, s)
		}
	}
	if len(calls) < 2 || r.module.mentions("conflict_handler") {
		return
	}
	seen := r.twins()
	// One variable may hold several parsers in turn.
	assignedAt := map[string]int{}
	syntax.Walk(body, func(s *syntax.Stmt) {
		if len(calls) > 0 && s == calls[0] {
			calls = calls[1:]
			parser := s.Value.X.X.Dotted()
			for _, name := range s.Value.Items {
				isName := name.Is(syntax.String) && (strings.HasPrefix(name.Text, "-") || s.Value.Word() == "add_parser")
				if isName && parser != "" {
					seen.add(parser+strconv.Itoa(assignedAt[parser])+spelling(name), spelling(name), name.Line)
				}
			}
		}
		for _, target := range targetsOf(s) {
			for _, leaf := range target.Leaves() {
				assignedAt[leaf.Dotted()] = s.Line
			}
		}
	})
}

var addsOption = words(`add_argument add_parser`)

func (r *review) doubledParams(def *syntax.Stmt) {
	seen := r.twins()
	for _, param := range def.Params {
		seen.add(param.Name, def.Text+"("+param.Name+")", param.Line)
	}
}

func (r *review) doubledKeywords(call *syntax.Expr) {
	if len(call.Items) < 2 {
		return
	}
	seen := r.twins()
	for _, argument := range call.Items {
		if argument.Is(syntax.Keyword) {
			seen.add(argument.Text, call.Word()+"("+argument.Text+"=)", argument.Line)
		}
	}
}

// spelling writes a string, a number or a dotted name, and gives "" for anything else.
func spelling(e *syntax.Expr) string {
	switch {
	case e.Is(syntax.String):
		return `"` + e.Text + `"`
	case e.Is(syntax.Number):
		return e.Text
	}
	return e.Dotted()
}

// doubledKeys checks a dict or a set.
func (r *review) doubledKeys(e *syntax.Expr) {
	seen := r.twins()
	for _, item := range e.Items {
		if item.Is(syntax.Pair) {
			item = item.X
		}
		if key := spelling(item); key != "" {
			seen.add(key, key, item.Line)
		}
	}
}

// doubledEntries checks __all__, and a registry: a list in a module or a class that has a name or a string on each line.
// Any other list, such as a command's arguments, may well repeat itself.
func (r *review) doubledEntries(s *syntax.Stmt) {
	if !s.Value.IsSequence() || !s.Targets[0].Is(syntax.Name) {
		return
	}
	owner := s.Targets[0].Dotted()
	entries := s.Value.Items
	for i, entry := range entries {
		sharesLine := i > 0 && entries[i-1].Line == entry.Line
		isOption := entry.Is(syntax.String) && strings.HasPrefix(entry.Text, "-")
		if owner != "__all__" && (sharesLine || isOption || entry.Is(syntax.Number)) {
			return
		}
	}
	seen := r.twins()
	for _, entry := range entries {
		if key := spelling(entry); key != "" && key != `""` {
			seen.add(key, key+" in "+owner, entry.Line)
		}
	}
}

// doubledClauses finds a case or an elif that repeats an earlier one, and so is never reached.
func (r *review) doubledClauses(s *syntax.Stmt) {
	if len(s.Clauses) < 2 {
		return
	}
	seen := r.twins()
	for _, clause := range s.Clauses {
		test := clause.Head
		switch {
		case s.Text == "match":
			test = clause.Target
		case s.Text != "if" || !test.Is(syntax.Operation) || test.Text != "==":
			continue
		}
		name := spelling(test.Head())
		if test.Is(syntax.Operation) {
			name = spelling(test.Items[len(test.Items)-1])
		}
		if name != "" {
			seen.add(clause.Target.Form()+clause.Head.Form(), "case "+name, clause.Line)
		}
	}
}
