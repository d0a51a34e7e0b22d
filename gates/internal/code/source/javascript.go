package source

import "strings"

// scriptReader reads JavaScript and TypeScript.
type scriptReader reader

func readScript(shared *reader, all scope) {
	r := (*scriptReader)(shared)
	r.imports()
	r.functions(all)
}

// functions looks inside all that has no
// name of its own, such as a module's wrapper, since named functions live there too.
func (r *scriptReader) functions(in scope) {
	for i := in.from; i < in.to; {
		if end, ok := r.declaration(i, in); ok {
			i = max(end, i+1)
			continue
		}
		if r.After(i) > i+1 && !r.frameworkObject(i, in) {
			r.functions(r.group(i, in))
		}
		i = r.After(i)
	}
}

// group returns the scope inside a bracket. An object's methods belong to its variable.
func (r *scriptReader) group(open int, in scope) scope {
	inner := r.inside(in, open)
	switch {
	case r.is(open, "(") && r.opensTest(open):
		inner.test = true
	case !r.is(open, "{"):
	case r.is(open-1, "default"):
		inner.exported = true
	case r.is(open-1, "="):
		name := r.declaredName(open - 1)
		inner.owner = r.assignedOwner(name + 2)
		inner.exported = r.isAny(r.declarationStart(name), "export", "module", "exports")
	}
	return inner
}

// declaredName returns the name that the "=" at i assigns to, passing over its type.
func (r *scriptReader) declaredName(equals int) int {
	for i := equals - 1; i >= max(1, equals-maxHead) && !r.isAny(i, ";", "=", ",", "{", "("); i-- {
		if opener := r.Partner(i); opener >= 0 && opener < i {
			i = opener
		} else if before := r.beforeAngles(i); before < i {
			i = before + 1
		} else if r.is(i, ":") && r.isName(i-1) && !r.is(i-2, "case") && !r.isReactiveLabel(i-1) {
			return i - 1
		}
		if r.StartsLine(i) && !r.isAny(i, "|", "&") {
			break
		}
	}
	return equals - 1
}

// assignedOwner returns the owner of the member at i in "Owner.member" or "Owner.prototype.member".
func (r *scriptReader) assignedOwner(member int) string {
	owner := member - 2
	if r.is(owner, "prototype") {
		owner -= 2
	}
	if !r.isName(owner) || r.is(owner, "exports") || r.is(owner, "module") {
		return ""
	}
	return r.Tokens[owner].Text
}

// declaration reads the class or function whose name or keyword is at i.
func (r *scriptReader) declaration(i int, in scope) (end int, ok bool) {
	t := r.Tokens[i]
	switch {
	case t.Text == "[" && r.is(r.After(i), "(") && r.isWord(r.After(i)-2): // [Symbol.iterator]() {
		return r.function(r.declarationStart(i), r.After(i)-2, r.After(i), in)
	case t.Kind == Operator || t.Kind == Number:
		return 0, false
	case t.Text == "class" && r.opensClass(i):
		return r.class(i, in)
	case t.Text == "interface" && r.isName(i+1):
		return r.After(r.bodyBrace(i, in.to)), true
	case t.Text == "type" && r.isName(i+1) && r.isAny(i+2, "=", "<"):
		return r.expressionEnd(i+1, in.to), true
	case t.Text == "function" && t.Kind == Keyword:
		name := i + 1
		if r.is(name, "*") {
			name++
		}
		if r.isName(name) {
			return r.function(r.declarationStart(i), name, name+1, in)
		}
		if start := r.declarationStart(i); r.is(start+1, "default") {
			return r.function(start, start+1, name, in)
		}
		return 0, false
	case t.Text == "default" && r.exportsValue(i):
		return r.value(i, i+1, in)
	case r.isAny(i+1, "(", "<") && r.startsMethod(i):
		return r.function(r.declarationStart(i), i, i+1, in)
	case r.is(i+1, "=") && r.isWord(i) && !r.isAttribute(i):
		return r.value(r.declaredName(i+1), i+2, in)
	case r.is(i+1, ":"):
		if r.isAny(i-1, "{", ",") {
			if end, ok := r.value(i, i+2, in); ok {
				return end, true
			}
		}
		if equals := r.typeEnd(i+2, false); r.is(equals, "=") && r.declaredName(equals) == i {
			return r.value(i, equals+1, in)
		}
	}
	return 0, false
}

// isAttribute reports whether the name at i is that of a JSX attribute.
func (r *scriptReader) isAttribute(i int) bool { return r.is(i+2, "{") || r.at(i+2).Kind == String }

// startsMethod tells "name(...) {" from a statement such as "if (...) {".
func (r *scriptReader) startsMethod(i int) bool {
	if r.is(i, "catch") {
		return !r.is(r.Partner(i-1)-1, "try") && !r.is(i-1, ".")
	}
	return !r.isAny(i, "if", "for", "while", "switch", "async", "super", "await") &&
		!r.isAny(i-1, ".", "?.", "?", "extends", "new", "case", "=", "=>", "@", "&&", "||", "return", "await")
}

var scriptModifiers = []string{
	"export", "default", "async", "const", "let", "var", "static", "public", "private", "protected",
	"readonly", "override", "abstract", "declare", "get", "set", "*",
}

// declarationStart goes back from a name over its qualifier, modifiers and decorators.
func (r *scriptReader) declarationStart(i int) int {
	for r.is(i-1, ".") && r.isWord(i-2) {
		i -= 2
	}
	for r.isAny(i-1, scriptModifiers...) && !r.StartsLine(i) {
		i--
	}
	return r.head.beforeDecorators(i)
}

func (r *scriptReader) class(keyword int, in scope) (end int, ok bool) {
	open := r.bodyBrace(keyword, in.to)
	if !r.is(open, "{") {
		return 0, false
	}
	inner := r.inside(in, open)
	name := keyword + 1
	if !r.isName(name) && r.is(keyword-1, "=") {
		name = keyword - 2
	}
	inner.owner = ""
	if r.isName(name) {
		inner.owner = r.Tokens[name].Text
	}
	inner.exported = r.is(r.head.afterDecorators(r.declarationStart(min(name, keyword)), nil), "export")
	r.functions(inner)
	return r.After(open), true
}

// functionWrappers take a function and give it back in another form.
var functionWrappers = []string{
	"memo", "forwardRef", "useCallback", "observer", "debounce", "throttle", "memoize", "cache", "once", "asyncHandler", "$derived",
}

// value reads the value given to a name, if it is a function.
func (r *scriptReader) value(name, value int, in scope) (end int, ok bool) {
	if callee := r.dotted(value); r.isAny(callee-1, functionWrappers...) && r.is(r.afterAngles(callee), "(") {
		value = r.afterAngles(callee) + 1
	}
	if r.is(value, "async") {
		value++
	}
	if !r.isWord(name) && r.at(name).Kind != String {
		return 0, false
	}
	if r.is(name-1, ".") && !r.is(name-2, "this") {
		in.owner = r.assignedOwner(name)
	}
	start := r.declarationStart(name)
	if !r.is(value, "function") {
		return r.arrow(span{start: start, name: name}, value, in)
	}
	value++
	if r.is(value, "*") {
		value++
	}
	if r.isName(value) {
		if r.is(name, "exports") {
			name = value
		}
		value++
	}
	return r.function(start, name, value, in)
}

// function reads parameters, a result type and a body in braces.
func (r *scriptReader) function(start, name, open int, in scope) (end int, ok bool) {
	open = r.afterAngles(open)
	if !r.is(open, "(") {
		return 0, false
	}
	body := r.After(open)
	if r.is(body, ":") {
		body = r.typeEnd(body+1, false)
	}
	if !r.is(body, "{") || r.isAny(r.After(body), "(") && !r.StartsLine(r.After(body)) {
		return 0, false
	}
	at := r.block(start, name, body)
	r.add(Function{Params: r.head.params(open), Results: r.head.results(r.After(open)+1, body)}, at, in)
	return at.end, true
}

func (r *scriptReader) arrow(at span, open int, in scope) (end int, ok bool) {
	open = r.afterAngles(open)
	arrow := r.After(open)
	if r.is(open, "(") && r.is(arrow, ":") {
		arrow = r.typeEnd(arrow+1, true)
	}
	if !r.is(arrow, "=>") || !r.is(open, "(") && !r.isName(open) {
		return 0, false
	}
	if r.is(arrow+1, "{") {
		at = r.block(at.start, at.name, arrow+1)
	} else {
		at.from = arrow + 1
		at.to = r.expressionEnd(arrow+1, in.to)
		at.end = at.to
	}
	if r.is(at.name+1, ":") && open <= at.name+2 && r.isTypeOnly(at) {
		return 0, false
	}
	f := Function{Params: []Param{{Name: r.Tokens[open].Text}}}
	if r.is(open, "(") {
		f = Function{Params: r.head.params(open), Results: r.head.results(r.After(open)+1, arrow)}
	}
	r.add(f, at, in)
	return at.end, true
}

// isTypeOnly reports whether "name: (...) => x" states a type, and defines nothing.
func (r *scriptReader) isTypeOnly(at span) bool {
	if !r.syntax.TypeAnnotations || r.is(at.from-1, "{") {
		return r.syntax.TypeAnnotations && r.is(at.end, ";")
	}
	if r.is(at.end, ";") || !r.is(at.from, "<") && r.find(at.from, at.to, "=") < at.to {
		return true
	}
	first := r.at(r.dotted(at.from) - 1).Text
	isCapitalized := first != "" && first[0] >= 'A' && first[0] <= 'Z'
	named := isCapitalized || r.isAny(at.from, "void", "string", "number", "boolean", "any", "unknown", "never")
	return named && r.typeEnd(at.from, false) >= at.to
}

func (r *scriptReader) add(f Function, at span, in scope) {
	f.Name = Unquote(r.Tokens[at.name].Text)
	first := r.head.afterDecorators(at.start, &f.Decorators)
	private := strings.HasPrefix(f.Name, "#") || r.find(first, at.name, "private", "protected") < at.name
	f.Exported = !private && (in.exported || r.isAny(first, "export", "exports", "module"))
	if r.find(first, at.name, "override") < at.name {
		f.Decorators = append(f.Decorators, overrideMark)
	}
	r.found.add(f, at, in)
}

// typeEnd returns the index after the TypeScript type at i.
func (r *scriptReader) typeEnd(i int, stopAtArrow bool) int {
	wantsOperand := true
	for steps := 0; i < len(r.Tokens) && steps < maxHead; steps++ {
		switch {
		case r.isAny(i, "|", "&", ".", "is", "extends", "?", "keyof", "typeof", "readonly", "asserts", "new", "infer"),
			r.is(i, "=>") && !stopAtArrow && r.is(i-1, ")"), r.is(i, ":") && r.conditionalType(i):
			wantsOperand = true
		case r.is(i, "<") && r.afterAngles(i) > i:
			i = r.afterAngles(i)
			continue
		case wantsOperand && (r.Tokens[i].Kind != Operator || r.isAny(i, "(", "[", "{")), r.is(i, "[") && !r.StartsLine(i):
			wantsOperand = false
		default:
			return i
		}
		i = r.After(i)
	}
	return i
}

// conditionalType reports whether the colon at i may belong to "A extends B ? C : D".
func (r *scriptReader) conditionalType(colon int) bool {
	for i := colon - 1; i >= max(0, colon-maxDepth/4) && !r.isAny(i, ";", "class"); i-- {
		if r.is(i, "extends") {
			return r.find(i, colon, "?") < colon
		}
	}
	return false
}

func (r *scriptReader) imports() {
	for i, t := range r.Tokens {
		if t.Kind != String {
			continue
		}
		switch {
		case r.is(i-1, "from"):
			start := i - 1
			for start > max(0, i-maxHead) && !r.isAny(start, "import", "export") {
				start--
			}
			r.bindings(start+1, i-1, i)
		case r.is(i-1, "import"):
			r.bindings(i, i, i)
		case r.is(i-1, "(") && r.isAny(i-2, "require", "import"):
			from := i
			to := i
			if r.is(i-3, "=") {
				from = i - 4
				to = i - 3
			}
			if r.is(from, "}") {
				from = max(0, r.Partner(from))
			}
			r.bindings(from, to, i)
		}
	}
}

// bindings records the names between from and to as imports of the string at module.
func (r *scriptReader) bindings(from, to, module int) {
	imported := Import{Path: Unquote(r.Tokens[module].Text), Line: int(r.Tokens[module].Line)}
	before := len(r.Imports)
	for from, to := range r.items(max(0, from), to) {
		open := r.find(from, to, "{")
		if open == to {
			r.Imports = append(r.Imports, Import{Path: imported.Path, Name: r.Tokens[to-1].Text, Line: imported.Line})
			continue
		}
		for from, to := range r.items(open+1, r.closing(open)) {
			member := r.Tokens[max(from, r.find(from, to, "as", ":")-1)]
			r.Imports = append(r.Imports, Import{Path: imported.Path, Name: r.Tokens[to-1].Text, Member: member.Text, Line: int(member.Line)})
		}
	}
	if len(r.Imports) == before {
		r.Imports = append(r.Imports, imported)
	}
}

// opensTest reports whether the bracket is that of a call such as describe("name", ...).
func (r *scriptReader) opensTest(open int) bool {
	callsRunner := r.isAny(open-1, "describe", "it", "test", "suite", "beforeEach") && !r.is(open-2, ".")
	return callsRunner && r.at(open+1).Kind == String
}

// opensClass tells the keyword "class" from a key or an attribute of that name.
func (r *scriptReader) opensClass(i int) bool {
	return r.Tokens[i].Kind == Keyword && (r.isWord(i+1) || r.is(i+1, "{"))
}

// exportsValue reports whether the "default" at i exports an expression, and no declaration.
func (r *scriptReader) exportsValue(i int) bool {
	declares := r.isAny(i+1, "function", "class") || r.is(i+2, "function")
	return r.is(i-1, "export") && !declares
}
