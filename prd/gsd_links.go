package prd

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
)

// linkPhases resolves each plan's dependencies to ids, makes each phase wait for
// the one before, and adds the plans to the items.
func (l *loader) linkPhases(phases []gsdPhase) {
	names := map[string][]string{} // a plan or a phase, unpadded, to its ids
	for _, phase := range phases {
		for _, item := range phase {
			names[unpadded(item.ID)] = []string{item.ID}
		}
		for _, item := range wantedOf(phase) {
			key := "phase " + unpadded(item.Phase)
			names[key] = append(names[key], item.ID)
		}
	}
	archived := sync.OnceValue(l.archivedPlans)
	resolve := func(item Item, texts []string) (ids []string) {
		for _, written := range texts {
			ids = append(ids, resolveDependency(written, item, names, archived)...)
		}
		return ids
	}
	// The order that is only implied passes over the plans that are set aside, and over a phase that has no others.
	var previous gsdPhase
	for _, phase := range phases {
		var wanted gsdPhase
		inSequence := !strings.HasPrefix(unpadded(phase[0].Phase)+".", icebox+".")
		for _, item := range phase {
			ids := resolve(item, item.BlockedBy)
			if item.said.follows && len(wanted) > 0 {
				ids = []string{wanted[len(wanted)-1].ID}
			}
			if inSequence {
				ids = append(ids, phaseBarrier(ids, phase, previous)...)
			}
			item.BlockedBy = ids
			item.said.replacedBy = resolve(item, item.said.replacedBy)
			item.said.replaces = resolve(item, item.said.replaces)
			l.plan.Items = append(l.plan.Items, item)
			if !item.IsSetAside() {
				wanted = append(wanted, item)
			}
		}
		if inSequence && len(wanted) > 0 {
			previous = wanted
		}
	}
}

// resolveDependency reads 02-01, 02-01-PLAN.md, 2-1, 01 (in this phase) and
// "phase 1". What it cannot find stays as written.
func resolveDependency(written string, item Item, names map[string][]string, archived func() map[string]bool) []string {
	name, _, _ := strings.Cut(path.Base(written), " (")
	name = strings.TrimSuffix(strings.ToLower(name), ".md")
	name, wholePhase := strings.CutPrefix(name, "phase")
	name = strings.Trim(strings.TrimPrefix(name, "plan"), " -_")
	for _, kind := range []string{"PLAN", "SUMMARY"} {
		if stem, ok := gsdStem(strings.ToUpper(name)+".md", kind); ok {
			name = strings.ToLower(stem)
		}
	}
	first, second, _ := strings.Cut(name, "-")
	var candidates []string
	switch {
	case numberPrefix(second) != "":
		candidates = []string{gsdID(name, first)}
	case wholePhase:
		candidates = []string{"phase " + first}
	default:
		candidates = []string{item.Phase + "-" + first, strings.Replace(name, ".", "-", 1), name, "phase " + first}
		if second != "" {
			// 01-foundation is more likely a phase's folder than a plan of this one.
			candidates = []string{name, "phase " + first, item.Phase + "-" + first}
		}
	}
	for _, candidate := range candidates {
		if ids := names[unpadded(candidate)]; len(ids) > 0 && (len(candidates) == 1 || !slices.Contains(ids, item.ID)) {
			return ids
		}
	}
	if slices.ContainsFunc(candidates, func(candidate string) bool { return archived()[unpadded(candidate)] }) {
		return nil
	}
	return []string{written}
}

// archivedPlans names the plans and phases that GSD moved away with a finished
// milestone. A dependency on one of them is met.
func (l *loader) archivedPlans() map[string]bool {
	archived := map[string]bool{}
	files, _ := fs.Glob(l.fsys, ".planning/milestones/*/*/*.md") // the pattern is valid
	for _, file := range files {
		if stem, ok := gsdStem(path.Base(file), "PLAN"); ok {
			phase, _, _ := strings.Cut(path.Base(path.Dir(file)), "-")
			archived[unpadded(gsdID(stem, phase))], archived["phase "+unpadded(phase)] = true, true
		}
	}
	return archived
}

// phaseBarrier returns the plans of the previous phase that a plan must name to
// wait for all of them. One that waits inside its own phase already does.
func phaseBarrier(blockedBy []string, phase, previous gsdPhase) []string {
	opens := true
	for _, other := range phase {
		if slices.Contains(blockedBy, other.ID) {
			opens = false
			if !other.Done() {
				return nil
			}
		}
	}
	var ids []string
	for _, before := range previous {
		if before.Phase != phase[0].Phase && (opens || !before.Done()) {
			ids = append(ids, before.ID)
		}
	}
	return ids
}
