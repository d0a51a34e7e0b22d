package ghapp

import "fmt"

// Repository is one repository, as one installation of the App sees it.
type Repository struct {
	Installation int64 `json:"installation"`
	// ID is 0 in a task that is about all of an installation's repositories.
	ID int64 `json:"id"`
	// Name is owner/name.
	Name string `json:"name,omitempty"`
}

// Key names the repository for good: a rename keeps it, and no other installation has it.
func (r Repository) Key() string { return fmt.Sprintf("%d/%d", r.Installation, r.ID) }

// Kind says what a task asks for.
type Kind string

// The kinds of task.
const (
	PullChanged Kind = "pull"    // look at pull request Number
	HeadPushed  Kind = "head"    // look for the pull request whose head is Head
	BranchMoved Kind = "branch"  // Branch moved, and may be a base
	Rerun       Kind = "rerun"   // write Head's checks anew
	Allow       Kind = "allow"   // Sender pressed Button on Head
	MergeGroup  Kind = "group"   // check Head, the tip of the merge queue's Branch
	Refresh     Kind = "refresh" // catch up on whatever was missed
	Forget      Kind = "forget"  // delete all that is kept about the repository
)

// Task is what one delivery asks for. It only says where to look: the facts
// are read from GitHub when it is processed, so tasks may repeat, and come in
// any order. It holds no secret and no content, and may be stored as JSON.
type Task struct {
	Kind       Kind       `json:"kind"`
	Delivery   string     `json:"delivery,omitempty"`
	Repository Repository `json:"repository"`
	Number     int        `json:"number,omitempty"`
	Head       string     `json:"head,omitempty"`
	// Before is the commit that Head replaced, or that a merge group builds on.
	Before string `json:"before,omitempty"`
	Branch string `json:"branch,omitempty"`
	// Base is the branch that a merge group merges into.
	Base   string `json:"base,omitempty"`
	Sender string `json:"sender,omitempty"`
	Button string `json:"button,omitempty"`
}
