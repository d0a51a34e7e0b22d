package plan

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gitgm/gates/internal/gate"
	"gitgm/gates/plansource"
	"gitgm/gates/step"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// Faults returns all that is wrong with a plan.
func Faults(s *gate.Inputs, p *prd.Plan) []gate.Finding { return faults(s, p, p.Batches()) }

// OpenFaults is Faults without the waves that are history.
func OpenFaults(s *gate.Inputs, p *prd.Plan) []gate.Finding {
	return faults(s, p, slices.DeleteFunc(p.Batches(), func(b prd.Batch) bool { return countOpen(b.Items...) == 0 }))
}

func faults(s *gate.Inputs, p *prd.Plan, batches []prd.Batch) []gate.Finding {
	findings := Problems(p)
	conflicts := p.Conflicts(slices.DeleteFunc(slices.Clone(batches), isMarked), s.Config.WaveOptions())
	for _, batch := range batches {
		if isMarked(batch) {
			findings = append(findings, falseMarks(batch, s.Config.WaveOptions())...)
			continue
		}
		for _, conflict := range conflicts[0] {
			findings = append(findings, falseParallel(p, batch, conflict))
		}
		conflicts = conflicts[1:]
		for _, item := range batch.Items {
			findings = append(findings, tooEarly(p, item)...)
		}
		if len(batch.Items) > s.Config.WaveSize {
			findings = append(findings, tooWide(batch, s.Config.WaveSize))
		}
	}
	return findings
}

// Problems returns the faults that were found in reading a plan.
func Problems(p *prd.Plan) []gate.Finding {
	var findings []gate.Finding
	for _, problem := range p.Problems {
		finding := gate.Finding{Rule: Invalid.ID, Path: problem.File, Line: problem.Line, Message: problem.Cause}
		finding.Next = step.Say("correct the item in %s", step.QuotePath(problem.File))
		item, _ := p.Item(problem.Item)
		switch problem.Kind {
		case prd.Cycle:
			finding.Rule = Cycle.ID
			finding.Next = step.Say("drop one of those dependencies from %s", step.QuotePath(problem.File))
			for _, id := range slices.Sorted(slices.Values(problem.Ring)) {
				member, _ := p.Item(id)
				finding.Related = append(finding.Related, placeOf(member))
			}
		case prd.Loose:
			finding.Rule = Format.ID
			finding.Next = step.Say("put quotes around that line's value, or correct its spaces and indentation")
		case prd.Prose:
			finding.Rule = Format.ID
			finding.Next = step.Say(`start each task's line with "- [ ]" and its number, as %s writes them`, formats.ToolName(problem.File))
			if formats.IsOwnPlanFile(problem.File) {
				finding.Next = step.Say(`start each task's line with "- [ ]"`).Or(step.GM("plan", "add", "ID", "SUBJECT"))
			}
		case prd.Outside, prd.Repeated:
			finding.Level = gate.Warning
		case prd.Unresolved:
			finding.Level = gate.Warning
			finding.Next = step.Say("name the item by its id or its present subject in %s", step.QuotePath(problem.File))
			// The edit would also drop a wait for something outside.
			if p.CanEdit(item) && !item.IsHeld() {
				finding.Next = step.Join(finding.Next, step.Say("; if no item is meant").Run(plansource.WaitForOthers(p, item, "")))
			}
		case prd.Remark:
			finding.Level = gate.Note
			finding.Next = step.Say("if an item is meant, name it by its id in %s", step.QuotePath(problem.File))
		case prd.Reopened:
			finding.Level = gate.Note
			finding.Next = step.Say("if it is the same work").Run(step.GM("plan", "edit", item.ID, "--formerly", problem.Formerly))
			if !formats.IsOwnPlanFile(problem.File) {
				finding.Next = step.Say("if it is the same work").Run(step.GM("finish", item.ID, "--no-change", step.Blank))
			}
		case prd.OddStatus:
			finding.Rule = Held.ID
			finding.Next = plansource.LiftHold(p, item)
		case prd.Deleted:
			finding.Level = gate.Note
			finding.Next = step.Say("if that id is mistyped, correct it in %s", step.QuotePath(problem.File))
		}
		if item.Done() {
			finding.Level = finding.Level.AtMost(gate.Warning)
		}
		findings = append(findings, finding)
	}
	return findings
}

func falseParallel(p *prd.Plan, batch prd.Batch, conflict prd.Conflict) gate.Finding {
	item, _ := p.Item(conflict.Item)
	other, _ := p.Item(conflict.Other)
	finding := gate.Finding{
		Rule: FalseParallel.ID, Path: item.Source, Line: item.Line,
		Message: fmt.Sprintf("%s, yet both are in %s", conflict, nameOf(batch)),
		Next:    step.Say("move one to a later wave; for a schedule that holds").Run(step.GM("plan", "waves")),
		Related: []gate.Related{placeOf(other), placeOf(item)},
	}
	if conflict.Reason == prd.SameFile || conflict.Reason == prd.ReadsWritten {
		finding.Related = append(finding.Related, gate.Related{Item: other.ID, Path: conflict.On})
	}
	if conflict.FromDiff {
		finding.Message += "; the plan does not declare that, but a lane's diff shows it"
	}
	switch countOpen(item, other) {
	case 2:
		finding.Next = separate(p, batch, conflict).Else(finding.Next)
	case 0:
		finding.Level = gate.Warning
		finding.Next = step.Say("both are done: make sure that neither undid the other's work")
	case 1:
		finding.Level = gate.Warning
		finding.Next = step.Say("one is done: start the other from work that includes it")
	}
	return finding
}

// separate returns the edit that moves the later of two items to the next wave, if there is one.
func separate(p *prd.Plan, batch prd.Batch, conflict prd.Conflict) step.Step {
	later, _ := p.Item(conflict.Other)
	if conflict.Reason == prd.Waits {
		later, _ = p.Item(conflict.Item)
	}
	wave, err := strconv.Atoi(batch.Wave)
	if err != nil || !p.CanEdit(later) || later.Status != prd.Pending {
		return step.Step{}
	}
	return moveToWave(later, wave+1)
}

// tooEarly reports an item whose wave comes before that of one that it waits for, as it may once that one has been moved.
func tooEarly(p *prd.Plan, item prd.Item) []gate.Finding {
	wave, err := strconv.Atoi(item.Wave)
	if err != nil || item.Done() {
		return nil
	}
	var last prd.Item
	for _, id := range p.Waiting(item.ID) {
		other, _ := p.Item(id)
		if theirs, err := strconv.Atoi(other.Wave); err == nil && other.Phase == item.Phase && theirs > wave {
			last = other
			wave = theirs
		}
	}
	if last.ID == "" {
		return nil
	}
	finding := gate.Finding{
		Rule: FalseParallel.ID, Path: item.Source, Line: item.Line, Related: []gate.Related{placeOf(item), placeOf(last)},
		Message: fmt.Sprintf("%s is in wave %s, yet waits for %s, which is in wave %s", item.ID, item.Wave, last.ID, last.Wave),
		Next:    step.Say("move it to a later wave; for a schedule that holds").Run(step.GM("plan", "waves")),
	}
	if p.CanEdit(item) {
		finding.Next = moveToWave(item, wave+1)
	}
	return []gate.Finding{finding}
}

func moveToWave(item prd.Item, wave int) step.Step {
	return step.GM("plan", "edit", item.ID, "--wave", strconv.Itoa(wave))
}

func tooWide(batch prd.Batch, size int) gate.Finding {
	finding := gate.Finding{
		Rule: WaveSize.ID, Path: batch.Items[size].Source, Line: batch.Items[size].Line, About: batch.Phase + " " + batch.Wave,
		Next: step.Say("move some to a later wave, or raise wave-size in .gm.yml"),
	}
	const named = 8
	var ids []string
	for i, item := range batch.Items {
		finding.Related = append(finding.Related, placeOf(item))
		if i < named {
			ids = append(ids, item.ID)
		} else if i == named {
			ids = append(ids, "...")
		}
	}
	finding.Message = fmt.Sprintf("%s holds %d items, and %d may run at once: %s", nameOf(batch), len(batch.Items), size, strings.Join(ids, ", "))
	if countOpen(batch.Items...) <= size {
		finding.Level = gate.Note
	}
	return finding
}

func nameOf(batch prd.Batch) string {
	if batch.Phase == "" {
		return "wave " + batch.Wave
	}
	return fmt.Sprintf("wave %s of phase %s", batch.Wave, batch.Phase)
}

func placeOf(item prd.Item) gate.Related {
	return gate.Related{Item: item.ID, Path: item.Source, Line: item.Line}
}

func countOpen(items ...prd.Item) (open int) {
	for _, item := range items {
		if !item.Done() {
			open++
		}
	}
	return open
}
