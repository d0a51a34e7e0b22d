package beads

import (
	"slices"
	"strings"
	"time"

	"gitgm/prd"
	"gitgm/prd/internal/statusword"
)

var (
	statusHolds = map[string]prd.HoldReason{blocked: prd.Blocked, deferred: prd.Deferred, pinned: prd.NotWork, hooked: prd.External}
	// otherKinds are the types of issue that are no work, besides gates. The last two only record other work, though beads offers them.
	otherKinds = []string{"molecule", "message", "agent", "role", "rig", "merge-request", "convoy", "event"}
)

// holds returns all that keeps an agent from an issue, but for what its children say.
func (i *issue) holds(isAhead func(time.Time) bool) []prd.Hold {
	holds := slices.Concat(i.kindHolds(), i.statusHolds(), i.deferrals(isAhead), i.outsideBlockers())
	for _, ancestor := range i.ancestors {
		holds = slices.Concat(holds, ancestor.outsideBlockers(), ancestor.deferrals(isAhead))
	}
	return holds
}

func (i *issue) hold(reason prd.HoldReason, word string) []prd.Hold {
	return []prd.Hold{{Reason: reason, Word: word, Line: i.line}}
}

func (i *issue) kindHolds() []prd.Hold {
	switch {
	case i.marker != "":
		return i.hold(prd.NotWork, i.marker+": true")
	case slices.Contains(otherKinds, i.kind):
		return i.hold(prd.NotWork, "issue_type: "+i.kind)
	case i.kind == "gate" && i.awaits == "human":
		return i.hold(prd.NeedsPerson, "issue_type: gate")
	case i.kind == "gate":
		return i.hold(prd.External, "issue_type: gate")
	case slices.Contains(i.labels, "human"):
		return i.hold(prd.NeedsPerson, "labels: human")
	}
	return nil
}

func (i *issue) statusHolds() []prd.Hold {
	switch {
	case i.status == inProgress && i.assignee != "":
		// This reason lets whoever claimed it in beads start it with --attended.
		return i.hold(prd.NeedsPerson, inProgress+", assignee: "+i.assignee)
	case i.status == open, i.status == inProgress, i.status == closed:
		return nil
	case statusHolds[i.status] != "":
		return i.hold(statusHolds[i.status], i.status)
	}
	return i.hold(statusword.HoldOfCustom(i.status), i.status)
}

// deferrals returns the holds that put off an issue, and all that is under it.
func (i *issue) deferrals(isAhead func(time.Time) bool) []prd.Hold {
	switch {
	case i.status == deferred:
		return i.hold(prd.Deferred, deferred)
	case isAhead(i.deferUntil):
		return i.hold(prd.Deferred, "defer_until: "+i.deferUntil.Format(time.RFC3339))
	}
	return nil
}

// outsideBlockers returns the waits for other projects, whose state no export tells.
func (i *issue) outsideBlockers() []prd.Hold {
	for _, d := range i.dependencies {
		if d.blocks() && strings.HasPrefix(d.target, "external:") {
			return i.hold(prd.External, "depends on "+d.target)
		}
	}
	return nil
}
