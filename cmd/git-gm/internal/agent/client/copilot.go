package client

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/textfile"
)

// toolError stands for an ErrorOccurred that did not come from the model. Its "recoverable" is no guide: it is also set where the turn ends.
const toolError = "ToolError"

func copilot() *Client {
	events := claudeEvents()
	events["PreCompact"] = Compacting
	events["ErrorOccurred"] = CutOff
	events[toolError] = Unused
	return &Client{
		Name: "copilot", Settings: ".github/hooks/git-gm.json", Instructions: ".github/copilot-instructions.md", Versioned: true,
		Switches: []string{".github/copilot/settings.json", ".github/copilot/settings.local.json"},
		Note: "Copilot CLI runs a project's hooks only in a folder that you have trusted. " +
			"Its cloud agent is checked once .github/workflows/copilot-setup-steps.yml installs git-gm.",
		Subscriptions: []string{
			"SessionStart", "SubagentStart", "PreToolUse", "PostToolUse", "PostToolUseFailure", "PreCompact", "Stop", "SubagentStop", "ErrorOccurred", "SessionEnd",
		},
		SessionVariable: "COPILOT_AGENT_SESSION_ID",
		form:            hookForm{typed: true},
		events:          events,
		// It has two forms of event. One has Claude Code's names for most tools, and the other its own.
		tools: map[string]Class{
			"Write": Edits, "Edit": Edits, "create": Edits, "edit": Edits, "str_replace_editor": Edits, "apply_patch": Edits,
			"Bash": Runs, "bash": Runs, "powershell": Runs, "rg": Looks, "report_progress": Saves,
			// These read what a command or a subagent that is still running has answered, which may be a checkpoint.
			"read_bash": Reports, "read_powershell": Reports, "read_agent": Reports,
		},
		decode: decodeCopilot, adjust: adjustCopilot, encode: encodeCopilot, sample: sampleCopilot, define: defineCopilot,
	}
}

// copilotPayload has both forms. The one in camelCase names no event, and a subagent's start always comes in it.
type copilotPayload struct {
	payload
	Timestamp json.RawMessage
	FailedIn  string `json:"error_context"`
	Parent    string `json:"parent_agent_id"`
	Result    struct {
		Text string `json:"text_result_for_llm"`
	} `json:"tool_result"`

	SessionID, TranscriptPath, ParentAgentID, AgentName string
	OwnID                                               string `json:"agentId"`
	ToolName, StopReason, Source, Reason, ErrorContext  string
	ToolArgs                                            json.RawMessage
	ToolResult                                          *struct{ TextResultForLlm string }
	Answer                                              string `json:"response"`
}

// eventName tells the event from the fields that only it has.
func (p *copilotPayload) eventName() string {
	for _, event := range []struct {
		name string
		fits bool
	}{
		{toolError, cmp.Or(p.ErrorContext, p.FailedIn, "model_call") != "model_call"},
		{p.Event, p.Event != ""},
		{"ErrorOccurred", p.ErrorContext != ""},
		{"PostToolUse", p.ToolResult != nil},
		{"PostToolUseFailure", p.ToolName != "" && p.Error != nil},
		{"PreToolUse", p.ToolName != ""},
		{"SubagentStop", p.StopReason != "" && p.AgentName != ""},
		{"Stop", p.StopReason != ""},
		{"SubagentStart", p.AgentName != ""},
		{"PreCompact", p.Trigger != ""},
		{"SessionStart", p.Source != ""},
		{"SessionEnd", p.Reason != ""},
	} {
		if event.fits {
			return event.name
		}
	}
	return ""
}

func decodeCopilot(input []byte, p *payload) error {
	var sent copilotPayload
	err := json.Unmarshal(input, &sent)
	*p = sent.payload
	p.Event = sent.eventName()
	p.Session = cmp.Or(p.Session, sent.SessionID)
	p.AgentID = cmp.Or(p.AgentID, sent.OwnID)
	p.ParentSession = cmp.Or(sent.Parent, sent.ParentAgentID)
	p.Transcript = cmp.Or(p.Transcript, sent.TranscriptPath)
	p.LastMessage = cmp.Or(p.LastMessage, sent.Answer)
	if p.AgentType == nil {
		p.AgentType = &sent.AgentName
	}
	p.Tool = cmp.Or(p.Tool, sent.ToolName)
	if sent.ToolResult != nil {
		sent.Result.Text = sent.ToolResult.TextResultForLlm
	}
	p.Output = asJSON(sent.Result.Text)
	if p.Input == nil {
		p.Input = sent.ToolArgs
	}
	normalizeCopilotTool(p)
	return err
}

func normalizeCopilotTool(p *payload) {
	// Arguments may come as JSON inside a string, and a patch comes as its bare text.
	var text string
	if json.Unmarshal(p.Input, &text) == nil {
		p.Input = json.RawMessage(text)
		if !json.Valid(p.Input) {
			p.Input = asJSON(struct{ Command string }{text})
		}
	}
	// One tool both shows files and edits them.
	var editor struct{ Command, Path string }
	if json.Unmarshal(p.Input, &editor) == nil && editor.Command == "view" && editor.Path != "" {
		p.Tool = "view"
	}
	// Only a server's tool has a hyphen, after the server's name.
	if cut := strings.LastIndex(p.Tool, "-"); cut >= 0 {
		p.Tool = "mcp__" + p.Tool[:cut] + "__" + p.Tool[cut+1:]
	}
}

// asJSON is for values of strings alone, which always have an encoding.
func asJSON(value any) json.RawMessage {
	encoded, _ := json.Marshal(value)
	return encoded
}

func adjustCopilot(e *Event, p *payload) {
	e.Project = os.Getenv("COPILOT_PROJECT_DIR")
	// A subagent is a session of its own. Its start and its stop come in that of its parent.
	if p.AgentID != "" {
		e.Parent = cmp.Or(p.ParentSession, e.Session)
		e.Session = e.Subagent
		e.Subagent = ""
	}
	// A subagent sends a Stop just before its SubagentStop, which alone has its answer.
	if p.Event == "Stop" && e.Parent != "" {
		e.Kind = Unused
	}
	// The events of tools name no transcript. A subagent writes in its parent's.
	if e.Transcript == "" {
		home, _ := os.UserHomeDir() // with none, there is no transcript to find
		state := filepath.Join(cmp.Or(os.Getenv("COPILOT_HOME"), filepath.Join(home, ".copilot")), "session-state")
		e.Transcript = filepath.Join(state, filepath.Base(cmp.Or(e.Parent, e.Session)), "events.jsonl")
	}
}

// copilotReply says everything twice. Copilot reads the outer keys, and VS Code's own agent, which runs the same hooks, the inner.
type copilotReply struct {
	claudeReply
	Permission       string `json:"permissionDecision,omitempty"`
	PermissionReason string `json:"permissionDecisionReason,omitempty"`
	Context          string `json:"additionalContext,omitempty"`
}

func encodeCopilot(e *Event, reply Reply) any {
	inner := encodeClaude(e, reply).(claudeReply)
	return copilotReply{inner, inner.Specific.Permission, inner.Specific.PermissionReason, inner.Specific.Context}
}

func sampleCopilot(e *Event, line []byte) (sample, bool) {
	if !bytes.Contains(line, []byte(`"session.usage_record"`)) && !bytes.Contains(line, []byte(`"session.compaction_complete"`)) {
		return sample{}, false
	}
	var entry struct {
		Type, AgentID string
		Data          struct {
			Success bool
			Usage   struct {
				Model, InteractionType                     string
				InputTokens, OutputTokens, MaxPromptTokens int
			}
		}
	}
	own := ""
	if e.Parent != "" {
		own = e.Session
	}
	if json.Unmarshal(line, &entry) != nil || entry.AgentID != own {
		return sample{}, false
	}
	if entry.Type == "session.compaction_complete" {
		return sample{}, entry.Data.Success
	}
	usage := entry.Data.Usage
	// The client's own requests, as for a title or a summary, say nothing of the agent's context.
	isAgents := slices.Contains([]string{"", "conversation-user", "conversation-agent", "conversation-subagent"}, usage.InteractionType)
	return sample{tokens: usage.InputTokens + usage.OutputTokens, window: usage.MaxPromptTokens, model: usage.Model}, isAgents && usage.InputTokens > 0
}

func defineCopilot(_, kind string) Definition {
	return Definition{ReadOnly: slices.Contains([]string{"explore", "code-review", "security-review", "research", "rubber-duck"}, kind)}
}

// Sender returns the client that has sent an event to this one's hook, or nil if the event is to get no answer here.
// Copilot and Cursor also run the hooks in Claude Code's settings.
func (c *Client) Sender(input []byte) *Client {
	if c.Name != "claude" {
		return c
	}
	// Cursor hands the event to the line's last command, which is not git-gm.
	if len(input) == 0 && os.Getenv("CURSOR_VERSION") != "" {
		return nil
	}
	var p copilotPayload
	if !bytes.Contains(input, []byte(`"timestamp"`)) || json.Unmarshal(textfile.UTF8(input), &p) != nil {
		return c
	}
	// Claude Code sends no time, and always a transcript that is named after the session.
	if p.Timestamp == nil || p.CursorVersion != "" || filepath.Base(p.Transcript) == p.Session+".jsonl" {
		return c
	}
	if copilot().isInstalled(cmp.Or(os.Getenv("COPILOT_PROJECT_DIR"), p.Dir)) {
		return nil
	}
	return copilot()
}

// isInstalled reports whether the worktree that holds a folder has the client's own hooks.
func (c *Client) isInstalled(dir string) bool {
	place, inRepository := gitops.Locate(dir)
	if !inRepository {
		return false
	}
	project, err := gitops.OpenWorktreeFS(place.Root)
	if err != nil {
		return false
	}
	defer project.Close()
	settings, err := fs.ReadFile(project, c.Settings)
	return err == nil && bytes.Contains(settings, []byte(c.Mark()))
}
