package duplicate

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/internal/code/apart"
	"gitgm/gates/internal/code/reach"
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/shellword"
)

// remedy is what to do, and then how. Something may have to be merged first.
type remedy struct{ what, how string }

func (r remedy) String() string {
	if r.how == "" {
		return r.what
	}
	return r.what + ": " + r.how
}

// nextStep puts a remedy in the order of the lanes, and the waiver after it.
func (q *search) nextStep(r *repeat, cure remedy, allow step.Step) step.Step {
	lead := r.lead
	switch {
	case lead.reason != apart.None:
		return q.OrMarkVendored(step.Say("keep both on the record").Run(allow), r.fn.Path)
	case lead.Lane == nil:
	case lead.standing.Rank == gate.First:
		cure = remedy{what: "this lane came first, so have " + lead.Lane.Name + " use this one"}
	default:
		cure.what += " after git merge " + shellword.Quote(gate.Revision(lead.Lane))
		if q.isInRival(lead) && slices.Contains(gitops.Paths(lead.Lane.SinceHead()), lead.Path) {
			cure.what = "once " + lead.Lane.Name + " has committed it, " + cure.what
		}
	}
	return q.OrMarkVendored(step.Say("%s", cure).Or(allow), r.fn.Path)
}

// remedy says what makes the lead serve in place of the new function.
func (a *adviser) remedy(r *repeat) remedy {
	lead := r.lead
	route := lead.route
	if lead.reason != apart.None {
		return remedy{}
	}
	if route.Way == reach.Call {
		return r.use()
	}
	share := remedy{what: "share " + lead.Symbol()}
	home := a.home(r)
	switch {
	case home.Kind == reach.BaseClass:
		share.how = moveTo(home, lead.Path)
	case route.Way == reach.Export, route.Way == reach.Depend:
		share.how = strings.Join(preparations(route), " and ") + ", then " + howToCall(route)
	case route.Way == reach.Detach && route.Shared:
		share.how = "make its code a plain function that both call"
	case route.Way == reach.Detach:
		share.how = "it is a method, so " + moveTo(home, lead.Path)
	case route.Barrier.Kind == reach.Constraint:
		share.how = route.Barrier.String() + ", so move it to where this code is built too"
	case route.Barrier.Kind == reach.OwnType:
		steps := append([]string{"share the type"}, preparations(route)...)
		share.how = fmt.Sprintf("%s, so %s, then %s", route.Barrier, strings.Join(steps, " and "), howToCall(route))
	default:
		share.how = fmt.Sprintf("%s, so %s", route.Barrier, moveTo(home, lead.Path))
	}
	return share
}

func (a *adviser) home(r *repeat) reach.Home {
	return a.finderFor(r.lead).Home(shape.Function(r.fn), r.lead.code)
}

// use is the remedy when the lead can be called as it is.
func (r *repeat) use() remedy {
	use := remedy{what: "use it", how: howToCall(r.lead.route)}
	if r.lead != r.named() {
		use.what = "use " + r.lead.Symbol()
		if route := r.lead.route; route == (reach.Route{Call: r.lead.Symbol(), Shared: route.Shared}) {
			use.how = ""
		}
	}
	if r.lead.likeness == runnerUp {
		use.what = "if it does, " + use.what
	}
	return use
}

func howToCall(route reach.Route) string {
	how := route.Import + " and call " + route.Call
	switch {
	case route.Inherited:
		how = "delete this one and inherit " + route.Call
	case route.Import == "":
		how = "call " + route.Call
	case strings.Contains(route.Import+" ", " "+route.Call+" "):
		how = route.Import
	}
	if route.MayCycle {
		how += ", unless that makes an import cycle"
	}
	return how
}

func preparations(route reach.Route) []string {
	var steps []string
	if route.Export != "" {
		steps = append(steps, route.Export)
	}
	if route.Dependency.Name != "" {
		steps = append(steps, fmt.Sprintf("add %s to %s", route.Dependency.Name, route.Dependency.Manifest))
	}
	return steps
}

func moveTo(home reach.Home, from string) string {
	switch {
	case home.IsHidden:
		return "export the new code, and call that from " + from
	case home.Kind == reach.Here:
		return "keep the new code, and call that from " + from
	}
	return "move the code to " + describe(home)
}

func describe(home reach.Home) string {
	folder := "in " + home.Path
	if home.Path == "./" {
		folder = "at the root"
	}
	switch home.Kind {
	case reach.BaseClass:
		return fmt.Sprintf("the base class %s (%s)", home.Class, home.Path)
	case reach.Imported:
		return home.Path + ", which both import"
	case reach.NewUnit:
		return fmt.Sprintf("a new %s %s", home.Unit, folder)
	case reach.NewProject:
		return fmt.Sprintf("a new library %s that both depend on", folder)
	}
	return home.Path
}
