package python

import (
	"slices"

	"gitgm/gates/internal/code/breaks/python/syntax"
)

// guard is something that has happened to a name or an attribute on every way to some code. Guards form a list, the last first.
type guard struct {
	kind    guardKind
	subject string
	// classes is the second argument of isinstance, or the class of a pattern.
	classes *syntax.Expr
	before  *guard
	// count is the length of the list.
	count int
}

type guardKind uint8

const (
	isInstance guardKind = iota
	isNoInstance
	tested  // in a way that is not understood
	rebound // earlier guards no longer hold
)

// maxGuards bounds the work for one use or branch.
const maxGuards = 1000

// isFull reports whether the list takes no more guards. Nothing is known from there on.
func (g *guard) isFull() bool { return g != nil && g.count >= maxGuards }

func (g *guard) and(kind guardKind, subject string, classes *syntax.Expr) *guard {
	if subject == "" || g.isFull() {
		return g
	}
	added := &guard{kind: kind, subject: subject, classes: classes, before: g, count: 1}
	if g != nil {
		added.count += g.count
	}
	return added
}

// since lists the guards that were added to an earlier list, the last first.
func (g *guard) since(earlier *guard) []*guard {
	var added []*guard
	for at := g; at != nil && at != earlier; at = at.before {
		added = append(added, at)
	}
	return added
}

// rebinding adds that some targets get new values.
func (g *guard) rebinding(targets ...*syntax.Expr) *guard {
	for _, target := range targets {
		for _, leaf := range target.Leaves() {
			g = g.and(rebound, leaf.Dotted(), nil)
		}
	}
	return g
}

// given adds what follows from a condition being true, or being false.
func (g *guard) given(condition *syntax.Expr, isTrue bool) *guard {
	operator := operatorOf(condition)
	switch {
	case operator == "not" && len(condition.Items) == 1:
		return g.given(condition.Items[0], !isTrue)
	case operator == "and" && isTrue, operator == "or" && !isTrue:
		for _, operand := range condition.Items {
			g = g.given(operand, isTrue)
		}
		return g
	case operator == "and", operator == "or":
		return g.givenOneOf(condition.Items, isTrue)
	}
	condition.Inspect(func(e *syntax.Expr) {
		if e.Is(syntax.Walrus) {
			g = g.and(rebound, e.Text, nil)
		}
	})
	isTypeTest := condition.Is(syntax.Call) && condition.X.Dotted() == "isinstance" && len(condition.Items) == 2
	switch {
	case !isTypeTest:
		return g.testing(condition)
	case isTrue:
		return g.and(isInstance, subjectOf(condition.Items[0]), condition.Items[1])
	}
	return g.and(isNoInstance, subjectOf(condition.Items[0]), condition.Items[1])
}

func operatorOf(e *syntax.Expr) string {
	if e.Is(syntax.Operation) {
		return e.Text
	}
	return ""
}

func subjectOf(e *syntax.Expr) string {
	if e.Is(syntax.Walrus) {
		return e.Text
	}
	return e.Dotted()
}

// givenOneOf adds that one of some conditions is true, or false. That tells only of what each of them tests.
func (g *guard) givenOneOf(conditions []*syntax.Expr, isTrue bool) *guard {
	var common []string
	for i, condition := range conditions {
		way := g.given(condition, isTrue)
		if way.isFull() {
			return way
		}
		var subjects []string
		for _, added := range way.since(g) {
			subjects = append(subjects, added.subject)
		}
		slices.Sort(subjects)
		if i == 0 {
			common = slices.Compact(subjects)
			continue
		}
		common = slices.DeleteFunc(common, func(subject string) bool {
			_, isTested := slices.BinarySearch(subjects, subject)
			return !isTested
		})
	}
	for _, subject := range common {
		g = g.and(tested, subject, nil)
	}
	return g
}

// testing adds that a condition may tell something of all that it mentions.
func (g *guard) testing(condition *syntax.Expr) *guard {
	condition.Inspect(func(e *syntax.Expr) { g = g.and(tested, subjectOf(e), nil) })
	return g
}

// joining gives what holds where several ways that start at g meet.
func (g *guard) joining(ways ...*guard) *guard {
	if len(ways) == 1 {
		return ways[0]
	}
	var subjects []string
	isRebound := map[string]bool{}
	for _, way := range ways {
		if way.isFull() {
			return way
		}
		for _, added := range way.since(g) {
			subjects = append(subjects, added.subject)
			isRebound[added.subject] = isRebound[added.subject] || added.kind == rebound
		}
	}
	slices.Sort(subjects)
	for _, subject := range slices.Compact(subjects) {
		if isRebound[subject] {
			g = g.and(rebound, subject, nil)
		}
		g = g.and(tested, subject, nil)
	}
	return g
}
