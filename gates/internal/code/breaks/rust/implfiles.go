package rust

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

type nearKey struct {
	item  *syntax.Item
	query memberQuery
}

// searchNear reads the type's file, the user's, those of the type's submodules, and those where the name has changed.
func (p *project) searchNear(self *typ, query memberQuery) *implSearch {
	if self.kind == bounded {
		search := p.newImplSearch(self, query)
		search.rest.openers = anything // the bounds that cannot be seen
		search.addTraitMember(p.inTraits(self.traits, query.name))
		return search
	}
	remembered := *checker.Remember(p.tree, nearKey{self.item, query}, func() *implSearch {
		search := p.newImplSearch(self, query)
		search.scanNear()
		return search
	})
	search := p.newImplSearch(self, query)
	if !p.canAfford(len(remembered.rest.openers) + len(remembered.rest.files)) {
		search.giveUp()
		return search
	}
	search.inherent = slices.Clone(remembered.inherent)
	search.fromTraits = slices.Clone(remembered.fromTraits)
	search.rest = search.rest.or(remembered.rest)
	return search
}

func (q *implSearch) scanNear() {
	home := q.self.home
	q.rest.files = []string{home.file.Path}
	q.addDerives()
	q.scanScope(home)
	// The user's own trait may stand in for a private method.
	if q.self.isLibrary() || len(q.inherent) > 0 && isVisible(q.inherent[0].item, q.inherent[0].home, q.from) {
		return
	}
	q.scanScope(q.from)
	if q.hasResult() || universalMembers.Has(q.name) {
		return
	}
	children, _ := q.tree.List(home.folder)
	if home.parent == nil {
		children = nil // which would be most of the crate
	}
	for _, name := range slices.Concat(children, q.changedWith(q.name)) {
		if len(q.inherent) == 0 && q.mayHoldImpl(name) {
			q.scanFile(name)
		}
	}
}

func (q *implSearch) mayHoldImpl(name string) bool {
	text := q.text(name)
	return isCode(name) && (declaresWord(text, "impl ", q.self.name()) || declaresWord(text, "> ", q.self.name()) || declaresWord(text, " for ", q.self.name()))
}

// scanCrates reads each file of the type's crate and of the user's that may declare the member.
func (q *implSearch) scanCrates() {
	crates := []*crate{q.from.crate}
	if q.self.home != nil {
		crates = []*crate{q.self.home.crate, q.from.crate}
	}
	var names []string
	for _, c := range crates {
		for _, keyword := range memberKeywords {
			names = append(names, q.filesDeclaring(c, keyword, q.name)...)
		}
		names = append(names, q.filesDeclaring(c, " for ", q.self.name())...)
	}
	for _, name := range q.changedWith(q.name) {
		if isCode(name) && declaresWord(q.text(name), "fn ", q.name) {
			names = append(names, name)
		}
	}
	for _, name := range names {
		if len(q.inherent) == 0 {
			q.scanFile(name)
		}
	}
}

type declaringKey struct{ folder, keyword, word string }

// filesDeclaring lists a crate's files that have a word after a keyword. It parses none.
func (p *project) filesDeclaring(c *crate, keyword, word string) []string {
	return checker.Remember(p.tree, declaringKey{c.root.folder, keyword, word}, func() []string {
		var names []string
		for _, name := range p.crateFiles(c) {
			text := p.text(name)
			// Past the limit each file may declare it, and no search reads on.
			if !p.canAfford(len(text)/bytesInStep) || declaresWord(text, keyword, word) {
				names = append(names, name)
			}
		}
		return names
	})
}

// bytesInStep is how much text is searched in the time of one step.
const bytesInStep = 2048

var memberKeywords = []string{"fn ", "const ", "type "}

// declaresWord reports whether a text has a whole word after a keyword.
func declaresWord(text, keyword, word string) bool {
	phrase := keyword + word
	for {
		_, after, isFound := strings.Cut(text, phrase)
		if !isFound || after == "" || !isWordByte(after[0]) {
			return isFound
		}
		text = after
	}
}

func isWordByte(b byte) bool {
	return b == '_' || b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z'
}

type crateFilesKey string

// crateFiles lists the Rust files in the folder of a crate's root and below it.
func (p *project) crateFiles(c *crate) []string {
	return checker.Remember(p.tree, crateFilesKey(c.root.folder), func() []string {
		var all []string
		for queue := []string{c.root.folder}; len(queue) > 0; queue = queue[1:] {
			files, folders := p.tree.List(queue[0])
			isOtherPackage := queue[0] != c.root.folder && slices.Contains(files, path.Join(queue[0], "Cargo.toml"))
			if !isOtherPackage {
				all = append(all, files...)
				queue = append(queue, folders...)
			}
		}
		return slices.DeleteFunc(all, func(name string) bool { return !isCode(name) })
	})
}

func (q *implSearch) scanFile(name string) {
	if !q.canAfford(1) {
		q.giveUp()
		return
	}
	module := q.moduleAt(name)
	if module != nil {
		q.scanScope(module)
	} else if declaresWord(q.text(name), "fn ", q.name) {
		q.rest = answer{} // a macro may include it
	}
}
