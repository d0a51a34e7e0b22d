package client

import (
	_ "embed"
	"encoding/json"
	"strconv"
	"strings"

	"gitgm/gitops"
)

// opencodePlugin sends OpenCode's events in Claude Code's form, and keeps a transcript of each answer's usage.
//
//go:embed opencode.js
var opencodePlugin string

func opencode() *Client {
	c := &Client{
		Name: "opencode", Settings: ".opencode/plugins/git-gm.js", Plugin: withLF(opencodePlugin),
		Instructions: "AGENTS.md", Fallback: "CLAUDE.md", NoImports: true,
		LateContext:     true,
		SessionVariable: "OPENCODE_SESSION_ID",
		events:          claudeEvents(),
		tools: map[string]Class{
			"write": Edits, "edit": Edits, "apply_patch": Edits, "bash": Runs,
			"webfetch": Looks, "websearch": Looks, "codesearch": Looks, "todowrite": Reports, "question": Reports, "plan_exit": Reports,
		},
		encode: encodeOpencode, sample: sampleOpencode, define: defineOpencode,
	}
	c.adjust = func(e *Event, p *payload) {
		// A subagent is a session of its own.
		e.Subagent = ""
		e.Parent = p.ParentSession
		// A server's tool has the server's name and an underscore before its own.
		if _, isOwn := c.tools[p.Tool]; !isOwn && strings.Contains(p.Tool, "_") {
			p.Tool = "mcp__" + p.Tool
		}
	}
	return c
}

type opencodeReply struct {
	Refusal string `json:"refusal,omitempty"`
	Context string `json:"context,omitempty"`
	Notice  string `json:"notice,omitempty"`
}

func encodeOpencode(_ *Event, reply Reply) any { return opencodeReply(reply) }

func sampleOpencode(_ *Event, line []byte) (sample, bool) {
	var answer struct {
		ID     string
		Tokens int
	}
	err := json.Unmarshal(line, &answer)
	return sample{tokens: answer.Tokens, turn: answer.ID}, err == nil
}

func defineOpencode(root, kind string) Definition {
	definition := Definition{ReadOnly: kind == "explore"}
	project, err := gitops.OpenWorktreeFS(root)
	if err != nil {
		return definition
	}
	defer project.Close()
	for _, dir := range []string{".opencode/agents", ".opencode/agent"} {
		if fields, ok := findDefinition(project, dir, named(kind)); ok {
			definition.MaxTurns, _ = strconv.Atoi(fields["steps"]) // no number is no limit
			break
		}
	}
	return definition
}
