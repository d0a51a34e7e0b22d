package source

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gitops/textfile"
)

// Version changes whenever Parse or IsGenerated would give another answer, so that the index is rebuilt.
// A change to a row of package language needs none: see language.Digest.
const Version = 4

// The limits of Parse.
const (
	// MaxSize is the largest file that is read, in bytes.
	MaxSize = 4 << 20
	// As in git, this many first bytes tell text from a binary.
	binaryProbe = 8000
	// Scopes, interpolations and JSX elements are followed to this depth.
	maxDepth = 200
	// A declaration's head, from its name to its body, is followed for this many steps.
	maxHead = 400
	// A regular expression's end is looked for in this many bytes.
	maxRegexp = 1000
)

// The causes of a File's Problem.
var (
	ErrTooLarge = fmt.Errorf("it is over %d MiB", MaxSize>>20)
	ErrEncoding = errors.New("it is in neither UTF-8 nor UTF-16 with a byte order mark")
	ErrTooDeep  = fmt.Errorf("it nests over %d deep", maxDepth)
	ErrFault    = errors.New("a fault in git gm")
)

// IsProblem reports whether an error is one of those causes: the file was at hand, and could not be read as code.
func IsProblem(err error) bool {
	causes := []error{ErrTooLarge, ErrEncoding, ErrTooDeep, ErrFault}
	return slices.ContainsFunc(causes, func(cause error) bool { return errors.Is(err, cause) })
}

// Parse reads one file. It returns nil for an unknown language and for a binary. Source code that
// cannot be read in full has its Problem set. A name with no extension is judged by its #! line.
func Parse(name string, content []byte) *File {
	p := prepare(name, content)
	if p == nil {
		return nil
	}
	if p.Problem == nil {
		p.readGuarded(name)
	}
	return p.File
}

// Oversized is Parse for a file that is too large to load. Its name alone must show it to be source code.
func Oversized(name string) *File {
	lang, known := languageOf(name)
	if !known || lang.Files.LargeAreData {
		return nil
	}
	return &File{Language: lang, Problem: ErrTooLarge}
}

// languageOf goes by the extension. A component counts as JavaScript until one of its scripts says otherwise.
func languageOf(name string) (*language.Language, bool) {
	if _, isComponent := language.ComponentOf(name); isComponent {
		return language.JavaScript, true
	}
	return language.Of(name)
}

// parser is a file on its way from text to a File.
type parser struct {
	*File
	syntax *syntax
	text   string
}

// prepare returns nil for what is no source code.
func prepare(name string, content []byte) *parser {
	if !MayHoldCode(name) {
		return nil
	}
	text := Decode(content[:min(len(content), MaxSize)])
	probe := text[:min(len(text), binaryProbe)]
	lang, known := languageOf(name)
	if !known {
		lang, known = interpreterOf(probe)
	}
	if !known || isBinary(probe) {
		return nil
	}
	file := &File{Language: lang, Generated: isSigned(strings.ToLower(path.Ext(name)), text)}
	file.Component, _ = language.ComponentOf(name)
	switch {
	case len(content) > MaxSize:
		file.Problem = ErrTooLarge
	case strings.Count(probe, "\x00") > len(probe)/4:
		file.Problem = ErrEncoding
	}
	return &parser{File: file, syntax: syntaxes()[lang], text: text}
}

// isBinary tells a binary, such as a video named .ts, from code with a NUL in a string or in a wide encoding.
func isBinary(probe string) bool {
	others := len(probe) - strings.Count(probe, "\x00")
	if others == len(probe) {
		return false
	}
	printable := 0
	for _, b := range []byte(probe) {
		isVisible := b >= ' ' && b <= '~'
		if isVisible || b == '\t' || b == '\n' {
			printable++
		}
	}
	return !strings.Contains(probe, "\n") || printable < others*3/4
}

// readGuarded keeps one odd file from ending the process. What was read before a panic cannot be trusted.
func (p *parser) readGuarded(name string) {
	defer func() {
		fault := recover()
		if fault != nil {
			*p.File = File{Language: p.Language, Generated: p.Generated, Problem: fmt.Errorf("%w: %v", ErrFault, fault)}
		}
	}()
	p.read(name)
}

func (p *parser) read(name string) {
	if p.Component != nil {
		p.readComponent()
	} else {
		p.readCode(name)
	}
	p.HoldsTests = p.showsTests()
}

func (p *parser) readCode(name string) {
	text := p.text
	p.Script = strings.HasPrefix(text, "#!") && !strings.HasPrefix(text, "#![")
	if p.syntax.Grammar == language.GoGrammar {
		p.Tokens, p.Comments = scanGo(text)
	} else {
		markup := p.syntax.jsx && !slices.Contains(p.syntax.CastExtensions, path.Ext(name))
		p.Tokens, p.Comments = lex(text, p.syntax, markup)
	}
	p.pairs = pairBrackets(p.Tokens, p.syntax)
	p.readConstraint()
	p.syntax.read(newReader(cursor{p.File, p.syntax}), scope{to: len(p.Tokens)})
}

// Decode returns content as UTF-8 with no byte order mark and only LF at the ends of lines.
func Decode(content []byte) string {
	text := string(textfile.UTF8(content))
	// Where a file has LFs, git counts lines by them alone, and so a stray CR must end none.
	if !strings.Contains(strings.TrimSuffix(text, "\n"), "\n") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	return strings.ReplaceAll(text, "\r\n", "\n")
}

// readConstraint finds Go's //go:build line.
func (p *parser) readConstraint() {
	for _, comment := range p.Comments {
		if comment.Next > 0 {
			return
		}
		if constraint, ok := strings.CutPrefix(comment.Text, "//go:build "); ok {
			p.Constraint = strings.TrimSpace(constraint)
		}
	}
}

// Unquote strips a string token of its prefix and quotes. Escapes stay as written.
func Unquote(literal string) string {
	open := strings.IndexAny(literal, "\"'`")
	if open < 0 || open > 4 {
		return literal
	}
	literal = literal[open:]
	quote := literal[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(literal, triple) {
		quote = triple
	}
	return strings.TrimSuffix(literal[len(quote):], quote)
}
