package client

import (
	"bytes"
	"encoding/json"
)

func codex() *Client {
	return &Client{
		Name: "codex", Settings: ".codex/hooks.json", Instructions: "AGENTS.md",
		Note:            "Codex runs a project's hooks once you have trusted the project and approved them with /hooks.",
		Subscriptions:   []string{"SessionStart", "SubagentStart", "PreToolUse", "PostToolUse", "Stop", "SubagentStop", "SessionEnd"},
		form:            hookForm{grouped: true, typed: true, timeouts: map[string]int{"SessionEnd": 3}},
		SessionVariable: "CODEX_THREAD_ID",
		events:          claudeEvents(),
		tools:           map[string]Class{"apply_patch": Edits, "Bash": Runs, "update_plan": Reports, "request_user_input": Reports},
		adjust: func(e *Event, p *payload) {
			if p.RemoteTool {
				e.Kind = Unused
			}
		},
		encode: encodeClaude, sample: sampleCodex,
	}
}

func sampleCodex(_ *Event, line []byte) (sample, bool) {
	if !bytes.Contains(line, []byte(`"token_count"`)) && !bytes.Contains(line, []byte(`"compacted"`)) {
		return sample{}, false
	}
	var entry struct {
		Type    string
		Payload struct {
			Info struct {
				// The total beside it adds up every request of the session.
				Last struct {
					Tokens int `json:"total_tokens"`
				} `json:"last_token_usage"`
				Window int `json:"model_context_window"`
			}
		}
	}
	err := json.Unmarshal(line, &entry)
	info := entry.Payload.Info
	return sample{tokens: info.Last.Tokens, window: info.Window}, err == nil && (info.Last.Tokens > 0 || entry.Type == "compacted")
}
