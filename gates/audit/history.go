package audit

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"gitgm/gates"
	"gitgm/gates/internal/rules/plan"
	"gitgm/gates/internal/rules/scope"
	"gitgm/gates/phrase"
	"gitgm/gitops"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// maxHistory is how many of the newest commits ReadHistory reads.
const maxHistory = 20000

// History compares the plan's finished items with the commits that name them.
type History struct {
	OK bool `json:"ok"`
	// Finished counts the plan's finished items. Items has those that commits name.
	Finished int           `json:"finished"`
	Items    []ItemHistory `json:"items"`
	// Pairs counts the pairs of Items that the plan put in one wave.
	Pairs    int       `json:"pairs"`
	Overlaps []Overlap `json:"collisions"`
	// Shallow is set when the clone lacks older commits.
	Shallow bool `json:"shallow"`
	// Findings are what the gates would have said at the time.
	Findings []gates.Finding `json:"findings"`
}

// ItemHistory is what an item's commits really changed.
type ItemHistory struct {
	ID         string   `json:"id"`
	Commits    int      `json:"commits"`
	Files      []string `json:"files"`
	Undeclared []string `json:"undeclared"`
}

// Overlap is two items of one wave that changed the same files.
type Overlap struct {
	Items [2]string `json:"items"`
	Files []string  `json:"files"`
	// Declared is set when the plan's own lists showed it.
	Declared bool `json:"declared"`
}

// ReadHistory reads the history of the checked-out branch, or in a bare repository the base.
func ReadHistory(p *gates.Project) (*History, error) {
	written, err := p.NeededPlan()
	if err != nil {
		return nil, err
	}
	if len(written.Items) == 0 {
		return nil, errors.New("there is no plan to compare with history: git gm reads " + formats.Locations())
	}
	byItem, err := itemHistories(p, written)
	if err != nil {
		return nil, err
	}
	history := &History{Shallow: p.Repo().Shallow}
	for _, item := range written.Items {
		if !item.Done() {
			continue
		}
		history.Finished++
		if byItem[item.ID].Commits > 0 {
			history.Items = append(history.Items, byItem[item.ID])
		}
		for _, file := range byItem[item.ID].Undeclared {
			history.add(p, scope.Undeclared, gates.Finding{Path: file, Related: []gates.Related{{Item: item.ID, Path: item.Source, Line: item.Line}},
				Message: fmt.Sprintf("item %s changed this file, and did not declare it", item.ID)})
		}
	}
	for _, batch := range written.Batches() {
		items := slices.DeleteFunc(slices.Clone(batch.Items), func(item prd.Item) bool { return !item.Done() || byItem[item.ID].Commits == 0 })
		for i, one := range items {
			for _, other := range items[i+1:] {
				history.compare(p, one, other, byItem)
			}
		}
	}
	result := gates.NewResult(history.Findings)
	history.OK = result.OK
	history.Findings = result.Findings
	return history, nil
}

func (h *History) add(p *gates.Project, rule *gates.Rule, finding gates.Finding) {
	finding.Rule = rule.ID
	finding.Level = p.Inputs().Level(rule)
	if finding.Level != gates.Off {
		h.Findings = append(h.Findings, finding)
	}
}

func (h *History) compare(p *gates.Project, one, other prd.Item, byItem map[string]ItemHistory) {
	h.Pairs++
	both := slices.DeleteFunc(slices.Clone(byItem[one.ID].Files), func(file string) bool { return !slices.Contains(byItem[other.ID].Files, file) })
	if len(both) == 0 {
		return
	}
	declared := slices.ContainsFunc(both, func(file string) bool { return one.Declares(file) && other.Declares(file) })
	h.Overlaps = append(h.Overlaps, Overlap{[2]string{one.ID, other.ID}, both, declared})
	h.add(p, plan.FalseParallel, gates.Finding{Path: other.Source, Line: other.Line,
		Related: []gates.Related{{Item: one.ID, Path: one.Source, Line: one.Line}},
		Message: fmt.Sprintf("items %s and %s shared a wave, and both changed %s", one.ID, other.ID, phrase.Some(both))})
}

func itemHistories(p *gates.Project, written *prd.Plan) (map[string]ItemHistory, error) {
	head, err := p.Repo().ResolveCommit("HEAD")
	if err != nil {
		return nil, err
	}
	commits, err := p.Repo().Commits([]gitops.OID{head}, nil)
	if err != nil {
		return nil, err
	}
	commits = commits[:min(len(commits), maxHistory)]
	if p.Repo().Shallow {
		// The edge of a shallow clone seems to add every file.
		commits = slices.DeleteFunc(commits, func(c gitops.Commit) bool { return len(c.Parents) == 0 })
	}
	changes, err := p.Repo().CommitChanges(commits)
	if err != nil {
		return nil, err
	}
	if p.PlanName() != "" {
		commits = whileNewest(written.Sources[0], commits, changes)
	}
	files := map[string]map[string]bool{}
	counts := map[string]int{}
	reused := map[string]bool{}
	names := commitNamesOf(written)
	for _, commit := range commits {
		for _, item := range names.itemsOf(commit, changes[commit.ID]) {
			if reused[item.ID] || len(commit.Parents) > 1 {
				continue
			}
			counts[item.ID]++
			if files[item.ID] == nil {
				files[item.ID] = map[string]bool{}
			}
			for _, change := range changes[commit.ID] {
				files[item.ID][change.Path] = true
			}
		}
		markReused(written, changes[commit.ID], reused)
	}
	histories := map[string]ItemHistory{}
	for _, item := range written.Items {
		changed := slices.DeleteFunc(slices.Sorted(maps.Keys(files[item.ID])), func(file string) bool { return isBookkeeping(p, file) })
		undeclared := slices.DeleteFunc(slices.Clone(changed), func(file string) bool { return len(item.Declared()) == 0 || item.Declares(file) })
		histories[item.ID] = ItemHistory{item.ID, counts[item.ID], changed, undeclared}
	}
	return histories, nil
}

// whileNewest keeps the commits, newest first, from the one that added another tool's plan until that tool began its next.
// Each plan has the same ids, so any other commit that names T001 means another task.
func whileNewest(file string, commits []gitops.Commit, changes map[gitops.OID][]gitops.Change) []gitops.Commit {
	var kept []gitops.Commit
	for _, commit := range commits {
		kept = append(kept, commit)
		var added []string
		for _, change := range changes[commit.ID] {
			if !change.Old.Exists() && formats.ToolName(change.Path) == formats.ToolName(file) {
				added = append(added, change.Path)
			}
		}
		if slices.Contains(added, file) {
			break
		}
		if len(added) > 0 {
			kept = nil
		}
	}
	return kept
}

// markReused notes the ids whose earlier plan a commit deleted: older commits that name them mean that one.
func markReused(written *prd.Plan, changes []gitops.Change, reused map[string]bool) {
	for _, change := range changes {
		if change.New.Exists() || !formats.IsPlanFile(change.Path) {
			continue
		}
		for _, item := range written.Items {
			moved := slices.ContainsFunc(changes, func(c gitops.Change) bool { return c.Path == item.Source && c.New.Exists() })
			if hadItsPlace(change.Path, item) && !moved {
				reused[item.ID] = true
			}
		}
	}
}

func isBookkeeping(p *gates.Project, file string) bool {
	return formats.ToolFolderOf(file) != "" || p.Config().IsShared(file) || p.Config().Ignores(file)
}
