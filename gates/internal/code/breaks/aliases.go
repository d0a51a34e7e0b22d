package breaks

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
)

// Code can rely on a declaration and never name it: it uses an alias, a subclass or a re-export that neither side has changed.
// Those in the user's own file are always found. Others are looked for only near the declaration, as no index leads to them.
const (
	// fewFiles is the most that a side may change in one language, and still have the files near its changes read.
	fewFiles = 50
	// maxFolder is the most files of one language in a folder that is read.
	maxFolder = 50
	// maxAliasText bounds the bytes that are parsed for the aliases of one file's declarations.
	maxAliasText = 200 << 10
	// maxAliasChain bounds an alias of an alias, or a subclass of a subclass.
	maxAliasChain = 4
)

// alias is a name on a file's new lines, with the words that the file declares it to stand for.
type alias struct {
	Name  uint32
	Means hashSet
}

// mayBeAlias reports whether a declaration may take its meaning from the names in its Form.
func mayBeAlias(d checker.Declaration) bool { return d.Owner == "" && d.Kind != checker.Function }

// usedAliases lists those of the file's own names that its new lines hold.
func (e edit) usedAliases() []alias {
	forms := map[uint32][]uint32{}
	for _, d := range e.after.declarations {
		if mayBeAlias(d) {
			forms[hashOf(d.Name)] = appendWords(forms[hashOf(d.Name)], d.Form)
		}
	}
	added, _ := changedLines(e.before.text, e.after.text)
	var used []alias
	for _, name := range newHashSet(appendWords(nil, added...)).list() {
		if len(forms[name]) == 0 {
			continue
		}
		means := newHashSet(slices.Clone(forms[name]))
		for range maxAliasChain - 1 {
			words := means.list()
			for _, word := range means.list() {
				words = append(words, forms[word]...)
			}
			means = newHashSet(words)
		}
		used = append(used, alias{name, means})
	}
	return used
}

// aliasesFor lists the aliases that stand for a touched word.
func (o outline) aliasesFor(touched hashSet) []uint32 {
	var names []uint32
	for _, a := range o.Aliases {
		if len(a.Means.common(touched)) > 0 {
			names = append(names, a.Name)
		}
	}
	return names
}

// reshaped lists the names that are still there, and must now be called, built or implemented in another way.
// The aliases of a name that is gone had to change with it.
func (e edit) reshaped() []string {
	wasThere := map[string]bool{}
	for _, old := range e.before.declarations {
		wasThere[old.Name] = true
	}
	var names []string
	for _, d := range e.gained {
		switch {
		case d.Required && wasThere[d.Owner]:
			names = append(names, d.Owner)
		case d.Owner == "" && d.Kind == checker.Function && wasThere[d.Name]:
			names = append(names, d.Name)
		}
	}
	return union(names)
}

// aroundWiderUnions lists the words by which code meets a union that has gained a member, and never names it:
// the old members, and what the file declares to be of that type.
func (e edit) aroundWiderUnions() []uint32 {
	oldForms := map[string]string{}
	for _, old := range e.lost {
		if old.Owner == "" && old.Kind == checker.Value {
			oldForms[old.Name] = old.Form
		}
	}
	var words, unions []uint32
	for _, d := range e.gained {
		old := newHashSet(appendWords(nil, oldForms[d.Symbol()]))
		now := newHashSet(appendWords(nil, d.Form))
		if old != "" && old != now && len(old.common(now)) == old.size() {
			words = append(words, old.list()...)
			unions = appendWords(unions, d.Name)
		}
	}
	if len(unions) == 0 {
		return nil
	}
	isUnion := newHashSet(unions).has
	for _, d := range e.after.declarations {
		if slices.ContainsFunc(appendWords(nil, d.Form), isUnion) {
			words = appendWords(words, d.Name)
		}
	}
	return words
}

// touchedNearby lists the aliases that the edited file and those near it have for what the edit reshapes, with their required members.
func (f *Finder) touchedNearby(s *Side, c *checker.Checker, e edit) []uint32 {
	names := e.reshaped()
	if len(names) == 0 {
		return nil
	}
	// Each further edit of the file outlines it again, and the old aliases stay the same.
	key := append([]string{s.name, versionOf(c), e.Path, string(e.Old.ID)}, names...)
	entry := f.Library.Repo.Store.Cache("aliases", key...)
	var touched []uint32
	if !entry.Load(&touched) {
		touched = aliasWords(c, names, e.after.declarations, f.filesNear(s, c, e.Path))
		entry.Store(touched)
	}
	return touched
}

// aliasWords follows some names through a file's own declarations and those of other files, which are parsed only if need be.
func aliasWords(c *checker.Checker, names []string, own []checker.Declaration, unread []*checker.File) []uint32 {
	declarations := slices.Clone(own)
	budget := maxAliasText
	var touched []uint32
	for range maxAliasChain {
		for i, file := range unread {
			hasAlias := func(name string) bool { return mayHaveAlias(file.Text, name) }
			if file != nil && len(file.Text) <= budget && slices.ContainsFunc(names, hasAlias) {
				budget -= len(file.Text)
				declarations = append(declarations, declarationsOf(c, file)...)
				unread[i] = nil
			}
		}
		names = aliasesOf(names, declarations)
		touched = appendWords(touched, names...)
		isAlias := newHashSet(appendWords(nil, names...)).has
		for _, d := range declarations {
			if d.Required && isAlias(hashOf(d.Owner)) {
				touched = appendWords(touched, d.Name)
			}
		}
	}
	return touched
}

// mayHaveAlias saves the parsing of a file that only imports a name, or uses it in its functions.
func mayHaveAlias(text, name string) bool {
	if !strings.Contains(text, name) {
		return false
	}
	for line := range strings.Lines(text) {
		if !strings.Contains(line, name) || !slices.Contains(slices.Collect(wordsOf(line)), name) {
			continue
		}
		code := strings.TrimSpace(line)
		isRenamed := strings.Contains(code, name+" as ")
		isEmbedded := strings.HasSuffix(code, name) && !strings.Contains(code, " ")
		isImport := strings.Contains(code, "import ") || strings.HasPrefix(code, "use ")
		isAtTop := strings.HasPrefix(line, code)
		if isRenamed || isEmbedded || isAtTop && !isImport && !strings.Contains(code, name+"(") {
			return true
		}
	}
	return false
}

// aliasesOf lists the other names that some declarations give to these.
func aliasesOf(names []string, declarations []checker.Declaration) []string {
	isMeant := newHashSet(appendWords(nil, names...)).has
	var aliases []string
	for _, d := range declarations {
		if mayBeAlias(d) && !isMeant(hashOf(d.Name)) && slices.ContainsFunc(appendWords(nil, d.Form), isMeant) {
			aliases = append(aliases, d.Name)
		}
	}
	return union(aliases)
}

// filesNear reads the other files in a file's folder and in the one above. What cannot be read
// is passed over: a clone may lack the content of files that neither side has changed.
func (f *Finder) filesNear(s *Side, c *checker.Checker, changed string) []*checker.File {
	if len(s.changesFor(c)) > fewFiles {
		return nil
	}
	files, err := s.files()
	if err != nil {
		return nil
	}
	tree := checker.NewTree(f.Library, files, nil)
	own := path.Dir(changed)
	var near []*checker.File
	for _, folder := range slices.Compact([]string{own, path.Dir(own)}) {
		paths, _ := tree.List(folder)
		paths = slices.DeleteFunc(paths, func(other string) bool { return other == changed || !c.Reads(other) })
		if len(paths) > maxFolder {
			continue
		}
		for _, other := range paths {
			near = append(near, tree.File(other))
		}
	}
	return near
}
