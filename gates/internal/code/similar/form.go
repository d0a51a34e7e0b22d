package similar

import (
	"slices"
	"strings"
	"sync"

	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/code/words"
)

// kind is a set of broad types, which mean the same in every language.
type kind uint16

const (
	truth kind = 1 << iota
	text
	number
	list
	mapping
	nothing
	object
	action // a function
)

// kindWords gives the kind that a word stands for: in a type, or as the last call of an expression.
var kindWords = sync.OnceValue(func() map[string]kind {
	found := map[string]kind{}
	for k, names := range map[kind]string{
		truth: "bool boolean true false all some every test includes startswith endswith isinstance hasattr isarray exists isfile isdirectory isdir is_file is_dir has",
		text: "string str char byte bytes rune join format replace replaceall strip rstrip lstrip trim lower upper tolowercase touppercase " +
			"tostring stringify decode hexdigest escape toisostring sub repr padstart padend tofixed substring",
		number: "int int32 int64 uint uint32 uint64 float float64 double long number integer usize u32 u64 i32 i64 f64 size_t " +
			"len length sum abs round floor ceil sqrt parseint count",
		list:    "list array vec sequence iterable iterator set tuple sorted split splitlines filter flatmap flat concat findall",
		mapping: "dict map record hashmap mapping dictionary fromentries defaultdict",
		nothing: "void unit",
	} {
		for name := range strings.FieldsSeq(names) {
			found[name] = k
		}
	}
	return found
})

// kindOfType reads a stated type. An error says nothing: one author returns it, and another swallows it.
func kindOfType(stated string) kind {
	stated = strings.ToLower(strings.TrimLeft(stated, "*&: "))
	switch {
	case stated == "" || stated == "error" || stated == "any":
		return 0
	case stated == "none":
		return nothing
	case strings.HasPrefix(stated, "func") || strings.HasPrefix(stated, "callable") || strings.Contains(stated, "=>"):
		return action
	case strings.HasSuffix(stated, "]byte"):
		return text
	case stated[0] == '[' || strings.HasPrefix(stated, "...") || strings.HasSuffix(stated, "[]"):
		return list
	}
	for _, word := range words.Split(stated) {
		if k, ok := kindWords()[word]; ok {
			return k
		}
	}
	return object
}

func (p *Profile) readSignature(fn *source.Function) {
	for _, param := range fn.Params {
		switch {
		case isReceiver(param.Name) || param.Name == "ctx":
			continue
		case param.Optional:
			p.optional++
		default:
			p.required++
		}
		stated := kindOfType(param.Type)
		p.takes |= stated
		if stated == 0 {
			stated = kindByUse(param.Name, fn.Body)
		}
		p.uses |= stated
		if p.required+p.optional == 1 {
			p.first = stated
		}
	}
	if len(fn.Results) > 1 && kindOfType(fn.Results[1]) != 0 && kindOfType(fn.Results[1]) != truth {
		p.traits |= givesSeveral
	}
	for _, result := range fn.Results {
		p.gives = kindOfType(result)
		if p.gives != 0 {
			return
		}
	}
	if len(fn.Results) > 0 || p.language.Functions.StatesResults {
		p.gives = nothing
		return
	}
	p.gives = returnedKind(fn.Body)
	if p.gives&^nothing == 0 && asksQuestion(fn.Name) {
		p.gives = truth
	}
}

func isReceiver(name string) bool {
	return slices.Contains([]string{"self", "this", "cls", "$this"}, name)
}

func asksQuestion(name string) bool {
	parts := words.Split(name)
	return len(parts) > 1 && slices.Contains([]string{"is", "has", "can", "should", "looks", "needs", "are"}, parts[0])
}

// returnedKind guesses from its return statements what a function with no stated type gives.
func returnedKind(body []source.Token) kind {
	var found kind
	returns := false
	for i, token := range body {
		switch {
		case token.Kind != source.Keyword:
		case token.Text == "yield":
			return list
		case token.Text == "return":
			if value := expressionAt(body, i+1, token.Line); len(value) > 0 {
				returns = true
				found |= kindOfValue(body[:i], value)
			}
		}
	}
	if returns || len(body) == 0 {
		return found
	}
	// An arrow's body, or the last expression of a block, is a result too.
	if whole := expressionAt(body, 0, body[0].Line); len(whole) == len(body) {
		return kindOfValue(nil, whole)
	}
	return nothing
}

// expressionAt gives the tokens from i to the end of their statement, which starts on the line.
func expressionAt(body []source.Token, i int, line int32) []source.Token {
	const longest = 200
	depth := 0
	end := i
	for ; end < min(len(body), i+longest); end++ {
		token := body[end]
		continues := token.Line == line || end > i && joinsLines(body[end-1], token)
		if depth == 0 && (!continues || token.Text == ";") {
			break
		}
		depth += source.Nesting(token.Text)
		if depth < 0 {
			break
		}
		line = token.Line
	}
	return body[i:end]
}

// kindOfValue guesses an expression's kind. A lone variable has the kind of its first value among the tokens before.
func kindOfValue(before, value []source.Token) kind {
	if len(value) == 0 {
		return 0
	}
	first := value[0]
	if len(value) == 1 && first.Kind == source.Identifier {
		for i, token := range before {
			if token.Text == first.Text && (source.TextAt(before, i+1) == "=" || source.TextAt(before, i+1) == "+=") {
				if k := kindOfValue(nil, expressionAt(before, i+2, token.Line)); k != 0 {
					return k
				}
			}
		}
	}
	var found, settled kind // of the current operand, and of those before it
	compares := false
	depth := 0
	for i, token := range value {
		if depth == 0 {
			switch token.Text {
			case "==", "===", "!=", "!==", "<", ">", "<=", ">=", "not", "!", "in", "is", "instanceof":
				compares = true
			case "?":
				compares = false
				found = 0
				settled = 0
			case "=", "=>":
				return 0
			case "+", ":", "or", "||", "??":
				settled |= found
				found = 0
			case "if":
				return settled | found
			case ",":
				return list
			default:
				found = kindOfOperand(value, i, found)
			}
		}
		depth += source.Nesting(token.Text)
	}
	if compares {
		return truth
	}
	return settled | found
}

// kindOfOperand gives the kind of an expression up to its token i, given the kind up to the token before.
func kindOfOperand(value []source.Token, i int, sofar kind) kind {
	switch token := value[i]; {
	case token.Kind == source.String:
		return text
	case sofar == 0 && (token.Text == "/" || token.Text == "-"), sofar == 0 && token.Kind == source.Number:
		return number
	case i == 0 && token.Text == "[", token.Text == "map" && i > 0:
		return list
	case i == 0 && token.Text == "{":
		return mapping
	case token.Text == "%" && sofar != text, token.Text == "*" && sofar == 0:
		return number
	case token.Kind != source.Operator && token.Text != "slice":
		k := kindWords()[strings.ToLower(token.Text)]
		if source.TextAt(value, i+1) == "(" || k == truth || token.Text == "length" {
			return k
		}
	}
	return sofar
}

// traitWords gives the trait that a word of the body shows.
var traitWords = map[string]trait{
	"for": loops, "while": loops, "foreach": loops, "loop": loops, "forEach": loops, "reduce": loops, "every": loops, "some": loops,
	"if": branches, "switch": branches, "match": branches, "?": branches,
	"throw": fails, "raise": fails, "panic": fails, "Errorf": fails,
	"self": usesState, "this": usesState, "$this": usesState, "super": overrides,
}

func traitsOf(file *source.File, fn *source.Function) trait {
	var found trait
	receiver := receiverOf(file, fn)
	literals := 0
	for i, token := range fn.Body {
		switch {
		case token.Kind == source.String || token.Kind == source.Number:
			literals++
		case token.Text == receiver && source.TextAt(fn.Body, i+1) == ".":
			found |= usesState
		default:
			found |= traitWords[token.Text]
		}
	}
	mostlyLiterals := literals >= 12 && literals*4 > len(fn.Body)
	for t, has := range map[trait]bool{
		isTest:      fn.Test,
		exported:    fn.Exported,
		usesState:   fn.UsesState,
		static:      isStatic(file, fn),
		async:       headHas(file, fn, "async"),
		besideTests: imports(file, "testing") || !file.Language.Tests.OnlyThese && file.HoldsTests,
		generated:   file.Generated,
		constrained: file.Constraint != "",
		isTable:     mostlyLiterals && found&(loops|fails) == 0 && len(fn.Calls) < 3,
		overrides:   slices.ContainsFunc(fn.Decorators, func(name string) bool { return strings.EqualFold(name, "override") }),
	} {
		if has {
			found |= t
		}
	}
	return found
}

func isStatic(file *source.File, fn *source.Function) bool {
	if file.Language.Functions.StaticWithoutSelf {
		return !headHas(file, fn, "self")
	}
	return headHas(file, fn, "static") || headHas(file, fn, "staticmethod")
}

func headHas(file *source.File, fn *source.Function, word string) bool {
	return slices.ContainsFunc(file.Head(fn), func(t source.Token) bool { return t.Text == word })
}

func imports(file *source.File, name string) bool {
	return slices.ContainsFunc(file.Imports, func(i source.Import) bool { return i.Name == name })
}

// receiverOf gives the name of a method's receiver, where it has one.
func receiverOf(file *source.File, fn *source.Function) string {
	if !file.Language.Functions.NamedReceiver || fn.Owner == "" {
		return ""
	}
	return source.TextAt(file.Tokens, fn.Start+2)
}

// joinsLines reports whether an operator carries an expression from the end of one line to the start of the next.
func joinsLines(end, start source.Token) bool {
	return slices.Contains([]string{".", "?", ":"}, start.Text) || slices.Contains([]string{"&&", "||", "+", "?", ":"}, end.Text)
}
