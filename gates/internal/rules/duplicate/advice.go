package duplicate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/internal/code/apart"
	"gitgm/gates/internal/code/reach"
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// remedy is what to do, and then how. Something may have to be merged first.
type remedy struct{ what, how string }

func (r remedy) String() string {
	if r.how == "" {
		return r.what
	}
	return r.what + ": " + r.how
}

// after keeps a command typed, so that it names its lane's worktree when it is shown elsewhere.
func (r remedy) after(command step.Step) step.Step {
	first := step.Join(step.Say("%s after ", r.what), command)
	if r.how == "" {
		return first
	}
	return step.Join(first, step.Say(": %s", r.how))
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
		if q.isInRival(lead) && slices.Contains(gitops.Paths(lead.Lane.SinceHead()), lead.Path) {
			cure.what = "once " + lead.Lane.Name + " has committed it, " + cure.what
		}
		return q.OrMarkVendored(cure.after(step.Git("merge", gate.Revision(lead.Lane))).Or(allow), r.fn.Path)
	}
	return q.OrMarkVendored(step.Say("%s", cure).Or(allow), r.fn.Path)
}

// remedy says what makes the lead serve in place of the new function.
func (a *adviser) remedy(r *repeat) remedy {
	if r.lead.reason != apart.None {
		return remedy{}
	}
	cure := remedy{what: "share " + r.lead.Symbol()}
	switch {
	case r.lead.route.Way != reach.Call:
		cure.how = a.howToShare(r)
	case r.needsParameter():
		cure.how = r.prepareAndCall()
	default:
		cure = r.use()
	}
	if r.lead.likeness == runnerUp {
		cure.what = "if it does, " + cure.what
	}
	return cure
}

// howToShare is for a lead that cannot be called as things stand.
func (a *adviser) howToShare(r *repeat) string {
	route := r.lead.route
	home := a.home(r)
	move := moveTo(home, r.lead.Path)
	var how string
	switch {
	case home.Kind == reach.BaseClass, home.IsPreferred && route.Way != reach.Move:
		how = move
	case route.Way == reach.Export, route.Way == reach.Depend:
		return r.prepareAndCall()
	case route.Way == reach.Detach && route.Shared:
		how = "make its code a plain function that both call"
	case route.Way == reach.Detach:
		how = "it is a method, so " + move
	case route.Barrier.Kind == reach.Constraint:
		how = route.Barrier.String() + ", so move it to where this code is built too"
	case route.Barrier.Kind == reach.OwnType && route.NeedsValue:
		how = fmt.Sprintf("it is a method, and %s, so share the type and %s", route.Barrier, move)
	case route.Barrier.Kind == reach.OwnType:
		return fmt.Sprintf("%s, so %s", route.Barrier, r.prepareAndCall("share the type"))
	default:
		how = fmt.Sprintf("%s, so %s", route.Barrier, move)
	}
	if r.needsParameter() {
		how += ", with " + parameter
	}
	return how
}

const parameter = "a parameter for what differs"

// prepareAndCall lists the changes to the lead, after some first ones, and then how to call it.
func (r *repeat) prepareAndCall(steps ...string) string {
	if r.needsParameter() {
		steps = append(steps, "give it "+parameter)
	}
	steps = append(steps, preparations(r.lead.route)...)
	return strings.Join(steps, " and ") + ", then " + r.howToCallLead()
}

func (r *repeat) howToCallLead() string {
	how := howToCall(r.lead.route)
	if note := r.signatureNote(); note != "" {
		how += " (" + note + ")"
	}
	return how
}

func (a *adviser) home(r *repeat) reach.Home {
	return a.finderFor(r.lead).Home(shape.Function(r.fn), r.lead.code)
}

// use is the remedy when the lead can be called as it is.
func (r *repeat) use() remedy {
	use := remedy{what: "use it", how: r.howToCallLead()}
	if r.lead != r.named() {
		use.what = "use " + r.lead.Symbol()
	}
	saysItTwice := r.lead != r.named() && use.how == "call "+r.lead.Symbol()
	if saysItTwice {
		use.how = ""
	}
	return use
}

func howToCall(route reach.Route) string {
	callee := cmp.Or(route.Call, "it")
	how := route.Import + " and call " + callee
	switch {
	case route.Inherited:
		how = "delete this one and inherit " + route.Call
	case route.Import == "":
		how = "call " + callee
	case strings.Contains(route.Import+" ", " "+callee+" "):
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
