package client

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops"
)

func claude() *Client {
	return &Client{
		Name: "claude", Settings: ".claude/settings.json", Instructions: "CLAUDE.md", Fallback: "AGENTS.md",
		Subscriptions: []string{
			"SessionStart", "SubagentStart", "PreToolUse", "PostToolUse", "PostToolUseFailure",
			"Stop", "SubagentStop", "StopFailure", "TaskCompleted", "TeammateIdle", "SessionEnd",
		},
		form:            hookForm{grouped: true, typed: true},
		SessionVariable: "CLAUDE_CODE_SESSION_ID",
		events:          claudeEvents(),
		tools: map[string]Class{
			"Write": Edits, "Edit": Edits, "MultiEdit": Edits, "NotebookEdit": Edits, "Bash": Runs, "PowerShell": Runs,
			// These only find the tool, the task or the agent to report to, or what to end.
			"ToolSearch": Reports, "TaskList": Reports, "TaskGet": Reports, "ListAgents": Reports, "CronList": Reports,
		},
		adjust: adjustClaude, encode: encodeClaude, sample: sampleClaude, define: defineClaude,
	}
}

const exitWorktree = "ExitWorktree"

// claudeEvents are Codex's too. Init must not ask for WorktreeCreate or WorktreeRemove: a hook on
// either takes the place of the client's own work. A user's hook on the second may call git gm first.
func claudeEvents() map[string]Kind {
	return map[string]Kind{
		"SessionStart": Start, "SubagentStart": Start, "PreToolUse": BeforeTool, "PostToolUse": AfterTool, "PostToolUseFailure": AfterTool,
		"Stop": Stop, "SubagentStop": Stop, "SessionEnd": End, "PostCompact": Compacting,
		"StopFailure": CutOff, "TaskCompleted": HandIn, "TeammateIdle": HandIn, "WorktreeRemove": Removing,
		"Interrupt": Unused, "PreCompact": Unused, "UserPromptSubmit": Unused, "Notification": Unused, "PermissionRequest": Unused,
	}
}

func adjustClaude(e *Event, p *payload) {
	e.Project = os.Getenv("CLAUDE_PROJECT_DIR")
	// The client's own side tasks, such as suggesting a prompt, stop like subagents that have an empty type.
	if p.Event == "SubagentStop" && p.AgentType != nil && *p.AgentType == "" {
		e.Kind = Unused
	}
	// A subagent that is cut off sends no stop of its own.
	e.Alone = p.Event == "Stop" && p.Background != nil &&
		!slices.ContainsFunc(p.Background, func(task struct{ Type string }) bool { return task.Type != "shell" && task.Type != "monitor" })
	e.Teammate = p.Teammate != "" && p.Teammate != "team-lead"
	if e.Kind == Removing {
		e.Tool.Removal = Removal{Folders: []string{p.WorktreePath}, Branches: true}
	}
	findSubagentTranscript(e, p)
}

// findSubagentTranscript is needed because a subagent's tool events name its parent's transcript.
func findSubagentTranscript(e *Event, p *payload) {
	if p.AgentID == "" || p.AgentTranscript != "" {
		return
	}
	own := filepath.Join(strings.TrimSuffix(p.Transcript, ".jsonl"), "subagents", "agent-"+filepath.Base(p.AgentID)+".jsonl")
	if _, err := os.Stat(own); err == nil {
		e.Transcript = own
	} else if !strings.Contains(filepath.Base(p.Transcript), p.AgentID) {
		e.Transcript = ""
	}
}

type claudeReply struct {
	Decision      string      `json:"decision,omitempty"`
	Reason        string      `json:"reason,omitempty"`
	SystemMessage string      `json:"systemMessage,omitempty"`
	Specific      claudeExtra `json:"hookSpecificOutput,omitzero"`
}

type claudeExtra struct {
	Event            string `json:"hookEventName"`
	Permission       string `json:"permissionDecision,omitempty"`
	PermissionReason string `json:"permissionDecisionReason,omitempty"`
	Context          string `json:"additionalContext,omitempty"`
}

func encodeClaude(e *Event, reply Reply) any {
	encoded := claudeReply{SystemMessage: reply.Notice}
	switch {
	case reply.Refusal != "" && (e.Kind == Stop || e.Kind == HandIn):
		encoded.Decision = "block"
		encoded.Reason = reply.Refusal
	case reply.Refusal != "":
		encoded.Specific = claudeExtra{Event: e.Name, Permission: "deny", PermissionReason: reply.Refusal}
	case reply.Context != "":
		encoded.Specific = claudeExtra{Event: e.Name, Context: reply.Context}
	}
	return encoded
}

func sampleClaude(e *Event, line []byte) (sample, bool) {
	if !bytes.Contains(line, []byte(`"usage"`)) && !bytes.Contains(line, []byte(`"compact_boundary"`)) {
		return sample{}, false
	}
	var entry struct {
		Subtype, UUID string
		IsSidechain   bool
		Message       struct {
			ID, Model string
			Usage     struct {
				Input   int `json:"input_tokens"`
				Written int `json:"cache_creation_input_tokens"`
				Cached  int `json:"cache_read_input_tokens"`
				Output  int `json:"output_tokens"`
			}
		}
	}
	if json.Unmarshal(line, &entry) != nil || entry.IsSidechain && e.Subagent == "" {
		return sample{}, false
	}
	message := entry.Message
	usage := entry.Message.Usage
	tokens := usage.Input + usage.Written + usage.Cached + usage.Output
	// The messages that the client makes up itself have no tokens.
	return sample{tokens: tokens, model: message.Model, turn: cmp.Or(message.ID, entry.UUID)}, tokens > 0 || entry.Subtype == "compact_boundary"
}

func defineClaude(root, kind string) Definition {
	home, _ := os.UserHomeDir() // with none, it has no personal agents
	config := cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude"))
	if project, err := gitops.OpenWorktreeFS(root); err == nil {
		defer project.Close()
		if definition, ok := findDefinition(project, ".claude/agents", named(kind)); ok {
			return definition.limits()
		}
	}
	if definition, ok := findDefinition(os.DirFS(config), "agents", named(kind)); ok {
		return definition.limits()
	}
	if plugin, agent, ok := strings.Cut(kind, ":"); ok {
		return definePlugin(cmp.Or(os.Getenv("CLAUDE_CODE_PLUGIN_CACHE_DIR"), filepath.Join(config, "plugins")), plugin, agent)
	}
	return Definition{ReadOnly: kind == "Explore" || kind == "Plan"}
}
