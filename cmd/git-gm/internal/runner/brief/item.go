package brief

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/search"
	"gitgm/gitops"
	"gitgm/gitops/alnum"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// ResearchFolder holds what the researchers of a goal found.
const ResearchFolder = ".gm/research"

// instructionFiles are where projects tell agents how to work.
var instructionFiles = []string{"AGENTS.md", "CLAUDE.md", "GEMINI.md", "CONTRIBUTING.md"}

const (
	maxMemories   = 8
	maxQueryWords = 6
)

// ForItem gathers what an agent needs to know of an item. Beyond the item itself, a part that cannot be read is left out.
func ForItem(p *gates.Project, role Role, item prd.Item) Brief {
	decisions := sortDecisions(item.Decisions)
	decisions.Locked = append(decisions.Locked, Answers(p, item)...)
	task := []Section{
		{"Task " + item.ID, item.Subject + "\n\n" + item.Text},
		{"Acceptance", wholeList(item.Acceptance)},
		filesToChange(item),
		{"This command must pass", fenced(item.Verify)},
	}
	if item.IsHeld() {
		task = append(task, Section{"This item is held", "It is " + item.Held.String() + "."})
	}
	return Brief{Role: role, Task: append(task, decisions.sections()...), Context: []Section{
		{"Read first", List(readFirst(p, item))},
		{"The plan's own files", untrackedPlanNote(p, item)},
		{"What exists already", similarCode(p, item)},
		{"Before you finish", strictSteps(p)},
		{"Files that others hold: leave them alone", List(filesOfOthers(p, item))},
		Memories(p, item.Subject+" "+strings.Join(item.Files, " ")),
		{"The last checkpoint", lastCheckpoint(p, item)},
	}}
}

func filesToChange(item prd.Item) Section {
	files := wholeList(item.Files)
	if item.FilesFromText && files != "" {
		files += "\nThese are only the paths in the task's text. Change others too, where the task needs it."
	}
	return Section{"Files to change", files}
}

func fenced(text string) string {
	if text == "" {
		return ""
	}
	return "```sh\n" + text + "\n```"
}

// Answers returns what the user has answered about an item, oldest first.
func Answers(p *gates.Project, item prd.Item) []string {
	var answers []string
	decisions, _ := ledger.All[ledger.Decision](p.Ledger()) // a brief goes without what cannot be read
	for _, decision := range decisions {
		if decision.Body.Is(ledger.TaskOf(item)) {
			answers = append(answers, decision.Body.Text)
		}
	}
	return answers
}

// Memories are those that bear on a text.
func Memories(p *gates.Project, text string) Section {
	memories, _ := p.Memory().Bearing(text, maxMemories) // a brief goes without what cannot be read
	var texts []string
	for _, memory := range memories {
		texts = append(texts, memory.Text)
	}
	return Section{"What this project has learnt", List(texts)}
}

func readFirst(p *gates.Project, item prd.Item) []string {
	candidates := slices.Clone(instructionFiles)
	if plan, err := p.Plan(); err == nil {
		for _, id := range item.BlockedBy {
			before, _ := plan.Item(id)
			candidates = append(append(candidates, before.Summary), before.Files...)
		}
	}
	candidates = slices.Concat(candidates, item.Files, item.Background, []string{ResearchFolder})
	found := slices.Clone(item.Reads)
	lane, err := p.CurrentLane()
	if err != nil {
		return found
	}
	files := p.Repo().FilesAt(lane.Head)
	for _, name := range candidates {
		name = strings.TrimSuffix(strings.TrimSuffix(name, "**"), "/")
		if _, err := fs.Stat(files, name); err == nil && !slices.Contains(found, name) {
			found = append(found, name)
		}
	}
	return found
}

// untrackedPlanNote says where to read a tool's plan that git does not track, and that an agent's worktree therefore lacks.
func untrackedPlanNote(p *gates.Project, item prd.Item) string {
	folder := formats.ToolFolderOf(item.Source)
	if item.OfTool {
		folder = path.Dir(item.Source)
	}
	view, errPlan := p.Plans().Here()
	_, errFile := os.Stat(filepath.Join(p.Repo().Root, item.Source))
	if errPlan != nil || errFile == nil || folder == "" || view.BorrowedFrom() == "" {
		return ""
	}
	return fmt.Sprintf("This worktree does not hold the plan. Read any path under %s in %s, and change nothing there.", folder, view.BorrowedFrom())
}

func similarCode(p *gates.Project, item prd.Item) string {
	advice := "Before you write a function, look for it: " + code("scan", "VERB", "OBJECT") + "."
	words := strings.FieldsFunc(item.Subject, alnum.IsNot)
	words = slices.DeleteFunc(words, func(word string) bool { return len(word) < 3 })
	result, err := search.Run(p, search.Options{Words: strings.Join(words[:min(len(words), maxQueryWords)], " "), Unrecorded: true})
	if err != nil {
		return advice
	}
	var hits []string
	for _, hit := range slices.Concat(result.Hits, result.Near) {
		text := fmt.Sprintf("%s (%s:%d)", hit.Symbol, hit.Path, hit.Line)
		if hit.Lane != result.Lane {
			text += ", in the lane " + hit.Lane
		}
		hits = append(hits, text)
	}
	return List(hits) + "\n" + advice
}

// strictSteps names the records that no agent would think of, and for lack of which each item's first finish would be refused.
func strictSteps(p *gates.Project) string {
	if !p.Config().Strict() {
		return ""
	}
	return List([]string{
		"Each new function needs a scan that looked for it.",
		"Each new source file needs a record of why the language, a dependency or a table would not do: " +
			code("justify", "PATH", "--native", "TEXT", "--library", "TEXT", "--structure", "TEXT") + ".",
	})
}

// filesOfOthers lists what other lanes have claimed, and what those at work have changed.
func filesOfOthers(p *gates.Project, item prd.Item) []string {
	lanes, errLanes := p.Lanes()
	plan, errPlan := p.Plan()
	if errLanes != nil || errPlan != nil {
		return nil
	}
	var entries []string
	add := func(files []string, holder string) {
		for _, file := range files {
			entry := fmt.Sprintf("%s (%s)", file, holder)
			isEveryones := p.Config().IsShared(file) || prd.IsChangelog(file)
			if !isEveryones && !slices.Contains(entries, entry) {
				entries = append(entries, entry)
			}
		}
	}
	claims, _ := p.Claims().All() // a brief goes without what cannot be read
	var own *gitops.Lane
	for _, claim := range claims {
		if other, _ := plan.Item(claim.Item); claim.Item == item.ID {
			own = claim.Holder
		} else if claim.Lapsed == "" {
			add(other.Files, claim.LaneName())
		}
	}
	for _, lane := range lanes.List {
		if lane.Worktree.Path != "" && lane != own && lane != lanes.Current {
			changed := gitops.Paths(lane.Changes)
			add(slices.DeleteFunc(changed[:min(len(changed), maxListed)], formats.IsPlanFile), lane.Name)
		}
	}
	return entries
}

// lastCheckpoint is what an agent last recorded of the item in this lane.
func lastCheckpoint(p *gates.Project, item prd.Item) string {
	lane, err := p.CurrentLane()
	if err != nil {
		return ""
	}
	checkpoints, _ := ledger.Of[ledger.Checkpoint](p.Ledger(), lane) // a brief goes without what cannot be read
	for _, checkpoint := range slices.Backward(checkpoints) {
		var entries []string
		resume := checkpoint.Body.Resume
		for _, part := range []struct {
			label string
			texts []string
		}{{"Done", resume.Done}, {"In hand", []string{resume.Task}}, {"Next", []string{resume.Next}}, {"Decided", resume.Decisions}} {
			for _, text := range part.texts {
				if text != "" {
					entries = append(entries, part.label+": "+text)
				}
			}
		}
		if checkpoint.Body.Item == item.ID && len(entries) > 0 {
			return wholeList(entries)
		}
	}
	return ""
}
