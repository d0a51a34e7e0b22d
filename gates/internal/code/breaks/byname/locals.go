package byname

import (
	"strings"

	"gitgm/gates/internal/code/language"
)

// local is a variable of the code in one declaration, or with no holder of the file.
// Blocks are not told apart, so a name counts as bound throughout its function.
type local struct {
	holder *declaration
	name   string
}

// binding says what type a variable has. It is zero if that is not known.
type binding struct {
	typeName string
	// valueEnd is the last token of the value that gives it its type.
	valueEnd int
}

// readBindings errs towards taking a name for a variable, which only keeps it from being judged.
func (o *outline) readBindings() map[local]binding {
	bindings := map[local]binding{}
	bind := func(i int, b binding) {
		key := local{o.holders()[i], o.text(i)}
		if strings.HasPrefix(key.name, "@") {
			key.holder = nil
		}
		if earlier, isBound := bindings[key]; isBound && earlier != b {
			b = binding{}
		}
		bindings[key] = b
	}
	for i := range o.Tokens {
		for _, name := range o.closureParameters(i) {
			bind(name, binding{})
		}
		if !o.IsName(i) || o.Selects(i-1) || o.isDeclaredAt(i) {
			continue
		}
		if b, isBound := o.bindingAt(i); isBound {
			bind(i, b)
			for _, name := range o.furtherVariables(i) {
				bind(name, binding{typeName: b.typeName})
			}
		}
	}
	return bindings
}

// furtherVariables lists b and c in "int a = 1, *b, c;" for the name a.
func (o *outline) furtherVariables(first int) []int {
	holder := o.holders()[first]
	isInBody := holder != nil && first >= holder.body.From && first < holder.body.To
	if !isInBody || o.syntax.Grammar != language.TypeFirst || !o.Is(first+1, "=", ",", "[") {
		return nil
	}
	var names []int
	for i, steps := first, 0; i < holder.body.To && steps < longestHead && !o.Is(i, ";", ")", "}"); i, steps = o.After(i), steps+1 {
		name := i + 1
		for o.Is(name, "*", "&") && name < i+deepest {
			name++
		}
		if o.Is(i, ",") && o.IsName(name) && o.Is(name+1, "=", ",", ";", "[") {
			names = append(names, name)
		}
	}
	return names
}

// isDeclaredAt reports whether token i is the name of a declaration.
func (o *outline) isDeclaredAt(i int) bool {
	if holder := o.holders()[i]; holder != nil && holder.at == i {
		return true
	}
	namesakes := o.byName[o.nameAt(i)]
	for _, d := range namesakes[:min(len(namesakes), deepest)] {
		if d.at == i {
			return true
		}
	}
	return false
}

// lookUpLocal finds the variable that the name at i stands for.
func (o *outline) lookUpLocal(i int) (binding, bool) {
	for holder := o.holders()[i]; ; holder = holder.outer {
		b, isBound := o.bindings()[local{holder, o.text(i)}]
		if isBound || holder == nil {
			return b, isBound
		}
	}
}

// binders stand before a name that they declare.
const binders language.Words = "val var let auto for as fun func class struct enum object goto"

func (o *outline) bindingAt(i int) (binding, bool) {
	holder := o.holders()[i]
	isInHead := holder != nil && holder.kind != value && i > holder.at && (i < holder.body.From || holder.body.To == 0)
	typeEnd := o.typeBefore(i)
	switch {
	case typeEnd >= 0 && !qualifiers.Has(o.text(typeEnd)):
		if o.Is(i+1, "[") || !o.IsWord(typeEnd) {
			return binding{}, true
		}
		return binding{typeName: o.typeIn(typeEnd, i)}, true
	case !o.syntax.TypeBeforeName && !o.isRuby() && o.Is(i+1, ":") && (isInHead || o.isBinder(i-1) || o.isAfterFun(i)):
		return binding{typeName: o.typeIn(i+2, o.endOfType(i+2))}, true
	case o.Is(i+1, "=", "||=") && (o.isBinder(i-1) || typeEnd >= 0 || o.isRuby() || o.syntax.InPage):
		return binding{valueEnd: o.chainEnd(i + 2)}, true
	case o.isRuby():
		isOneOfSeveral := o.Is(i+1, ",") && o.Is(i+3, "=", ",") && o.StartsLine(i) && !o.Is(i-1, ",", "(", "[")
		return binding{}, isInHead && holder.kind == function || isOneOfSeveral || o.Is(i-1, "for") || o.Is(i-1, "=>") && o.StartsLine(i+1)
	}
	return binding{}, typeEnd >= 0 || o.isBinder(i-1) && !o.Is(i-1, "as") || o.Is(i+1, "in") && o.Is(i-1, "(", ",")
}

func (o *outline) isBinder(i int) bool { return o.IsWord(i) && binders.Has(o.text(i)) }

// isAfterFun spots a parameter of a catch, or of a function within a function.
func (o *outline) isAfterFun(i int) bool {
	open := o.openerOf(i)
	return o.Is(open, "(") && (o.Is(open-1, "catch", "for", "fun") || o.Is(open-2, "fun", "func", "class"))
}

// notTypes are the keywords that a value may follow.
const notTypes language.Words = `return new throw throws else case do in is as instanceof extends implements await yield goto sizeof
	typeof delete assert echo print import package using namespace use clone and or not when function`

// typeBefore returns the name of the type in "Type name" and "Type<T> *name", or -1 if the name at i follows none.
func (o *outline) typeBefore(i int) int {
	if !o.syntax.TypeBeforeName || !o.Is(i+1, "=", ";", ",", ")", ":", "[", "(", "{", "in", "&&", "||", "?", "->", "=>", "when") {
		return -1
	}
	at := i - 1
	for o.Is(at, "*", "&", "&&", "?", "...") && at > i-deepest {
		at--
	}
	hasMarks := at < i-1
	if o.Is(at, "]") && o.Is(at-1, "[") {
		return at
	}
	at = o.BeforeAngles(at)
	if !o.IsWord(at) || notTypes.Has(o.text(at)) {
		return -1
	}
	// In "a * b" and "a && b" the marks have space on both sides.
	isOperator := hasMarks && o.Touches(i) == o.Touches(i-1) && o.Touches(i) == o.Touches(at+1) && o.IsName(at)
	startsStatement := o.Is(at-1, ";", "{", "}", "const", "struct")
	if isOperator && !startsStatement {
		return -1
	}
	return at
}

// closureParameters lists the names that the token at i shows to be bound: those before an arrow, in a pattern or between bars.
func (o *outline) closureParameters(i int) []int {
	from := i
	to := i
	isArrow := o.Is(i, "=>") && o.syntax.ImportsNamespaces || o.Is(i, "->") && !o.syntax.ArrowSelects && !o.isRuby()
	switch {
	case o.isRuby() && o.Is(i, "|") && o.Is(i-1, "do", "{"):
		to = o.Find(i+1, min(len(o.Tokens), i+longestHead), "|")
	case o.Is(i, "(") && (o.Is(i-1, "val", "var", "let", "for") && !o.syntax.TypeBeforeName || o.Is(i-1, "var", "->") && o.names.Extensible):
		to = o.Find(i+1, o.Closing(i), "in")
	case o.Is(i, "(") && o.Is(i-2, ".") && o.Is(i-3, "let", "var"): // case let .some(a, b)
		to = o.Closing(i)
	case o.Is(i, "{") && o.syntax.TrailingClosures:
		end := o.Find(i+1, min(o.Closing(i), i+4*deepest), "->", "in", "for", "=", ".", "{")
		if o.Is(end, "->", "in") && o.At(end).Line == o.At(i).Line {
			to = end
		}
	case isArrow && !o.syntax.TrailingClosures && o.Is(i-1, ")"):
		from = max(o.Partner(i-1), i-longestHead, 0)
	case isArrow && !o.syntax.TrailingClosures && !o.Is(i-2, "case", "."):
		from = max(i-1, 0)
	}
	var names []int
	for j := from; j < min(to, from+longestHead); j++ {
		isTyped := o.IsName(j+1) || o.Is(j-1, ":") || o.syntax.TypeBeforeName && o.IsWord(j-1) && j > from
		if o.IsName(j) && !isTyped {
			names = append(names, j)
		}
	}
	return names
}
