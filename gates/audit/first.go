package audit

import (
	"gitgm/gates"
	"gitgm/gates/internal/gate"
	"gitgm/gitops"
)

// FirstOf returns the one of two lanes that goes first where a rule finds them to meet at some paths.
// It is nil while neither has a claim, or a commit to those files.
func FirstOf(p *gates.Project, rule string, a, b *gitops.Lane, paths ...string) *gitops.Lane {
	subject := p.Alone(a)
	against := subject.Against
	if gates.IsBreak(rule) {
		against = subject.AgainstInBreak
	}
	switch against(b, paths...).Rank {
	case gate.First:
		return a
	case gate.Second:
		return b
	}
	return nil
}
