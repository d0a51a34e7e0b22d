package similar

import (
	"slices"
	"sort"
	"strings"
	"sync"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/code/words"
)

const (
	maxFacts    = 250     // a longer function is known by its head
	maxTerm     = 40      // bytes; longer words are data
	maxText     = 200     // bytes read of one string or comment
	maxDoc      = 600     // bytes read of a doc
	maxRemember = 1 << 15 // identifiers whose terms one describer keeps
)

// describer collects one function's facts. Code repeats its words, so their terms are kept between functions.
type describer struct {
	facts  []fact
	at     map[string]int
	terms  map[string][]spelled
	around surroundings
	// spellings is nil unless the function is a query.
	spellings map[string]string
}

// spelled is a term and the word that it came from.
type spelled struct{ term, word string }

var describers = sync.Pool{New: func() any {
	return &describer{at: map[string]int{}, terms: map[string][]spelled{}}
}}

// Describe summarizes a function of a file. It is safe for concurrent use. The profile holds no reference to the file.
func Describe(file *source.File, fn *source.Function) Profile { return describe(file, fn, nil) }

// DescribeQuery is Describe for a function that is to be searched for. It also keeps how the
// function spells its terms, which is never stored, so that the evidence is in the author's words.
func DescribeQuery(file *source.File, fn *source.Function) Profile {
	return describe(file, fn, map[string]string{})
}

func describe(file *source.File, fn *source.Function, spellings map[string]string) Profile {
	d := describers.Get().(*describer)
	defer describers.Put(d)
	d.facts = d.facts[:0]
	d.spellings = spellings
	clear(d.at)

	p := Profile{name: strings.Clone(fn.Name), owner: strings.Clone(fn.Owner), language: file.Language, size: fn.Size()}
	p.traits = traitsOf(file, fn)
	p.readSignature(fn)
	if fn.Owner == "" || p.traits&static != 0 {
		d.addMarked(nameMark, plainName(fn.Name), asName)
	}
	if !isAnonymous(fn.Name) {
		d.addWord(fn.Name, inName)
	}
	d.addWord(fn.Owner, inContext)
	d.addDoc(fn)
	for _, param := range fn.Params {
		d.addWord(param.Name, inVariable)
		d.addProse(param.Type, inVariable)
	}
	for i := range fn.Body {
		d.addToken(file.Language, fn.Body, i)
	}
	d.addSurroundings(file, fn)
	d.addComments(file, fn)
	// A call of its own name is recursion, unless the function wraps an imported namesake.
	if i, ok := d.at[callMark+plainName(fn.Name)]; ok && !imports(file, fn.Name) {
		d.facts[i].places &^= asDirectCall
	}
	p.facts = slices.Clone(d.facts)
	p.spellings = spellings
	return p
}

// plainName is a name with neither case nor underscores, so that namesakes agree across styles.
func plainName(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(name, "#"), "_", ""))
}

// isAnonymous reports whether a function is its module's default export, and so goes by the file's name.
func isAnonymous(name string) bool { return name == "exports" || name == "default" }

func head(text string, limit int) string { return text[:min(len(text), limit)] }

func (d *describer) add(term string, where place) {
	if i, ok := d.at[term]; ok {
		d.facts[i].places |= where
	} else if len(d.facts) < maxFacts && len(term) <= maxTerm {
		d.at[term] = len(d.facts)
		d.facts = append(d.facts, fact{term, where})
	}
}

func (d *describer) addMarked(mark, text string, where place) {
	if text != "" && len(text) < maxTerm {
		d.add(mark+text, where)
	}
}

// addWord adds the terms of one identifier, or of one word of prose.
func (d *describer) addWord(word string, where place) {
	if len(word) < 2 {
		return
	}
	terms, ok := d.terms[word]
	if !ok {
		if len(d.terms) >= maxRemember {
			clear(d.terms)
		}
		word = strings.Clone(word)
		words.EachTerm(word, func(word, term string) { terms = append(terms, spelled{term, word}) })
		d.terms[word] = terms
	}
	for _, t := range terms {
		d.add(t.term, where)
		d.spell("", t.term, t.word)
	}
}

func (d *describer) spell(mark, term, written string) {
	if d.spellings != nil && d.spellings[mark+term] == "" {
		d.spellings[mark+term] = strings.Clone(written)
	}
}

func (d *describer) addProse(text string, where place) {
	for word := range strings.FieldsSeq(text) {
		d.addWord(word, where)
	}
}

// addDoc takes the first paragraph as the function's purpose, and the rest as comment.
func (d *describer) addDoc(fn *source.Function) {
	doc := strings.TrimPrefix(head(strings.TrimSpace(fn.Doc), maxDoc), fn.Name+" ")
	end := len(doc)
	for _, mark := range []string{"\n\n", "\n@", ". ", ".\n"} {
		const shortest = 20 // "e.g. " ends no sentence
		if i := strings.Index(doc[min(shortest, end):end], mark); i >= 0 {
			end = shortest + i
		}
	}
	d.addProse(doc[:end], inDoc)
	d.addProse(doc[end:], inComment)
}

func (d *describer) addComments(file *source.File, fn *source.Function) {
	first := sort.Search(len(file.Comments), func(i int) bool { return int(file.Comments[i].Line) > fn.Line })
	for _, comment := range file.Comments[first:] {
		if int(comment.Line) >= fn.EndLine {
			break
		}
		d.addProse(head(comment.Text, maxText), inComment)
	}
}

func (d *describer) addToken(lang *language.Language, body []source.Token, i int) {
	switch token := body[i]; token.Kind {
	case source.Identifier:
		d.addIdentifier(lang, body, i)
	case source.String:
		d.addString(token.Text)
	case source.Number:
		d.addLiteral(plainNumber(token.Text), token.Text)
	case source.Operator, source.Keyword:
		if operator, ok := tellingOperators()[token.Text]; ok {
			d.add(operator, asOperator)
		}
	}
}

func (d *describer) addIdentifier(lang *language.Language, body []source.Token, i int) {
	name := body[i].Text
	called := source.TextAt(body, i+1) == "("
	selected := source.Selects(source.TextAt(body, i-1))
	if !called && !selected {
		d.addWord(name, inVariable)
		return
	}
	d.addWord(name, inMember)
	plain := plainName(strings.TrimSuffix(name, "Sync"))
	qualifier := ""
	where := asCall
	if selected {
		qualifier = source.TextAt(body, i-2)
	}
	if called && (!selected || isReceiver(qualifier)) {
		where |= asDirectCall
	}
	d.addMarked(callMark, plain, where)
	d.spell(callMark, plain, name)
	for _, term := range words.OfCall(lang.LibraryName(), qualifier, name) {
		d.add(term, inConcept)
	}
}
