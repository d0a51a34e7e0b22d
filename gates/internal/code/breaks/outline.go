package breaks

import (
	"cmp"
	"hash/fnv"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/paths"
	"gitgm/gitops"
)

// mentions are the words on the lines that a change adds to a file, and on those that it removes. They take no parser.
type mentions struct{ Added, Removed hashSet }

// outline is what a change does to the declarations of a file.
type outline struct {
	// Touched are the words whose meaning has changed, so that the other side's new use of one may fail.
	Touched hashSet
	// Taken are the keys of what the other side cannot safely do too: add this name, edit this function.
	Taken hashSet
	// Avoided are the keys that the other side cannot safely take, though it may avoid them too.
	Avoided hashSet
	// Aliases are the names on the new lines that stand for other words.
	Aliases []alias
}

// importKey is taken by each new import of the project's own code: any two may close a cycle.
var importKey = hashOf("\x00import")

// scopeKey is touched by a change that drops an import of a file. A glob or a trait serves code that never names it.
func scopeKey(path string) uint32 { return hashOf("\x00scope " + path) }

func (f *Finder) mentionsOf(s *Side, c *checker.Checker) ([]fileFacts[mentions], error) {
	return perFile(f, s, c, "mentions", func(change gitops.Change) (mentions, error) {
		var texts [2]string
		for i, blob := range []gitops.Blob{change.Old, change.New} {
			if !blob.IsFile() {
				continue
			}
			// The base may have gained thousands of files.
			file, err := f.Library.ReadOnce(change.Path, blob)
			if err != nil {
				return mentions{}, err
			}
			texts[i] = file.Text
		}
		added, removed := changedLines(texts[0], texts[1])
		return mentions{newHashSet(appendWords(nil, added...)), newHashSet(appendWords(nil, removed...))}, nil
	})
}

func (f *Finder) outlinesOf(s *Side, c *checker.Checker) ([]fileFacts[outline], error) {
	return perFile(f, s, c, "outline", func(change gitops.Change) (outline, error) {
		e, err := f.readEdit(c, change)
		if err != nil {
			return outline{}, err
		}
		parsed, err := f.Library.Parse(change.Path, change.New)
		if err != nil {
			return outline{}, err
		}
		if parsed != nil && parsed.Problem != nil && s.owns(change) {
			return outline{}, parsed.Problem
		}
		isText := c.OnlySource && parsed == nil && change.New.Exists() && len(e.lost) == 0
		if isText {
			return outline{}, nil
		}
		touched := slices.Concat(e.touched(), f.touchedNearby(s, c, e), f.touchedHolders(s, c, e))
		return outline{Touched: newHashSet(touched), Taken: newHashSet(e.taken()), Avoided: newHashSet(e.avoided()), Aliases: e.usedAliases()}, nil
	})
}

// edit is a file before and after a change.
type edit struct {
	gitops.Change
	before, after fileVersion
	// lost and gained are the declarations that only the one before has, and only the one after.
	lost, gained []checker.Declaration
}

// fileVersion is zero for a file that is not there.
type fileVersion struct {
	text         string
	declarations []checker.Declaration
}

type declarationsKey struct{ checker *checker.Checker }

func (f *Finder) readEdit(c *checker.Checker, change gitops.Change) (edit, error) {
	before, err := f.readVersion(c, change.Path, change.Old)
	if err != nil {
		return edit{}, err
	}
	after, err := f.readVersion(c, change.Path, change.New)
	return edit{Change: change, before: before, after: after, lost: before.lacking(after), gained: after.lacking(before)}, err
}

func (f *Finder) readVersion(c *checker.Checker, path string, blob gitops.Blob) (fileVersion, error) {
	file, err := f.Library.File(path, blob)
	if file == nil {
		return fileVersion{}, err
	}
	return fileVersion{file.Text, declarationsOf(c, file)}, nil
}

func declarationsOf(c *checker.Checker, file *checker.File) []checker.Declaration {
	if c.Declarations == nil || file.TooLarge {
		return nil
	}
	return checker.Derive(file, declarationsKey{c}, func() []checker.Declaration { return c.Declarations(file) })
}

// lacking lists the declarations for which the other version has none that looks the same to a user.
func (v fileVersion) lacking(other fileVersion) []checker.Declaration {
	look := func(d checker.Declaration) checker.Declaration {
		d.Line = 0
		d.EndLine = 0
		d.Body = 0
		return d
	}
	kept := make(map[checker.Declaration]bool, len(other.declarations))
	for _, d := range other.declarations {
		kept[look(d)] = true
	}
	return slices.DeleteFunc(slices.Clone(v.declarations), func(d checker.Declaration) bool { return kept[look(d)] })
}

func (e edit) touched() []uint32 {
	var words []uint32
	for _, old := range e.lost {
		// A constructor is called by its owner's name, and a literal may name no field.
		words = appendWords(words, old.Name, old.Owner)
		if old.IsImport() {
			words = append(words, scopeKey(e.Path))
		}
	}
	obliging := map[string]bool{}
	for _, added := range e.gained {
		if added.Required {
			obliging[added.Owner] = true
		}
	}
	// An implementation or a match may never name its type, but does name the other members.
	for _, old := range e.before.declarations {
		if obliging[old.Symbol()] || old.Owner != "" && obliging[old.Owner] {
			words = appendWords(words, old.Name, old.Owner)
		}
	}
	words = append(words, e.aroundWiderUnions()...)
	if !e.New.Exists() {
		words = appendWords(words, paths.Stem(e.Path), path.Base(path.Dir(e.Path)))
	}
	return words
}

// keyOf stands for a name in a file or a scope.
func keyOf(place, name string) uint32 { return hashOf(place + "\x00" + name) }

func (e edit) avoided() []uint32 {
	var keys []uint32
	for _, added := range e.gained {
		if added.Avoids != "" {
			keys = append(keys, keyOf(added.Avoids, added.Symbol()))
		}
	}
	return keys
}

func (e edit) taken() []uint32 {
	var keys []uint32
	take := func(place, name string) { keys = append(keys, keyOf(place, name)) }
	for _, added := range e.gained {
		take(cmp.Or(added.Scope, e.Path), added.Symbol())
		if added.Kind == checker.ProjectImport {
			keys = append(keys, importKey)
		}
	}
	// A second declaration may look just like the first, as when a lane has merged the side that added that one.
	counts := map[string]int{}
	for _, old := range e.before.declarations {
		counts[old.Symbol()]++
	}
	for _, d := range e.after.declarations {
		counts[d.Symbol()]--
		if counts[d.Symbol()] < 0 {
			take(cmp.Or(d.Scope, e.Path), d.Symbol())
		}
	}
	before := e.before.digests()
	for symbol, digest := range e.after.digests() {
		if before[symbol] != digest {
			take(e.Path, symbol)
		}
	}
	// Each side may remove one of an import's last two uses.
	_, removed := changedLines(e.before.text, e.after.text)
	usedLess := newHashSet(appendWords(nil, removed...))
	for _, kept := range e.after.declarations {
		if kept.IsImport() && usedLess.has(hashOf(kept.Name)) {
			take(e.Path, kept.Name)
		}
	}
	return keys
}

// digests sums up the lines of each declaration, less those of the declarations inside it. The rest of the file is under "".
func (v fileVersion) digests() map[string]uint64 {
	lines := strings.Split(v.text, "\n")
	owners := make([]string, len(lines))
	outerFirst := slices.SortedStableFunc(slices.Values(v.declarations), func(a, b checker.Declaration) int {
		return cmp.Compare(b.EndLine-b.Line, a.EndLine-a.Line)
	})
	for _, d := range outerFirst {
		symbol := d.Symbol()
		for line := max(d.Line, 1); line <= min(max(d.Line, d.EndLine), len(lines)); line++ {
			owners[line-1] = symbol
		}
	}
	digests := map[string]uint64{"": 0}
	sum := fnv.New64a()
	for i, line := range lines {
		if strings.TrimSpace(line) == "" {
			continue
		}
		sum.Reset()
		sum.Write([]byte(line))
		digests[owners[i]] = digests[owners[i]]*31 + sum.Sum64()
	}
	return digests
}
