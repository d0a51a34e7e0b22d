package reach

import (
	"path"
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/source"
)

const (
	// budget bounds the bytes that a Finder reads to follow imports. Each file counts for fileCost more.
	budget   = 24 << 20
	fileCost = 4 << 10
	// maxClosure bounds the units that are followed from one.
	maxClosure = 400
)

// units is a list of units, and whether some may be missing from it.
type units struct {
	list      []string
	isPartial bool
}

type (
	importsKey string
	closureKey string
	loadedKey  struct{}
)

// afford reads a file, or returns nil once the budget is spent.
func (f *Finder) afford(name string) *checker.File {
	if f.spent > budget && !f.paid[name] {
		return nil
	}
	file := f.tree.File(name)
	if file != nil && !f.paid[name] {
		f.paid[name] = true
		f.spent += fileCost + len(file.Text)
	}
	return file
}

// importsOf lists the units that a file or a unit imports.
func (f *Finder) importsOf(rules dialect, unit string) units {
	return checker.Remember(f.tree, importsKey(unit), func() units {
		if f.tree.Blob(unit).IsFile() {
			return f.importsOfFile(rules, unit)
		}
		var all units
		for _, name := range f.goFiles(unit) {
			one := f.importsOf(rules, name)
			all.list = append(all.list, one.list...)
			all.isPartial = all.isPartial || one.isPartial
		}
		slices.Sort(all.list)
		all.list = slices.Compact(all.list)
		return all
	})
}

func (f *Finder) importsOfFile(rules dialect, name string) units {
	file := f.afford(name)
	if file == nil {
		return units{isPartial: true}
	}
	var found units
	for _, imported := range checker.Derive(file, loadedKey{}, func() []source.Import { return rules.loaded(file) }) {
		unit := rules.resolve(name, imported)
		if unit != "" && !slices.Contains(found.list, unit) {
			found.list = append(found.list, unit)
		}
	}
	return found
}

// closureOf lists a unit and all that loading it loads, the nearest first.
func (f *Finder) closureOf(rules dialect, start string) units {
	return checker.Remember(f.tree, closureKey(start), func() units {
		closure := units{list: []string{start}}
		seen := map[string]bool{start: true}
		for i := 0; i < len(closure.list); i++ {
			if i == maxClosure {
				closure.isPartial = true
				break
			}
			next := f.importsOf(rules, closure.list[i])
			closure.isPartial = closure.isPartial || next.isPartial
			for _, unit := range next.list {
				if !seen[unit] {
					seen[unit] = true
					closure.list = append(closure.list, unit)
				}
			}
		}
		return closure
	})
}

// cycleLink tells whether a new import would lead back to its own unit, through the unit that it names or others that it loads.
func (f *Finder) cycleLink(rules dialect, from, to string, alsoLoaded ...string) link {
	if slices.Contains(f.importsOf(rules, from).list, to) {
		return link{}
	}
	var found link
	for _, start := range append([]string{to}, alsoLoaded...) {
		closure := f.closureOf(rules, start)
		if slices.Contains(closure.list, from) {
			return barred(Cycle, to)
		}
		found.mayCycle = found.mayCycle || closure.isPartial
	}
	return found
}

// parseOnce keeps no tokens in memory, as those of every file on a walk would take many times its budget.
func parseOnce(file *checker.File) *source.File { return source.Parse(file.Path, []byte(file.Text)) }

// source parses a file of the tree, or returns nil.
func (f *Finder) source(name string) *source.File {
	file := f.tree.File(name)
	if file == nil {
		return nil
	}
	return file.Source()
}

func (f *Finder) exists(parts ...string) bool { return f.tree.Blob(path.Join(parts...)).IsFile() }
