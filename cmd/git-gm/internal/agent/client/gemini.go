package client

import (
	"bytes"
	"cmp"
	"encoding/json"
)

func gemini() *Client {
	return &Client{
		Name: "gemini", Settings: ".gemini/settings.json", Instructions: "GEMINI.md",
		Note:          "Gemini CLI runs a project's hooks only in a folder that you have trusted.",
		Subscriptions: []string{"SessionStart", "BeforeTool", "AfterTool", "AfterAgent", "PreCompress", "SessionEnd"},
		form:          hookForm{grouped: true, typed: true, milliseconds: true},
		LateContext:   true,
		events: map[string]Kind{
			"SessionStart": Start, "BeforeTool": BeforeTool, "AfterTool": AfterTool, "AfterAgent": Stop, "PreCompress": Compacting, "SessionEnd": End,
			"BeforeAgent": Unused, "BeforeModel": Unused, "AfterModel": Unused, "BeforeToolSelection": Unused, "Notification": Unused,
		},
		tools: map[string]Class{
			"write_file": Edits, "replace": Edits, "run_shell_command": Runs,
			"ask_user": Reports, "complete_task": Reports, "exit_plan_mode": Reports, "write_todos": Reports,
		},
		adjust: func(e *Event, p *payload) {
			e.LastMessage = p.PromptResponse
			// It sends this before it knows whether it will compress. A fall in usage shows that it did.
			if e.Kind == Compacting && p.Trigger == "auto" {
				e.Kind = Unused
			}
		},
		encode: encodeGemini, sample: sampleGemini,
	}
}

func encodeGemini(e *Event, reply Reply) any {
	encoded := claudeReply{SystemMessage: reply.Notice}
	if reply.Refusal != "" {
		encoded.Decision = "deny"
		encoded.Reason = reply.Refusal
	} else if reply.Context != "" {
		encoded.Specific = claudeExtra{Event: e.Name, Context: reply.Context}
	}
	return encoded
}

func sampleGemini(_ *Event, line []byte) (sample, bool) {
	if !bytes.Contains(line, []byte(`"tokens"`)) {
		return sample{}, false
	}
	var entry struct {
		ID, Model string
		Tokens    struct{ Input, Output, Total int }
	}
	err := json.Unmarshal(line, &entry)
	tokens := cmp.Or(entry.Tokens.Total, entry.Tokens.Input+entry.Tokens.Output)
	return sample{tokens: tokens, model: entry.Model, turn: entry.ID}, err == nil && tokens > 0
}
