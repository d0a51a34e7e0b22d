package duplicate

import (
	"cmp"
	"fmt"
	"path"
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
	l = append(layer{head}, slices.DeleteFunc(slices.Clone(l), func(p ported) bool { return p.repeat == head.repeat })...)
	finding := a.verdict(head.repeat)
	var names []string
	var otherTwins []gate.Related
	for _, p := range l {
		names = append(names, p.fn.Symbol())
		finding.Duplicate.Unsure = finding.Duplicate.Unsure || a.verdict(p.repeat).Duplicate.Unsure
		for _, m := range p.leadFirst() {
			related := a.related(m)
			related.RepeatedBy = gate.Symbol{Path: p.fn.Path, Line: p.fn.Line, Name: p.fn.Symbol()}
			if m == p.through {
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
	source := shownPlaceOf(from)
	if lane := l[0].lane; lane != nil {
		source += " in " + lane.Name
	}
	var verb string
	switch copies := l.count(ported.isCopy); copies {
	case len(l):
		verb = "are copies from " + source
	case 0:
		verb = "do the jobs of some in " + source
	default:
		verb = fmt.Sprintf("repeat %s (%d copied, %d rewritten)", source, copies, len(l)-copies)
	}
	text := fmt.Sprintf("%d functions in %s %s: %s", len(l), shownPlaceOf(to), verb, phrase.Some(names))
	if reason := l[0].original.reason; reason != apart.None {
		text += "; " + reason.String()
	}
	return text
}

func shownPlaceOf(files []string) string {
	if place := placeOf(files); place != "./" {
		return place
	}
	return "the root"
}

// layerRemedy names the twins that can be called, and one place for the code of the rest.
func (a *adviser) layerRemedy(l layer) remedy {
	var imports, calls []string
	var rest []*repeat
	anyDiffers := false
	for _, p := range l {
		r := *p.repeat
		r.lead = a.leadInLayer(p)
		route := r.lead.route
		isAtHand := r.lead.Lane == nil || r.lead.Lane == l[0].lead.Lane
		if r.lead.reason != apart.None || !p.isDirect() {
			continue
		}
		anyDiffers = anyDiffers || r.needsParameter() || r.signatureNote() != ""
		if route.Way == reach.Call && !route.MayCycle && isAtHand {
			imports = append(imports, route.Import)
			calls = append(calls, route.Call)
		} else {
			rest = append(rest, &r)
		}
	}
	if len(rest)+len(calls) == 0 {
		return a.remedy(l[0].repeat)
	}
	cure := a.callOrShare(imports, calls, rest)
	if anyDiffers {
		cure.how += ", with " + parameter
	}
	return cure
}

// leadInLayer picks the twin that a layer's next step names for one of its functions.
func (a *adviser) leadInLayer(p ported) *match {
	lead := p.lead
	// The message has no room for the doubt about a mere likeness.
	if !p.isTrusted(lead) {
		lead = p.original
	}
	// Another of the new functions would leave the layer as it is.
	if p.through.isUsable && a.isNewInLane(lead) {
		a.weigh(p.repeat, p.through)
		return p.through
	}
	return lead
}

// callOrShare words a layer's remedy from the calls that work, their imports, and the functions that have none.
func (a *adviser) callOrShare(imports, calls []string, rest []*repeat) remedy {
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

// shareAll gives what works for the function that is hardest to reach.
func (a *adviser) shareAll(repeats []*repeat) string {
	hardest := slices.MaxFunc(repeats, func(x, y *repeat) int { return cmp.Compare(x.lead.route.Way, y.lead.route.Way) })
	route := hardest.lead.route
	home := a.home(hardest)
	var originals []string
	for _, r := range repeats {
		if path.Dir(r.lead.Path) == path.Dir(hardest.lead.Path) {
			originals = append(originals, r.lead.Path)
		}
	}
	switch {
	case home.Kind == reach.BaseClass, home.IsPreferred:
		return moveTo(home, placeOf(originals))
	case route.Way == reach.Call, route.Way == reach.Export:
		return "export the originals, and call those"
	case route.Way == reach.Depend:
		return fmt.Sprintf("add %s to %s, and export the originals", route.Dependency.Name, route.Dependency.Manifest)
	case route.Way == reach.Detach && route.Shared:
		return "make their code plain functions that both call"
	}
	return moveTo(home, placeOf(originals))
}
