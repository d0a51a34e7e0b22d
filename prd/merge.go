package prd

import (
	"reflect"
	"slices"

	"gitgm/prd/prose"
)

// Merge is a three-way merge of two copies of a plan, by item and by field.
type Merge struct {
	// Ancestor is what both copies began as. It is empty when that is not known.
	Ancestor, Ours, Theirs *Plan
	// TheirsWins settles a field that both have changed, and an item that one has changed and the other removed.
	TheirsWins bool
	// Same reports whether an item is still the earlier one with its id. An id's two meanings are never mixed.
	Same func(earlier, later Item) bool
}

// itemKey tells apart the items of a repeated id.
type itemKey struct {
	id  string
	nth int
}

func keyed(p *Plan) ([]itemKey, map[itemKey]Item) {
	keys := make([]itemKey, len(p.Items))
	items := make(map[itemKey]Item, len(p.Items))
	seen := make(map[string]int, len(p.Items))
	for i, item := range p.Items {
		keys[i] = itemKey{item.ID, seen[item.ID]}
		items[keys[i]] = item
		seen[item.ID]++
	}
	return keys, items
}

// Plan returns the merged plan. Items keep the order and the lines that they have in Ours.
func (m Merge) Plan() *Plan {
	_, ancestors := keyed(m.Ancestor)
	ourKeys, ours := keyed(m.Ours)
	theirKeys, theirs := keyed(m.Theirs)

	// An item that only they have follows the one that it follows in their copy.
	following := map[itemKey][]Item{}
	var previous itemKey
	for _, key := range theirKeys {
		ancestor, isOld := ancestors[key]
		if _, shared := ours[key]; shared {
			previous = key
		} else if !isOld || m.TheirsWins && !sameContent(ancestor, theirs[key]) {
			following[previous] = append(following[previous], theirs[key])
		}
	}
	items := following[itemKey{}]
	for _, key := range ourKeys {
		ancestor, isOld := ancestors[key]
		if their, shared := theirs[key]; shared {
			items = append(items, m.Item(ancestor, ours[key], their))
		} else if !isOld || !m.TheirsWins && !sameContent(ancestor, ours[key]) {
			items = append(items, ours[key])
		}
		items = append(items, following[key]...)
	}
	shareFolders(items, m.Ours, m.Theirs)
	merged := &Plan{Items: items, Sources: prose.Unique(slices.Concat(m.Ours.Sources, m.Theirs.Sources))}
	merged.Problems = m.problems(merged)
	return merged.revalidated()
}

// shareFolders lets each item know the folders that either copy found.
func shareFolders(items []Item, copies ...*Plan) {
	folders := map[string]bool{}
	for _, plan := range copies {
		if len(plan.Items) == 0 {
			continue
		}
		for name, isFolder := range plan.Items[0].folders {
			folders[name] = folders[name] || isFolder
		}
	}
	for i := range items {
		items[i].folders = folders
	}
}

// problems keeps what was found in reading either copy, unless the other has mended it.
func (m Merge) problems(merged *Plan) []Problem {
	lists := func(problems []Problem, problem Problem) bool {
		return slices.ContainsFunc(problems, func(other Problem) bool { return other.File == problem.File && other.Cause == problem.Cause })
	}
	old := m.Ancestor.readingProblems()
	ours := m.Ours.readingProblems()
	theirs := m.Theirs.readingProblems()
	var kept []Problem
	for _, problem := range ours {
		// Our file stays as loose as it is, whatever they did to theirs.
		if problem.Item == "" || !lists(old, problem) || lists(theirs, problem) {
			kept = append(kept, problem)
		}
	}
	for _, problem := range theirs {
		if !lists(old, problem) && !lists(ours, problem) {
			kept = append(kept, problem)
		}
	}
	merged.reindex()
	return slices.DeleteFunc(kept, func(problem Problem) bool {
		_, has := merged.Item(problem.Item)
		return problem.Item != "" && !has
	})
}

// readingProblems are those that the items alone do not show.
func (p *Plan) readingProblems() []Problem {
	if len(p.Problems) == 0 {
		return nil
	}
	bare := &Plan{Items: p.Items, index: p.index}
	bare.validate()
	shown := map[string]bool{}
	for _, problem := range bare.Problems {
		shown[problem.Cause] = true
	}
	return slices.DeleteFunc(slices.Clone(p.Problems), func(problem Problem) bool { return shown[problem.Cause] })
}

// revalidated finishes a plan that was put together from items, and has only its reading problems so far.
func (p *Plan) revalidated() *Plan {
	p.reindex()
	p.Problems = slices.DeleteFunc(p.Problems, p.isResolvedNow)
	p.findPlaces()
	p.validate()
	return p
}

// isResolvedNow reports whether a problem is a dependency that named nothing in its own file, and names an item here.
func (p *Plan) isResolvedNow(problem Problem) bool {
	item, _ := p.Item(problem.Item)
	aboutDependency := slices.Contains([]ProblemKind{Invalid, Deleted, Unresolved}, problem.Kind)
	return aboutDependency && len(item.BlockedBy) > 0 && !slices.ContainsFunc(item.BlockedBy, p.lacks)
}

// Item merges one item. The ancestor is the zero Item if both sides added it.
func (m Merge) Item(ancestor, ours, theirs Item) Item {
	if theirs.Source == ours.Source {
		theirs.Line = ours.Line
	}
	switch {
	case sameContent(ancestor, theirs):
		return ours
	case sameContent(ancestor, ours):
		return theirs
	case !m.isOneItem(ancestor, ours, theirs):
		return pickSide(m.TheirsWins, ours, theirs)
	}
	merged := ours
	merged.Subject = mergeValue(m, ancestor.Subject, ours.Subject, theirs.Subject)
	merged.Verify = mergeValue(m, ancestor.Verify, ours.Verify, theirs.Verify)
	merged.Category = mergeValue(m, ancestor.Category, ours.Category, theirs.Category)
	merged.Priority = mergeValue(m, ancestor.Priority, ours.Priority, theirs.Priority)
	merged.Text = mergeValue(m, ancestor.Text, ours.Text, theirs.Text)
	merged.Wave = mergeValue(m, ancestor.Wave, ours.Wave, theirs.Wave)
	merged.Promises = mergeValue(m, ancestor.Promises, ours.Promises, theirs.Promises)
	merged.Heading = mergeValue(m, ancestor.Heading, ours.Heading, theirs.Heading)
	merged.Unnamed = ours.Unnamed && theirs.Unnamed
	merged.BlockedBy = mergeList(ancestor.BlockedBy, ours.BlockedBy, theirs.BlockedBy)
	merged.Files = mergeList(ancestor.Files, ours.Files, theirs.Files)
	merged.Reads = mergeList(ancestor.Reads, ours.Reads, theirs.Reads)
	merged.Resources = mergeList(ancestor.Resources, ours.Resources, theirs.Resources)
	merged.Acceptance = mergeList(ancestor.Acceptance, ours.Acceptance, theirs.Acceptance)
	merged.Decisions = mergeList(ancestor.Decisions, ours.Decisions, theirs.Decisions)
	merged.Background = mergeList(ancestor.Background, ours.Background, theirs.Background)
	merged.Formerly = mergeList(ancestor.Formerly, ours.Formerly, theirs.Formerly)
	if mergeValue(m, stateOf(ancestor), stateOf(ours), stateOf(theirs)) != stateOf(ours) {
		merged.Status = theirs.Status
		merged.Held = theirs.Held
		merged.Summary = theirs.Summary
		merged.ReadOnly = theirs.ReadOnly
	}
	return merged
}

func (m Merge) isOneItem(ancestor, ours, theirs Item) bool {
	if ancestor.ID == "" {
		return m.Same(ours, theirs)
	}
	return m.Same(ancestor, ours) && m.Same(ancestor, theirs)
}

// state is merged as one field: "completed" on one side and "cancelled" on the other are two answers to one question.
type state struct {
	status Status
	held   HoldReason
}

func stateOf(item Item) state { return state{item.Status, item.Held.Reason} }

func pickSide[T any](theirsWins bool, ours, theirs T) T {
	if theirsWins {
		return theirs
	}
	return ours
}

func mergeValue[T comparable](m Merge, ancestor, ours, theirs T) T {
	switch ancestor {
	case theirs:
		return ours
	case ours:
		return theirs
	}
	return pickSide(m.TheirsWins, ours, theirs)
}

// mergeList keeps what either side added, and drops what either removed.
func mergeList(ancestor, ours, theirs []string) []string {
	if slices.Equal(ancestor, ours) {
		return theirs
	}
	var merged []string
	for _, value := range prose.Unique(slices.Concat(ours, theirs)) {
		inBoth := slices.Contains(ours, value) && slices.Contains(theirs, value)
		if inBoth || !slices.Contains(ancestor, value) {
			merged = append(merged, value)
		}
	}
	return merged
}

// sameContent compares what two copies of an item say, and not where they stand.
func sameContent(a, b Item) bool {
	content := func(item Item) Item {
		item.BlockedBy = nil // it can be long, and reflection is slow
		item.Line = 0
		item.Held.Line = 0
		item.Place = Place{}
		item.folders = nil
		item.ReadOnly = false
		return item
	}
	return slices.Equal(a.BlockedBy, b.BlockedBy) && reflect.DeepEqual(content(a), content(b))
}

// SameItems reports whether two copies of a plan say the same.
func (p *Plan) SameItems(other *Plan) bool {
	return slices.EqualFunc(p.Items, other.Items, sameContent)
}

// Replacing returns a copy of the plan with this item in the place of the one with its id.
func (p *Plan) Replacing(item Item) *Plan {
	next := *p
	next.Items = slices.Clone(p.Items)
	if i, has := p.index[item.ID]; has {
		next.Items[i] = item
	}
	return &next
}

// Within returns a copy of the plan with only the items that another has too.
func (p *Plan) Within(other *Plan) *Plan {
	next := &Plan{Sources: other.Sources}
	for _, item := range p.Items {
		if _, has := other.Item(item.ID); has {
			next.Items = append(next.Items, item)
		}
	}
	return next.revalidated()
}
