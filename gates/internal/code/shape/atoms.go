package shape

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"gitgm/gates/internal/code/source"
)

// role is what a token says about a function's job.
type role uint8

const (
	syntax   role = iota // nothing by itself
	variable             // a name that the function chose
	operator
	name // something outside the function: a call, a member, a type or a constant
	literal
)

// atom is a token as it is compared. Two match when either spelling does.
type atom struct {
	text  string
	loose string // with the function's own names blanked out
	role  role
	line  int32
	bulk  int  // what a pattern stands for
	bare  bool // a name that stands alone, and so might be a variable that was not seen as one
}

func (a atom) matches(b atom) bool {
	if a.loose == b.loose || a.text == b.text {
		return true
	}
	if a.role == variable {
		return b.bare
	}
	return b.role == variable && a.bare
}

const blank = "\x00"

func atomsOf(fn Function, own map[string]bool) []atom {
	receivers := []string{"self", "Self", "this", "$this", "cls", source.TextAt(fn.File.Tokens, fn.Start+2)}
	body := fn.Body[:min(len(fn.Body), maxTokens)]
	atoms := make([]atom, 0, len(body))
	for i, token := range body {
		if isLayout(body, i) {
			continue
		}
		a := atom{text: plainText(token), line: token.Line, bulk: source.PatternSize(token)}
		a.loose = a.text
		callsItself := token.Text == fn.Name && slices.Contains(receivers, source.TextAt(body, i-2))
		mayBeOwn := callsItself || !isSelected(body, i)
		switch {
		case token.Kind == source.Identifier && mayBeOwn && own[token.Text]:
			a.role = variable
			a.loose = blank
		case token.Kind == source.Identifier && !slices.Contains(everyday, token.Text):
			a.role = name
			a.bare = !isSelected(body, i) && source.TextAt(body, i+1) != "(" && unicode.IsLower(rune(token.Text[0]))
		case token.Kind == source.String:
			a.role = literal
			a.loose = blankOut(a.text, own)
		case token.Kind == source.Number, slices.Contains(truths, token.Text):
			a.role = literal
		case slices.Contains(operators, a.text):
			a.role = operator
		}
		atoms = append(atoms, a)
	}
	return atoms
}

var (
	everyday  = []string{"nil", "null", "None", "undefined", "self", "this", "$this", "_", "true", "false"}
	truths    = []string{"true", "false", "True", "False"}
	operators = []string{"<", ">", "<=", ">=", "==", "!=", "+", "-", "*", "/", "%", "+=", "-=", "++", "--", "&&", "||", "and", "or", "!", "not", "<<", ">>", "&", "|", "^"}
	// assignments follow a name that the function binds, and binders precede one.
	assignments = []string{"=", ":=", "in", "of", "=>", "+="}
	binders     = []string{"var", "let", "const", "val", "mut", "as", "def", "function", "for", "lambda", "local", "auto", "type"}
	// listBinders precede a bracketed list of names that they bind.
	listBinders = []string{"func", "function", "catch", "var", "let", "const", "val", "for"}
)

var word = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL_][\pL\pN_]*`) })

// blankOut hides the variables that a string interpolates or speaks of.
func blankOut(text string, own map[string]bool) string {
	return word().ReplaceAllStringFunc(text, func(w string) string {
		if (own[w] || own["$"+w]) && w != text[1:] {
			return blank
		}
		return w
	})
}

// ownNames guesses, in any language, the names that a function is free to choose.
func ownNames(fn Function) map[string]bool {
	own := map[string]bool{fn.Name: true}
	for _, param := range fn.Params {
		own[param.Name] = true
	}
	// The head adds a receiver, named results and destructured parameters.
	tokens := fn.File.Tokens[min(fn.Start, fn.BodyStart) : fn.BodyStart+len(fn.Body)]
	var open []int
	for i, token := range tokens {
		switch {
		case token.Kind == source.Identifier && !isSelected(tokens, i) && isBound(tokens, i):
			own[token.Text] = true
		case token.Kind != source.Operator:
		case source.Nesting(token.Text) > 0:
			open = append(open, i)
		case source.Nesting(token.Text) < 0 && len(open) > 0:
			start := open[len(open)-1]
			open = open[:len(open)-1]
			binds := bindsList(tokens, start, i)
			if inHead := i < len(tokens)-len(fn.Body); inHead {
				binds = opensNames(fn, token)
			}
			if binds {
				bindList(tokens[start:i], own)
			}
		case token.Text == "|" && slices.Contains([]string{"do", "{", "(", "move"}, source.TextAt(tokens, i-1)):
			bindList(tokens[i:i+1+max(0, slices.IndexFunc(tokens[i+1:], func(t source.Token) bool { return t.Text == "|" }))], own)
		}
	}
	return own
}

// opensNames reports whether brackets in a function's head hold names that its Params lack.
func opensNames(fn Function, closing source.Token) bool {
	return closing.Text == "}" || fn.File.Language.Functions.NamingBrackets.Has(closing.Text)
}

func isBound(tokens []source.Token, i int) bool {
	before := source.TextAt(tokens, i-1)
	after := source.TextAt(tokens, i+1)
	if slices.Contains(binders, before) || tokens[i].Text[0] == '$' {
		return true
	}
	// A declaration by type: "int count;", "for (Item item : items)".
	followsOnLine := i > 0 && tokens[i-1].Line == tokens[i].Line
	followsType := followsOnLine && (tokens[i-1].Kind == source.Identifier || slices.Contains([]string{">", "int"}, before))
	if followsType && (after == ";" || after == ":") {
		return true
	}
	// And in C++, "for (auto& item : items)".
	if after == ":" && slices.Contains([]string{"&", "&&", "*"}, before) &&
		slices.ContainsFunc(tokens[max(0, i-12):i], func(t source.Token) bool { return t.Text == "for" && t.Line == tokens[i].Line }) {
		return true
	}
	const longestList = 8
	for range longestList {
		listGoesOn := source.TextAt(tokens, i+1) == "," && i+2 < len(tokens) && tokens[i+2].Kind == source.Identifier
		if !listGoesOn {
			break
		}
		i += 2
	}
	return slices.Contains(assignments, source.TextAt(tokens, i+1))
}

// bindsList reports whether the brackets at start and end hold a closure's parameters or a pattern.
func bindsList(tokens []source.Token, start, end int) bool {
	before := source.TextAt(tokens, start-1)
	leadsToArrow := source.TextAt(tokens, end+1) == "=>" || source.TextAt(tokens, end+1) == "->"
	return leadsToArrow || slices.Contains(listBinders, before) ||
		slices.Contains([]string{"def", "function"}, source.TextAt(tokens, start-2))
}

// bindList takes the first name of each entry of a list that starts with its bracket.
func bindList(list []source.Token, own map[string]bool) {
	for i := 1; i < len(list); i++ {
		opens := i == 1 || slices.Contains([]string{",", "...", "{", "["}, list[i-1].Text)
		isVariable := list[i].Kind == source.Identifier && source.TextAt(list, i+1) != "." && !unicode.IsUpper(rune(list[i].Text[0]))
		if opens && isVariable {
			own[list[i].Text] = true
		}
	}
}

// isLayout reports whether a formatter could add or drop the token.
func isLayout(tokens []source.Token, i int) bool {
	if tokens[i].Kind != source.Operator {
		return false
	}
	next := source.TextAt(tokens, i+1)
	return tokens[i].Text == ";" || tokens[i].Text == "," && source.Nesting(next) < 0
}

func isSelected(tokens []source.Token, i int) bool {
	return source.Selects(source.TextAt(tokens, i-1))
}

// plainText spells alike what differs only in style.
func plainText(token source.Token) string {
	switch {
	case token.Kind == source.String:
		return `"` + strings.TrimSpace(source.Unquote(token.Text))
	case token.Text == "let" || token.Text == "const":
		return "var"
	case token.Text == "===" || token.Text == "!==":
		return token.Text[:2]
	}
	return token.Text
}
