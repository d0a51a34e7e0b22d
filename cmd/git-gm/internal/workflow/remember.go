package workflow

import (
	"os"
	"os/exec"
	"slices"

	"gitgm/gates"
	"gitgm/gates/memory"
)

// FlushFlag makes "git gm remember" only write the memories that wait.
const FlushFlag = "flush"

// Remember returns as soon as a text is safe on disk. A process of its own writes the ledger. Kind may be empty.
func Remember(project *gates.Project, text, kind string) (memory.Memory, error) {
	kept, err := project.Memory().Accept(text, kind)
	if err != nil {
		return kept, err
	}
	if startFlush(project) != nil {
		// Should this fail too, recall still sees the text, and the next flush writes it.
		_ = project.Memory().Flush()
	}
	return kept, nil
}

// Memories are the answer of remember, recall and forget.
type Memories struct {
	Memories []memory.Memory `json:"memories"`
}

// Recall returns the best memories for some words. The kind "" is any, and the limit 0 is none.
func Recall(project *gates.Project, words, kind string, limit int) (*Memories, error) {
	found, err := project.Memory().Recall(words)
	found = slices.DeleteFunc(found, func(m memory.Memory) bool { return kind != "" && m.Kind != kind })
	if limit > 0 {
		found = found[:min(len(found), limit)]
	}
	return &Memories{found}, err
}

func startFlush(project *gates.Project) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	cmd := exec.Command(self, "remember", "--"+FlushFlag) //nolint:noctx // it must outlive its caller
	cmd.Dir = project.Repo().Root
	if cmd.Dir == "" {
		cmd.Dir = project.Repo().GitDir
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	// A server must reap its children.
	go func() { _ = cmd.Wait() }()
	return nil
}
