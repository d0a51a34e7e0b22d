// Package byname checks the languages in which no import leads to the file of each name: Java, Kotlin, C#, C, C++,
// Ruby, PHP, Swift and the shell. What differs between them is in the table of package language.
//
// A break needs a changed declaration, so a name is looked for in the file itself, in the changed files that hold
// the word, and in the few that a folder, an import or an include points to. A look-up has three answers:
//
//   - found, with evidence that the use means that declaration: its package or folder, an import, the type of the value
//   - missing, which a library's name is too, and so the same fault shows on a side and cancels
//   - unsure, as for a declaration with no such evidence, a type with a dynamic hook, or one that is not at hand
//
// Only a use that is found on its side and missing in the merge is a break. A call must also fit one of the overloads.
//
// It does not see what macros and generators write, visibility, type arguments, or a dropped #include or "using".
package byname

import (
	"path"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/language"
)

// Checker reads a file with no extension too, as it may be a script.
var Checker = &checker.Checker{
	Name: "byname", Version: 5, OnlySource: true,
	Reads: func(name string) bool {
		lang, isKnown := language.Of(name)
		return isKnown && lang.Names.ByName || path.Ext(name) == ""
	},
	Declarations: declarations,
	Check:        check,
}

func declarations(file *checker.File) []checker.Declaration {
	o := outlineOf(file)
	if o == nil {
		return nil
	}
	var listed []checker.Declaration
	for _, imported := range o.Imports {
		if imported.Member != "" && imported.Member != "*" {
			listed = append(listed, checker.Declaration{Name: imported.Name, Kind: checker.Import, Line: imported.Line, Form: imported.Path, Hidden: true})
		}
	}
	for _, d := range o.declared {
		listed = append(listed, d.listing())
	}
	return listed
}

func (d *declaration) listing() checker.Declaration {
	form := append([]string{d.file.Package, d.space, d.result}, d.parents...)
	for _, p := range d.params {
		form = append(form, p.String())
	}
	listed := checker.Declaration{
		Name: d.name, Owner: d.owner, Line: d.line, EndLine: d.endLine,
		Form: strings.Join(form, ","), Body: d.bodyHash(), Scope: d.scope(), Required: d.isRequired,
	}
	if d.kind == function {
		listed.Kind = checker.Function
	}
	return listed
}

func check(tree *checker.Tree, file *checker.File, focus checker.Focus) []checker.Fault {
	o := outlineOf(file)
	if o == nil {
		return nil
	}
	j := judge{resolver: &resolver{tree}, file: o, focus: focus, told: map[toldFault]bool{}}
	j.checkImports()
	j.checkUses()
	j.checkImplementations()
	j.checkTwins()
	j.checkCases()
	return j.faults
}

// judge collects the faults of one file.
type judge struct {
	*resolver
	file   *outline
	focus  checker.Focus
	faults []checker.Fault
	told   map[toldFault]bool
}

type toldFault struct {
	kind     checker.FaultKind
	symbol   string
	isUnsure bool
}

// report keeps the first of equal faults.
func (j *judge) report(fault checker.Fault) {
	key := toldFault{fault.Kind, fault.Symbol, fault.Unsure}
	if !j.told[key] {
		j.told[key] = true
		j.faults = append(j.faults, fault)
	}
}
