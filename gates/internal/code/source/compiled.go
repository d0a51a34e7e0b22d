package source

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
)

// webExtensions are those of the files that bundlers and minifiers write.
var webExtensions = []string{".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".css", ".map"}

// compilerLines start a line near the top of what webpack, esbuild, TypeScript and Babel write.
var compilerLines = []string{
	"/******/ ", "(function webpackUniversalModuleDefinition(",
	"var __defProp = Object.defineProperty;", "var __getOwnPropNames = Object.getOwnPropertyNames;",
	`Object.defineProperty(exports, "__esModule", {`, "var __awaiter = (this && this.__awaiter)",
	"var __createBinding = (this && this.__createBinding)", "var __importDefault = (this && this.__importDefault)",
}

const compilerHeadLines = 30

// isCompiled reports whether a text is a source map, ends with a link to one, or starts with a compiler's own code.
func isCompiled(text string) bool {
	if strings.HasPrefix(text, `{"version":3,`) && strings.Contains(text, `"mappings":`) {
		return true
	}
	text = strings.TrimSpace(text)
	last := text[strings.LastIndexByte(text, '\n')+1:]
	if anyAffix(last, []string{"//# sourceMappingURL=", "/*# sourceMappingURL="}, strings.HasPrefix) {
		return true
	}
	head := strings.SplitN(text, "\n", compilerHeadLines+1)
	return slices.ContainsFunc(head[:min(len(head), compilerHeadLines)], func(line string) bool {
		return anyAffix(line, compilerLines, strings.HasPrefix)
	})
}

// A line is packed when it is this long, and has this many marks of a statement. A line of data has few.
const (
	packedLength = 250
	packedMarks  = 8
)

var (
	statementMarks = setOf("; => function return var let const if for")
	// A person puts a space after these, and a minifier never does.
	spacedOperators = setOf("= , { ) :")
)

// isMinified reports whether a script or a style sheet is minified throughout:
// some of its lines are packed with statements, and none is laid out for a reader.
func isMinified(extension, text string) bool {
	if !hasLongLine(text) {
		return false
	}
	script := *syntaxes()[language.JavaScript]
	// Style sheets have the strings, block comments and semicolons of scripts, and their other slashes mean nothing.
	if extension == ".css" {
		script.regexps = false
		text = strings.ReplaceAll(text, "//", "__")
	}
	tokens, _ := lex(text[:min(len(text), MaxSize)], &script, false)
	packed := false
	for len(tokens) > 0 {
		line := tokens[:lineLength(tokens)]
		tokens = tokens[len(line):]
		switch {
		case isPacked(line):
			packed = true
		case isLaidOut(line):
			return false
		}
	}
	return packed
}

func hasLongLine(text string) bool {
	for line := range strings.Lines(text) {
		if len(line) >= packedLength {
			return true
		}
	}
	return false
}

// lineLength counts the tokens that start on the first one's line.
func lineLength(tokens []Token) int {
	count := 1
	for count < len(tokens) && tokens[count].Line == tokens[0].Line {
		count++
	}
	return count
}

func isPacked(line []Token) bool {
	marks := 0
	for _, token := range line {
		if statementMarks[token.Text] {
			marks++
		}
	}
	return marks >= packedMarks && line[len(line)-1].Column+1 >= packedLength
}

// isLaidOut reports whether most of a line's operators have a space after them.
func isLaidOut(line []Token) bool {
	spaced := 0
	tight := 0
	for i, token := range line[:len(line)-1] {
		switch {
		case !spacedOperators[token.Text]:
		case line[i+1].Column > token.Column+1:
			spaced++
		default:
			tight++
		}
	}
	return spaced > 0 && spaced >= tight
}
