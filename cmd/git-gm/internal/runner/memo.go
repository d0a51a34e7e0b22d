package runner

import (
	"errors"
	"path/filepath"
	"time"

	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gitops/store"
	"gitgm/prd"
)

// memo is what one run leaves the next about an item. Its loss costs at most an agent's turn.
type memo struct {
	// Subject tells the item from an earlier one with its id.
	Subject string `json:"subject"`
	// Making is set while a lane is being made, and nobody works in it yet.
	Making *place `json:"making,omitempty"`
	// Claimed is set from an agent's report that the item is complete until the verdict on that.
	Claimed *completion `json:"claimed,omitempty"`
	// Asked is set from an agent's question to the user until the next agent's report.
	Asked *question `json:"asked,omitempty"`
	// Answered is the agent's own finish that a run last acted on, or overruled.
	Answered string `json:"answered,omitempty"`
	// InCheckout lists the files of the user's checkout that changed while its agents were at work.
	InCheckout []string `json:"in_checkout,omitempty"`
	// Handoff is for the next agent.
	Handoff string `json:"handoff,omitempty"`
	// Outcome is that of the last run that took the item to an end, at Ended.
	Outcome Outcome   `json:"outcome"`
	Ended   time.Time `json:"ended"`
}

type place struct {
	Dir    string `json:"dir"`
	Branch string `json:"branch"`
}

type question struct {
	Text string `json:"text"`
	Log  string `json:"log"`
	// Answers counts those that the item had before.
	Answers int `json:"answers"`
}

type completion struct {
	// Attempt is that of the agent who reported it, if one did.
	Attempt  string `json:"attempt"`
	Report   string `json:"report"`
	NoChange string `json:"no_change"`
}

func journalOf(p *gates.Project) journal.Journal { return journal.At(p.Repo().Store.StateDir()) }

// folderOf names an item's records in the state folder, whatever its id holds.
func folderOf(id string) string { return "run/items/" + journal.AgentKey(id) }

func loadMemo(j journal.Journal, item prd.Item) memo {
	kept := journal.Load[memo](j, folderOf(item.ID)+"/memo")
	if subject := ledger.TaskOf(item).Subject; kept.Subject != subject {
		return memo{Subject: subject, Making: kept.Making}
	}
	return kept
}

func (r *run) storeMemo(id string, now memo) error {
	return journal.Update(r.journal, folderOf(id)+"/memo", func(kept *memo) { *kept = now })
}

// take locks an item against other runs in this clone, and returns nil if one has it. Claims keep out those in other clones.
func (r *run) take(id string) (unlock func(), err error) {
	unlock, err = store.LockFile(filepath.Join(r.state, folderOf(id), "runner.lock")).Try()
	if errors.Is(err, store.ErrLocked) {
		return nil, nil
	}
	return unlock, err
}
