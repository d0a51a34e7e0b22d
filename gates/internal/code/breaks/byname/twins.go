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

// checkCases finds a label that stands twice in a switch, or in Ruby's case or Kotlin's when.
func (j *judge) checkCases() {
	o := j.file
	for open := range o.Tokens {
		isSwitch := o.Is(open, "{") && !o.isRuby() && !o.isShell() || o.isRuby() && o.Is(open, "case")
		if !isSwitch || !j.focus.Touches(int(o.At(open).Line), int(o.At(o.Closing(open)).Line)) {
			continue
		}
		if holder := o.holders()[open]; holder == nil || holder.kind != typeName {
			j.checkLabels(open)
		}
	}
}

func (j *judge) checkLabels(open int) {
	o := j.file
	type label struct {
		text   string
		branch int
	}
	lines := map[label]int{}
	end := o.Closing(open)
	isWhen := o.Is(open-1, ")") && o.Is(o.Partner(open-1)-1, "when") && o.syntax.TrailingClosures
	for i := open + 1; i < end; i = o.After(i) {
		for from, to := range o.Items(o.labelsAt(i, end, isWhen)) {
			line := int(o.At(from).Line)
			key := label{o.Spell(source.Range{From: from, To: to}), o.branchAt(line)}
			if twin, isTaken := lines[key]; isTaken {
				j.reportTwins(o.spellCase(key.text, open), line, checker.Place{Path: o.path, Line: twin})
			}
			lines[key] = line
		}
	}
}

// labelsAt returns the bounds of the labels that token i starts. They are equal if it starts none, or they have a guard.
func (o *outline) labelsAt(i, end int, isWhen bool) (from, to int) {
	from = i + 1
	end = min(end, i+longestHead)
	switch {
	case o.isRuby() && o.Is(i, "when"):
		to = from
		for to < end && !o.Is(to, "then", ";") && (!o.StartsLine(to) || o.Is(to-1, ",")) {
			to = o.After(to)
		}
	case isWhen && o.StartsLine(i) && !o.Is(i-1, ",", "->"):
		from = i
		to = i + 1
		for to < end && !o.Is(to, "->") && (!o.StartsLine(to) || o.Is(to-1, ",")) {
			to = o.After(to)
		}
		if !o.Is(to, "->") {
			return i, i
		}
	case o.Is(i, "case") && !o.Is(i-1, "if", "guard", "while", "for", "goto", ",") && !o.isRuby():
		to = o.Find(from, end, ":", "->", ";", "case")
		if !o.Is(to, ":", "->") {
			return i, i
		}
	default:
		return i, i
	}
	if o.Find(from, to, "where", "when", "if") < to {
		return i, i
	}
	return from, min(to, end)
}

func (o *outline) spellCase(label string, open int) string {
	if holder := o.holders()[open]; holder != nil {
		return "case " + label + " in " + holder.name
	}
	return "case " + label
}
