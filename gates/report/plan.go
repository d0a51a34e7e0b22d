package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/phrase"
	"gitgm/gates/planning"
	"gitgm/prd"
)

// PlanItems writes items as a table or JSON. none is the text for no items.
func PlanItems(w io.Writer, items *planning.Listing, none string, opts Options) error {
	if opts.Format == JSON {
		return Object(w, items)
	}
	text := opts.Prose(none)
	if len(items.Items) > 0 {
		rows := [][]string{{"ID", "STATUS", "SUBJECT"}}
		for _, item := range items.Items {
			rows = append(rows, []string{item.ID, statusText(item), opts.clipped(item.Subject)})
		}
		text = opts.Table(rows) + opts.whyText(items.Items)
		if items.Plan != "" {
			text = opts.Table([][]string{{"plan", items.Plan}}) + "\n" + text
		}
	}
	return write(w, text+opts.Held(items.Held)+opts.planFindings(items.Findings))
}

func statusText(item planning.Item) string {
	switch {
	case item.State == claims.Held:
		return "held"
	case item.State == claims.Lost:
		return "open again"
	case item.State == claims.Finished:
		return "finished in " + item.Lane + ", not yet in the base"
	case item.State == claims.InProgress && item.Lane != "":
		return "in progress in " + item.Lane
	case item.State == claims.Pending && len(item.Waiting) > 0:
		return "waits for " + phrase.Some(item.Waiting)
	}
	return strings.ReplaceAll(string(item.Status), "_", " ")
}

// whyText says why items are open again or not in the base. For those that are complete, only --verbose does.
func (o Options) whyText(items []planning.Item) string {
	var rows [][]string
	for _, item := range items {
		isOver := item.State == claims.Landed || item.State == claims.Done
		isShown := item.State != claims.Held && (!isOver || o.Verbose)
		if item.Why != "" && isShown {
			rows = append(rows, []string{item.ID, item.Why})
		}
	}
	if len(rows) == 0 {
		return ""
	}
	return "\n" + o.Table(rows)
}

func (o Options) clipped(text string) string {
	const most = 80
	if runes := []rune(text); len(runes) > most && !o.Verbose {
		return string(runes[:most-3]) + "..."
	}
	return text
}

func (o Options) planFindings(findings []gates.Finding) string {
	if len(findings) == 0 {
		return ""
	}
	return "\n" + o.findingsText(findings)
}

// PlanWaves writes a schedule, as text or JSON.
func PlanWaves(w io.Writer, waves *planning.Schedule, opts Options) error {
	if opts.Format == JSON {
		return Object(w, waves)
	}
	var rows, deferred [][]string
	for i, wave := range waves.Waves {
		rows = append(rows, []string{fmt.Sprint("wave ", i+1), strings.Join(wave, ", ")})
	}
	text := opts.Table(rows)
	if len(rows)+len(waves.Deferred) == 0 {
		text = "nothing is left to schedule\n"
	}
	blind := func(d planning.Deferral) bool { return d.Cause == prd.NoFiles }
	alone := 0
	for _, d := range waves.Deferred {
		if blind(d) {
			alone++
		}
		if !blind(d) || alone <= maxInGroup || opts.Verbose {
			deferred = append(deferred, []string{d.Item + " after " + d.After, d.Reason})
		}
	}
	if len(deferred) > 0 {
		text += "\n" + opts.Table(deferred)
	}
	if slices.ContainsFunc(waves.Deferred, blind) {
		text += opts.Prose("", phrase.Count(alone, "item")+" gave way because an item names no files: declare them with plan edit ID --files, or pass --assume-independent")
	}
	text = strings.TrimPrefix(text+opts.Held(waves.Held)+opts.planFindings(waves.Findings), "\n")
	if waves.Share != nil {
		text = strings.TrimRight(text, "\n") + "\n\n" + opts.sharing(waves)
	}
	return write(w, text)
}

// PlanTree draws the plan as text: under each item, those that wait for it. An
// item with several dependencies stands under the last, and names the others.
func PlanTree(items []planning.Item, opts Options) string {
	known := map[string]bool{}
	for _, item := range items {
		known[item.ID] = true
	}
	under := map[string][]int{}
	others := make([][]string, len(items))
	for i, item := range items {
		parent := ""
		others[i] = slices.DeleteFunc(slices.Clone(item.BlockedBy), func(id string) bool { return !known[id] })
		if len(others[i]) > 0 {
			parent = others[i][len(others[i])-1]
			others[i] = others[i][:len(others[i])-1]
		}
		under[parent] = append(under[parent], i)
	}
	marks := map[prd.Status]string{prd.Pending: "[ ]", prd.InProgress: "[~]", prd.Completed: "[x]"}
	var text strings.Builder
	drawn := make([]bool, len(items))
	var draw func(i, depth int)
	draw = func(i, depth int) {
		if drawn[i] {
			return
		}
		const deepest = 20 // so that a long chain stays on the screen
		margin := strings.Repeat("  ", min(depth, deepest))
		line := opts.clipped(items[i].Subject)
		drawn[i] = true
		if depth == 0 || depth > deepest {
			others[i] = items[i].BlockedBy
		}
		if len(others[i]) > 0 {
			line += "  (needs " + strings.Join(others[i], ", ") + ")"
		}
		mark := marks[items[i].Status]
		if items[i].State == claims.Held {
			mark = "[-]"
			line += "  (held)"
		}
		text.WriteString(opts.hanging(margin+mark+" "+Plain(items[i].ID)+"  ", Plain(line), margin+"    "))
		for _, next := range under[items[i].ID] {
			draw(next, depth+1)
		}
	}
	for _, i := range under[""] {
		draw(i, 0)
	}
	for i := range items { // those in a cycle
		draw(i, 0)
	}
	return text.String()
}

// planLine is the last line of a status, or empty when there is no plan.
func (o Options) planLine(plan planning.Summary) string {
	if plan.Error != "" {
		return o.Table([][]string{{"plan", "cannot be read: " + plan.Error}})
	}
	if len(plan.Sources) == 0 {
		return ""
	}
	facts := []string{fmt.Sprintf("%d of %d done", plan.Done, plan.Total)}
	if plan.Name != "" {
		facts = append([]string{plan.Name}, facts...)
	}
	var unlanded []string
	for _, work := range plan.Unlanded {
		unlanded = append(unlanded, work.Item)
	}
	if len(unlanded) > 0 {
		facts = append(facts, "not yet in the base: "+phrase.Some(unlanded))
	}
	if len(plan.Lost) > 0 {
		facts = append(facts, "work lost, open again: "+phrase.Some(plan.Lost))
	}
	if len(plan.OnHold) > 0 {
		facts = append(facts, "held: "+phrase.Some(plan.OnHold))
	}
	if len(plan.InProgress) > 0 {
		facts = append(facts, "in progress: "+phrase.Some(plan.InProgress))
	}
	if len(plan.Ready) > 0 {
		facts = append(facts, "ready next: "+phrase.Some(plan.Ready))
	}
	if plan.Faults > 0 {
		facts = append(facts, phrase.Count(plan.Faults, "fault")+" (plan check shows all)")
	}
	return o.Table([][]string{{"plan", strings.Join(facts, " · ")}})
}
