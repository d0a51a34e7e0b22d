package prd

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/prd/internal/glob"
	"gitgm/prd/internal/planpath"
)

// Reason is why two items are not independent.
type Reason string

// The reasons, in the order in which they are tested.
const (
	// Waits means that one waits for the other, perhaps through further items.
	Waits Reason = "waits"
	// SameFile means that a path, existing or not, matches the files of both.
	SameFile Reason = "file"
	// ReadsWritten means that one writes what the other reads.
	ReadsWritten Reason = "reads"
	// SameResource means that both use an outside resource.
	SameResource Reason = "resource"
	// BothBrowser means that both drive a browser.
	BothBrowser Reason = "browser"
	// NoFiles means that nothing tells which files one of them changes.
	NoFiles Reason = "no-files"
)

// Conflict is why two items cannot run at once.
type Conflict struct {
	Reason Reason
	// Item is the one that waits, reads or has no files, if the reason has sides.
	Item, Other string
	// On is the path, the pattern or the resource that they share.
	On string
	// FromDiff is set when only a lane's diff shows the conflict.
	FromDiff bool

	otherPattern, example string // when two different globs meet
	otherSpelling         string // when it meets On only where case is ignored
}

// String says it in a clause that names both items.
func (c Conflict) String() string {
	on := c.On
	if c.otherPattern != "" {
		on = fmt.Sprintf("%s and %s, which can both match %s", c.On, c.otherPattern, c.example)
	}
	if c.otherSpelling != "" {
		on = fmt.Sprintf("%s and %s, which can be one file on macOS and Windows, where case is ignored", c.On, c.otherSpelling)
	}
	switch c.Reason {
	case Waits:
		return fmt.Sprintf("%s waits for %s", c.Item, c.Other)
	case SameFile:
		return fmt.Sprintf("%s and %s both change %s", c.Item, c.Other, on)
	case ReadsWritten:
		return fmt.Sprintf("%s reads what %s changes: %s", c.Item, c.Other, on)
	case SameResource:
		return fmt.Sprintf("%s and %s both use the resource %s", c.Item, c.Other, on)
	case BothBrowser:
		return fmt.Sprintf("%s and %s both drive a browser", c.Item, c.Other)
	}
	return fmt.Sprintf("%s names no files, so it cannot run beside %s", c.Item, c.Other)
}

// Conflict tests two items of the plan for independence. It returns false when
// they may run at once.
func (p *Plan) Conflict(a, b string, opts WaveOptions) (Conflict, bool) {
	if p.ancestors(a)[b] {
		return Conflict{Reason: Waits, Item: a, Other: b}, true
	}
	if p.ancestors(b)[a] {
		return Conflict{Reason: Waits, Item: b, Other: a}, true
	}
	x, _ := p.Item(a)
	y, _ := p.Item(b)
	return footprintOf(x, opts).conflict(footprintOf(y, opts), opts)
}

// footprint is everything that an item touches, ready to be compared.
type footprint struct {
	id                       string
	declared, changed, reads []glob.Pattern
	area                     glob.Area // of those three
	resources                []string
	browser                  bool
	unknown                  bool // it may change any file
}

func footprintOf(it Item, opts WaveOptions) *footprint {
	f := &footprint{id: it.ID, browser: it.drivesBrowser()}
	files := it.Files
	if len(files) == 0 && !it.FilesFromText {
		files = planpath.Mentioned(it.allText())
	}
	var understood bool
	f.declared, understood = it.compile(files)
	f.reads, _ = it.compile(it.Reads) // a vague read keeps nothing apart
	for _, path := range it.Changed {
		f.changed = append(f.changed, glob.Literal(path))
	}
	for _, resource := range it.Resources {
		f.resources = append(f.resources, strings.ToLower(resource))
	}
	f.unknown = len(f.declared)+len(f.changed) == 0 || !understood && len(it.Files) > 0
	if opts.Shared != nil {
		shared := func(p glob.Pattern) bool { return !strings.ContainsAny(p.Text, "*?{") && opts.Shared(p.Text) }
		f.declared = slices.DeleteFunc(f.declared, shared)
		f.changed = slices.DeleteFunc(f.changed, shared)
	}
	for _, pattern := range slices.Concat(f.declared, f.changed, f.reads) {
		f.area.Add(&pattern)
	}
	return f
}

// compile leaves out what is vague, and what is bad, which is among the plan's problems. all says that nothing was.
func (it Item) compile(texts []string) (patterns []glob.Pattern, all bool) {
	all = true
	for _, text := range texts {
		if !it.folders[text] && planpath.IsVague(text) {
			all = false
			continue
		}
		if it.folders[text] {
			text += "/"
		}
		for _, reading := range planpath.Readings(text) {
			if pattern, err := glob.Compile(reading); err == nil {
				patterns = append(patterns, pattern)
			} else {
				all = false
			}
		}
	}
	return patterns, all
}

// mayShare is a quick test. It is false only if the two have no file, resource or browser in common.
func (f *footprint) mayShare(g *footprint) bool {
	return f.area.MayMeet(&g.area) || f.browser && g.browser || len(f.resources) > 0 && len(g.resources) > 0
}

func (f *footprint) conflict(g *footprint, opts WaveOptions) (Conflict, bool) {
	c := Conflict{Item: f.id, Other: g.id}
	mayMeet := f.area.MayMeet(&g.area)
	if mayMeet && c.overFiles(f, g, f.declared, g.declared) {
		return c, true
	}
	for _, resource := range f.resources {
		if slices.Contains(g.resources, resource) {
			c.Reason = SameResource
			c.On = resource
			return c, true
		}
	}
	if f.browser && g.browser {
		c.Reason = BothBrowser
		c.On = "browser"
		return c, true
	}
	if mayMeet && c.overDiffs(f, g) {
		c.FromDiff = true
		return c, true
	}
	c.Reason = NoFiles
	if !f.unknown {
		c.Item = g.id
		c.Other = f.id
	}
	return c, (f.unknown || g.unknown) && !opts.AssumeIndependent
}

// overDiffs compares what the lanes of f and g have changed with all of the other's files.
func (c *Conflict) overDiffs(f, g *footprint) bool {
	return c.overFiles(f, g, f.changed, g.changed) || c.meet(SameFile, f.changed, g.declared) || c.meet(SameFile, f.declared, g.changed)
}

// overFiles compares what f and g write with each other, and with what they read.
func (c *Conflict) overFiles(f, g *footprint, fWrites, gWrites []glob.Pattern) bool {
	if c.meet(SameFile, fWrites, gWrites) || c.meet(ReadsWritten, f.reads, gWrites) {
		return true
	}
	if c.meet(ReadsWritten, g.reads, fWrites) {
		c.Item = g.id
		c.Other = f.id
		return true
	}
	return false
}

// meet fills in the conflict if one path can match both lists.
func (c *Conflict) meet(reason Reason, xs, ys []glob.Pattern) bool {
	for i := range xs {
		for j := range ys {
			x := &xs[i]
			y := &ys[j]
			if x.Text == y.Text {
				c.Reason = reason
				c.On = x.Text
				return true
			}
			if example, ok := glob.Intersect(x, y); ok {
				c.Reason = reason
				c.On = example
				if example != x.Text && example != y.Text {
					c.On = x.Text
					c.otherPattern = y.Text
					c.example = example
				}
				return true
			}
			if glob.MeetInAnyCase(x, y) {
				c.Reason = reason
				c.On = x.Text
				c.otherSpelling = y.Text
				return true
			}
		}
	}
	return false
}
