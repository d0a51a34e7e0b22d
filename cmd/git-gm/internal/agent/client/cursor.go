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
	linkCursorSubagent(e, p)
	// A follow-up would start an agent again that has failed, or that its person has stopped.
	switch {
	case e.Kind != Stop, p.Status == "", p.Status == "completed":
	case p.Status == "aborted" && e.Parent == "":
		e.Kind = Unused
	default:
		e.Kind = CutOff
	}
}

// linkCursorSubagent names a subagent by the call of its parent that made it, which its start and stop send as its id.
// Its tools come in a conversation of their own. Some versions name that call there, some name that conversation
// at its stop, and some do neither, or send no start and stop.
func linkCursorSubagent(e *Event, p *payload) {
	endsCall := e.Kind == AfterTool && p.Tool == "Task"
	e.LooseSubagent = endsCall || e.Kind == Stop && e.Parent != ""
	if e.Parent == "" {
		e.Session = cmp.Or(p.ParentCall, e.Session)
		return
	}
	for _, id := range []string{p.SubagentID, p.Call, p.ChildConversation} {
		switch {
		case id == "", id == e.Session:
		case e.Subagent != "":
			e.Session = id
			e.Subagent = ""
		default:
			e.Aliases = append(e.Aliases, id)
		}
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
