package rust

import (
	"strconv"
	"strings"

	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

// formatCall is a format string with the arguments that follow it.
type formatCall struct {
	text       string
	line       int
	positional []value
	named      map[string]value
}

// checkFormat resolves the variables that a format names, and notes a value that cannot be displayed.
func (w macroReader) checkFormat(call formatCall) {
	next := 0
	for _, hole := range placeholders(call.text) {
		if strings.Contains(hole.spec, "*") {
			next++ // the precision is an argument too
		}
		if hole.name == "" {
			hole.name = strconv.Itoa(next)
			next++
		}
		shown := w.formatArgument(call, hole.name)
		if hole.spec == "" && lacksDisplay(shown.typ.peeled()) && !w.inForeignMacro {
			w.mismatch(shown.origin, shown.line)
		}
		if strings.HasSuffix(hole.spec, "?") {
			w.derives().requireDerived(innermost(shown.typ), "Debug", shown.line)
		}
	}
}

func (w macroReader) formatArgument(call formatCall, name string) value {
	if name[0] <= '9' {
		position, err := strconv.Atoi(name)
		if err != nil || position >= len(call.positional) {
			return value{}
		}
		return call.positional[position]
	}
	if given, isGiven := call.named[name]; isGiven {
		return given
	}
	local, isLocal := w.locals.find(name)
	if !isLocal && name != "self" {
		w.target(syntax.Path{Line: call.line, Segments: []syntax.Segment{{Name: name}}}, values)
	}
	local.line = call.line
	return local
}

func lacksDisplay(t *typ) bool {
	return t.isWrapped() || t.has(tuple) || t.isList() || t.isMap() || t.isNamed("Path", "PathBuf", "Duration", "HashSet", "BTreeSet")
}

// placeholder is "{name:spec}". Either part may be empty, and the name may be a position.
type placeholder struct{ name, spec string }

func placeholders(format string) []placeholder {
	var all []placeholder
	for i := 0; i < len(format); i++ {
		switch {
		case strings.HasPrefix(format[i:], "{{"), strings.HasPrefix(format[i:], `\\`):
			i++
		case strings.HasPrefix(format[i:], `\u{`):
			i += len(`\u`)
		case format[i] == '{':
			inside, _, isClosed := strings.Cut(format[i+1:], "}")
			name, spec, _ := strings.Cut(inside, ":")
			if !isClosed || !isWord(name) {
				return all // the positions of the rest are unknown
			}
			all = append(all, placeholder{name, spec})
			i += len(inside)
		}
	}
	return all
}

func isWord(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > 'z' || !isWordByte(byte(r)) })
}
