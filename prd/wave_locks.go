package prd

// lock is something that only one item of a wave can have: a path as it is declared, a resource or the browser.
// Most items that must give way do so for a lock, which shows without a comparison of footprints.
type lock struct {
	// wave is the number of the last wave that took it, from 1.
	wave int
}

type lockName struct {
	reason Reason
	on     string
}

// locks hands out one lock for each name.
type locks map[lockName]*lock

func (all locks) of(f *footprint) []*lock {
	var names []lockName
	for _, pattern := range f.declared {
		names = append(names, lockName{SameFile, pattern.Text})
	}
	for _, resource := range f.resources {
		names = append(names, lockName{SameResource, resource})
	}
	if f.browser {
		names = append(names, lockName{reason: BothBrowser})
	}
	own := make([]*lock, len(names))
	for i, name := range names {
		if all[name] == nil {
			all[name] = &lock{}
		}
		own[i] = all[name]
	}
	return own
}
