package minimal

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
)

const forwardingShape = "[[return | return await | await | ]] $F([[$E | ]]);"

var (
	forwarding = shapesOf(forwardingShape)
	// relaying also takes the long ways to hand a result or an error on.
	relaying = shapesOf(forwardingShape, "$r = [[await | ]] $F([[$E | ]]); return $r;",
		"$r, $e = $F([[$E | ]]); if $e != null { return $_, $e; } return $r, null;",
		"[[$e = $F($E); if | if $e = $F($E);]] $e != null { return $e; } return null;")
)

// wrapper finds a function that hands its parameters, as they are, to one call.
func (f *function) wrapper() []advice {
	if len(f.statements) == 0 || len(f.statements) > 3 {
		return nil
	}
	bound := relaying.match(f.bodyForm())
	if bound == nil || bound["$F"].has("(", "[", "this", "super", "self") || bound["$F"][0].kind != source.Identifier {
		return nil
	}
	callee := bound["$F"].String()
	passed := bound["$E"]
	if qualifier := bound["$F"][0].text; len(bound["$F"]) == 3 && len(f.Params) > 0 && qualifier == f.Params[0].Name {
		passed = slices.Concat(bound["$F"][:1], passed) // trim(s) for s.trim()
	} else if !f.isPlainCallee(bound["$F"]) {
		return nil
	}
	for _, param := range f.Params {
		passed = passed.replace(marks(param.Name+" = "+param.Name), word{text: param.Name})
	}
	passed = slices.DeleteFunc(slices.Clone(passed), func(w word) bool { return slices.Contains([]string{",", "...", "*", "**"}, w.text) })
	asGiven := slices.EqualFunc(passed, f.Params, func(w word, param source.Param) bool { return w.text == param.Name })
	unpacks := bound["$E"].has("*") && !slices.ContainsFunc(f.Params, func(p source.Param) bool { return p.Optional })
	if !asGiven || unpacks {
		return nil
	}
	if f.hasReasonToForward() || f.dropsResultOf(callee) {
		return nil
	}
	return []advice{{rule: Wrapper, line: f.Line, message: fmt.Sprintf("%s only forwards to %s", f.Name, callee), next: fmt.Sprintf("call %s directly", callee)}}
}

// hasReasonToForward reports whether the function gives something that its callee does not:
// an interface's method, a hook, a default, a narrower type, a variant for one platform,
// an old name kept alive, or a value to pass around.
func (f *function) hasReasonToForward() bool {
	signature := wordsOf(f.file, source.Range{From: f.Start, To: f.BodyStart})
	parameters := signature[max(0, slices.IndexFunc(signature, func(w word) bool { return w.text == "(" })):]
	isMember := f.Start > 0 && slices.Contains([]string{"{", ","}, f.file.Tokens[f.Start-1].Text)
	switch {
	case f.Owner != "", isMember, len(f.Decorators) > 0, f.file.Constraint != "":
		return true
	case f.file.Component != nil && !f.Exported: // the markup may pass it as a handler
		return true
	case parameters.has("=", "is", "asserts"), signature.has("extends"), wordsOf(f.file, f.BodyRange()).has("as"):
		return true
	case slices.Contains([]string{"default", "main", "init"}, f.Name), strings.HasPrefix(f.Name, "__"):
		return true
	}
	return strings.Contains(strings.ToLower(f.Doc), "deprecated") || f.usedAsValue()
}

// dropsResultOf reports whether the function calls a neighbour only for its effect, as a validator calls a parser.
func (f *function) dropsResultOf(callee string) bool {
	return !f.bodyForm().has("return") && slices.ContainsFunc(f.file.Functions, func(other source.Function) bool {
		return other.Symbol() == callee && slices.ContainsFunc(other.Results, func(result string) bool {
			return result != "None" && !strings.Contains(result, "void")
		})
	})
}

func (f *function) usedAsValue() bool {
	tokens := f.file.Tokens
	for i := 1; i+1 < len(tokens); i++ {
		if tokens[i].Text != f.Name || i >= f.Start && i < f.BodyStart {
			continue
		}
		before := tokens[i-1].Text
		after := tokens[i+1].Text
		isLastArgument := before == "," && after == ")"
		if after != "(" && (isLastArgument || slices.Contains([]string{"(", "=", ":"}, before)) {
			return true
		}
	}
	return false
}

// conversions look like calls, and only change a type.
var conversions = strings.Fields("string byte rune bool int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr float32 float64 any")

// isPlainCallee reports whether callers could as well call it themselves: it is a function
// in their reach, and neither a type nor a method of some object that the function hides.
func (f *function) isPlainCallee(callee form) bool {
	first := callee[0].text
	name := callee[len(callee)-1].text
	if slices.ContainsFunc(f.Params, func(param source.Param) bool { return param.Name == first }) {
		return false
	}
	constructs := !f.file.Language.Functions.NoConstructors && unicode.IsUpper(rune(name[0]))
	if constructs || slices.Contains(conversions, name) || slices.Contains(f.Results, callee.String()) {
		return false
	}
	i := slices.IndexFunc(f.file.Imports, func(imported source.Import) bool {
		root, _, _ := strings.Cut(imported.Name, ".")
		return root == first
	})
	if i >= 0 {
		imported := f.file.Imports[i]
		hidden := f.Exported && (strings.Contains(imported.Path, "internal") || strings.Contains("."+imported.Path, "._"))
		namesModules := f.file.Language.Modules.Paths == language.DottedModule && imported.Member == "" // os.path.join
		return !hidden && (len(callee) <= 3 || namesModules)
	}
	if len(f.Params) == 0 { // an entry point or a hook, such as init
		return false
	}
	if len(callee) > 1 {
		return len(callee) == 3 && slices.Contains(scriptGlobals, first)
	}
	return !strings.EqualFold(strings.Trim(name, "_"), f.Name) // the public face of a private function
}

var scriptGlobals = strings.Fields("JSON Math Object Array Number String Promise Date Reflect Buffer")
