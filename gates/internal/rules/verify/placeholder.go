package verify

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/paths"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/code/words"
)

// maxStubTokens is the longest body that can be nothing but a complaint.
const maxStubTokens = 50

// candidate is a function under suspicion.
type candidate struct {
	*source.Function
	path string
	file *source.File
	// others reads the files that may hold its overrides.
	others func() []*source.File
}

// placeholder says how a function stands in for work not done, or returns "".
func placeholder(name string, file *source.File, fn *source.Function, others func() []*source.File) string {
	c := candidate{fn, name, file, others}
	if c.Test || c.isDeclaration() {
		return ""
	}
	if marker := c.unfinishedMarker(); marker != "" {
		return "still calls " + marker
	}
	if len(c.Body) > maxStubTokens || c.branches() {
		return ""
	}
	complaint, promised := c.complaint()
	switch {
	case promised:
		return "only says that it is still to be written"
	case c.isStandIn():
		return ""
	case (complaint || c.isTrivial()) && c.hasReminder():
		return "does nothing yet, and its comment says so"
	case complaint && !c.isExplained() && !c.mayBeSuppliedElsewhere():
		return "only says that it is not implemented"
	case c.isEmpty() && c.shouldDoSomething():
		return "has an empty body"
	}
	return ""
}

// isDeclaration reports whether the body is there only because the syntax wants one.
func (c candidate) isDeclaration() bool {
	return slices.ContainsFunc(c.Decorators, func(name string) bool {
		return declaring.has(name[strings.LastIndex(name, ".")+1:])
	})
}

// unfinishedMarker finds, anywhere in the body, what a language offers for code that is yet to be written.
func (c candidate) unfinishedMarker() string {
	name, then, offered := strings.Cut(c.file.Language.Stubs.Marker, " ")
	if !offered {
		return ""
	}
	for i, token := range c.Body {
		if token.Text == name && source.TextAt(c.Body, i+1) == then && source.TextAt(c.Body, i-1) != "." {
			return name + strings.TrimSuffix(then, "(") + "()"
		}
	}
	return ""
}

// branches reports whether the body makes a choice. C's assert(0 && "why") makes none.
func (c candidate) branches() bool {
	for i, t := range c.Body {
		before := source.TextAt(c.Body, i-1)
		if branching.has(t.Text) && before != "0" && before != "false" {
			return true
		}
	}
	return false
}

// complaint reports whether the body says that it is not implemented, and whether it promises that it will be.
func (c candidate) complaint() (found, promised bool) {
	var fails, speaks, raises bool
	for i, token := range c.Body {
		word := strings.ToLower(token.Text)
		switch text := source.Unquote(token.Text); {
		case token.Kind == source.String && (fails || speaks):
			isSentence := len(text) > len("todo")
			if (fails || isSentence) && patterns().promise.MatchString(text) {
				promised = true
			}
			found = found || patterns().complaint.MatchString(text)
		case token.Kind == source.String:
		case raises && token.Text != "NotImplemented" && strings.Contains(word, "notimplemented"),
			word == c.file.Language.Stubs.Complaint:
			found = true
			fails = true
		}
		fails = fails || failing.has(word)
		speaks = speaks || speaking.has(word)
		if raising.has(word) {
			raises = true
		} else if raises && word == "(" {
			raises = raising.has(c.Body[i-1].Text) // the arguments of the error are not what is raised
		}
	}
	// A function may be there to make that very error.
	if strings.Contains(strings.Join(words.Split(c.Symbol()), ""), "implemented") {
		return false, false
	}
	return found, promised
}

// isEmpty reports whether the body has no statement, but for the word that a language needs to say so.
func (c candidate) isEmpty() bool {
	return !slices.ContainsFunc(c.Body, func(t source.Token) bool { return !filler.has(t.Text) })
}

// isTrivial reports whether the body at most returns a constant, or what it was given.
func (c candidate) isTrivial() bool {
	for i, t := range c.Body {
		isParam := slices.ContainsFunc(c.Params, func(p source.Param) bool { return strings.TrimPrefix(p.Name, "$") == strings.TrimPrefix(t.Text, "$") })
		namesType := i+1 < len(c.Body) && slices.Contains([]string{"{", ".", "<", ">", "::", ":", "]"}, c.Body[i+1].Text)
		isWord := t.Kind == source.Identifier || t.Kind == source.Keyword
		isKnown := filler.has(t.Text) || constant.has(strings.ToLower(t.Text))
		isFree := isParam || namesType || isKnown
		if t.Text == "=" || isWord && !isFree {
			return false
		}
	}
	return true
}

// comments returns those inside the function.
func (c candidate) comments() string {
	var text strings.Builder
	for _, comment := range c.file.Comments {
		line := int(comment.Line)
		if line >= c.Line && line <= c.EndLine {
			text.WriteString(comment.Text + "\n")
		}
	}
	return text.String()
}

// hasReminder reports whether a comment says that the body is still to come.
func (c candidate) hasReminder() bool {
	inside := c.comments()
	return patterns().pending.MatchString(inside+c.Doc) || patterns().reminder.MatchString(inside) && !patterns().deliberate.MatchString(inside)
}

// isExplained reports whether the function's own words give a reason for doing nothing.
func (c candidate) isExplained() bool {
	// An error of that kind with other words than "not implemented" is a refusal.
	for i, t := range c.Body {
		isMessage := t.Kind == source.String && strings.HasPrefix(source.TextAt(c.Body, i-2), "NotImplemented")
		if isMessage && strings.Count(t.Text, " ") >= 2 && !patterns().unfinished.MatchString(t.Text) {
			return true
		}
	}
	return patterns().deliberate.MatchString(c.Doc + "\n" + c.comments() + c.file.Spell(c.BodyRange()))
}

// isStandIn reports whether the names say that doing nothing is the job.
func (c candidate) isStandIn() bool {
	name := paths.Stem(c.path) + " " + c.Owner
	return slices.ContainsFunc(words.Split(name), standIn.has) || strings.Contains(strings.ToLower(name+c.Name), "noop")
}

func (c candidate) isForSomePlatforms() bool {
	return c.file.Constraint != "" || slices.Contains(c.Decorators, "cfg") || slices.ContainsFunc(words.Split(c.path), platform.has)
}

// isOverridable reports whether it is a method that subclasses are to supply, in a language with no word for that.
func (c candidate) isOverridable() bool {
	if c.Owner == "" || !c.file.Language.Stubs.ThrowDeclares {
		return false
	}
	if slices.ContainsFunc(words.Split(c.Owner+" "+path.Base(c.path)), abstract.has) {
		return true
	}
	bases, _ := c.bases()
	if slices.ContainsFunc(bases, func(base string) bool { return abstractBase.has(base) }) {
		return true
	}
	return slices.ContainsFunc(append([]*source.File{c.file}, c.others()...), func(file *source.File) bool {
		return slices.ContainsFunc(classesOf(file), func(k class) bool { return slices.Contains(k.bases, c.Owner) })
	})
}

// shouldDoSomething reports whether an empty body is more likely unwritten than meant.
func (c candidate) shouldDoSomething() bool {
	if c.comments() != "" || c.isExplained() || c.isForSomePlatforms() {
		return false
	}
	if len(c.Decorators) > 0 || strings.HasPrefix(c.Name, "_") || slices.ContainsFunc(words.Split(c.Name), hook.has) {
		return false
	}
	promisesValue := slices.ContainsFunc(c.Results, func(result string) bool { return !nothing.has(result) })
	takesInput := slices.ContainsFunc(c.Params, func(p source.Param) bool { return p.Name != "" && !strings.HasPrefix(p.Name, "_") })
	switch {
	case c.Owner == "":
		return c.file.Language.Stubs.EmptyIsUnwritten || c.Exported && takesInput
	case !c.file.Language.Stubs.EmptyIsUnwritten || c.isOverridable():
		// An empty method is how these languages satisfy an interface.
		return false
	}
	bases, found := c.bases()
	return promisesValue || found && len(bases) == 0
}

// mayBeSuppliedElsewhere reports whether a subclass or another platform's file may have the real body.
func (c candidate) mayBeSuppliedElsewhere() bool { return c.isOverridable() || c.isForSomePlatforms() }
