package duplicate

import (
	"cmp"
	"slices"
	"strings"

	"gitgm/gates/internal/code/apart"
	"gitgm/gates/internal/code/reach"
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/gate"
)

// repeat is a new function with its twins.
type repeat struct {
	fn      added
	matches []*match
	// original sets the rule and the level, and lead is the one to use.
	original, lead *match
	origins        []origin
	// newTwins is for gate.Duplicate.NewTwins.
	newTwins []string
}

// match is a twin, with what the new function's author needs to know of it.
type match struct {
	twin
	// code is not read for a runner-up that could never lead.
	code     shape.Function
	standing gate.Standing
	level    gate.Level
	// isUsable is set for a match that could be the lead, and route once it has been weighed as one.
	isUsable bool
	route    reach.Route
}

var likenesses = map[likeness]gate.Likeness{sureCopy: gate.SureCopy, nearCopy: gate.NearCopy, rewrite: gate.Rewrite, runnerUp: gate.Possible}

func (t twin) isCopy() bool { return t.likeness >= nearCopy }

func (t twin) rule() *gate.Rule {
	if t.isCopy() {
		return Copy
	}
	return Concern
}

// repeatOf weighs a function's twins, and returns nil if none makes a finding.
func (q *search) repeatOf(fn added, twins []twin) (*repeat, error) {
	if len(twins) == 0 {
		return nil, nil
	}
	r := &repeat{fn: fn}
	var failure error
	for _, t := range twins {
		m := &match{twin: t}
		if t.isWorthReading(fn) {
			code, err := q.reread(&t.Function)
			if err != nil {
				failure = cmp.Or(failure, err)
				continue
			}
			m.code = code
		}
		if m.reason != apart.None && !m.isCopy() {
			continue
		}
		r.matches = append(r.matches, m)
		if m.likeness == runnerUp {
			continue
		}
		q.setLevel(fn, m)
		if r.original == nil || compareGravity(m, r.original) > 0 {
			r.original = m
		}
	}
	if r.original == nil {
		return nil, failure
	}
	r.origins = q.originsOf(r)
	r.newTwins = q.newTwinsOf(r)
	return r, failure
}

// setLevel gives a match the level that it would have as the function's only twin.
func (q *search) setLevel(fn added, m *match) {
	m.level = q.Level(m.rule())
	if m.likeness == nearCopy && q.Level(Concern) != gate.Error {
		m.level = m.level.AtMost(gate.Warning)
	}
	isHotfixOver := q.IsHotfixOver(gate.Finding{Related: []gate.Related{q.related(m)}})
	if m.reason != apart.None || isHotfixOver {
		m.level = m.level.AtMost(gate.Warning)
	}
	if q.isInRival(m) {
		m.standing = q.Against(m.Lane, fn.Path, m.Path)
		m.level = m.level.AtMost(m.standing.Limit())
	}
}

func (q *search) isInRival(m *match) bool { return slices.Contains(q.Others, m.Lane) }

// compareGravity puts the level first, so that no twin's excuse covers another twin.
func compareGravity(a, b *match) int {
	return cmp.Or(
		a.level.Weight()-b.level.Weight(),
		compareBools(a.isCopy(), b.isCopy()),
		compareBools(a.reason == apart.None, b.reason == apart.None),
		compareBools(a.standing.Rank != gate.First, b.standing.Rank != gate.First),
		cmp.Compare(a.likeness, b.likeness),
		compareBools(a.Lane == nil, b.Lane == nil),
		cmp.Compare(b.edits, a.edits),
	)
}

// compareBools puts true above false.
func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// haveOneName disregards case and underscores, which may only say who can see a function.
func haveOneName(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "_", ""), strings.ReplaceAll(b, "_", ""))
}

func (q *search) related(m *match) gate.Related {
	related := gate.Related{Lane: q.Lane.Name, Path: m.Path, Line: m.Line, Symbol: m.Symbol(), Likeness: likenesses[m.likeness]}
	if m.Lane != nil {
		related.Lane = m.Lane.Name
	}
	return related
}
