package byname

import (
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/source"
)

// identity is equal for two declarations of one scope that cannot both stand.
type identity struct {
	owner, name string
	kind        kind
	// overload is what tells functions of one name apart.
	overload string
	isOnType bool
	// branch is that of any #if.
	branch int
}

func (d *declaration) identity() identity {
	o := d.file
	id := identity{owner: d.owner, name: d.name, kind: d.kind, branch: o.branchAt(d.line)}
	if d.kind == typeName {
		id.overload = o.Spell(source.Range{From: d.at + 1, To: o.AfterAngles(d.at + 1)})
	}
	id.isOnType = d.isOnType && (o.isRuby() || o.names.Labels)
	// A C header may hold C++.
	if d.kind != function || !o.Language.Functions.Overloads && !isHeader(o.path) {
		return id
	}
	var parts []string
	for _, p := range d.params {
		parts = append(parts, p.label+" "+strings.ReplaceAll(p.written, " ", ""))
	}
	// Beyond Java, what stands around the parameters counts too: type arguments, const, async, the result.
	if o.names.Converts || o.names.Extensible {
		open := o.Find(d.at, d.span.To, "(")
		parts = append(parts, o.Spell(source.Range{From: d.at, To: open}), o.Spell(source.Range{From: o.After(open), To: d.body.From - 1}))
		if o.Is(d.at-2, ">") {
			parts = append(parts, o.Spell(source.Range{From: d.span.From, To: d.at}))
		}
	}
	id.overload = strings.Join(parts, ",")
	return id
}

// checkTwins finds a name that stands twice in a scope of the file, or in two files of a package.
func (j *judge) checkTwins() {
	o := j.file
	type inBlock struct {
		identity
		block int
	}
	first := map[inBlock]*declaration{}
	for _, d := range o.declared {
		isTypedef := o.syntax.Preprocessor && d.body.To == 0
		mayRepeat := d.isPartial || d.kind == typeName && (o.isRuby() || isTypedef)
		if mayRepeat || d.name == "_" {
			continue
		}
		key := inBlock{d.identity(), d.block}
		twin := first[key]
		if twin == nil {
			first[key] = d
			twin = j.twinElsewhere(d)
		}
		if twin != nil {
			j.reportTwins(checker.Symbol(d.owner, d.name), d.line, checker.Place{Path: twin.file.path, Line: twin.line})
		}
	}
	// Java and Kotlin take one import twice.
	lines := map[string]int{}
	for _, imported := range o.Imports {
		if line, isTaken := lines[imported.Name]; isTaken && o.syntax.InPage {
			j.reportTwins(imported.Name, imported.Line, checker.Place{Path: o.path, Line: line})
		}
		lines[imported.Name] = imported.Line
	}
}

func (j *judge) twinElsewhere(d *declaration) *declaration {
	if d.scope() == "" || !j.focus.Touches(d.line, d.endLine) {
		return nil
	}
	for _, other := range j.listed(j.file, d.name).declared {
		if other.file != d.file && other.scope() == d.scope() && other.identity() == d.identity() && j.file.branchAt(d.line) == 0 {
			return other
		}
	}
	return nil
}

func (j *judge) reportTwins(symbol string, line int, twin checker.Place) {
	j.report(checker.Fault{Kind: checker.Doubled, Line: line, Symbol: symbol, Twin: twin})
}
