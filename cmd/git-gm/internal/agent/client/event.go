package client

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
