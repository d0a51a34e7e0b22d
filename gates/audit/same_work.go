package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gitgm/gates/phrase"
	"gitgm/gitops"
	"gitgm/gitops/lane"
)

// SameWork is two branches that seem to do one job.
type SameWork struct {
	Branches [2]string `json:"branches"`
	Evidence string    `json:"evidence"`
}

// tellingSubject is the fewest words of a subject that two commits would not share by chance.
const tellingSubject = 4

// sameWork pairs the open branches that wrote the same function, the same files or the same commit.
func (a *auditor) sameWork(branches []Branch) []SameWork {
	open := slices.DeleteFunc(slices.Clone(branches), func(b Branch) bool { return b.State == Merged || b.State == Empty })
	evidence := map[[2]string]string{}
	note := func(one, other, what string) {
		if pair := [2]string{min(one, other), max(one, other)}; one != other && evidence[pair] == "" {
			evidence[pair] = what
		}
	}
	a.sameFiles(open, note)
	isOpen := func(name string) bool {
		return slices.ContainsFunc(open, func(b Branch) bool { return b.Name == name })
	}
	bySubject := map[string]*gitops.Lane{}
	for _, branch := range open {
		for _, finding := range branch.Findings {
			for _, repeat := range finding.Repeats() {
				if twin := repeat.Related[0]; isOpen(twin.Lane) {
					note(branch.Name, twin.Lane, fmt.Sprintf("both write %s (%s and %s)", twin.Symbol, repeat.Path, twin.Path))
				}
			}
		}
		for _, commit := range branch.lane.Commits {
			if len(commit.Parents) != 1 || len(strings.Fields(commit.Subject)) < tellingSubject {
				continue
			}
			other := cmp.Or(bySubject[commit.Subject], branch.lane)
			overlapping, _ := lane.Overlap(a.repo, branch.lane, other) // the overlap gate reports a failure
			if len(overlapping) > 0 {
				note(branch.Name, other.Name, fmt.Sprintf("both have a commit %q", commit.Subject))
			}
			bySubject[commit.Subject] = other
		}
	}
	var same []SameWork
	for _, pair := range slices.SortedFunc(maps.Keys(evidence), func(x, y [2]string) int { return slices.Compare(x[:], y[:]) }) {
		same = append(same, SameWork{pair, evidence[pair]})
	}
	return same
}

// sameFiles notes two branches when most of what the smaller changes is a new file or an identical change in both.
func (a *auditor) sameFiles(open []Branch, note func(one, other, what string)) {
	type outcome struct {
		path    string
		content gitops.OID // empty for a new file, whatever is in it
	}
	makers := map[outcome][]int{}
	alike := map[[2]int][]string{}
	for i, branch := range open {
		for _, change := range branch.lane.Changes {
			key := outcome{path: change.Path}
			if change.Old.Exists() {
				key.content = cmp.Or(change.New.ID, "deleted")
			}
			if !a.settings.IsShared(change.Path) {
				for _, j := range makers[key] {
					alike[[2]int{i, j}] = append(alike[[2]int{i, j}], change.Path)
				}
				makers[key] = append(makers[key], i)
			}
		}
	}
	for pair, paths := range alike {
		one := open[pair[0]]
		other := open[pair[1]]
		overlapping, _ := lane.Overlap(a.repo, one.lane, other.lane) // the overlap gate reports a failure
		paths = slices.DeleteFunc(paths, func(path string) bool { return !slices.Contains(overlapping, path) })
		if len(paths) > 0 && 2*len(paths) >= min(len(one.Files), len(other.Files)) {
			note(one.Name, other.Name, "both write "+phrase.Some(paths))
		}
	}
}
