package byname

import (
	"cmp"
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
)

func (o *outline) text(i int) string { return o.At(i).Text }

// nameAt drops what a declaration and its uses write differently: backquotes, and the $ of a PHP property.
func (o *outline) nameAt(i int) string {
	if o.syntax.InPage {
		return strings.TrimPrefix(o.text(i), "$")
	}
	return strings.Trim(o.text(i), "`")
}

func (o *outline) constructorName() string {
	return cmp.Or(o.Language.Functions.Constructor, o.names.Constructor, "constructor")
}

func (o *outline) isRuby() bool  { return o.syntax.Grammar == language.RubyGrammar }
func (o *outline) isShell() bool { return o.syntax.Grammar == language.ShellGrammar }

// importsMembers reports whether an import names one type or function of a package.
func (o *outline) importsMembers() bool {
	paths := o.Language.Modules.Paths
	return paths == language.ClassPath || paths == language.NamespacePath
}

// hasPackages reports whether a file says which package its names are in.
func (o *outline) hasPackages() bool { return o.importsMembers() || o.syntax.ImportsNamespaces }

// hasHook reports whether the file's types may have any member.
func (o *outline) hasHook() bool {
	return slices.ContainsFunc(strings.Fields(string(o.names.Hooks)), func(hook string) bool { return o.words()[hook] })
}

func (o *outline) readWords() map[string]bool {
	words := map[string]bool{}
	for _, token := range o.Tokens {
		if token.Kind == source.Identifier || token.Kind == source.String {
			words[token.Text] = true
		}
	}
	return words
}

// readHolders gives each token the innermost declaration around it. An outer one is always recorded first.
func (o *outline) readHolders() []*declaration {
	holders := make([]*declaration, len(o.Tokens))
	for _, d := range o.declared {
		for i := max(d.span.From, 0); i < min(d.span.To, len(holders)); i++ {
			holders[i] = d
		}
	}
	return holders
}

// openerOf returns the bracket around token i, or -1 if there is none close by.
func (o *outline) openerOf(i int) int {
	for j, steps := i-1, 0; j >= 0 && steps < longestHead; j, steps = j-1, steps+1 {
		partner := o.Partner(j)
		if partner > j {
			return j
		}
		if partner >= 0 {
			j = partner
		}
	}
	return -1
}

// endOfType returns the index after the type that follows a colon.
func (o *outline) endOfType(from int) int {
	i := from
	for i < min(len(o.Tokens), from+longestHead) && !o.Is(i, ",", ")", "=", "{", "}", ";", "in", "by") && (i == from || !o.StartsLine(i)) {
		i = max(o.After(i), o.AfterAngles(i))
	}
	return i
}

// chainEnd returns the last token of a value such as "new A()" or "a.b().c", or 0 if the value is anything more.
func (o *outline) chainEnd(from int) int {
	i := from
	if o.Is(i, "new", "try", "await") {
		i++
	}
	for steps := 0; steps < deepest && (o.IsWord(i) || i == from); steps++ {
		i = o.AfterAngles(i + 1)
		if o.Is(i, "(") {
			i = o.After(i)
		}
		if !o.Selects(i) {
			break
		}
		i++
	}
	if o.Is(i, ";", ",", ")", "}") || o.StartsLine(i) && !o.JoinsLines(i) {
		return i - 1
	}
	return 0
}
