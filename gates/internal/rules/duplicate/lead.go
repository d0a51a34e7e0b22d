package duplicate

import (
	"cmp"
	"slices"

	"gitgm/gates/internal/code/apart"
	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/reach"
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/words"
	"gitgm/gitops"
)

// adviser words the findings of one run. One goroutine uses it.
type adviser struct {
	*search
	library *checker.Library
	finders map[*gitops.Lane]*reach.Finder
}

func newAdviser(q *search) *adviser {
	return &adviser{search: q, library: &checker.Library{Repo: q.Repo, Parse: q.Parse}, finders: map[*gitops.Lane]*reach.Finder{}}
}

// finderFor sees this lane's files, or for a twin in another lane roughly what merging that would give.
func (a *adviser) finderFor(m *match) *reach.Finder {
	if a.finders[m.Lane] == nil {
		files := a.Repo.FilesOf(a.Lane)
		if m.Lane != nil {
			files = a.Repo.FilesOf(m.Lane).With(a.Lane.SinceFork())
		}
		a.finders[m.Lane] = reach.New(checker.NewTree(a.library, files, nil))
	}
	return a.finders[m.Lane]
}

// chooseLead finds the twin that is easiest to use.
func (a *adviser) chooseLead(r *repeat) {
	r.lead = r.original
	if r.original.reason != apart.None {
		return
	}
	r.lead.isUsable = true
	a.weigh(r, r.lead)
	for _, m := range r.matches {
		isAtHand := m.Lane == nil || m.Lane == r.original.Lane && m.likeness == r.original.likeness
		if m == r.original || m.code.Function == nil || m.reason != apart.None || !isAtHand {
			continue
		}
		m.isUsable = true
		// A function may have dozens of twins. Most would not lead even by the easiest route, and so need none.
		atBest := *m
		atBest.route = reach.Route{Way: reach.Call, Shared: true}
		if !r.displacesLead(&atBest) {
			continue
		}
		a.weigh(r, m)
		if r.displacesLead(m) {
			r.lead = m
		}
	}
}

func (r *repeat) displacesLead(m *match) bool { return r.compareEase(m, r.lead) > 0 && r.mayLead(m) }

func (a *adviser) weigh(r *repeat, m *match) {
	m.route = a.finderFor(m).Route(shape.Function(r.fn), m.code)
}

// mayLead reports whether a twin may displace the original. One that is less alike is worth a look only if it
// takes no work. If it has more edits, it may well do another job, so its name must speak for it too.
func (r *repeat) mayLead(m *match) bool {
	isCallable := m.route.Way == reach.Call
	if m.edits > r.original.edits {
		return isCallable && (haveRelatedNames(m.Name, r.fn.Name) || haveOneName(m.Name, r.original.Name))
	}
	return isCallable || m.likeness == r.original.likeness
}

// haveRelatedNames asks for two words in common, or all of the shorter name's. One, such as "strings", says too little.
func haveRelatedNames(a, b string) bool {
	ours := words.Stems(a)
	theirs := words.Stems(b)
	needed := min(2, len(ours), len(theirs))
	common := slices.DeleteFunc(ours, func(term string) bool { return !slices.Contains(theirs, term) })
	return len(common) >= needed
}

func (r *repeat) compareEase(a, b *match) int {
	return cmp.Or(
		compareBools(a.isCallable(), b.isCallable()),
		cmp.Compare(b.route.Way, a.route.Way),
		compareBools(r.isTrusted(a), r.isTrusted(b)),
		compareBools(a.route.Shared, b.route.Shared),
		compareBools(a.Lane == nil, b.Lane == nil),
		cmp.Compare(a.likeness, b.likeness),
		cmp.Compare(b.edits, a.edits),
	)
}

// isTrusted is false for a rewrite under another name beside a copy. It may do another job, so it displaces no copy that can be called.
func (r *repeat) isTrusted(m *match) bool {
	return m.likeness >= min(r.original.likeness, nearCopy) || m.likeness == rewrite && haveOneName(m.Name, r.fn.Name)
}

// isCallable reports whether the new code can call a twin as things stand.
func (m *match) isCallable() bool { return m.Lane == nil && m.route.Way == reach.Call }
