package ghapp

import (
	"fmt"
	"slices"
	"strings"
)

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
	LedgerMoved Kind = "ledger"  // the ledger was pushed to
	Rerun       Kind = "rerun"   // write Head's checks anew
	Allow       Kind = "allow"   // Sender pressed Button on Head
	MergeGroup  Kind = "group"   // check Head, the tip of the merge queue's Branch
	Refresh     Kind = "refresh" // catch up on whatever was missed
	Write       Kind = "write"   // go on with the writes that had to wait
	Forget      Kind = "forget"  // delete all that is kept about the repository
)

// Task is what one delivery asks for. It only says where to look: the facts
// are read from GitHub when it is processed, so tasks may repeat, and come in
// any order. It holds no secret and no content, and may be stored as JSON.
type Task struct {
	Kind       Kind       `json:"kind"`
	Delivery   string     `json:"delivery,omitempty"`
	Repository Repository `json:"repository"`
	// CloneURL is where the event says that git finds the repository. It counts only on GitHub's own host.
	CloneURL string `json:"clone_url,omitempty"`
	Number   int    `json:"number,omitempty"`
	Head     string `json:"head,omitempty"`
	// Before is the commit that Head replaced, or that a merge group builds on.
	Before string `json:"before,omitempty"`
	Branch string `json:"branch,omitempty"`
	// Base is the branch that a merge group merges into.
	Base   string `json:"base,omitempty"`
	Sender string `json:"sender,omitempty"`
	Button string `json:"button,omitempty"`
}

// validate refuses what could not be GitHub's, since these values go into URLs and to git.
func (t Task) validate() error {
	repo := t.Repository
	isWholeInstallation := repo.Installation > 0 && repo.Name == ""
	if t.Kind == Forget && (repo.ID > 0 || isWholeInstallation) {
		return nil
	}
	owner, name, _ := strings.Cut(repo.Name, "/")
	switch needsHead := slices.Contains([]Kind{HeadPushed, Rerun, Allow, MergeGroup}, t.Kind); {
	case repo.ID <= 0 || !isName(owner) || !isName(name):
		return fmt.Errorf("it names no repository (id %d, name %q)", repo.ID, repo.Name)
	case t.Kind == PullChanged && t.Number <= 0:
		return fmt.Errorf("%d is not the number of a pull request", t.Number)
	case (needsHead || t.Head != "") && !isCommitID(t.Head):
		return fmt.Errorf("%q is not a commit id", t.Head)
	case t.Kind == MergeGroup && (t.Branch == "" || t.Base == ""):
		return fmt.Errorf("the group of %s has no head_ref, or no base_ref", t.Head)
	case t.Before != "" && !isCommitID(t.Before):
		return fmt.Errorf("%q is not a commit id", t.Before)
	case t.Kind == Allow && !isName(t.Sender):
		return fmt.Errorf("%q is not a login", t.Sender)
	}
	return nil
}

func isName(text string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."
	isDots := text == "." || text == ".."
	return text != "" && !isDots && strings.Trim(text, letters) == ""
}

func isCommitID(text string) bool {
	return (len(text) == 40 || len(text) == 64) && strings.Trim(text, "0123456789abcdef") == ""
}
