package source

import "gitgm/gates/internal/code/language"

// expressionEnd returns the index after the expression at i, in a language with optional semicolons.
func (c cursor) expressionEnd(i, limit int) int {
	for first := i; i < limit && !c.isAny(i, ";", ",", ")", "]", "}"); {
		if i > first && c.StartsLine(i) && !c.joinsLines(i) {
			break
		}
		next := c.After(i)
		if c.is(i, "<") && c.mayOpenTypeArguments(i, first) {
			next = max(next, c.afterAngles(i))
		}
		i = next
	}
	return min(i, limit)
}

// joinsLines reports whether an operator ties token i to the line above.
func (c cursor) joinsLines(i int) bool {
	if c.syntax.Grammar == language.GoGrammar {
		return c.Tokens[i-1].Kind == Operator && !c.isAny(i-1, ")", "]", "}", "++", "--")
	}
	if c.Tokens[i].Kind == Operator && !c.isAny(i, "(", "[", "{", "@", "!", "++", "--", "*", "#") {
		return true
	}
	endsInOperator := c.Tokens[i-1].Kind == Operator && !c.isAny(i-1, ")", "]", "}", "++", "--", "!", ">", ">>", "/>")
	return endsInOperator || c.is(i-1, "else") || c.syntax.ContinuingWords.Has(c.Tokens[i].Text)
}

// skipHead steps over a declaration's head, and the brackets in it, to where it ends.
func (c cursor) skipHead(i, limit int, ends func(int) bool) int {
	for steps := 0; i < limit && steps < maxHead && !ends(i); steps++ {
		i = max(c.After(i), c.afterAngles(i))
	}
	return i
}

// bodyBrace returns the brace that opens the class or interface at i.
func (c cursor) bodyBrace(i, limit int) int {
	return c.skipHead(i, limit, func(i int) bool { return c.isAny(i, "{", ";") })
}

// indentedEnd returns the index after the statement at start, with its indented block.
func (c cursor) indentedEnd(start, limit int) int {
	end := c.lineAfter(start)
	for end < limit && (c.Tokens[end].Column > c.Tokens[start].Column || c.continued(end)) {
		end = c.lineAfter(end)
	}
	return min(end, limit)
}

// continued reports whether token i carries on the line above, as after a backslash.
func (c cursor) continued(i int) bool {
	return c.Tokens[i].Kind == String && c.isAny(i-1, "=", "+", "%", "return", "+=")
}

// mayOpenTypeArguments tells the "<" of "List<T>" from that of "a < b", in an expression that starts at first.
func (c cursor) mayOpenTypeArguments(i, first int) bool {
	followsName := i > first && c.touches(i)
	return !c.syntax.SquareGenerics && (followsName || c.is(i-1, "=>"))
}
