package duplicate

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/internal/code/apart"
	"gitgm/gates/internal/code/reach"
	"gitgm/gates/internal/gate"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
)

// layerFinding stands at the layer's gravest function, and has that one's rule and level.
func (a *adviser) layerFinding(l layer) gate.Finding {
	head := slices.MaxFunc(l, func(x, y ported) int { return compareGravity(x.original, y.original) })
	l = append(layer{head}, slices.DeleteFunc(slices.Clone(l), func(p ported) bool { return p == head })...)
	finding := a.verdict(head.repeat)
	var names []string
	var otherTwins []gate.Related
	for _, p := range l {
		names = append(names, p.fn.Symbol())
		finding.Duplicate.Unsure = finding.Duplicate.Unsure || a.verdict(p.repeat).Duplicate.Unsure
		for _, m := range p.leadFirst() {
			related := a.related(m)
			related.RepeatedBy = gate.Symbol{Path: p.fn.Path, Line: p.fn.Line, Name: p.fn.Symbol()}
			if m == p.source {
				finding.Related = append(finding.Related, related)
			} else if m == p.lead || m.likeness > runnerUp {
				otherTwins = append(otherTwins, related)
			}
		}
	}
	finding.Related = append(finding.Related, otherTwins...)
	finding.About = strings.Join(names, " ")
	finding.Message = l.message(names)
	to, from := l.scope()
	allow := step.GM("allow", Copy.ID, step.Path(to), "--from", step.Path(from), "--why", step.Blank)
	finding.Next = a.nextStep(head.repeat, a.layerRemedy(l), allow)
	return finding
}

func (l layer) message(names []string) string {
	to, from := l.files()
	source := placeOf(from)
	if lane := l[0].source.Lane; lane != nil {
		source += " in " + lane.Name
	}
	text := fmt.Sprintf("%d functions in %s are copies from %s", len(l), placeOf(to), source)
	if rewrites := len(l) - l.copies(); rewrites > 0 {
		text = fmt.Sprintf("%d functions in %s repeat %s (%d copies, %s)", len(l), placeOf(to), source, l.copies(), phrase.Count(rewrites, "rewrite"))
	}
	text += ": " + phrase.Some(names)
	if reason := l[0].original.reason; reason != apart.None {
		text += "; " + reason.String()
	}
	return text
}

// layerRemedy names the twins that can be called, and one place for the code of the rest.
func (a *adviser) layerRemedy(l layer) remedy {
	var imports, calls []string
	var rest []*repeat
	for _, p := range l {
		route := p.lead.route
		isInOtherPlace := p.lead.Lane != nil && p.lead.Lane != l[0].lead.Lane
		switch {
		case p.lead.reason != apart.None:
		case route.Way == reach.Call && !route.MayCycle && !isInOtherPlace && p.lead.likeness > runnerUp:
			imports = append(imports, route.Import)
			calls = append(calls, route.Call)
		default:
			rest = append(rest, p.repeat)
		}
	}
	if len(rest) == 0 {
		route := reach.Route{Call: phrase.Some(calls)}
		if len(slices.Compact(imports)) == 1 {
			route.Import = imports[0]
		}
		return remedy{what: "use them", how: howToCall(route)}
	}
	how := a.shareAll(rest)
	if len(calls) > 0 {
		how = fmt.Sprintf("call %s; for the rest, %s", phrase.Some(calls), how)
	}
	return remedy{what: "share them", how: how}
}

func (a *adviser) shareAll(repeats []*repeat) string {
	hardest := slices.MaxFunc(repeats, func(x, y *repeat) int { return int(x.lead.route.Way - y.lead.route.Way) })
	route := hardest.lead.route
	home := a.home(hardest)
	switch {
	case home.Kind == reach.BaseClass:
	case route.Way <= reach.Export:
		return "export the originals, and call those"
	case route.Way == reach.Depend:
		return fmt.Sprintf("add %s to %s, and export the originals", route.Dependency.Name, route.Dependency.Manifest)
	case route.Way == reach.Detach && route.Shared:
		return "make their code plain functions that both call"
	}
	return moveTo(home, hardest.lead)
}
