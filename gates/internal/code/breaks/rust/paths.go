package rust

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

// route is how far a path has led.
type route struct {
	answer
	// stop is the index of the segment that the answer is about. A path goes on from a type to its members.
	stop int
}

// follow resolves a path through its modules.
func (p *project) follow(s *scope, path syntax.Path, space namespace) route {
	last := len(path.Segments) - 1
	if last < 0 || path.Qualifiers != nil {
		return route{}
	}
	var result route
	for i, segment := range path.Segments {
		wasTestOnly := result.isTestOnly
		wanted := types
		if i == last {
			wanted = space
		}
		switch {
		case i == 0:
			result.answer = p.firstSegment(s, path, wanted)
		case result.module != nil:
			result.answer = p.inModule(result.module, s, segment.Name, wanted)
		case result.outside != 0:
			result.answer = outsideName(result.outside, segment.Name, wanted)
		case result.is(syntax.Enum) && result.item.Member(segment.Name) != nil:
			result.answer = variantOf(result.definition, segment.Name)
		default:
			return result
		}
		result.stop = i
		result.isTestOnly = result.isTestOnly || wasTestOnly && result.state == found
		if result.state != found {
			break
		}
	}
	return result
}

func (p *project) firstSegment(s *scope, path syntax.Path, space namespace) answer {
	name := path.Segments[0].Name
	switch {
	case name == "crate":
		return foundModule(s.crate.root)
	case name == "self" || name == "super":
		return p.inModule(s.module(), s, name, space)
	case path.IsGlobal:
		return p.crateName(s, name)
	}
	return p.inScope(s, name, space)
}

func (p *project) inModule(module, from *scope, name string, space namespace) answer {
	switch {
	case name == "self":
		return foundModule(module)
	case name == "super" && module.parent == nil:
		return answer{}
	case name == "super":
		return foundModule(module.parent.module())
	}
	result := p.nameIn(module, from, name, space)
	// An exported macro stands at its crate's root, wherever it is defined, and so does what a proc-macro crate makes.
	if space == macros && result.isFailure() && module.parent == nil {
		definesIt := func(file string) bool { return definesMacro(p.text(file), name) }
		if slices.ContainsFunc(p.crateFiles(module.crate), definesIt) {
			return answer{}
		}
		return p.macroAnywhere(module, name, result)
	}
	return result
}

type scopedKey struct {
	scope *scope
	name  string
	space namespace
}

// inScope finds a name that stands alone: in the blocks around it, its module, the other crates and the prelude.
func (p *project) inScope(s *scope, name string, space namespace) answer {
	// While an import is being followed it is left out, so the answer holds for that import alone.
	if p.depth > 0 {
		return p.searchScopes(s, name, space)
	}
	return checker.Remember(p.tree, scopedKey{s, name, space}, func() answer { return p.searchScopes(s, name, space) })
}

func (p *project) searchScopes(from *scope, name string, space namespace) answer {
	builtIn := outermost(name, space)
	// Hardly any module exports such a name, so the other files that globs lead to are not worth reading for it.
	isEverywhere := builtIn.state != missing && name != "Result" || space == types && from.crate.dependsOn(name)
	result := answer{state: missing}
	for s := from; ; s = s.parent {
		result = result.or((&search{project: p, name: name, space: space, staysInFile: isEverywhere}).in(s, from))
		isDeclaredUnclearly := result.state == unknown && s.Named[name] != nil
		if result.state == found || isDeclaredUnclearly {
			return result
		}
		if !s.isBlock {
			break
		}
	}
	switch {
	case builtIn.state != missing && result.state == unknown && name == "Result":
		return result // which many modules define anew
	case builtIn.state != missing:
		return builtIn
	case space == types:
		return result.or(p.crateName(from, name))
	case space == macros:
		return p.macroAnywhere(from, name, result)
	}
	return result
}

// crateName finds another crate by the name that a manifest or an "extern crate" at the root gives it.
func (p *project) crateName(from *scope, name string) answer {
	root := from.crate.root
	for _, item := range root.Named[name] {
		if item.Kind == syntax.ExternCrate {
			return p.itemAs(root, item, types)
		}
	}
	result := p.externCrate(from.crate, name)
	isFirstEdition := from.crate.manifest != nil && from.crate.manifest.IsFirstEdition
	if result.state == missing && isFirstEdition && root.Named[name] != nil {
		return p.nameIn(root, from, name, types)
	}
	return result
}

// macroAnywhere goes on with the search for a macro, which needs no import if it is defined earlier or comes by "#[macro_use]".
func (p *project) macroAnywhere(from *scope, name string, result answer) answer {
	for s := from; s != nil; s = s.parent {
		if slices.ContainsFunc(s.Named[name], func(item *syntax.Item) bool { return item.Kind == syntax.Macro }) {
			return answer{}
		}
	}
	for _, changed := range p.changedWith(name) {
		if definesMacro(p.text(changed), name) {
			return answer{}
		}
	}
	// The macro's file may be any in which the name has changed.
	files := append(slices.Clone(p.changedWith(name)), from.file.Path)
	return result.or(answer{state: missing, files: files, openers: []opener{{file: from.crate.root.file.Path, word: "macro_use"}}})
}

func definesMacro(text, name string) bool {
	isProcedural := strings.Contains(text, "#[proc_macro") && (declaresWord(text, "derive(", name) || declaresWord(text, "fn ", name))
	return isProcedural || declaresWord(text, "macro_rules! ", name)
}

// fault words a path that leads nowhere.
func (r route) fault(path syntax.Path) checker.Fault {
	fault := checker.Fault{Kind: checker.Unresolved, Line: path.Line, Files: r.files}
	for i := r.stop; i >= 0; i-- {
		fault.Causes = append(fault.Causes, path.Segments[i].Name)
	}
	// What a missing first name qualifies is not at fault.
	fault.Symbol = path.Segments[0].Name
	if r.stop > 0 {
		fault.Symbol = path.String()
	}
	return fault
}
