package formats

import (
	"io/fs"
	"slices"

	"gitgm/prd"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/gsd"
	"gitgm/prd/internal/parsed"
)

// Reading is what a plan's files say, with all that it rests on, in a form that can be stored.
type Reading struct {
	Items    []readItem
	Sources  []string
	Problems []prd.Problem
	Grounds  grounds
}

// readItem is an item without its Promises, which are an interface.
type readItem struct {
	Item      prd.Item
	MustHaves string
	// WaitsAsPrevious stands for BlockedBy. All items of a phase may wait for all of the phase before.
	WaitsAsPrevious bool
}

// Read is [Load] for a caller that may keep the result. mark may be nil, and then the reading is never current.
func Read(fsys fs.FS, opts LoadOptions, mark Mark) (*Reading, error) {
	w := newWatcher(fsys, mark, opts)
	r := &format.Reader{FS: w, ParseYAML: opts.Cache.parseYAML, SummaryCounts: w.summaryCounts, OnQuestion: w.noteAnswer}
	linked, err := read(r, formatsFor(opts.Name)...)
	if err != nil {
		return nil, err
	}
	reading := readingOf(linked)
	reading.Grounds = w.grounds
	return reading, nil
}

// readingOf drops what only reading and editing need.
func readingOf(linked *parsed.Plan) *Reading {
	reading := &Reading{Items: make([]readItem, len(linked.Items)), Sources: linked.Sources, Problems: linked.Problems}
	for i, item := range linked.Items {
		read := &reading.Items[i]
		read.Item = item.Item
		if text, has := item.Promises.(gsd.MustHavesYAML); has {
			read.MustHaves = string(text)
			read.Item.Promises = nil
		}
		if i > 0 && slices.Equal(item.BlockedBy, linked.Items[i-1].BlockedBy) {
			read.WaitsAsPrevious = true
			read.Item.BlockedBy = nil
		}
	}
	return reading
}

// Plan checks the items. fsys is where it looks up which of their paths are folders.
func (r *Reading) Plan(fsys fs.FS) *prd.Plan {
	items := slices.Grow([]prd.Item(nil), len(r.Items))
	for i := range r.Items {
		read := &r.Items[i]
		items = append(items, read.Item)
		if read.MustHaves != "" {
			items[i].Promises = gsd.MustHavesYAML(read.MustHaves)
		}
		if read.WaitsAsPrevious {
			items[i].BlockedBy = items[i-1].BlockedBy
		}
	}
	return prd.NewPlan(items, r.Sources, slices.Clone(r.Problems), fsys)
}

// IsWorthKeeping reports whether there is a plan, and [Reading.IsCurrent] can ever say yes of it.
func (r *Reading) IsWorthKeeping() bool { return len(r.Sources) > 0 && !r.Grounds.IsUnsure }

// IsCurrent reports whether to read the plan again would give the same.
func (r *Reading) IsCurrent(opts LoadOptions, mark Mark) bool { return r.Grounds.hold(opts, mark) }
