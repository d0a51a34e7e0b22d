package source

// typeEnd returns the index after the TypeScript type at i.
func (p *parser) typeEnd(i int, stopAtArrow bool) int {
	wantsOperand := true
	for steps := 0; i < len(p.Tokens) && steps < maxHead; steps++ {
		switch {
		case p.isAny(i, "|", "&", ".", "is", "extends", "?", "keyof", "typeof", "readonly", "asserts", "new", "infer"),
			p.is(i, "=>") && !stopAtArrow && p.is(i-1, ")"), p.is(i, ":") && p.conditionalType(i):
			wantsOperand = true
		case p.is(i, "<") && p.afterAngles(i) > i:
			i = p.afterAngles(i)
			continue
		case wantsOperand && (p.Tokens[i].Kind != Operator || p.isAny(i, "(", "[", "{")), p.is(i, "[") && !p.StartsLine(i):
			wantsOperand = false
		default:
			return i
		}
		i = p.After(i)
	}
	return i
}

// conditionalType reports whether the colon at i may belong to "A extends B ? C : D".
func (p *parser) conditionalType(colon int) bool {
	for i := colon - 1; i >= max(0, colon-maxDepth/4) && !p.isAny(i, ";", "class"); i-- {
		if p.is(i, "extends") {
			return p.find(i, colon, "?") < colon
		}
	}
	return false
}

// expressionEnd returns the index after the expression at i, in a language with optional semicolons.
func (p *parser) expressionEnd(i, limit int) int {
	for first := i; i < limit && !p.isAny(i, ";", ",", ")", "]", "}"); {
		if i > first && p.StartsLine(i) && !p.joinsLines(i) {
			break
		}
		next := p.After(i)
		if p.is(i, "<") && (p.touches(i) && i > first || p.is(i-1, "=>")) && p.Language != Go {
			next = max(next, p.afterAngles(i))
		}
		i = next
	}
	return min(i, limit)
}

// joinsLines reports whether an operator ties token i to the line above.
func (p *parser) joinsLines(i int) bool {
	if p.Language == Go {
		return p.Tokens[i-1].Kind == Operator && !p.isAny(i-1, ")", "]", "}", "++", "--")
	}
	if p.Tokens[i].Kind == Operator && !p.isAny(i, "(", "[", "{", "@", "!", "++", "--", "*", "#") {
		return true
	}
	return p.isAny(i, "else", "catch", "finally", "as") && p.Language == Kotlin ||
		p.Tokens[i-1].Kind == Operator && !p.isAny(i-1, ")", "]", "}", "++", "--", "!", ">", ">>", "/>") || p.is(i-1, "else")
}
