package rust

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

// deriveChecker judges the uses of derivable traits where a walker stands.
type deriveChecker struct{ *walker }

func (w *walker) derives() deriveChecker { return deriveChecker{w} }

// requireDerived notes a type of the project that surely lacks one of the standard library's derivable traits.
func (w deriveChecker) requireDerived(t *typ, trait string, line int) {
	if !w.inForeignMacro && w.lacksDerived(t, trait) {
		w.add(derivedOrigin(t, trait).fault(checker.Unresolved, line))
	}
}

func derivedOrigin(t *typ, trait string) *origin {
	return &origin{qualified(t.name(), trait), []string{trait, t.name()}, []string{t.home.file.Path}}
}

// requireEquality is for two values of one type. Another crate may compare the project's type with its own.
func (w deriveChecker) requireEquality(left, right value) {
	a := innermost(left.typ)
	b := innermost(right.typ)
	if a.has(named) && b.has(named) && a.item == b.item {
		w.requireDerived(a, "PartialEq", left.line)
	}
}

// innermost goes into the containers that can be printed or compared only if their contents can.
func innermost(t *typ) *typ {
	t = t.peeled()
	for t.isList() || t.isNamed("Option") {
		t = t.arg(0).peeled()
	}
	return t
}

// cloneOfUncloneable gives what "clone" makes of a type that lacks Clone: a reference is copied, and a value is at fault.
func (w deriveChecker) cloneOfUncloneable(receiver value, line int) value {
	t := receiver.typ.peeled()
	if !receiver.typ.isPlain() || !w.lacksDerived(t, "Clone") {
		return value{}
	}
	if _, derefs := w.derefTarget(t, true); derefs {
		return value{}
	}
	if receiver.typ.has(reference) && !receiver.typ.isMutable {
		return value{typ: receiver.typ, origin: derivedOrigin(t, "Clone"), line: line}
	}
	w.requireDerived(t, "Clone", line)
	return value{}
}

type derivedKey struct {
	item  *syntax.Item
	trait string
}

// lacksDerived searches the crate, and so only if a side has changed a line with the trait in the type's file.
func (p *project) lacksDerived(t *typ, trait string) bool {
	if !t.has(named) || !t.isOwn() || t.item.IsRewritten || !slices.Contains(p.tree.LinesWith(trait), t.home.file.Path) {
		return false
	}
	mayGive := func(derive syntax.Path) bool {
		return derive.Last() == trait || !plainDerives.Has(derive.Last()) && !itemlessDerives.Has(derive.Last())
	}
	if slices.ContainsFunc(t.item.Derives, mayGive) {
		return false
	}
	return checker.Remember(p.tree, derivedKey{t.item, trait}, func() bool {
		mayImplement := func(name string) bool { return p.mayImplement(name, trait, t.name()) }
		return !slices.ContainsFunc(p.filesDeclaring(t.home.crate, "", t.name()), mayImplement) && !mayImplement(t.home.file.Path)
	})
}

// mayImplement reports whether a file has an impl of a trait for a type of this name, or gives the name to a macro that may write one.
// It goes by tokens, as an impl counts wherever it stands, even in a function.
func (p *project) mayImplement(name, trait, typeName string) bool {
	file := p.file(name)
	if file == nil || file.Top.IsBroken || !p.canAfford(1+len(file.Tokens)/tokensInStep) {
		return true
	}
	typeNames := namesFor(file.Tokens, typeName)
	traitNames := namesFor(file.Tokens, trait)
	for i, token := range file.Tokens {
		if token.Text != "impl" {
			continue
		}
		if head := headOf(file.Tokens[i:]); holdsAny(head, "for") && holdsAny(head, traitNames...) && holdsAny(head, typeNames...) {
			return true
		}
	}
	return isGivenToMacro(file, file.Top, typeNames)
}

// namesFor lists a name with those that "as" and "type" give it.
func namesFor(tokens []syntax.Token, name string) []string {
	names := []string{name}
	for i := 0; i+2 < len(tokens); i++ {
		switch {
		case tokens[i].Text == name && tokens[i+1].Text == "as":
			names = append(names, tokens[i+2].Text)
		case tokens[i].Text == "type" && holdsAny(headOf(tokens[i:]), name):
			names = append(names, tokens[i+1].Text)
		}
	}
	return names
}

// maxHead is how many tokens of an item's head are read.
const maxHead = 200

// headOf cuts an item off before its body or its end.
func headOf(tokens []syntax.Token) []syntax.Token {
	tokens = tokens[:min(len(tokens), maxHead)]
	if end := slices.IndexFunc(tokens, func(token syntax.Token) bool { return token.Text == "{" || token.Text == ";" }); end >= 0 {
		return tokens[:end]
	}
	return tokens
}

func holdsAny(tokens []syntax.Token, words ...string) bool {
	return slices.ContainsFunc(tokens, func(token syntax.Token) bool { return slices.Contains(words, token.Text) })
}

func isGivenToMacro(file *syntax.File, block *syntax.Block, names []string) bool {
	return slices.ContainsFunc(block.Items, func(item *syntax.Item) bool {
		if item.Kind == syntax.Module {
			return item.Members != nil && isGivenToMacro(file, item.Members, names)
		}
		isMacro := item.Kind == syntax.Macro || item.Kind == syntax.MacroCall
		return isMacro && holdsAny(file.Tokens[item.Body.From:item.Body.To], names...)
	})
}
