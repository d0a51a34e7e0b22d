package rust

import (
	"path"
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
	"gitgm/gitops"
)

// scope is a module, or a block of statements that holds items, in one tree.
type scope struct {
	*syntax.Block
	file   *syntax.File
	parent *scope
	crate  *crate
	// folder is where the files of its modules lie.
	folder  string
	isBlock bool
	// condition is the cfg on the module's declaration.
	condition string
	// isImplied marks a module that has no file, in a repository that has no crate root. Its folder says what it holds.
	isImplied bool
}

// module is the scope itself, or the module around a block.
func (s *scope) module() *scope {
	for s.isBlock {
		s = s.parent
	}
	return s
}

// isWithin reports whether a scope is another, or lies inside it.
func (s *scope) isWithin(outer *scope) bool {
	for ; s != nil; s = s.parent {
		if s.Block == outer.Block {
			return true
		}
	}
	return false
}

// forMembers is the closest scope that may hold an impl, so that searches from the blocks of one module are shared.
func (s *scope) forMembers() *scope {
	isImpl := func(item *syntax.Item) bool { return item.Kind == syntax.Impl }
	for s.isBlock && !slices.ContainsFunc(s.Items, isImpl) {
		s = s.parent
	}
	return s
}

func (s *scope) isInline() bool { return s.parent != nil && s.parent.file == s.file }

func (s *scope) with(block *syntax.Block) *scope {
	return &scope{Block: block, file: s.file, parent: s, crate: s.crate, folder: s.folder, isBlock: true}
}

type syntaxKey struct{}

func syntaxOf(file *checker.File) *syntax.File {
	return checker.Derive(file, syntaxKey{}, func() *syntax.File { return syntax.Read(file.Path, file.Source()) })
}

// moduleFiles lists where the file of "mod name;" may lie.
func (s *scope) moduleFiles(item *syntax.Item) []string {
	switch {
	case item.FilePath == "":
		return []string{path.Join(s.folder, item.Name+".rs"), path.Join(s.folder, item.Name, "mod.rs")}
	case s.isInline():
		return []string{path.Join(s.folder, item.FilePath)}
	}
	return []string{path.Join(path.Dir(s.file.Path), item.FilePath)}
}

type childKey struct {
	parent *scope
	item   *syntax.Item
	name   string
}

// child returns the module that an item declares, or nil if its file is not there.
func (p *project) child(parent *scope, item *syntax.Item) *scope {
	return checker.Remember(p.tree, childKey{parent: parent, item: item}, func() *scope {
		child := &scope{Block: item.Members, file: parent.file, parent: parent, crate: parent.crate, condition: item.Condition}
		child.folder = path.Join(parent.folder, item.Name)
		if item.Members != nil {
			if item.FilePath != "" {
				child.folder = parent.moduleFiles(item)[0]
			}
			return child
		}
		for _, name := range parent.moduleFiles(item) {
			file := p.file(name)
			if file == nil {
				continue
			}
			child.file = file
			child.Block = file.Top
			if item.FilePath != "" {
				child.folder = path.Dir(name)
			}
			return child
		}
		return nil
	})
}

// undeclaredChild returns the module of a name whose file is there, where a macro may declare it or no parent does.
func (p *project) undeclaredChild(parent *scope, name string) *scope {
	return checker.Remember(p.tree, childKey{parent: parent, name: name}, func() *scope {
		child := p.child(parent, &syntax.Item{Name: name})
		folder := path.Join(parent.folder, name)
		if child == nil && parent.isImplied && p.tree.Mode(folder) == gitops.ModeTree {
			return impliedModule(parent, parent.crate, folder)
		}
		return child
	})
}

func impliedModule(parent *scope, owner *crate, folder string) *scope {
	return &scope{Block: &syntax.Block{}, file: &syntax.File{Path: folder}, parent: parent, crate: owner, folder: folder, isImplied: true}
}
