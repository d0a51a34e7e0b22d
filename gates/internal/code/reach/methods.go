package reach

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
)

// maxAncestors bounds the classes that are followed from one.
const maxAncestors = 12

// class is a class and its file, which is empty if that was not found.
type class struct{ name, path string }

// needsReceiver reports whether a function can be called only on a value.
func needsReceiver(fn shape.Function) bool {
	facts := factsOf(fn.File.Language)
	isStatic := func(word string) bool { return facts.static.Has(word) }
	switch {
	case fn.Owner == "":
		return false
	case facts.explicitSelf:
		return holds(fn.File.Head(fn.Function), "self")
	case slices.ContainsFunc(fn.Decorators, isStatic):
		return false
	case slices.ContainsFunc(modifiersOf(fn), func(t source.Token) bool { return isStatic(t.Text) }):
		return false
	}
	for word := range strings.FieldsSeq(string(facts.singletons)) {
		if find(fn.File, word, fn.Owner) >= 0 {
			return false
		}
	}
	return true
}

// throughOwnValue finds a method that ours can call on its own receiver, or on a parameter.
func (f *Finder) throughOwnValue(ours, theirs shape.Function) (Route, bool) {
	if theirs.Owner == "" {
		return Route{}, false
	}
	facts := factsOf(theirs.File.Language)
	isBeside := ours.Path == theirs.Path || facts.methodsInFolder && path.Dir(ours.Path) == path.Dir(theirs.Path)
	isOwn := ours.Owner == theirs.Owner && isBeside
	isAncestor := func(c class) bool { return c.name == theirs.Owner && (c.path == "" || c.path == theirs.Path) }
	isInherited := !isOwn && !isPrivateMember(theirs) && slices.ContainsFunc(f.ancestorsOf(ours), isAncestor)
	switch {
	case !isOwn && !isInherited:
		return throughParameter(ours, theirs, isBeside)
	case isInherited && ours.Name == theirs.Name:
		return Route{Call: theirs.Symbol(), Inherited: true, Shared: true}, true
	case !needsReceiver(theirs):
		return Route{Call: theirs.Owner + facts.scope + theirs.Name, Shared: true}, true
	case needsReceiver(ours):
		return Route{Call: selfOf(ours) + theirs.Name, Shared: true}, true
	}
	return Route{}, false
}

func throughParameter(ours, theirs shape.Function, isBeside bool) (Route, bool) {
	facts := factsOf(theirs.File.Language)
	isVisible := theirs.Exported && !holds(modifiersOf(theirs), "protected") || isBeside && facts.methodsInFolder
	if !isVisible || !needsReceiver(theirs) {
		return Route{}, false
	}
	wanted := theirs.Owner
	if theirs.File.Language == language.Go && !isBeside {
		wanted = theirs.File.Package + "." + wanted
	}
	for _, param := range ours.Params {
		if strings.TrimPrefix(strings.Trim(param.Type, "*& "), "mut ") == wanted && param.Name != "" {
			return Route{Call: param.Name + facts.member + theirs.Name, Receiver: param.Name, Shared: true}, true
		}
	}
	return Route{}, false
}

// selfOf is what a method writes before the name of another.
func selfOf(fn shape.Function) string {
	if !fn.File.Language.Functions.NamedReceiver {
		return factsOf(fn.File.Language).self
	}
	if name := textAt(fn.File, fn.Start+2); name != "*" && name != fn.Owner {
		return name + "."
	}
	return fn.Owner + "."
}

// isPrivateMember reports whether even a subclass cannot call a method.
func isPrivateMember(fn shape.Function) bool {
	isMangled := fn.File.Language == language.Python && strings.HasPrefix(fn.Name, "__") && !fn.Exported
	modifiers := modifiersOf(fn)
	isUnmarked := factsOf(fn.File.Language).unmarked == inClass && !holds(modifiers, "public", "protected", "internal")
	return isMangled || isUnmarked || strings.HasPrefix(fn.Name, "#") || holds(modifiers, "private", "fileprivate")
}

// ancestorsOf lists the classes from which a method's class inherits, the nearest first.
func (f *Finder) ancestorsOf(fn shape.Function) []class {
	if fn.Owner == "" {
		return nil
	}
	ancestors := f.basesOf(fn.File, class{fn.Owner, fn.Path})
	for i := 0; i < min(len(ancestors), maxAncestors); i++ {
		if ancestors[i].path != "" {
			ancestors = append(ancestors, f.basesOf(f.source(ancestors[i].path), ancestors[i])...)
		}
	}
	return ancestors
}

func (f *Finder) basesOf(file *source.File, child class) []class {
	at := find(file, "class", child.name)
	if at < 0 {
		return nil
	}
	facts := factsOf(file.Language)
	from := at + 2
	if facts.basesInBrackets {
		if textAt(file, from) != "(" {
			return nil
		}
		from++
	}
	var bases []class
	angles := 0
	for i := from; i < len(file.Tokens); i = file.After(i) {
		t := file.Tokens[i]
		isEnd := slices.Contains([]string{"{", ")", ";", "implements", "where"}, t.Text)
		switch {
		case isEnd, facts.headOnOneLine && file.StartsLine(i):
			return bases
		case t.Text == "<" && !facts.headOnOneLine:
			angles++
		case strings.HasPrefix(t.Text, ">"):
			angles -= len(t.Text)
		case t.Kind == source.Identifier && angles == 0 && textAt(file, i+1) != ".":
			bases = append(bases, f.findClass(file, child.path, t.Text))
		}
	}
	return bases
}

// findClass looks for a class in the file that names it, in what that imports, and in a file of its name nearby.
func (f *Finder) findClass(file *source.File, from, name string) class {
	places := []string{from}
	for _, imported := range file.Imports {
		if imported.Name == name {
			places = append(places, f.dialectOf(file.Language).resolve(from, imported))
		}
	}
	for _, folder := range []string{path.Dir(from), path.Dir(path.Dir(from))} {
		places = append(places, path.Join(folder, name+path.Ext(from)))
	}
	for _, place := range places {
		if place == "" {
			continue
		}
		if holder := f.source(place); holder != nil && find(holder, "class", name) >= 0 {
			return class{name, place}
		}
	}
	return class{name: name}
}

// commonBase finds the nearest class of the repository from which two methods' classes both inherit, or that one of them is.
func (f *Finder) commonBase(ours, theirs shape.Function) (class, bool) {
	if ours.Owner == "" || theirs.Owner == "" {
		return class{}, false
	}
	theirLine := append([]class{{theirs.Owner, theirs.Path}}, f.ancestorsOf(theirs)...)
	for _, base := range append([]class{{ours.Owner, ours.Path}}, f.ancestorsOf(ours)...) {
		if base.path != "" && slices.Contains(theirLine, base) {
			return base, true
		}
	}
	return class{}, false
}
