package runner

import (
	"time"

	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/cmd/git-gm/internal/runner/attempts"
	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/prd"
)

// itemState is what one run leaves the next about an item. Its loss costs at most one more agent.
type itemState struct {
	// Subject tells the item from an earlier one with its id.
	Subject string `json:"subject"`
	// NewLane is set while a lane is being made, and nobody works in it yet.
	NewLane *laneNames `json:"making,omitempty"`
	// Completion is set from an agent's report that the item is complete until the verdict on that.
	Completion *completion `json:"claimed,omitempty"`
	// Question is set from an agent's question to the user until the next agent's report.
	Question *question `json:"asked,omitempty"`
	// HasPassed is set while the item's work has passed, and only a conflict keeps it from being merged.
	HasPassed bool `json:"passed,omitempty"`
	// Merge is set from a conflict until an agent has resolved it.
	Merge *pendingMerge `json:"merging,omitempty"`
	// SeenHandover is the id of the last finish, run by an agent itself, that a run acted on or overruled.
	SeenHandover string `json:"answered,omitempty"`
	// CheckoutChanged lists the files of the user's checkout that changed while its agents were at work.
	CheckoutChanged []string `json:"in_checkout,omitempty"`
	// Handoff tells the next agent what came before it.
	Handoff string `json:"handoff,omitempty"`
	// Outcome is that of the last run that took the item to an end, at Ended.
	Outcome Outcome   `json:"outcome"`
	Ended   time.Time `json:"ended"`
}

type question struct {
	Text string `json:"text"`
	Log  string `json:"log"`
	// Answers counts those that the item had before.
	Answers int `json:"answers"`
}

// completion is an agent's report that an item is complete.
type completion struct {
	// Attempt is that of the agent who reported it, if one did.
	Attempt  string `json:"attempt"`
	Report   string `json:"report"`
	NoChange string `json:"no_change"`
}

func journalOf(p *gates.Project) journal.Journal { return journal.At(p.Repo().Store.StateDir()) }

func itemStateRecord(planName, id string) string {
	return attempts.ItemFolder(labelOf(planName, id)) + "/memo"
}

func loadItemState(j journal.Journal, planName string, item prd.Item) itemState {
	state := journal.Load[itemState](j, itemStateRecord(planName, item.ID))
	if subject := ledger.TaskOf(item).Subject; state.Subject != subject {
		return itemState{Subject: subject, NewLane: state.NewLane}
	}
	return state
}

func (j *job) saveState() error {
	return journal.Update(j.run.journal, itemStateRecord(j.run.planName, j.item.ID), func(stored *itemState) { *stored = j.state })
}
