package ledger

import (
	"crypto/sha256"
	"fmt"

	"gitgm/gitops"
)

// Resume is what a fresh agent needs to carry on.
type Resume struct {
	Done      []string `json:"done,omitempty"`
	Task      string   `json:"task,omitempty"`
	Next      string   `json:"next,omitempty"`
	Decisions []string `json:"decisions,omitempty"`
}

// Checkpoint says where a lane's work was saved, and how to resume it.
type Checkpoint struct {
	Item    string     `json:"item,omitempty"`
	Message string     `json:"message,omitempty"`
	Commit  gitops.OID `json:"commit,omitempty"`
	Pushed  bool       `json:"pushed"`
	// Snapshot names the ref that has the work, when a commit or a push could not be made.
	Snapshot string `json:"snapshot,omitempty"`
	Resume
}

// EventType is "checkpoint".
func (Checkpoint) EventType() string { return "checkpoint" }

// Summary is a lane's account of work that passed the completion gate.
type Summary struct {
	Item    string     `json:"item,omitempty"`
	Text    string     `json:"text,omitempty"`
	Commit  gitops.OID `json:"commit,omitempty"`
	Commits int        `json:"commits"`
	Files   int        `json:"files"`
	Pushed  bool       `json:"pushed"`
}

// EventType is "summary".
func (Summary) EventType() string { return "summary" }

// Verification is a run of an item's verify command.
type Verification struct {
	Item string `json:"item"`
	// Command is known only in the clone that ran it.
	Command string `json:"command"`
	// Digest identifies the command. Other clones get it only if Committed is set.
	Digest string `json:"command_mark"`
	// Committed says that a committed plan holds the command, so that its digest gives nothing away.
	Committed bool `json:"command_committed,omitempty"`
	// Tree is the content that it ran on, and Commit where the lane stood.
	Tree     gitops.OID `json:"tree"`
	Commit   gitops.OID `json:"commit,omitempty"`
	ExitCode int        `json:"exit_code"`
	TimedOut bool       `json:"timed_out,omitempty"`
}

// EventType is "verify".
func (Verification) EventType() string { return "verify" }

// CommandDigest is a Verification's Digest.
func CommandDigest(command string) string {
	sum := sha256.Sum256([]byte(command))
	return fmt.Sprintf("%x", sum[:6])
}
