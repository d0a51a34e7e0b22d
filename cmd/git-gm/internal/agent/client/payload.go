package client

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"gitgm/gitops/shellword"
	"gitgm/gitops/textfile"
)

// payload is the union of what the clients send. They agree on most names.
type payload struct {
	Event           string          `json:"hook_event_name"`
	Session         string          `json:"session_id"`
	Dir             string          `json:"cwd"`
	Transcript      string          `json:"transcript_path"`
	Model           string          `json:"model"`
	PermissionMode  string          `json:"permission_mode"`
	AgentID         string          `json:"agent_id"`
	AgentType       *string         `json:"agent_type"`
	AgentTranscript string          `json:"agent_transcript_path"`
	LastMessage     string          `json:"last_assistant_message"`
	Trigger         string          `json:"trigger"`
	Tool            string          `json:"tool_name"`
	Input           json.RawMessage `json:"tool_input"`
	Response        json.RawMessage `json:"tool_response"`
	Error           json.RawMessage `json:"error"`

	// Claude Code
	Background   []struct{ Type string } `json:"background_tasks"`
	Teammate     string                  `json:"teammate_name"`
	WorktreePath string                  `json:"worktree_path"`
	Context      struct {
		Window int `json:"context_window_size"`
	} `json:"context_window"`

	RemoteTool bool `json:"tool_target_is_remote"` // Codex

	ParentSession string `json:"parent_session_id"` // Copilot and OpenCode

	PromptResponse string `json:"prompt_response"` // Gemini

	CursorVersion      string          `json:"cursor_version"`
	Conversation       string          `json:"conversation_id"`
	ParentConversation string          `json:"parent_conversation_id"`
	ChildConversation  string          `json:"child_conversation_id"`
	SubagentID         string          `json:"subagent_id"`
	Call               string          `json:"tool_call_id"`
	ParentCall         string          `json:"parent_tool_call_id"`
	SubagentType       string          `json:"subagent_type"`
	Roots              []string        `json:"workspace_roots"`
	Status             string          `json:"status"`
	Summary            string          `json:"summary"`
	Output             json.RawMessage `json:"tool_output"`
	ErrorMessage       string          `json:"error_message"`
}

// toolInput is the union of the editing and shell tools' arguments.
type toolInput struct {
	FilePath         string          `json:"file_path"`
	NotebookPath     string          `json:"notebook_path"`
	Content          *string         `json:"content"`
	Edits            []replacement   `json:"edits"`
	Command          json.RawMessage `json:"command"`
	DirPath          string          `json:"dir_path"`          // Gemini
	WorkingDirectory string          `json:"working_directory"` // Cursor
	RunInBackground  bool            `json:"run_in_background"` // Claude Code
	Action           string          `json:"action"`            // Claude Code
	IsBackground     bool            `json:"is_background"`     // Gemini
	replacement
	otherNames
}

func (in toolInput) inBackground() bool {
	return in.RunInBackground || in.IsBackground || in.Detach || in.Mode == "async"
}

// Parse reads one event. With an error it still returns what it could read.
func (c *Client) Parse(input []byte) (*Event, error) {
	var p payload
	decode := c.decode
	if decode == nil {
		decode = func(input []byte, p *payload) error { return json.Unmarshal(input, p) }
	}
	err := decode(textfile.UTF8(input), &p)
	e := &Event{
		Kind: c.events[p.Event], Name: p.Event, Session: p.Session, Subagent: p.AgentID, Dir: p.Dir,
		Transcript: cmp.Or(p.AgentTranscript, p.Transcript), Model: p.Model, Planning: p.PermissionMode == "plan", LastMessage: p.LastMessage,
		Window: p.Context.Window,
	}
	switch {
	case err != nil:
		return e, fmt.Errorf("the event is not the JSON that %s sends: %w", c.Name, err)
	case p.CursorVersion != "" && c.Name != "cursor":
		// Cursor also runs the hooks in Claude Code's settings, in its own protocol.
		e.Kind = Unused
		return e, nil
	case e.Kind == "":
		return e, fmt.Errorf("unknown event %q", p.Event)
	}
	if strings.EqualFold(p.Event, "SubagentStop") || strings.EqualFold(p.Event, "SubagentStart") {
		e.Subagent = cmp.Or(e.Subagent, "unnamed")
	}
	if p.AgentType != nil {
		e.AgentKind = *p.AgentType
	}
	if e.Subagent != "" {
		e.Parent = e.Session
	}
	if c.adjust != nil {
		c.adjust(e, &p)
	}
	if e.Kind == BeforeTool || e.Kind == AfterTool {
		e.Tool, err = c.readTool(&p)
	}
	return e, err
}

func (c *Client) readTool(p *payload) (Tool, error) {
	tool := Tool{
		Name: p.Tool, Class: c.classOf(p.Tool), Failed: strings.HasSuffix(p.Event, "Failure") || hasError(p.Response),
		Output: cmp.Or(outputText(p.Error), p.ErrorMessage, outputText(p.Response), outputText(p.Output)),
	}
	tool.Checkpoints = strings.HasSuffix(p.Tool, "checkpoint")
	// What a server's tool does is unknown, so it is watched like a command whose text is its input.
	if tool.Checkpoints || isWritingServerTool(p.Tool) {
		tool.MayWrite = true
		tool.Command = string(p.Input)
	}
	// With no name to go by, a tool that was given a file may have changed it.
	if p.Tool == "" && bytes.Contains(p.Input, []byte(`"file_path"`)) {
		tool.Class = Edits
	}
	if tool.Class != Edits && tool.Class != Runs && p.Tool != exitWorktree {
		return tool, nil
	}
	var input toolInput
	if err := json.Unmarshal(p.Input, &input); err != nil {
		return tool, fmt.Errorf("cannot read the input of %s: %w", p.Tool, err)
	}
	if p.Tool == exitWorktree {
		tool.Removal = Removal{Own: input.Action == "remove", Branches: true}
		return tool, nil
	}
	command := commandText(input.Command)
	if tool.Class == Runs {
		script := readScript(command, cmp.Or(input.DirPath, input.WorkingDirectory, input.Workdir))
		tool.Class = script.class()
		tool.MayWrite = script.mayWrite
		tool.Edits = script.edits
		tool.Dirs = script.dirs
		tool.Checkpoints = script.checkpoints
		tool.Removal = script.removal
		tool.Command = command
		tool.Background = script.background || input.inBackground()
		tool.CheckpointArgs = script.checkpointArgs
		return tool, nil
	}
	tool.Edits = input.edits(p.Tool, command)
	if len(tool.Edits) == 0 {
		return tool, fmt.Errorf("the input of %s names no file", p.Tool)
	}
	return tool, nil
}

// writingWords are in the names of the MCP tools that change files or history.
var writingWords = []string{
	"write", "edit", "create", "replace", "insert", "append", "delete", "remove", "move", "rename", "patch", "apply", "save",
	"exec", "run", "shell", "commit", "checkout", "stash", "merge", "rebase",
}

func isWritingServerTool(name string) bool {
	name = strings.ToLower(name)
	isServers := strings.HasPrefix(name, "mcp") || strings.HasSuffix(name, "git_commit")
	return isServers && slices.ContainsFunc(writingWords, func(word string) bool { return strings.Contains(name, word) })
}

// hasError knows a failure where the client has no event for one.
func hasError(response json.RawMessage) bool {
	var parts struct{ Error *struct{} }
	return json.Unmarshal(response, &parts) == nil && parts.Error != nil
}

// commandText takes a command line, or the words of one such as ["bash", "-lc", SCRIPT].
func commandText(raw json.RawMessage) string {
	var line string
	var words []string
	if json.Unmarshal(raw, &line) == nil || json.Unmarshal(raw, &words) != nil {
		return line
	}
	for _, word := range words {
		line += " " + shellword.Literal(word)
	}
	return line
}

// outputText finds what a tool printed, in any of the shapes that a response has.
func outputText(raw json.RawMessage) string {
	var text string
	var parts struct{ Stdout, Stderr, Output, LLMContent string }
	if len(raw) == 0 || json.Unmarshal(raw, &text) == nil {
		return text
	}
	_ = json.Unmarshal(raw, &parts) // any other shape is shown as it is
	return cmp.Or(parts.Stdout+parts.Stderr+parts.Output+parts.LLMContent, string(raw))
}

// Answer writes a reply. To let the agent go on it writes nothing: an outright "allow" would skip the user's permissions.
func (c *Client) Answer(w io.Writer, e *Event, reply Reply) error {
	if reply == (Reply{}) {
		return nil
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(c.encode(e, reply))
}
