package prd

import (
	"cmp"
	"slices"
	"strings"
)

const defaultWaveSize = 3

// WaveOptions adjusts the independence test and the schedule.
type WaveOptions struct {
	// Size is how many items may run at once; 3 when it is zero.
	Size int
	// AssumeIndependent lets an item with no known files run beside others.
	AssumeIndependent bool
	// Shared, when not nil, picks the paths that every item may change.
	Shared func(path string) bool
}

func (o WaveOptions) size() int { return cmp.Or(max(o.Size, 0), defaultWaveSize) }

// Schedule is the order for what is left of a plan.
type Schedule struct {
	// Waves holds ids. The items in progress come first.
	Waves [][]string
	// Deferred holds the items that were ready and had to give way to another,
	// and those that are in no wave because they can never start.
	Deferred []Deferral
}

// Deferral says which item another had to wait for, and why.
type Deferral struct {
	Item, After string
	Conflict    Conflict
}

// Waves schedules the items that are not done. Each wave holds items that are
// pairwise independent, and whose dependencies lie in earlier waves.
func (p *Plan) Waves(opts WaveOptions) Schedule {
	tasks := p.tasks()
	var ready []*task
	for _, t := range tasks {
		if t.isReady() {
			ready = append(ready, t)
		}
	}
	var schedule Schedule
	for len(ready) > 0 {
		var wave []*task
		wave, ready = takeWave(ready, opts)
		ids := make([]string, len(wave))
		for i, t := range wave {
			ids[i] = t.item.ID
			for _, next := range t.blocks {
				next.waiting--
				if next.isReady() {
					at, _ := slices.BinarySearchFunc(ready, next, func(a, b *task) int { return a.rank - b.rank })
					ready = slices.Insert(ready, at, next)
				}
			}
		}
		schedule.Waves = append(schedule.Waves, ids)
	}
	schedule.Deferred = p.deferrals(tasks)
	return schedule
}

// Next returns the pending items that can start now, best first: each waits for
// nothing and is independent of all work in progress. They need not be
// independent of each other; the first of [Plan.Waves] is.
func (p *Plan) Next(opts WaveOptions) []Item {
	var running []*task
	var next []Item
	for _, t := range p.tasks() {
		if t.item.Status == InProgress {
			running = append(running, t)
		} else if t.isReady() && len(running) < opts.size() && t.fits(running, opts) {
			next = append(next, *t.item)
		}
	}
	return next
}

// task is an item while it is being scheduled.
type task struct {
	item    *Item
	blocks  []*task
	waiting int // how many dependencies are not yet in a wave
	chain   int // the length of the longest chain that starts here
	urgent  bool
	rank    int

	print    *footprint
	gaveWay  *task // the last task that kept it out of a wave
	conflict Conflict
}

func (t *task) isReady() bool { return t.waiting == 0 && !t.item.IsHeld() }

// tasks returns the open items in the order of their priority.
func (p *Plan) tasks() []*task {
	var tasks []*task
	byID := map[string]*task{}
	for i := range p.Items {
		if item := &p.Items[i]; !item.Done() && p.index[item.ID] == i {
			t := &task{item: item, urgent: strings.EqualFold(item.Category, Observability)}
			tasks = append(tasks, t)
			byID[item.ID] = t
		}
	}
	for _, t := range tasks {
		for _, id := range p.Waiting(t.item.ID) {
			t.waiting++
			if before := byID[id]; before != nil {
				before.blocks = append(before.blocks, t)
			}
		}
	}
	for _, t := range tasks {
		t.measure()
	}
	class := func(t *task) int { return slices.Index([]bool{t.item.Status == InProgress, t.urgent, true}, true) }
	slices.SortStableFunc(tasks, func(a, b *task) int {
		return cmp.Or(class(a)-class(b), cmp.Compare(a.item.Priority, b.item.Priority), b.chain-a.chain)
	})
	for i, t := range tasks {
		t.rank = i
	}
	return tasks
}

// measure sets chain, and returns it.
func (t *task) measure() int {
	if t.chain == 0 {
		t.chain = 1 // set first, so that a cycle ends here
		longest := 0
		for _, next := range t.blocks {
			longest = max(longest, next.measure())
		}
		t.chain += longest
	}
	return t.chain
}

func (t *task) footprint(opts WaveOptions) *footprint {
	if t.print == nil {
		t.print = footprintOf(*t.item, opts)
	}
	return t.print
}

// fits reports whether t is independent of all of a wave, and notes why not.
func (t *task) fits(wave []*task, opts WaveOptions) bool {
	for _, other := range wave {
		if conflict, found := t.footprint(opts).conflict(other.footprint(opts), opts); found {
			t.gaveWay = other
			t.conflict = conflict
			return false
		}
	}
	return true
}

// takeWave splits the ready tasks into the next wave and the rest, in place.
func takeWave(ready []*task, opts WaveOptions) (wave, rest []*task) {
	passed := 0
	seen := 0
	for ; seen < len(ready) && len(wave) < opts.size(); seen++ {
		if t := ready[seen]; t.fits(wave, opts) {
			wave = append(wave, t)
		} else {
			ready[passed] = t
			passed++
		}
	}
	copy(ready[len(wave):], ready[:passed])
	return wave, ready[len(wave):]
}

func (p *Plan) deferrals(tasks []*task) []Deferral {
	stuck := map[string]bool{}
	for _, t := range tasks {
		stuck[t.item.ID] = !t.isReady()
	}
	var deferred []Deferral
	for _, t := range tasks {
		if t.item.IsSetAside() {
			continue // what it waits for is of no interest
		}
		id := t.item.ID
		if t.gaveWay != nil {
			deferred = append(deferred, Deferral{Item: id, After: t.gaveWay.item.ID, Conflict: t.conflict})
		}
		for _, before := range p.Waiting(id) {
			if never, known := stuck[before]; never || !known {
				deferred = append(deferred, Deferral{Item: id, After: before, Conflict: Conflict{Reason: Waits, Item: id, Other: before}})
				break
			}
		}
	}
	return deferred
}
