package reach

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/manifest/cargo"
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
)

type rustRules struct{ *Finder }

// The modules of a crate may use each other in a circle, so their imports need no following.
func (rustRules) resolve(string, source.Import) string { return "" }
func (rustRules) loaded(*checker.File) []source.Import { return nil }

func (r rustRules) link(from, to string) link {
	ours := r.crateOf(from)
	theirs := r.crateOf(to)
	_, isDependency := dependencyOn(ours.manifest, theirs.manifest)
	_, isDependent := dependencyOn(theirs.manifest, ours.manifest)
	switch {
	case ours.root == theirs.root:
		return link{}
	case !theirs.isLibrary():
		return barred(Program, theirs.root)
	case ours.manifest.Path == theirs.manifest.Path, isDependency:
		return link{}
	case isDependent:
		return barred(ProjectCycle, path.Dir(theirs.manifest.Path))
	}
	return link{dependency: Dependency{Name: theirs.manifest.Package, Manifest: ours.manifest.Path}}
}

// dependencyOn returns the name by which one package calls another, and whether its manifest lists it.
func dependencyOn(user, used *cargo.Manifest) (name string, isListed bool) {
	for _, dependency := range user.Dependencies {
		if dependency.Folder == path.Dir(used.Path) || dependency.Name == used.Library {
			return dependency.Name, true
		}
	}
	return used.Library, false
}

func (r rustRules) spell(ours, theirs shape.Function) Route {
	ourCrate := r.crateOf(ours.Path)
	theirCrate := r.crateOf(theirs.Path)
	caller := viewpoint{isOutside: ourCrate.root != theirCrate.root, module: namesOf(r.modulesOf(ourCrate, ours))}
	modules := r.modulesOf(theirCrate, theirs)
	item := strings.TrimPrefix(theirs.Owner+"::"+theirs.Name, "::")
	route := Route{Call: item, Barrier: onlyUnderCfg(ours, theirs)}
	if !caller.isOutside && slices.Equal(caller.module, namesOf(modules)) {
		return route
	}
	start := "crate"
	visibility := "pub(crate)"
	if caller.isOutside {
		start, _ = dependencyOn(ourCrate.manifest, theirCrate.manifest)
		visibility = "pub"
	}
	var hidden []string
	if !caller.sees(visibilityBefore(theirs.File, theirs.Start+len(modifiersOf(theirs))), namesOf(modules)) {
		hidden = append(hidden, "it")
	}
	names := namesOf(modules)
	for i, module := range slices.Backward(modules) {
		switch {
		case caller.sees(module.visibility, names[:i]):
		case len(hidden) == 0 && module.passesOn(topName(theirs), caller, names[:i]):
			names = names[:i]
		default:
			hidden = append(hidden, "mod "+module.name)
		}
	}
	if len(hidden) > 0 {
		route.Export = "make " + strings.Join(hidden, " and ") + " " + visibility
	}
	route.Call = strings.Join(slices.Concat([]string{start}, names, []string{item}), "::")
	return route
}

// onlyUnderCfg finds a function that some builds lack. One with a second version is taken to be in all.
func onlyUnderCfg(ours, theirs shape.Function) Barrier {
	condition := cfgOf(theirs)
	hasOtherVersion := slices.ContainsFunc(theirs.File.Functions, func(fn source.Function) bool {
		return fn.Symbol() == theirs.Symbol() && fn.Line != theirs.Line
	})
	if condition == "" || condition == cfgOf(ours) || hasOtherVersion {
		return Barrier{}
	}
	return Barrier{Constraint, condition}
}

func cfgOf(fn shape.Function) string {
	at := slices.IndexFunc(modifiersOf(fn), func(t source.Token) bool { return t.Text == "cfg" })
	if at < 0 {
		return ""
	}
	at += fn.Start
	var condition strings.Builder
	for _, t := range fn.File.Tokens[at:fn.File.After(at+1)] {
		condition.WriteString(t.Text)
	}
	return condition.String()
}

// visibility is what stands before an item: nothing, pub(super), pub(crate) or pub.
type visibility int

const (
	private visibility = iota
	toParent
	toCrate
	public
)

// visibilityBefore reads the modifiers that end at an index.
func visibilityBefore(file *source.File, end int) visibility {
	i := end - 1
	for i >= 0 && (slices.Contains([]string{"fn", "async", "const", "unsafe", "extern"}, textAt(file, i)) || file.Tokens[i].Kind == source.String) {
		i--
	}
	switch {
	case spells(file, i, "pub"):
		return public
	case spells(file, i-3, "pub", "(", "crate", ")"):
		return toCrate
	case spells(file, i-3, "pub", "(", "super", ")"):
		return toParent
	}
	return private
}

// viewpoint is where a caller stands, as seen from the crate of what it calls.
type viewpoint struct {
	isOutside bool
	module    []string
}

// sees reports whether an item of a module is visible.
func (v viewpoint) sees(declared visibility, module []string) bool {
	switch {
	case declared == public:
		return true
	case v.isOutside:
		return false
	case declared == toCrate:
		return true
	case declared == toParent:
		module = module[:max(0, len(module)-1)]
	}
	return len(v.module) >= len(module) && slices.Equal(v.module[:len(module)], module)
}
