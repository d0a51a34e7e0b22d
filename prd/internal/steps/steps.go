// Package steps turns the order of a file into dependencies, for the formats whose tasks are done from top to bottom.
//
// A format does not call it. It lists its items in parsed.Plan.Steps, which are linked once the
// dependencies that the file states are ids, and the holds are chosen:
//
//	plan.Steps = [][]*parsed.Item{{t1}, {t2, t3}, {t4}} // t2 and t3 may run at once
package steps

import (
	"cmp"
	"fmt"
	"slices"

	"gitgm/prd"
	"gitgm/prd/prose"
)

// Step is the items that may run at once.
type Step []*prd.Item

// widest is the most items in a step. A wider one is cut up, since each item of the next step names them all.
const widest = 64

// Link makes each step wait for all that is before it, except for items that are set aside.
// An item that depends on a later one moves behind that one, and leaves its wave.
func Link(steps []Step) {
	// A tick in the middle must not let later items overtake open ones, so both are remembered.
	var previous, lastOpen []string
	for _, step := range narrowed(inStatedOrder(steps)) {
		var wanted, open []string
		for _, item := range step {
			if item.Done() {
				item.BlockedBy = prose.Unique(slices.Concat(item.BlockedBy, previous))
			} else {
				item.BlockedBy = prose.Unique(slices.Concat(item.BlockedBy, lastOpen, previous))
			}
			if item.IsSetAside() {
				continue
			}
			wanted = append(wanted, item.ID)
			if !item.Done() {
				open = append(open, item.ID)
			}
		}
		if len(wanted) > 0 {
			previous = wanted
		}
		if len(open) > 0 {
			lastOpen = open
		}
	}
}

// narrowed cuts up the steps that are too wide. Each piece is a wave of its own, as it waits for the one before.
func narrowed(steps []Step) []Step {
	var pieces []Step
	for _, step := range steps {
		for i, piece := range slices.Collect(slices.Chunk(step, widest)) {
			for _, item := range piece {
				if i > 0 && item.Wave != "" {
					item.Wave = fmt.Sprintf("%s.%d", item.Wave, i+1)
				}
			}
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// turn is when an item runs: in a step, or so many places behind it.
type turn struct{ step, behind int }

func (t turn) compare(other turn) int { return cmp.Or(t.step-other.step, t.behind-other.behind) }

// entry is an item while it gets its turn.
type entry struct {
	item *prd.Item
	// written is the step that the file puts it in.
	written int
	turn    turn
	visited bool
}

// inStatedOrder returns the steps with no item before one that it depends on.
func inStatedOrder(steps []Step) []Step {
	var entries []*entry
	byID := map[string]*entry{}
	for number, step := range steps {
		for _, item := range step {
			e := &entry{item: item, written: number, turn: turn{step: number}}
			entries = append(entries, e)
			byID[item.ID] = e
		}
	}
	for _, e := range entries {
		e.findTurn(byID)
	}
	compare := func(a, b *entry) int { return cmp.Or(a.turn.compare(b.turn), a.written-b.written) }
	slices.SortStableFunc(entries, compare)
	var ordered []Step
	for i, e := range entries {
		if i == 0 || compare(entries[i-1], e) != 0 {
			ordered = append(ordered, nil)
		}
		ordered[len(ordered)-1] = append(ordered[len(ordered)-1], e.item)
	}
	return ordered
}

func (e *entry) findTurn(byID map[string]*entry) {
	if e.visited {
		return
	}
	e.visited = true // first, so that a true cycle ends here
	latest := e.turn
	for _, id := range e.item.BlockedBy {
		before := byID[id]
		if before == nil {
			continue
		}
		before.findTurn(byID)
		if before.turn.compare(latest) > 0 {
			latest = before.turn
		}
	}
	if latest != e.turn {
		e.turn = turn{step: latest.step, behind: latest.behind + 1}
		e.item.Wave = ""
	}
}
