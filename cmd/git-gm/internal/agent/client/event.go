package client

// Kind is a moment in an agent's work.
type Kind string

// The kinds of event.
const (
	Start      Kind = "start"
	Compacting Kind = "compacting"
	BeforeTool Kind = "before-tool"
	AfterTool  Kind = "after-tool"
	HandIn     Kind = "hand-in" // it calls a task done, or goes idle; this can be held like a stop
	Stop       Kind = "stop"
	CutOff     Kind = "cut-off"  // it was stopped, as by a rate limit, and cannot be held
	Removing   Kind = "removing" // the client is about to remove a worktree
	End        Kind = "end"
	Unused     Kind = "unused" // known, and of no concern
)

// EndsTurn reports whether none of the agent's tools is still to run.
func (k Kind) EndsTurn() bool { return k == Stop || k == CutOff || k == End }

// Class is what a tool does.
type Class int

// The classes. A tool that a client does not list gets one by its name.
const (
	Looks   Class = iota // fills the context, or starts more work
	Edits                // writes files that its input names
	Runs                 // runs a command that may change anything
	Saves                // commits, pushes or records
	Reports              // speaks to the user or the parent agent, or ends work
	Unknown              // may do any of that
)

// Event is what a client tells a hook.
type Event struct {
	Kind Kind
	// Name is the client's own word for it.
	Name string
	// Session and Subagent identify the agent. Parent is the session of a subagent's parent.
	Session, Subagent, Parent string
	// Aliases are further sessions under which this agent's tools may be sent.
	Aliases []string
	// LooseSubagent is set at the end of a subagent whose tools may have come as a session that names no parent.
	LooseSubagent bool
	// Teammate is set for an agent that another leads, even if it has a session of its own.
	Teammate bool
	// Window is the size of the model's context in tokens, if the client sends it.
	Window int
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
	Removal        Removal
}

// Removal says which worktrees may be about to go.
type Removal struct {
	// Folders go with all that is in them. They are absolute or from the event's, and may be patterns.
	Folders []string
	// Names are worktrees as git takes them, by the last parts of their path.
	Names []string
	// Own is set for the worktree in which the agent stands, and Any where only the shell knows which.
	Own, Any bool
	// Branches is set when their branches may go too.
	Branches bool
}

// IsZero reports whether no worktree can go.
func (r Removal) IsZero() bool { return len(r.Folders) == 0 && !r.Own && !r.Any }

// Reply is the hook's answer. The zero value lets the agent go on in silence.
type Reply struct {
	// Refusal, if any, refuses the tool or holds the stop, and tells the agent why.
	Refusal string
	// Context is for the agent, and Notice for the person.
	Context, Notice string
}
