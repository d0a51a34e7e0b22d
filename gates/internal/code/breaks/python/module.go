package python

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/python/syntax"
)

// module is a file, or a package. It is read when its names are first wanted.
type module struct {
	project *project
	// path is the file, which for a package is its __init__.py. Only a package has a folder.
	path, folder string
	// isNamespace is set for a package that has no __init__.py.
	isNamespace bool

	topLevels map[string]location
	imports   []topImport
	isClosed  lazy[bool]
	globals   *scope
	parsed    *syntax.File
	all       lazy[exportList]
	starred   map[string]*lazy[member]
}

// presence says whether a name is there.
type presence uint8

const (
	unsure presence = iota
	present
	absent
)

// member is the answer to a search for a name.
type member struct {
	value
	presence presence
}

func (p *project) moduleAt(file string) *module {
	m := p.modules[file]
	if m == nil {
		m = &module{project: p, path: file, topLevels: map[string]location{}, starred: map[string]*lazy[member]{}}
		if path.Base(file) == initFile {
			m.folder = path.Dir(file)
			m.isNamespace = !p.exists(file)
		}
		p.modules[file] = m
	}
	return m
}

func (p *project) packageAt(folder string) *module { return p.moduleAt(path.Join(folder, initFile)) }

// syntax returns nil if the module has no file that can be read.
func (m *module) syntax() *syntax.File {
	if m.parsed == nil {
		m.parsed = parse(m.project.tree.File(m.path))
	}
	return m.parsed
}

func (m *module) text() string { return m.project.tree.Text(m.path) }

func (m *module) mentions(texts ...string) bool {
	whole := m.text()
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(whole, text) })
}

// scope holds the global names.
func (m *module) scope() *scope {
	if m.globals == nil {
		m.globals = &scope{module: m}
	}
	return m.globals
}

// isLazy reports whether the module makes attributes when they are asked for.
func (m *module) isLazy() bool { return len(m.scope().bindingsOf("__getattr__")) > 0 }

func (m *module) stores(attribute string) bool {
	return m.syntax() != nil && m.syntax().Stored[attribute]
}

func (m *module) submodule(name string) location {
	var found location
	if m.folder != "" {
		found = m.project.at(path.Join(m.folder, name))
	}
	if found.gone != nil && m.mentions("sys.modules", "__path__", "meta_path") {
		return location{}
	}
	return found
}

// global finds a name as the module's own code sees it, less the builtins.
func (m *module) global(name string) member {
	bindings := m.scope().bindingsOf(name)
	if len(bindings) > 0 {
		return member{m.project.valueOfAll(bindings).via(name, m), present}
	}
	if m.starred[name] == nil {
		m.starred[name] = &lazy[member]{}
	}
	found := m.starred[name].get(m.project, func() member { return m.fromStars(name) })
	if found.presence == absent && m.isOpen() {
		return member{}
	}
	return found
}

// fromStars looks for a name in the modules from which this one imports everything. The last import wins.
func (m *module) fromStars(name string) member {
	missing := member{value{}.via(name, m), absent}
	for _, star := range slices.Backward(m.scope().bindingsOf("*")) {
		if star.stmt == nil {
			return member{}
		}
		source := m.project.locate(m, star.stmt.Text).module
		if source == nil {
			return member{}
		}
		listed := source.exportList()
		isListed := listed.names[name]
		isLeftOut := listed.isDeclared && !listed.isPartial || !listed.isDeclared && strings.HasPrefix(name, "_")
		if isListed {
			return member{source.attribute(name).value, present}
		}
		found := member{presence: absent}
		if !isLeftOut {
			found = source.global(name)
		}
		if found.presence != absent {
			return found
		}
		missing.value = missing.via(name, source)
	}
	return missing
}

// attribute finds a name as other modules see it.
func (m *module) attribute(name string) member {
	found := m.global(name)
	if found.presence == present {
		return found
	}
	inner := m.submodule(name)
	switch {
	case inner.module != nil && found.presence == unsure && !m.isNamespace:
		return member{presence: present}
	case inner.module != nil:
		return member{value{kind: moduleValue, module: inner.module}, present}
	case isImplicit(name), m.isLazy():
		return member{}
	case inner.gone != nil && (m.isNamespace || found.presence == absent):
		return member{found.viaFiles(inner.gone), absent}
	case m.folder != "" && found.presence == absent && m.project.isBuilt(path.Join(m.folder, name)):
		return member{}
	}
	return found
}
