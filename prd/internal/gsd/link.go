package gsd

import "slices"

// linkStream turns each plan's dependencies into ids, and makes each phase wait for the one before.
func linkStream(names *planNames, folders []*folder) {
	// The order that is only implied passes over the plans that are set aside, and over a phase that has no others.
	previous := map[string][]planFile{}
	byCode := countsByCode(folders)
	for _, f := range folders {
		series := ""
		if byCode {
			series = f.code
		}
		var wanted []planFile
		inSequence := f.isInSequence()
		for _, p := range f.plans {
			p.BlockedBy = names.resolveAll(p.BlockedBy, f, p)
			p.ReplacedBy = names.resolveAll(p.ReplacedBy, f, p)
			p.Replaces = names.resolveAll(p.Replaces, f, p)
			if p.followsPrevious && len(wanted) > 0 {
				p.BlockedBy = []string{wanted[len(wanted)-1].ID}
			}
			if inSequence {
				p.BlockedBy = append(p.BlockedBy, phaseBarrier(p.BlockedBy, f.plans, previous[series])...)
			}
			if !p.IsSetAside() {
				wanted = append(wanted, p)
			}
		}
		if inSequence && len(wanted) > 0 {
			previous[series] = wanted
		}
	}
}

// countsByCode reports whether each code numbers its phases anew, as API-01 and WEB-01 show. Each is then a sequence of its own.
func countsByCode(folders []*folder) bool {
	codes := map[string]string{}
	for _, f := range folders {
		if f.code == "" {
			continue
		}
		if other, seen := codes[f.number]; seen && other != f.code {
			return true
		}
		codes[f.number] = f.code
	}
	return false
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
