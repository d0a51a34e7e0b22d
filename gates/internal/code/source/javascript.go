package source

import "strings"

// scriptFunctions reads JavaScript and TypeScript. It looks inside all that has no
// name of its own, such as a module's wrapper, since named functions live there too.
func (p *parser) scriptFunctions(in scope) {
	for i := in.from; i < in.to; {
		if end, ok := p.scriptDeclaration(i, in); ok {
			i = max(end, i+1)
			continue
		}
		if p.After(i) > i+1 {
			p.scriptFunctions(p.scriptGroup(i, in))
		}
		i = p.After(i)
	}
}

// scriptGroup returns the scope inside a bracket. An object's methods belong to its variable.
func (p *parser) scriptGroup(open int, in scope) scope {
	inner := p.inside(in, open)
	switch {
	case p.is(open, "(") && p.isAny(open-1, "describe", "it", "test", "suite", "beforeEach") && p.at(open+1).Kind == String && !p.is(open-2, "."):
		inner.test = true
	case !p.is(open, "{"):
	case p.is(open-1, "default"):
		inner.exported = true
	case p.is(open-1, "="):
		name := p.declaredName(open - 1)
		inner.owner = p.assignedOwner(name + 2)
		inner.exported = p.isAny(p.scriptStart(name), "export", "module", "exports")
	}
	return inner
}

// declaredName returns the name that the "=" at i assigns to, passing over its type.
func (p *parser) declaredName(equals int) int {
	for i := equals - 1; i >= max(1, equals-maxHead) && !p.isAny(i, ";", "=", ",", "{", "("); i-- {
		if opener := p.Partner(i); opener >= 0 && opener < i {
			i = opener
		} else if before := p.beforeAngles(i); before < i {
			i = before + 1
		} else if p.is(i, ":") && p.isName(i-1) && !p.is(i-2, "case") {
			return i - 1
		}
		if p.StartsLine(i) && !p.isAny(i, "|", "&") {
			break
		}
	}
	return equals - 1
}

// assignedOwner returns the owner of the member at i in "Owner.member" or "Owner.prototype.member".
func (p *parser) assignedOwner(member int) string {
	owner := member - 2
	if p.is(owner, "prototype") {
		owner -= 2
	}
	if !p.isName(owner) || p.is(owner, "exports") || p.is(owner, "module") {
		return ""
	}
	return p.Tokens[owner].Text
}

// scriptDeclaration reads the class or function whose name or keyword is at i.
func (p *parser) scriptDeclaration(i int, in scope) (end int, ok bool) {
	t := p.Tokens[i]
	switch {
	case t.Text == "[" && p.is(p.After(i), "(") && p.isWord(p.After(i)-2): // [Symbol.iterator]() {
		return p.scriptFunction(p.scriptStart(i), p.After(i)-2, p.After(i), in)
	case t.Kind == Operator || t.Kind == Number:
		return 0, false
	case t.Text == "class" && t.Kind == Keyword && (p.isWord(i+1) || p.is(i+1, "{")):
		return p.scriptClass(i, in)
	case t.Text == "interface" && p.isName(i+1):
		return p.After(p.scriptBrace(i, in.to)), true
	case t.Text == "type" && p.isName(i+1) && p.isAny(i+2, "=", "<"):
		return p.expressionEnd(i+1, in.to), true
	case t.Text == "function" && t.Kind == Keyword:
		name := i + 1
		if p.is(name, "*") {
			name++
		}
		if p.isName(name) {
			return p.scriptFunction(p.scriptStart(i), name, name+1, in)
		}
		if start := p.scriptStart(i); p.is(start+1, "default") {
			return p.scriptFunction(start, start+1, name, in)
		}
		return 0, false
	case p.is(i, "default") && p.is(i-1, "export") && !p.isAny(i+1, "function", "class") && !p.is(i+2, "function"):
		return p.scriptValue(i, i+1, in)
	case p.isAny(i+1, "(", "<") && p.startsMethod(i):
		return p.scriptFunction(p.scriptStart(i), i, i+1, in)
	case p.is(i+1, "=") && p.isWord(i) && !p.isAttribute(i):
		return p.scriptValue(p.declaredName(i+1), i+2, in)
	case p.is(i+1, ":"):
		if p.isAny(i-1, "{", ",") {
			if end, ok := p.scriptValue(i, i+2, in); ok {
				return end, true
			}
		}
		if equals := p.typeEnd(i+2, false); p.is(equals, "=") && p.declaredName(equals) == i {
			return p.scriptValue(i, equals+1, in)
		}
	}
	return 0, false
}

// isAttribute reports whether the name at i is that of a JSX attribute.
func (p *parser) isAttribute(i int) bool { return p.is(i+2, "{") || p.at(i+2).Kind == String }

// startsMethod tells "name(...) {" from a statement such as "if (...) {".
func (p *parser) startsMethod(i int) bool {
	if p.is(i, "catch") {
		return !p.is(p.Partner(i-1)-1, "try") && !p.is(i-1, ".")
	}
	return !p.isAny(i, "if", "for", "while", "switch", "async", "super", "await") &&
		!p.isAny(i-1, ".", "?.", "?", "extends", "new", "case", "=", "=>", "@", "&&", "||", "return", "await")
}

var scriptModifiers = []string{
	"export", "default", "async", "const", "let", "var", "static", "public", "private", "protected",
	"readonly", "override", "abstract", "declare", "get", "set", "*",
}

// scriptStart goes back from a name over its qualifier, modifiers and decorators.
func (p *parser) scriptStart(i int) int {
	for p.is(i-1, ".") && p.isWord(i-2) {
		i -= 2
	}
	for p.isAny(i-1, scriptModifiers...) && !p.StartsLine(i) {
		i--
	}
	return p.beforeDecorators(i)
}

// scriptBrace returns the brace that opens the class or interface at i.
func (p *parser) scriptBrace(i, limit int) int {
	return p.skipHead(i, limit, func(i int) bool { return p.isAny(i, "{", ";") })
}

func (p *parser) scriptClass(keyword int, in scope) (end int, ok bool) {
	open := p.scriptBrace(keyword, in.to)
	if !p.is(open, "{") {
		return 0, false
	}
	inner := p.inside(in, open)
	name := keyword + 1
	if !p.isName(name) && p.is(keyword-1, "=") {
		name = keyword - 2
	}
	inner.owner = ""
	if p.isName(name) {
		inner.owner = p.Tokens[name].Text
	}
	inner.exported = p.is(p.afterDecorators(p.scriptStart(min(name, keyword)), nil), "export")
	p.scriptFunctions(inner)
	return p.After(open), true
}

// functionWrappers take a function and give it back in another form.
var functionWrappers = []string{"memo", "forwardRef", "useCallback", "observer", "debounce", "throttle", "memoize", "cache", "once", "asyncHandler"}

// scriptValue reads the value given to a name, if it is a function.
func (p *parser) scriptValue(name, value int, in scope) (end int, ok bool) {
	if callee := p.dotted(value); p.isAny(callee-1, functionWrappers...) && p.is(p.afterAngles(callee), "(") {
		value = p.afterAngles(callee) + 1
	}
	if p.is(value, "async") {
		value++
	}
	if !p.isWord(name) && p.at(name).Kind != String {
		return 0, false
	}
	if p.is(name-1, ".") && !p.is(name-2, "this") {
		in.owner = p.assignedOwner(name)
	}
	start := p.scriptStart(name)
	if !p.is(value, "function") {
		return p.scriptArrow(span{start: start, name: name}, value, in)
	}
	value++
	if p.is(value, "*") {
		value++
	}
	if p.isName(value) {
		if p.is(name, "exports") {
			name = value
		}
		value++
	}
	return p.scriptFunction(start, name, value, in)
}

// scriptFunction reads parameters, a result type and a body in braces.
func (p *parser) scriptFunction(start, name, open int, in scope) (end int, ok bool) {
	open = p.afterAngles(open)
	if !p.is(open, "(") {
		return 0, false
	}
	body := p.After(open)
	if p.is(body, ":") {
		body = p.typeEnd(body+1, false)
	}
	if !p.is(body, "{") || p.isAny(p.After(body), "(") && !p.StartsLine(p.After(body)) {
		return 0, false
	}
	at := p.block(start, name, body)
	p.addScript(Function{Params: p.params(open), Results: p.results(p.After(open)+1, body)}, at, in)
	return at.end, true
}

func (p *parser) scriptArrow(at span, open int, in scope) (end int, ok bool) {
	open = p.afterAngles(open)
	arrow := p.After(open)
	if p.is(open, "(") && p.is(arrow, ":") {
		arrow = p.typeEnd(arrow+1, true)
	}
	if !p.is(arrow, "=>") || !p.is(open, "(") && !p.isName(open) {
		return 0, false
	}
	if p.is(arrow+1, "{") {
		at = p.block(at.start, at.name, arrow+1)
	} else {
		at.from = arrow + 1
		at.to = p.expressionEnd(arrow+1, in.to)
		at.end = at.to
	}
	if p.is(at.name+1, ":") && open <= at.name+2 && p.isTypeOnly(at) {
		return 0, false
	}
	f := Function{Params: []Param{{Name: p.Tokens[open].Text}}}
	if p.is(open, "(") {
		f = Function{Params: p.params(open), Results: p.results(p.After(open)+1, arrow)}
	}
	p.addScript(f, at, in)
	return at.end, true
}

// isTypeOnly reports whether "name: (...) => x" states a type, and defines nothing.
func (p *parser) isTypeOnly(at span) bool {
	if p.Language != TypeScript || p.is(at.from-1, "{") {
		return p.Language == TypeScript && p.is(at.end, ";")
	}
	if p.is(at.end, ";") || !p.is(at.from, "<") && p.find(at.from, at.to, "=") < at.to {
		return true
	}
	first := p.at(p.dotted(at.from) - 1).Text
	named := p.isAny(at.from, "void", "string", "number", "boolean", "any", "unknown", "never") || first != "" && first[0] >= 'A' && first[0] <= 'Z'
	return named && p.typeEnd(at.from, false) >= at.to
}

func (p *parser) addScript(f Function, at span, in scope) {
	f.Name = Unquote(p.Tokens[at.name].Text)
	first := p.afterDecorators(at.start, &f.Decorators)
	private := strings.HasPrefix(f.Name, "#") || p.find(first, at.name, "private", "protected") < at.name
	f.Exported = !private && (in.exported || p.isAny(first, "export", "exports", "module"))
	if p.find(first, at.name, "override") < at.name {
		f.Decorators = append(f.Decorators, "override")
	}
	p.add(f, at, in)
}
