package byname

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
)

// checkImports judges each import that names a type or a function.
func (j *judge) checkImports() {
	o := j.file
	for _, imported := range o.Imports {
		isNamed := o.importsMembers() && imported.Member != "" && imported.Member != "*"
		if !isNamed || len(j.changedWith(imported.Member)) == 0 {
			continue
		}
		listed := j.listed(o, imported.Member)
		m := j.importedMember(o, imported, imported.Member)
		m.isOpen = listed.hasGaps
		for _, d := range slices.Concat(listed.declared, j.unchanged(o, imported.Member)) {
			isTopLevel := d.outer == nil && d.file.Package == strings.TrimPrefix(imported.Path, `\`)
			if isTopLevel {
				m.take(d, found)
			}
			// Java sees a Kotlin file's functions as those of a class.
			m.isOpen = m.isOpen || d.file.Language != o.Language && len(m.sure) == 0 && strings.HasPrefix(imported.Path, d.file.Package)
		}
		j.reportUnlessFound(checker.Fault{Line: imported.Line, Symbol: o.spellImport(imported), Causes: []string{imported.Member}}, m.certainty())
	}
}

func (o *outline) spellImport(imported source.Import) string {
	if o.syntax.PathSeparator == "" {
		return imported.Path + "." + imported.Member
	}
	return imported.Path + o.syntax.PathSeparator + imported.Member
}

func (j *judge) reportUnlessFound(fault checker.Fault, c certainty) {
	if c != found {
		fault.Unsure = c == unsure
		j.report(fault)
	}
}

// checkUses judges the names in focus that a side has changed a line with.
func (j *judge) checkUses() {
	o := j.file
	importLines := map[int]bool{}
	for _, imported := range o.Imports {
		importLines[imported.Line] = o.hasPackages()
	}
	for i, token := range o.Tokens {
		line := int(token.Line)
		isSuperCall := o.names.Super.Has(token.Text) && o.Is(i+1, "(")
		if token.Kind != source.Identifier && !isSuperCall || importLines[line] {
			continue
		}
		lastLine := line
		if o.Is(i+1, "(") {
			lastLine = int(o.At(o.Closing(i + 1)).Line)
		}
		switch {
		case !j.focus.Touches(line, max(line, lastLine)):
		case isSuperCall:
			j.checkConstruction(i, o.parentAround(i), token.Text)
		case o.isRuby() && o.Is(i, "new") && o.Selects(i-1):
			j.checkConstruction(i, j.typeOf(o, i-2, 0), o.spellUse(i))
		case o.isUse(i) && len(j.changedWith(o.nameAt(i))) > 0:
			j.checkUse(i)
		}
	}
}

// isUse tells a use from a declaration, a label, a variable with a sigil and a part of a package's name.
func (o *outline) isUse(i int) bool {
	if o.isDeclaredAt(i) {
		return false
	}
	if o.isShell() {
		return o.IsCommand(i)
	}
	hasSigil := strings.ContainsAny(o.text(i)[:1], "$@") && !o.Is(i-1, "::")
	startsItem := o.Is(i-1, "(", ",", "{") || o.StartsLine(i) && !o.Is(i-1, "?") || o.isRuby() && o.Touches(i+1)
	isLabel := o.Is(i+1, ":") && startsItem || o.Is(i+1, "=") && o.Is(i-1, "(", ",") && o.Is(o.openerOf(i), "(")
	isInPath := o.Is(i-1, `\`, "package", "namespace", "~") || o.Is(i+1, `\`)
	return !hasSigil && !isLabel && !isInPath
}

// spellUse gives a name with its receiver as they are written. A type in its place could differ between the sides and the merge.
func (o *outline) spellUse(i int) string {
	if !o.Selects(i-1) || o.isShell() {
		return o.text(i)
	}
	receiver := i - 2
	if o.Is(receiver, ")") && o.IsWord(o.Partner(receiver)-1) {
		return o.text(o.Partner(receiver)-1) + "()" + o.text(i-1) + o.text(i)
	}
	if o.IsName(receiver) || o.names.Self.Has(o.text(receiver)) {
		return o.text(receiver) + o.text(i-1) + o.text(i)
	}
	return o.text(i-1) + o.text(i)
}

func (j *judge) checkUse(i int) {
	o := j.file
	name := o.nameAt(i)
	m := j.meaningAt(o, i, 0)
	fault := checker.Fault{Line: int(o.At(i).Line), Symbol: o.spellUse(i), Causes: []string{name}}
	if m.owner != "" {
		fault.Causes = append(fault.Causes, m.owner)
	} else if around := o.typeAround(i); around != "" && !o.Selects(i-1) && len(o.byName[around]) > 0 {
		fault.Files = []string{o.path}
	}
	j.reportUnlessFound(fault, m.certainty())
	if o.importsMembers() && !o.Selects(i-1) {
		j.checkImported(fault, m)
	}
	isType := slices.ContainsFunc(m.sure, func(d *declaration) bool { return d.kind == typeName })
	isOnlyType := isType && !slices.ContainsFunc(slices.Concat(m.sure, m.doubtful), func(d *declaration) bool { return d.kind == function && !d.isConstructor })
	if o.isNew(i) && isType || isOnlyType && o.names.CallsTypes {
		j.checkConstruction(i, typeRef{name, m.sure[0].file}, fault.Symbol)
	} else {
		j.checkCall(i, m, fault)
	}
}

// checkImported finds a name whose import is gone. It is a fault apart from the name's own: a wildcard
// may stand in for an import, and does not for a function that is gone.
func (j *judge) checkImported(fault checker.Fault, m meaning) {
	o := j.file
	imported := o.importOf(fault.Symbol)
	hasWildcard := slices.ContainsFunc(o.Imports, func(imported source.Import) bool { return imported.Member == "*" })
	c := min(m.certainty(), unsure)
	switch {
	case imported != nil && !o.names.Preloaded.Has(imported.Path) && imported.Path != o.Package:
		c = found
	case imported != nil || hasWildcard:
		c = unsure
	}
	fault.Symbol = "the import of " + fault.Symbol
	j.reportUnlessFound(fault, c)
}

func (j *judge) checkConstruction(i int, t typeRef, symbol string) {
	o := j.file
	fault := checker.Fault{Line: int(o.At(i).Line), Symbol: symbol, Causes: []string{t.name}}
	if o.syntax.Grammar != language.TypeFirst {
		fault.Causes = []string{o.constructorName(), t.name}
	}
	m := meaning{isOpen: true}
	if t.name != "" {
		m = j.constructorsOf(t, o)
	}
	j.checkCall(i, m, fault)
}

// checkCall reports a call that fits none of the functions that it means.
func (j *judge) checkCall(i int, m meaning, fault checker.Fault) {
	c, isCall := j.file.callAt(i)
	if !isCall || m.isLocal {
		return
	}
	fits := func(d *declaration) bool { return j.fits(c, d) }
	if slices.ContainsFunc(m.sure, fits) {
		return
	}
	for _, d := range m.sure {
		fault.Files = append(fault.Files, d.file.path)
	}
	// The call may be of an overload that is not at hand, and so it breaks nothing if these go.
	fault.Unsure = true
	j.report(fault)
	fault.Kind = checker.Mismatch
	fault.Unsure = len(m.sure) == 0 || m.isOpen || slices.ContainsFunc(m.doubtful, fits)
	j.report(fault)
}
