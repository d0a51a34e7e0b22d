package python

import (
	"cmp"
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// importing plays out an import in a fresh interpreter, as far as the imports at the top of each module go.
type importing struct {
	started map[*module]bool
	// running are the imports that have not finished, the outermost first.
	running []topImport
	// failed is the part of running that makes the cycle, once an import has failed.
	failed []topImport
}

// cycle checks that the module can be imported: no module on the way may ask for a name from one that has not come to it yet.
func (r *review) cycle() {
	failed := r.module.failingCycle()
	if failed == nil {
		return
	}
	own := failed[indexOf(failed, r.module)]
	fault := checker.Fault{Kind: checker.Cycle, Line: own.alias.Line, Symbol: wholePath(own.stmt, own.alias)}
	for _, t := range failed {
		fault.Files = append(fault.Files, t.in.path)
	}
	r.faults = append(r.faults, fault)
}

func indexOf(imports []topImport, m *module) int {
	return slices.IndexFunc(imports, func(t topImport) bool { return t.in == m })
}

// failingCycle returns the cycle through the module in which an import of it fails, or nil.
func (m *module) failingCycle() []topImport {
	if isTestFile(m.path) || !m.gainsCycle() {
		return nil
	}
	run := &importing{started: map[*module]bool{}}
	for _, outer := range slices.Backward(m.packages()) {
		run.load(outer)
	}
	run.load(m)
	if indexOf(run.failed, m) < 0 {
		return nil
	}
	return run.failed
}

// packages lists those that Python starts before the module, the innermost first.
func (m *module) packages() []*module {
	var packages []*module
	for _, folder := range foldersAbove(m.path) {
		if m.project.isPackage(folder) {
			packages = append(packages, m.project.packageAt(folder))
		}
	}
	return packages
}

// gainsCycle reports whether an import that a side has changed leads back to the module. It reads fewer modules than playing it out.
func (m *module) gainsCycle() bool {
	var pending []topImport
	for _, t := range m.topImports() {
		if m.project.isChangedIn(m.path, t.alias.Name) || m.project.isChangedIn(m.path, t.stmt.Text) && t.stmt.Text != "" {
			pending = append(pending, t)
		}
	}
	packages := m.packages()
	seen := map[*module]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, loaded := range pending[0].loads {
			// The module's own packages have been started, and matter only if a name is taken from one.
			isPassedBy := loaded != pending[0].source && slices.Contains(packages, loaded)
			if seen[loaded] || isPassedBy {
				continue
			}
			if loaded == m {
				return true
			}
			seen[loaded] = true
			pending = append(pending, loaded.topImports()...)
		}
	}
	return false
}

func (run *importing) load(m *module) {
	if run.started[m] || run.failed != nil {
		return
	}
	run.started[m] = true
	for _, t := range m.topImports() {
		run.running = append(run.running, t)
		run.perform(t)
		run.running = run.running[:len(run.running)-1]
	}
}

func (run *importing) perform(t topImport) {
	for _, loaded := range t.loads {
		run.load(loaded)
	}
	source := cmp.Or(t.source, t.loads[len(t.loads)-1])
	i := indexOf(run.running, source)
	if i < 0 || source == t.in || run.failed != nil {
		return
	}
	isLate := func(name string) bool { return source.bindsOnlyFrom(name, run.running[i].stmt.Line) }
	if slices.ContainsFunc(t.neededNames(), isLate) {
		run.failed = slices.Clone(run.running[i:])
	}
}

// neededNames lists what an import takes from its source. Of a whole module, that is what the importer always reads as it loads.
func (t topImport) neededNames() []string {
	if t.source != nil {
		return []string{t.alias.Name}
	}
	parsed := t.in.syntax()
	if parsed == nil {
		return nil
	}
	var names []string
	for _, s := range parsed.Body {
		for _, e := range slices.Concat(s.Decorators, s.Bases, []*syntax.Expr{s.Value}) {
			names = append(names, attributesRead(e, cmp.Or(t.alias.As, t.alias.Name))...)
		}
	}
	return names
}

// attributesRead lists those that an expression reads of a dotted name. One that puts off any of its work gives none.
func attributesRead(e *syntax.Expr, owner string) []string {
	var names []string
	isPutOff := false
	e.Inspect(func(part *syntax.Expr) {
		isPutOff = isPutOff || part.Is(syntax.Lambda) || part.Is(syntax.Comprehension) || part.Is(syntax.Conditional)
		if part.Is(syntax.Attribute) && part.X.Dotted() == owner {
			names = append(names, part.Text)
		}
	})
	if isPutOff {
		return nil
	}
	return names
}

// bindsOnlyFrom reports whether the module has a name, but not before it comes to a line.
func (m *module) bindsOnlyFrom(name string, line int) bool {
	isEarlier := func(b *binding) bool { return b.line < line && !b.isTypeOnly }
	bindings := m.scope().bindingsOf(name)
	mayHaveIt := slices.ContainsFunc(bindings, isEarlier) || slices.ContainsFunc(m.scope().bindingsOf("*"), isEarlier) || m.isLazy()
	return len(bindings) > 0 && !mayHaveIt
}
