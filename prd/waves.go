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
	all := locks{}
	for _, t := range tasks {
		t.locks = all.of(t.footprint(opts))
		t.runsAlone = t.print.unknown && !opts.AssumeIndependent
	}
	for len(ready) > 0 {
		w := &wave{number: len(schedule.Waves) + 1}
		ready = w.take(ready, opts)
		ids := make([]string, len(w.tasks))
		for i, t := range w.tasks {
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
	schedule.Deferred = p.deferrals(tasks, opts)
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
	place   int     // in the plan
	after   []*task // what it waits for; nil stands for a dependency that names nothing
	blocks  []*task
	waiting int // how many dependencies are not yet in a wave
	chain   int // the length of the longest chain that starts here
	urgent  bool
	rank    int

	print     *footprint
	locks     []*lock
	runsAlone bool
	// gaveWayTo is the last wave that had no room for it.
	gaveWayTo *wave
}

func (t *task) isReady() bool { return t.waiting == 0 && !t.item.IsHeld() }

// tasks returns the open items in the order of their priority.
func (p *Plan) tasks() []*task {
	var tasks []*task
	byID := map[string]*task{}
	for i := range p.Items {
		if item := &p.Items[i]; !item.Done() && p.index[item.ID] == i {
			t := &task{item: item, place: i, urgent: strings.EqualFold(item.Category, Observability)}
			tasks = append(tasks, t)
			byID[item.ID] = t
		}
	}
	areAllItems := false
	for i, t := range tasks {
		followsPrevious := i > 0 && tasks[i-1].place == t.place-1 && p.WaitsAsPrevious(t.place)
		if followsPrevious && areAllItems {
			t.after = tasks[i-1].after
		} else {
			// Whether a name that no item has is waited for depends on the item.
			areAllItems = !slices.ContainsFunc(t.item.BlockedBy, p.lacks)
			for _, id := range p.Waiting(t.item.ID) {
				t.after = append(t.after, byID[id])
			}
		}
		t.waiting = len(t.after)
		for _, before := range t.after {
			if before != nil {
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

// firstConflict compares t with the tasks of a wave, in their order.
func (t *task) firstConflict(wave []*task, opts WaveOptions) (with *task, why Conflict) {
	for _, other := range wave {
		if conflict, found := t.footprint(opts).conflict(other.footprint(opts), opts); found {
			return other, conflict
		}
	}
	return nil, Conflict{}
}

// fits reports whether t is independent of all of a wave.
func (t *task) fits(wave []*task, opts WaveOptions) bool {
	other, _ := t.firstConflict(wave, opts)
	return other == nil
}

// wave is the tasks that run at once.
type wave struct {
	number int
	tasks  []*task
}

// take fills the wave from the ready tasks, and returns the rest, in place.
func (w *wave) take(ready []*task, opts WaveOptions) (rest []*task) {
	passed := 0
	seen := 0
	for ; seen < len(ready) && len(w.tasks) < opts.size(); seen++ {
		t := ready[seen]
		if w.locksOut(t) || !t.fits(w.tasks, opts) {
			t.gaveWayTo = w
			ready[passed] = t
			passed++
			continue
		}
		w.tasks = append(w.tasks, t)
		for _, l := range t.locks {
			l.wave = w.number
		}
	}
	copy(ready[len(w.tasks):], ready[:passed])
	return ready[len(w.tasks):]
}

func (w *wave) locksOut(t *task) bool {
	if len(w.tasks) > 0 && (t.runsAlone || w.tasks[0].runsAlone) {
		return true
	}
	return slices.ContainsFunc(t.locks, func(l *lock) bool { return l.wave == w.number })
}

func (p *Plan) deferrals(tasks []*task, opts WaveOptions) []Deferral {
	var deferred []Deferral
	for _, t := range tasks {
		if t.item.IsSetAside() {
			continue // what it waits for is of no interest
		}
		id := t.item.ID
		if t.gaveWayTo != nil {
			other, conflict := t.firstConflict(t.gaveWayTo.tasks, opts)
			deferred = append(deferred, Deferral{Item: id, After: other.item.ID, Conflict: conflict})
		}
		if stuck := slices.IndexFunc(t.after, func(before *task) bool { return before == nil || !before.isReady() }); stuck >= 0 {
			before := p.Waiting(id)[stuck]
			deferred = append(deferred, Deferral{Item: id, After: before, Conflict: Conflict{Reason: Waits, Item: id, Other: before}})
		}
	}
	return deferred
}
