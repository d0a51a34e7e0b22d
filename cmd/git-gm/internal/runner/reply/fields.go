package reply

import (
	"slices"
	"strings"
)

// Field returns what the body says under a label, on its line ("**Next:** x") or below it ("### Next"), and whether it has that label.
func (r Reply) Field(labels ...string) (string, bool) {
	lines := strings.Split(r.Body, "\n")
	for i, line := range lines {
		label, value, _ := strings.Cut(strings.TrimLeft(line, "#*-_ \t"), ":")
		if !slices.Contains(labels, strings.ToLower(strings.Trim(label, "*_ "))) {
			continue
		}
		value = strings.Trim(value, "*_ \t")
		if value != "" {
			return value, true
		}
		below := lines[i+1:]
		if end := slices.IndexFunc(below, func(line string) bool { return strings.HasPrefix(line, "#") }); end >= 0 {
			below = below[:end]
		}
		paragraph, _, _ := strings.Cut(strings.TrimSpace(strings.Join(below, "\n")), "\n\n")
		return paragraph, true
	}
	return "", false
}

var (
	// userTypes are the types of checkpoint that only a person can pass.
	userTypes = []string{"decision", "human"}
	// nobody starts what an agent writes when it awaits nothing of the user.
	nobody = []string{"nothing", "none", "n/a", "no one", "nobody", "no decision", "no input", "continuation", "fresh agent", "a fresh", "a new agent",
		"a continuation", "another agent", "next agent", "the next agent"}
	// askings are how a line says that the user must decide.
	askings = []string{"awaiting decision", "awaiting a decision", "awaiting user", "awaiting your", "awaiting human", "awaits a decision", "needs a decision", "need a decision", "decision required", "waiting for a decision", "waiting for the user"}
)

// Question returns what a checkpoint awaits from the user, or "" if another agent can go on.
func (r Reply) Question() string {
	kind, _ := r.Field("type", "checkpoint type")
	kind = strings.TrimPrefix(strings.ToLower(kind), "checkpoint:")
	status, _ := r.Field("status")
	awaited, _ := r.Field("awaiting", "awaits", "awaiting decision", "awaiting user", "decision needed", "question")
	starts := func(text string, words []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(strings.ToLower(strings.TrimLeft(text, "([`")), word) })
	}
	switch {
	case awaited != "" && !starts(awaited, nobody):
		return awaited
	case starts(kind, userTypes), starts(status, userTypes):
		return r.Body
	}
	for line := range strings.Lines(r.Body) {
		words := strings.ToLower(strings.TrimLeft(line, "#*-_ "))
		rest, awaits := strings.CutPrefix(words, "awaiting ")
		asks := slices.ContainsFunc(askings, func(asking string) bool {
			before, after, found := strings.Cut(words, asking)
			return found && !starts(strings.TrimLeft(after, ":* "), nobody) &&
				!slices.ContainsFunc(strings.Fields(before), func(word string) bool { return slices.Contains([]string{"no", "not", "nothing"}, word) })
		})
		if asks || awaits && !starts(rest, nobody) {
			return strings.TrimSpace(line)
		}
	}
	return ""
}

// NoChange returns why the agent holds that its item needed no commit, or "".
func (r Reply) NoChange() string {
	why, _ := r.Field("no change", "no-change")
	return why
}

// isBullet reports whether a word opens an entry of a list: "-", "*", "1." or "1)".
func isBullet(word string) bool {
	afterDigits := strings.TrimLeft(word, "0123456789")
	isNumber := afterDigits != word && (afterDigits == "." || afterDigits == ")")
	return word == "-" || word == "*" || isNumber
}

// Points returns the body's list, each entry with the lines indented below it. With no list, the body is one point.
func (r Reply) Points() []string {
	var points []string
	for line := range strings.Lines(r.Body) {
		bullet, rest, _ := strings.Cut(strings.TrimRight(line, "\n"), " ")
		switch {
		case bullet == "" && len(points) > 0 && strings.TrimSpace(rest) != "":
			points[len(points)-1] += "\n" + strings.TrimSpace(rest)
		case isBullet(bullet):
			points = append(points, strings.TrimSpace(strings.TrimPrefix(rest, "[ ] ")))
		}
	}
	points = slices.DeleteFunc(points, func(point string) bool { return point == "" })
	if len(points) == 0 && r.Body != "" {
		return []string{r.Body}
	}
	return points
}
