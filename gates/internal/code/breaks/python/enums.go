package python

import (
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

func (c *class) enumMembers() []variant {
	var members []variant
	for _, s := range c.stmt().Body {
		if !isEnumMemberStatement(s) {
			continue
		}
		name := s.Targets[0].Text
		names := []string{name}
		if s.Value.Is(syntax.String) {
			names = append(names, s.Value.Text)
		}
		members = append(members, variant{names, checker.Symbol(c.name(), name), c.trail().via(name, c.scope.module)})
	}
	return members
}

// isEnumMemberStatement reports whether a statement in an enum makes a member, and not another name for one.
func isEnumMemberStatement(s *syntax.Stmt) bool {
	if s.Kind != syntax.Assign || s.Value == nil || s.Value.Is(syntax.Name) {
		return false
	}
	return s.Targets[0].Is(syntax.Name) && !strings.HasPrefix(s.Targets[0].Text, "_")
}

// takenNumbers finds two members of an enum that are given one number. Python makes one member of them, and says nothing.
// An alias that is meant is on one side alone, and so is no break.
func (r *review) takenNumbers(enum *class) {
	if !enum.is(enumeration) {
		return
	}
	holders := map[string]*syntax.Stmt{}
	for _, s := range enum.stmt().Body {
		if !isEnumMemberStatement(s) || !s.Value.Is(syntax.Number) {
			continue
		}
		twin := holders[s.Value.Text]
		holders[s.Value.Text] = s
		if twin == nil || twin.Targets[0].Text == s.Targets[0].Text {
			continue
		}
		r.faults = append(r.faults, checker.Fault{
			Kind: checker.Taken, Line: s.Line, Symbol: "value " + s.Value.Text + " of " + enum.name(),
			Twin: checker.Place{Path: r.module.path, Line: twin.Line}, Holders: [2]string{s.Targets[0].Text, twin.Targets[0].Text},
		})
	}
}
