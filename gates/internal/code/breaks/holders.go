package breaks

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
)

// Code can rely on a type and never name it: it fills a field, or calls a function, whose declaration names the type
// and has not changed. Such holders are looked for near the type, as aliases are.

// retyped lists the names that are still there, and stand for another type than before.
// One that has members before and after is left out, as each change to those is touched by itself.
func (e edit) retyped() []string {
	var names []string
	for _, d := range e.gained {
		if d.Owner != "" || d.Kind != checker.Value {
			continue
		}
		hadOtherForm := func(old checker.Declaration) bool { return old.Owner == "" && old.Name == d.Name && old.Form != d.Form }
		if !slices.ContainsFunc(e.before.declarations, hadOtherForm) {
			continue
		}
		if !e.before.hasMembers(d.Name) || !e.after.hasMembers(d.Name) {
			names = append(names, d.Name)
		}
	}
	return union(names)
}

// underived lists the types that are still there, and have lost a derive.
func (e edit) underived() []string {
	var names []string
	for _, old := range e.lost {
		isOwner := func(d checker.Declaration) bool { return d.Owner == "" && d.Name == old.Owner }
		if old.Derived && slices.ContainsFunc(e.after.declarations, isOwner) {
			names = append(names, old.Owner)
		}
	}
	return names
}

// hasMembers counts fields and variants, which make a type what it is. An alias may have methods.
func (v fileVersion) hasMembers(owner string) bool {
	return slices.ContainsFunc(v.declarations, func(d checker.Declaration) bool { return d.Owner == owner && d.Kind == checker.Value })
}

// touchedHolders lists the declarations, in the edited file and in those near it, that name a type which the edit has changed.
func (f *Finder) touchedHolders(s *Side, c *checker.Checker, e edit) []uint32 {
	names := union(e.retyped(), e.underived())
	if len(names) == 0 {
		return nil
	}
	// Each further edit of the file outlines it again, and the other files' holders stay the same.
	key := append([]string{s.name, versionOf(c), e.Path, string(e.Old.ID)}, names...)
	entry := f.Library.Repo.Store.Cache("holders", key...)
	var touched []uint32
	if !entry.Load(&touched) {
		touched = holderWords(names, declarationsBeside(c, names, f.filesNear(s, c, e.Path)))
		entry.Store(touched)
	}
	return append(touched, holderWords(names, e.after.declarations)...)
}

// declarationsBeside parses those files that hold one of some names, as far as the budget goes.
func declarationsBeside(c *checker.Checker, names []string, files []*checker.File) []checker.Declaration {
	isMeant := newHashSet(appendWords(nil, names...)).has
	budget := maxAliasText
	var declarations []checker.Declaration
	for _, file := range files {
		if file != nil && len(file.Text) <= budget && slices.ContainsFunc(appendWords(nil, file.Text), isMeant) {
			budget -= len(file.Text)
			declarations = append(declarations, declarationsOf(c, file)...)
		}
	}
	return declarations
}

// holderWords lists the declarations whose Form has one of some names, or an alias of one.
func holderWords(names []string, declarations []checker.Declaration) []uint32 {
	isMeant := newHashSet(appendWords(nil, slices.Concat(names, aliasesOf(names, declarations))...)).has
	var words []uint32
	for _, d := range declarations {
		if !slices.ContainsFunc(appendWords(nil, d.Form), isMeant) {
			continue
		}
		words = appendWords(words, d.Name)
		// A literal may name no field.
		if d.Kind == checker.Value {
			words = appendWords(words, d.Owner)
		}
	}
	return words
}
