package source

import "strings"

// directive keeps a preprocessor line as a comment.
func (l *lexer) directive() bool {
	if !l.atLineStart() {
		return false
	}
	end := lineEnd(l.text, l.pos)
	for end < len(l.text) && l.text[end-1] == '\\' {
		end = lineEnd(l.text, end+1)
	}
	line := l.text[l.pos:end]
	if open := unclosedComment(line); open >= 0 {
		end = l.pos + open
	}
	l.comment(end)
	l.branch(strings.TrimSpace(line[1:]))
	return true
}

// branch follows #if and #else. Two branches that each open the same brace would
// leave it open twice, so after a lopsided branch the others are passed over, as is #if 0.
func (l *lexer) branch(directive string) {
	top := len(l.branches) - 1
	switch {
	case strings.HasPrefix(directive, "if"):
		l.branches = append(l.branches, len(l.tokens))
		if directive == "if 0" || directive == "if false" || strings.HasPrefix(directive, "if 0 /") {
			l.skipBranch()
		}
	case top < 0:
	case strings.HasPrefix(directive, "endif"):
		l.branches = l.branches[:top]
	case strings.HasPrefix(directive, "el"):
		if from := min(l.branches[top], len(l.tokens)); len(l.branches) < maxDepth && lopsided(l.tokens[from:min(len(l.tokens), from+maxHead*10)]) && len(l.tokens)-from <= maxHead*10 {
			l.skipBranch()
		}
	}
}

func lopsided(tokens []Token) bool {
	depth := 0
	for _, t := range tokens {
		switch t.Text {
		case "{", "(":
			depth++
		case "}", ")":
			depth--
		}
	}
	return depth != 0
}

// skipBranch moves to the directive that ends this branch.
func (l *lexer) skipBranch() {
	depth := 0
	for line := range strings.Lines(l.rest()) {
		if directive, ok := strings.CutPrefix(strings.TrimSpace(line), "#"); ok {
			directive = strings.TrimSpace(directive)
			ends := strings.HasPrefix(directive, "endif")
			switch {
			case depth == 0 && (ends || strings.HasPrefix(directive, "el")):
				return
			case ends:
				depth--
			case strings.HasPrefix(directive, "if"):
				depth++
			}
		}
		l.pos += len(line)
	}
}

// unclosedComment returns where a comment starts that goes on below the line, or -1.
func unclosedComment(line string) int {
	open := strings.LastIndex(line, "/*")
	if open < 0 || strings.Contains(line[open:], "*/") {
		return -1
	}
	inString := strings.Count(line[:open], `"`)%2 == 1
	if inString || strings.Contains(line[:open], "//") {
		return -1
	}
	return open
}
