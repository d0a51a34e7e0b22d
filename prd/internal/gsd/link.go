package gsd

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"gitgm/prd/internal/label"
	"gitgm/prd/internal/parsed"
)

// linkPhases turns each plan's dependencies into ids, and makes each phase wait for the one before.
func linkPhases(fsys fs.FS, phases []phase) {
	names := newPlanNames(fsys, phases)
	// The order that is only implied passes over the plans that are set aside, and over a phase that has no others.
	var previous []planFile
	for _, ph := range phases {
		var wanted []planFile
		inSequence := !strings.HasPrefix(label.Unpadded(ph.plans[0].Phase)+".", icebox+".")
		for _, p := range ph.plans {
			p.BlockedBy = names.resolveAll(p.BlockedBy, p.Item)
			p.ReplacedBy = names.resolveAll(p.ReplacedBy, p.Item)
			p.Replaces = names.resolveAll(p.Replaces, p.Item)
			if p.followsPrevious && len(wanted) > 0 {
				p.BlockedBy = []string{wanted[len(wanted)-1].ID}
			}
			if inSequence {
				p.BlockedBy = append(p.BlockedBy, phaseBarrier(p.BlockedBy, ph.plans, previous)...)
			}
			if !p.IsSetAside() {
				wanted = append(wanted, p)
			}
		}
		if inSequence && len(wanted) > 0 {
			previous = wanted
		}
	}
}

// planNames finds plans by an id or by "phase N", both unpadded.
type planNames struct {
	ids      map[string][]string
	archived func() map[string]bool
}

func newPlanNames(fsys fs.FS, phases []phase) planNames {
	ids := map[string][]string{}
	for _, ph := range phases {
		var items []*parsed.Item
		for _, p := range ph.plans {
			ids[label.Unpadded(p.ID)] = []string{p.ID}
			items = append(items, p.Item)
		}
		for _, item := range parsed.Wanted(items) {
			key := "phase " + label.Unpadded(item.Phase)
			ids[key] = append(ids[key], item.ID)
		}
	}
	return planNames{ids: ids, archived: sync.OnceValue(func() map[string]bool { return archivedPlans(fsys) })}
}

func (n planNames) resolveAll(texts []string, from *parsed.Item) []string {
	var ids []string
	for _, written := range texts {
		ids = append(ids, n.resolve(written, from)...)
	}
	return ids
}

// resolve reads 02-01, 02-01-PLAN.md, 2-1, 01 (in this phase) and
// "phase 1". What it cannot find stays as written.
func (n planNames) resolve(written string, item *parsed.Item) []string {
	name, _, _ := strings.Cut(path.Base(written), " (")
	name = strings.TrimSuffix(strings.ToLower(name), ".md")
	name, wholePhase := strings.CutPrefix(name, "phase")
	name = strings.Trim(strings.TrimPrefix(name, "plan"), " -_")
	for _, kind := range []string{"PLAN", "SUMMARY"} {
		if stem, ok := stemOf(strings.ToUpper(name)+".md", kind); ok {
			name = strings.ToLower(stem)
		}
	}
	first, second, _ := strings.Cut(name, "-")
	var candidates []string
	switch {
	case label.NumberPrefix(second) != "":
		candidates = []string{idOf(name, first)}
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
		if ids := n.ids[label.Unpadded(candidate)]; len(ids) > 0 && (len(candidates) == 1 || !slices.Contains(ids, item.ID)) {
			return ids
		}
	}
	if slices.ContainsFunc(candidates, func(candidate string) bool { return n.archived()[label.Unpadded(candidate)] }) {
		return nil
	}
	return []string{written}
}

// archivedPlans names the plans and phases that GSD moved away with a finished
// milestone. A dependency on one of them is met.
func archivedPlans(fsys fs.FS) map[string]bool {
	archived := map[string]bool{}
	files, _ := fs.Glob(fsys, milestonesDir+"/*/*/*.md") // the pattern is valid
	for _, file := range files {
		if stem, ok := stemOf(path.Base(file), "PLAN"); ok {
			number, _, _ := strings.Cut(path.Base(path.Dir(file)), "-")
			archived[label.Unpadded(idOf(stem, number))] = true
			archived["phase "+label.Unpadded(number)] = true
		}
	}
	return archived
}

// phaseBarrier returns the plans of the previous phase that a plan must name to
// wait for all of them. One that waits inside its own phase already does.
func phaseBarrier(blockedBy []string, own, previous []planFile) []string {
	opens := true
	for _, other := range own {
		if slices.Contains(blockedBy, other.ID) {
			opens = false
			if !other.Done() {
				return nil
			}
		}
	}
	var ids []string
	for _, before := range previous {
		if before.Phase != own[0].Phase && (opens || !before.Done()) {
			ids = append(ids, before.ID)
		}
	}
	return ids
}
