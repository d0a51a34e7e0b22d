// Package client translates between each coding agent's hook protocol and one neutral form.
// All that is particular to a client is in that client's file.
package client

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// Client is one coding agent's program.
type Client struct {
	Name string
	// Settings and Instructions are its files in a project.
	Settings, Instructions string
	// Fallback is the file that it reads in a project that has no Instructions.
	Fallback string
	// Note is what a user must do before it runs a project's hooks.
	Note string
	// Subscriptions are the events that init asks for.
	Subscriptions []string
	// Entry is what the settings list under each of those events.
	Entry func(command string) any
	// Versioned settings need "version": 1.
	Versioned bool
	// LateContext is set when nothing but a refusal reaches the agent before a tool.
	LateContext bool
	// SessionVariable, if any, names the session in the environment of the agent's commands.
	SessionVariable string

	events map[string]Kind
	// tools lists those that do more or less than look.
	tools map[string]Class
	// adjust, when not nil, amends an event from the fields that only this client sends.
	adjust func(*Event, *payload)
	encode func(*Event, Reply) any
	// sample reads one line of a transcript. It is nil if transcripts hold no usage.
	sample func(e *Event, line []byte) (sample, bool)
	// define, when not nil, finds the definition of a kind of agent.
	define func(root, kind string) Definition
}

// All lists the clients.
func All() []*Client { return []*Client{claude(), codex(), gemini(), cursor()} }

// StartedThis reports whether the environment is that of an agent's command, as far as agents mark it.
func StartedThis() bool {
	return slices.ContainsFunc(All(), func(c *Client) bool { return c.SessionVariable != "" && os.Getenv(c.SessionVariable) != "" })
}

// Names lists the clients' names.
func Names() []string {
	var names []string
	for _, c := range All() {
		names = append(names, c.Name)
	}
	return names
}

// Named returns the client with this name.
func Named(name string) (*Client, error) {
	all := All()
	if i := slices.IndexFunc(all, func(c *Client) bool { return c.Name == name }); i >= 0 {
		return all[i], nil
	}
	return nil, fmt.Errorf("unknown agent %q: choose from %s", name, strings.Join(Names(), ", "))
}

// Kind is a moment in an agent's work.
type Kind string

// The kinds of event.
const (
	Start      Kind = "start"
	Compacting Kind = "compacting"
	BeforeTool Kind = "before-tool"
	AfterTool  Kind = "after-tool"
	Stop       Kind = "stop"
	End        Kind = "end"
	Unused     Kind = "unused" // known, and of no concern
)

// Class is what a tool does.
type Class int

// The classes. A tool that is not listed looks.
const (
	Looks   Class = iota
	Edits         // writes files that its input names
	Runs          // runs a command that may change anything
	Saves         // commits, pushes or records
	Reports       // speaks to the user or the parent agent
)

// Event is what a client tells a hook.
type Event struct {
	Kind Kind
	// Name is the client's own word for it.
	Name string
	// Session and Subagent identify the agent. Parent is the session of a subagent's parent.
	Session, Subagent, Parent string
	// AgentKind names the agent's definition.
	AgentKind              string
	Dir, Transcript, Model string
	// Project is the folder that the session began in, where Dir may have left it.
	Project string
	// Planning is set when the client lets the agent change nothing for now.
	Planning bool
	// Alone is set when the client says that none of the agent's subagents is at work.
	Alone bool
	Tool  Tool
	// LastMessage is what the agent said as it stopped.
	LastMessage string
}

// Tool is one call of a tool.
type Tool struct {
	Name  string
	Class Class
	Edits []Edit
	// MayWrite is set when files other than those of Edits may change.
	MayWrite bool
	// Dirs are the other folders that a command works in: absolute, or from the event's.
	Dirs []string
	// Background is set when a command goes on after the call has ended.
	Background bool
	// Checkpoints is set when it runs git gm's checkpoint.
	Checkpoints bool
	// Command is a shell tool's text, and CheckpointArgs the words after "checkpoint" in it.
	Command        string
	CheckpointArgs []string
	Output         string
	Failed         bool
}

// Reply is the hook's answer. The zero value lets the agent go on in silence.
type Reply struct {
	// Refusal, if any, refuses the tool or holds the stop, and tells the agent why.
	Refusal string
	// Context is for the agent, and Notice for the person.
	Context, Notice string
}
