package python

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// importing plays out an import in a fresh interpreter, as far as the imports at the top of each module go.
type importing struct {
	*project
	started map[*module]bool
	// running are the modules that wait for an import, the outermost first.
	running []waiting
	// failed is the part of running that makes the cycle, once an import has failed.
	failed []waiting
}

// waiting is a module, and the import that it has come to.
type waiting struct {
	module *module
	stmt   *syntax.Stmt
	alias  syntax.Alias
}

// cycle checks that the module can be imported: no module on the way may ask for a name from one that has not come to it yet.
func (r *review) cycle() {
	failed := r.module.failingCycle()
	if failed == nil {
		return
	}
	// Only one of the modules in a cycle tells of it.
	if slices.ContainsFunc(failed, func(w waiting) bool { return w.module.path < r.module.path && w.module.failingCycle() != nil }) {
		return
	}
	own := failed[indexOf(failed, r.module)]
	fault := checker.Fault{Kind: checker.Cycle, Line: own.alias.Line, Symbol: wholePath(own.stmt, own.alias)}
	for _, w := range failed {
		fault.Files = append(fault.Files, w.module.path)
	}
	r.faults = append(r.faults, fault)
}

func indexOf(modules []waiting, m *module) int {
	return slices.IndexFunc(modules, func(w waiting) bool { return w.module == m })
}

// failingCycle returns the cycle through the module in which an import of it fails, or nil.
func (m *module) failingCycle() []waiting {
	if !m.gainsImport() {
		return nil
	}
	run := &importing{project: m.project, started: map[*module]bool{}}
	for _, folder := range slices.Backward(foldersAbove(m.path)) {
		if run.isPackage(folder) {
			run.load(run.packageAt(folder))
		}
	}
	run.load(m)
	if indexOf(run.failed, m) < 0 {
		return nil
	}
	return run.failed
}

// gainsImport reports whether a side has changed one of the module's imports of the project. Only then is the long search worth it.
func (m *module) gainsImport() bool {
	for _, s := range topImports(m.project.tree.File(m.path)) {
		for _, alias := range s.Names {
			if m.project.isChangedIn(m.path, alias.Name) && m.project.locate(m, modulePath(s, alias)).module != nil {
				return true
			}
		}
	}
	return false
}

func (run *importing) load(m *module) {
	if m == nil || run.started[m] || run.failed != nil {
		return
	}
	run.started[m] = true
	for _, s := range topImports(run.tree.File(m.path)) {
		for _, alias := range s.Names {
			run.running = append(run.running, waiting{m, s, alias})
			run.perform(m, s, alias)
			run.running = run.running[:len(run.running)-1]
		}
	}
}

func (run *importing) perform(m *module, s *syntax.Stmt, alias syntax.Alias) {
	var source *module
	for _, step := range run.route(m, modulePath(s, alias)) {
		source = step.module
		run.load(source)
	}
	if source == nil || s.Text == "" || alias.Name == "*" || run.failed != nil {
		return
	}
	if inner := source.submodule(alias.Name).module; inner != nil {
		run.load(inner)
		return
	}
	i := indexOf(run.running, source)
	if i >= 0 && source != m && source.bindsOnlyFrom(alias.Name, run.running[i].stmt.Line) {
		run.failed = slices.Clone(run.running[i:])
	}
}

// bindsOnlyFrom reports whether the module has a name, but not before it comes to a line.
func (m *module) bindsOnlyFrom(name string, line int) bool {
	isEarlier := func(b *binding) bool { return b.line < line && !b.isTypeOnly }
	bindings := m.scope().bindingsOf(name)
	mayHaveIt := slices.ContainsFunc(bindings, isEarlier) || slices.ContainsFunc(m.scope().bindingsOf("*"), isEarlier) || m.isLazy()
	return len(bindings) > 0 && !mayHaveIt
}
