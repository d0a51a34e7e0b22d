package ledger

import (
	"slices"
	"strings"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/landed"
	"gitgm/prd"
)

// Task says which item of the plan an event is about. An id can be used again, so it also holds digests of the item.
type Task struct {
	Item     string   `json:"item"`
	Subject  string   `json:"subject_mark"`
	Files    string   `json:"files_mark,omitempty"`
	Likeness Likeness `json:"likeness,omitzero"`
}

// TaskOf identifies an item.
func TaskOf(item prd.Item) Task {
	task := Task{Item: item.ID, Subject: subjectMark(item.Subject), Likeness: likenessOf(item)}
	if len(item.Files) > 0 && !item.OfTool {
		task.Files = markOf(strings.Join(slices.Sorted(slices.Values(item.Files)), " "))
	}
	return task
}

// Claim gives an item to the event's lane.
type Claim struct {
	Task
	// Commit is where the lane stood when its work on the item began.
	Commit gitops.OID `json:"commit,omitempty"`
	// By is the id of the lane that made this one for the item, if any.
	By string `json:"by,omitempty"`
	Override
}

// Override is what "start --force" set aside for a claim. It is zero for any other.
type Override struct {
	Why string `json:"forced,omitempty"`
	// Beside holds the ids of the items in progress that this one is not independent of.
	Beside       []string `json:"beside,omitempty"`
	PastWaveSize bool     `json:"past_wave_size,omitempty"`
}

// EventType is "claim".
func (Claim) EventType() string { return "claim" }

// Cause says why a claim ended with its item undone.
type Cause string

// The causes.
const (
	GivenUp   Cause = "given-up"
	Lost      Cause = "lost" // another clone published its claim first
	TakenOver Cause = "taken-over"
	Gone      Cause = "gone"   // its lane is no more
	Redone    Cause = "redone" // its work was lost, and the item is started again
)

// Release ends a claim, or undoes a finish.
type Release struct {
	Item string `json:"item"`
	// Ends is the id of the claim or the finish, and Holder the name of its lane.
	Ends   string `json:"ends"`
	Holder string `json:"holder"`
	Cause  Cause  `json:"cause"`
	// To names the lane that has the item now, if any.
	To string `json:"to,omitempty"`
}

// EventType is "release".
func (Release) EventType() string { return "release" }

// Finish completes an item, and ends every claim on it.
type Finish struct {
	Task
	// Commit holds the work.
	Commit gitops.OID `json:"commit,omitempty"`
	// CommitTime and Base let a clone without Commit tell that its own base lacks the work.
	CommitTime time.Time `json:"commit_time,omitzero"`
	// Base is where the base stood. It is empty if the work was merged already.
	Base gitops.OID `json:"base,omitempty"`
	// NoChange says why the item needed no commit.
	NoChange string `json:"no_change,omitempty"`
	// Work lets any clone find the work in the base, however it got there. An old finish has none.
	Work *landed.Fingerprint `json:"work,omitempty"`
	// Pushed is set when the remote that has the ledger had Commit too.
	Pushed bool `json:"pushed,omitempty"`
}

// EventType is "finish".
func (Finish) EventType() string { return "finish" }

// Replan says what became of an id in the plan.
type Replan struct {
	Task
	// Fresh makes it a new item, which inherits nothing. Otherwise it is the old one in other words.
	Fresh bool `json:"fresh,omitempty"`
	// Was is the item before it was reworded. Without it, as earlier releases wrote the event, every earlier claim and finish is meant.
	Was Task `json:"was,omitzero"`
}

// EventType is "replan".
func (Replan) EventType() string { return "replan" }
