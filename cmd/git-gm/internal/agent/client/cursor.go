package client

import "cmp"

func cursor() *Client {
	return &Client{
		Name: "cursor", Settings: ".cursor/hooks.json", Instructions: "AGENTS.md", Versioned: true,
		Subscriptions: []string{
			"sessionStart", "subagentStart", "preToolUse", "postToolUse", "postToolUseFailure", "preCompact", "stop", "subagentStop", "sessionEnd",
		},
		form: hookForm{oneCommand: true},
		events: map[string]Kind{
			"sessionStart": Start, "subagentStart": Start, "preToolUse": BeforeTool, "postToolUse": AfterTool, "postToolUseFailure": AfterTool,
			"preCompact": Compacting, "stop": Stop, "subagentStop": Stop, "sessionEnd": End,
			"beforeShellExecution": Unused, "afterShellExecution": Unused, "beforeMCPExecution": Unused, "afterMCPExecution": Unused,
			"beforeReadFile": Unused, "afterFileEdit": Unused, "beforeSubmitPrompt": Unused, "afterAgentResponse": Unused, "afterAgentThought": Unused,
		},
		tools:  map[string]Class{"Write": Edits, "Delete": Edits, "Shell": Runs},
		adjust: adjustCursor, encode: encodeCursor,
	}
}

func adjustCursor(e *Event, p *payload) {
	e.Session = cmp.Or(p.Conversation, p.Session)
	e.LastMessage = p.Summary
	if e.Dir == "" && len(p.Roots) > 0 {
		e.Dir = p.Roots[0]
	}
	if e.Subagent != "" {
		e.Parent = cmp.Or(p.ParentConversation, e.Session)
		e.AgentKind = p.SubagentType
	}
	// A subagent is a conversation of its own, and its tool events name only that. Its start names the call that made it.
	if own := cmp.Or(p.ChildConversation, p.SubagentID); own != "" {
		e.Session = own
		e.Subagent = ""
	}
	// The person stopped it, or it failed: a follow-up would start it again.
	if e.Kind == Stop && p.Status != "" && p.Status != "completed" {
		e.Kind = Unused
	}
}

type cursorReply struct {
	Permission   string `json:"permission,omitempty"`
	UserMessage  string `json:"user_message,omitempty"`
	AgentMessage string `json:"agent_message,omitempty"`
	FollowUp     string `json:"followup_message,omitempty"`
	Context      string `json:"additional_context,omitempty"`
}

func encodeCursor(e *Event, reply Reply) any {
	switch {
	case e.Kind == Stop:
		return cursorReply{FollowUp: reply.Refusal}
	case reply.Refusal != "":
		// For the tools that run locally, it is the user's message that the agent gets.
		return cursorReply{Permission: "deny", UserMessage: reply.Refusal, AgentMessage: reply.Refusal}
	}
	return cursorReply{Context: reply.Context}
}
