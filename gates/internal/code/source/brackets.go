package source

import "slices"

func closerOf(opener byte) byte {
	switch opener {
	case '(':
		return ')'
	case '[':
		return ']'
	case '{':
		return '}'
	}
	return 0
}

// endMark stands for the keyword that closes a Ruby block.
const endMark = 'e'

// bracketAt returns the closer that token i calls for, or the closer that it is.
func bracketAt(tokens []Token, i int, s *syntax) (wants, is byte) {
	switch t := &tokens[i]; {
	case t.Kind == Operator && len(t.Text) == 1:
		c := t.Text[0]
		if s.wordy && isShellText(tokens, i) {
			return 0, 0
		}
		if c == ')' || c == ']' || c == '}' {
			return 0, c
		}
		return closerOf(t.Text[0]), 0
	case t.Kind != Keyword || !s.endBlocks:
	case t.Text == "end":
		return 0, endMark
	case opensRubyBlock(tokens, i):
		return endMark, 0
	}
	return 0, 0
}

// pairBrackets gives each bracket the index of its partner, and every other token -1.
// An opener that is never closed gets the index of the first token outside it.
func pairBrackets(tokens []Token, s *syntax) []int32 {
	pairs := make([]int32, len(tokens))
	if !pair(tokens, s, pairs, false) {
		pair(tokens, s, pairs, true)
	}
	return pairs
}

type openBracket struct {
	index  int32
	indent int32
	wants  byte
}

// pair reports whether the brackets balance. With byIndent, for a half-written
// file, a line that is indented no deeper than an opener's line also ends it.
func pair(tokens []Token, s *syntax, pairs []int32, byIndent bool) bool {
	open := make([]openBracket, 0, 32)
	abandon := func(keep, at int) {
		for _, bracket := range open[keep:] {
			pairs[bracket.index] = int32(at)
		}
		open = open[:keep]
	}
	var indent int32
	for i := range tokens {
		pairs[i] = -1
		wants, is := bracketAt(tokens, i, s)
		if byIndent && startsLine(tokens, i) {
			indent = tokens[i].Column
			keep := len(open)
			for keep > 0 && outdents(tokens, i, open[keep-1], is != 0) {
				keep--
			}
			abandon(keep, i)
		}
		if wants != 0 {
			open = append(open, openBracket{int32(i), indent, wants})
		}
		if is == 0 {
			continue
		}
		top := len(open) - 1
		for byIndent && top >= max(0, len(open)-maxDepth) && open[top].wants != is {
			top--
		}
		if top >= 0 && open[top].wants == is {
			abandon(top+1, i)
			pairs[i] = open[top].index
			pairs[open[top].index] = int32(i)
			indent = min(indent, open[top].indent)
			open = open[:top]
		} else if !byIndent {
			return false
		}
	}
	balanced := len(open) == 0
	abandon(0, len(tokens))
	return balanced
}

// clauseWords go on a block at the indentation of its first line.
var clauseWords = []string{"case", "default", "else", "elsif", "when", "in", "rescue", "ensure", "public", "private", "protected"}

// outdents reports whether the line that starts at token i lies outside the bracket.
func outdents(tokens []Token, i int, bracket openBracket, closes bool) bool {
	if closes {
		return tokens[i].Column < bracket.indent
	}
	label := i+1 < len(tokens) && tokens[i+1].Text == ":"
	return tokens[i].Column <= bracket.indent && !label && !slices.Contains(clauseWords, tokens[i].Text)
}

// Partner returns the index in Tokens of the bracket that pairs with the one at i,
// or -1 when there is none.
func (f *File) Partner(i int) int {
	if i < 0 || i >= len(f.pairs) {
		return -1
	}
	if j := int(f.pairs[i]); j >= 0 && j < len(f.pairs) && int(f.pairs[j]) == i {
		return j
	}
	return -1
}

// After returns the index of the token after the one at i, or after its group if it opens one.
func (f *File) After(i int) int {
	if i < 0 || i >= len(f.pairs) || int(f.pairs[i]) <= i {
		return i + 1
	}
	if f.Partner(i) < 0 {
		return int(f.pairs[i])
	}
	return int(f.pairs[i]) + 1
}

// StartsLine reports whether token i is the first on its line.
func (f *File) StartsLine(i int) bool { return i >= len(f.Tokens) || startsLine(f.Tokens, i) }

func startsLine(tokens []Token, i int) bool {
	return i <= 0 || tokens[i].Line > tokens[i-1].Line && tokens[i].Line > lastLine(tokens[i-1])
}
