package beads

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"gitgm/prd"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/prose"
)

func read(r *format.Reader, name format.Name) (*parsed.Plan, error) {
	text, found, err := r.ReadData(name.File)
	if !found || err != nil {
		return &parsed.Plan{}, err
	}
	issues, err := parseIssues(text)
	if err != nil {
		return nil, format.InFile(name.File, err)
	}
	g := newGraph(issues)
	plan := &parsed.Plan{Sources: []string{name.File}}
	items := make(map[*issue]*parsed.Item, len(issues))
	for _, i := range issues {
		items[i] = g.item(i, name.File, r.IsAhead)
		plan.Items = append(plan.Items, items[i])
	}
	for _, i := range issues {
		waitForChildren(i, items)
	}
	return plan, nil
}

func (g graph) item(i *issue, file string, isAhead func(time.Time) bool) *parsed.Item {
	item := &parsed.Item{DependsByID: true, Item: prd.Item{
		ID: i.id, Subject: prose.OneLine(i.title), Status: prd.Pending, Priority: i.priority,
		Text: i.text(), Acceptance: prose.ListEntries(i.acceptance), Source: file, Line: i.line,
	}}
	switch i.status {
	case closed:
		item.Status = prd.Completed
	case inProgress:
		item.Status = prd.InProgress
	}
	for _, hold := range i.holds(isAhead) {
		item.Holds = append(item.Holds, parsed.Hold{Hold: hold})
	}
	item.ChooseHold()
	if item.Done() || item.IsSetAside() {
		// Most of an export is like this. Its paths are not worth the search, and a cycle in it holds nothing up.
		item.FilesFromText = true
		item.Implied = idsOf(g.statedBlockers(i))
		return item
	}
	item.TakePathsFrom(strings.Join([]string{i.title, i.description, i.design, i.acceptance, i.notes}, "\n"))
	item.BlockedBy = idsOf(slices.Concat(g.statedBlockers(i), g.inheritedBlockers(i)))
	return item
}

// waitForChildren makes an open issue come after its children. While one of them is put off, so is the issue.
// It leaves Held as it is, so that the order of the lines does not matter.
func waitForChildren(i *issue, items map[*issue]*parsed.Item) {
	item := items[i]
	if item.Done() {
		return
	}
	for _, child := range i.children {
		if !items[child].IsSetAside() {
			item.Implied = append(item.Implied, child.id)
		}
	}
	if item.Held.Reason != prd.Deferred && item.Held.Reason != prd.Backlog {
		return
	}
	hold := item.Held
	hold.Word = fmt.Sprintf("%s, of its part %s", hold.Word, i.id)
	for _, ancestor := range i.ancestors {
		items[ancestor].Holds = append(items[ancestor].Holds, parsed.Hold{Hold: hold})
	}
}

// text is what an agent is told of the issue.
func (i *issue) text() string {
	var children []string
	for _, child := range i.children {
		children = append(children, fmt.Sprintf("- %s: %s", child.id, prose.OneLine(child.title)))
	}
	var parent string
	if len(i.ancestors) > 0 {
		parent = i.ancestors[0].id + ": " + i.ancestors[0].title
	}
	return parsed.JoinSections(
		parsed.Section{Text: i.description},
		parsed.Section{Title: "Design", Text: i.design},
		parsed.Section{Title: "Notes", Text: i.notes},
		parsed.Section{Title: "Part of", Text: parent},
		parsed.Section{Title: "Its parts are items of their own. Do only what they leave undone", Text: strings.Join(children, "\n")},
	)
}
