package planning

import (
	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/prd"
)

// Item is an item as reports show it.
type Item struct {
	ID        string     `json:"id"`
	Subject   string     `json:"subject"`
	Status    prd.Status `json:"status"`
	BlockedBy []string   `json:"blockedBy"`
	// State tells apart what Status does not, and Why says what else is known of it.
	State claims.State `json:"state"`
	Why   string       `json:"why"`
	// Lane holds the item's claim, or its finished work while Unlanded says that the base lacks that.
	Lane     string `json:"lane"`
	Unlanded bool   `json:"unlanded"`
	// Waiting is the part of BlockedBy that is not done.
	Waiting    []string `json:"waiting"`
	Files      []string `json:"files"`
	Reads      []string `json:"reads"`
	Resources  []string `json:"resources"`
	Acceptance []string `json:"acceptance"`
	Verify     string   `json:"verify"`
	Category   string   `json:"category"`
	Source     string   `json:"source"`
	Line       int      `json:"line"`
}

// Listing is some of a plan's items, with the faults found in reading it.
type Listing struct {
	// Plan names the plan of another tool, if the items are of one.
	Plan     string          `json:"plan,omitempty"`
	Items    []Item          `json:"items"`
	Held     []HeldItem      `json:"held"`
	Findings []gates.Finding `json:"findings"`
}

// Describe readies items of a plan for a report.
func Describe(p *gates.Project, from *prd.Plan, items []prd.Item) *Listing {
	described := &Listing{Plan: p.PlanName(), Held: HeldItems(from), Findings: planProblems(p, from)}
	states := p.Claims().States(from)
	for _, it := range items {
		item := Item{
			ID: it.ID, Subject: it.Subject, Status: it.Status, BlockedBy: it.BlockedBy, Files: it.Files, Reads: it.Reads,
			Resources: it.Resources, Acceptance: it.Acceptance, Verify: it.Verify, Category: it.Category, Source: it.Source, Line: it.Line,
		}
		now := states[it.ID]
		item.State = now.State
		item.Why = now.Why()
		item.Lane = now.Lane
		item.Unlanded = now.State == claims.Finished
		if !it.Done() {
			item.Waiting = from.Waiting(it.ID)
		}
		described.Items = append(described.Items, item)
	}
	return described
}
