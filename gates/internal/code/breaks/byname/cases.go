package byname

import (
	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/source"
)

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
