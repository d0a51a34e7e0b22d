package similar

import (
	"strconv"
	"strings"
	"sync"

	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/code/words"
)

func (d *describer) addLiteral(plain, written string) {
	d.addMarked(literalMark, plain, asLiteral)
	d.spell(literalMark, plain, written)
	for _, term := range words.OfLiteral(plain) {
		d.add(term, inText)
	}
}

// addString adds a string's words. One that is no sentence also counts whole, and by its punctuation,
// so that "*?[" agrees with '*', '?' and '['.
func (d *describer) addString(literal string) {
	text := head(source.Unquote(literal), maxText)
	isSentence := strings.Count(text, " ") > 1 && len(text) > 12
	if !isSentence {
		d.addLiteral(strings.ToLower(text), text)
	}
	if literal[0] == '/' { // a regular expression
		text = text[1:max(1, strings.LastIndexByte(text, '/'))]
		d.add(words.Canonical("regex"), inConcept)
	}
	start := 0
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case (c == '\\' || c == '%') && i+1 < len(text):
			d.addProse(text[start:i], inText)
			i++
			if c == '\\' && !isSentence {
				d.addMarked(symbolMark, escaped(text[i-1:i+1]), asSymbol)
			}
			start = i + 1
		case !isSentence && strings.IndexByte("!\"#$&'()*+,-./:;<=>?@[\\]^_`{|}~% ", c) >= 0:
			d.addMarked(symbolMark, text[i:i+1], asSymbol)
		}
	}
	d.addProse(text[start:], inText)
}

// escaped gives the character of an escape such as `\.`, and leaves one such as `\n` as it is.
func escaped(pair string) string {
	if c := pair[1] | 0x20; 'a' <= c && c <= 'z' {
		return pair
	}
	return pair[1:]
}

// plainNumber writes 0x10, 16 and 16.0 alike, and nothing for the numbers that all code has.
func plainNumber(text string) string {
	if n, err := strconv.ParseInt(strings.TrimSuffix(text, ".0"), 0, 64); err == nil {
		if n <= 1 {
			return ""
		}
		return strconv.FormatInt(n, 10)
	}
	return text
}

// tellingOperators maps the operators and keywords that say something of a job to their terms.
var tellingOperators = sync.OnceValue(func() map[string]string {
	terms := map[string]string{}
	for _, group := range []string{
		"% %=", "/ /= // //=", "**", "<< <<=", ">> >>= >>>", "^ ^=", "&^", "| |=", "- -=", "< >", "<= >=", "<-",
		"typeof instanceof", "yield", "finally defer", "delete del",
	} {
		operators := strings.Fields(group)
		for _, operator := range operators {
			terms[operator] = operatorMark + operators[0]
		}
	}
	return terms
})
