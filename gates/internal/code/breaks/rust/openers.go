package rust

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

// opener is what may declare a name unseen: a glob of another crate, a macro, a derive, or an unknown trait.
type opener struct {
	// word names it in its file. Both are empty for one that stands nowhere.
	file, word string
	// caller is the scope that calls it, if it is a macro.
	caller *scope
	// stem is the type of a derive, which names what it makes after that.
	stem string
}

// anything is an opener that no side can change.
var anything = []opener{{}}

func (s *scope) openedBy(path syntax.Path) opener {
	return opener{file: s.file.Path, word: path.Last()}
}

func (s *scope) openedByCall(call *syntax.Item) opener {
	return opener{file: s.file.Path, word: call.Path.Last(), caller: s}
}

// isSurelyGone reports whether a failed search is worth a fault.
//
// Where there are openers, the name may come from one. Such a fault is harmless, because the side that uses the
// name shows it too. But that holds only while the openers stay as they are, and it is worth the time only if
// a side has changed the name in one of the files that were searched.
func (p *project) isSurelyGone(a answer, name string) bool {
	if len(a.openers) == 0 {
		return a.isFailure()
	}
	if !p.canAfford(len(a.openers)) {
		return false
	}
	return p.isChangedIn(a.files, name) && !slices.ContainsFunc(a.openers, func(o opener) bool { return p.mayNewlyDeclare(o, name) })
}

func (p *project) isChangedIn(files []string, word string) bool {
	changed := p.changedWith(word)
	return slices.ContainsFunc(files, func(file string) bool { return slices.Contains(changed, file) })
}

// mayNewlyDeclare reports whether a side may have moved a name into an opener.
func (p *project) mayNewlyDeclare(o opener, name string) bool {
	if o.caller != nil {
		declared := p.declaredByMacro(o.caller, o.word)
		if declared != nil {
			return declared[name]
		}
	}
	// Only the opener's own line counts: a new variant touches each derive and impl of its enum.
	return o.word != "" && strings.Contains(name, o.stem) && slices.Contains(p.tree.LinesWith(o.word), o.file)
}

type macroKey struct {
	file  *syntax.File
	macro string
}

// declaredByMacro returns the names that a macro of the crate may declare apart from those that it is given.
// It returns nil if there is no telling: the macro is another crate's, or may put names together.
func (p *project) declaredByMacro(caller *scope, macro string) map[string]bool {
	return checker.Remember(p.tree, macroKey{caller.file, macro}, func() map[string]bool {
		homes := []string{caller.file.Path}
		isDefinition := func(item *syntax.Item) bool { return item.Kind == syntax.Macro }
		if !slices.ContainsFunc(caller.Named[macro], isDefinition) {
			homes = p.filesDeclaring(caller.crate, "macro_rules! ", macro)
		}
		if len(homes) != 1 || !p.canAfford(len(p.file(homes[0]).Tokens)/tokensInStep) {
			return nil
		}
		text := p.text(homes[0])
		buildsNames := slices.ContainsFunc(nameBuilders, func(builder string) bool { return strings.Contains(text, builder) })
		if buildsNames {
			return nil
		}
		return p.file(homes[0]).NamesInMacros()
	})
}

// nameBuilders are the macros that declare names which stand nowhere in the code.
var nameBuilders = []string{"paste", "concat_idents", "include!"}

type openersKey struct{ scope *scope }

// openersOf lists the macros that may add items to a module.
func (p *project) openersOf(s *scope) []opener {
	if s.isBlock {
		return nil
	}
	return checker.Remember(p.tree, openersKey{s}, func() []opener {
		var openers []opener
		isListed := map[opener]bool{}
		for _, item := range s.Items {
			for _, next := range s.openersAt(item) {
				if !isListed[next] {
					openers = append(openers, next)
				}
				isListed[next] = true
			}
		}
		return openers
	})
}

func (s *scope) openersAt(item *syntax.Item) []opener {
	switch {
	case item.Kind == syntax.MacroCall && !literalMacros.Has(item.Path.Last()):
		return []opener{s.openedByCall(item)}
	case item.IsRewritten && item.Kind != syntax.Function:
		return anything
	}
	var openers []opener
	for _, derive := range item.Derives {
		if !plainDerives.Has(derive.Last()) && !itemlessDerives.Has(derive.Last()) {
			openers = append(openers, opener{file: s.file.Path, word: derive.Last(), stem: item.Name})
		}
	}
	return openers
}
