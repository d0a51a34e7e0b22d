package main

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"time"

	"gitgm/gitops/gittest"
)

// realClient says how to start a client against the stand-in, and how its model's API streams an answer.
type realClient struct {
	name, endpoint, shell string
	// launch returns a command line that takes the prompt as its last word.
	launch func(modules, url string, home gittest.Repo, project string) (args, env []string)
	answer func(w io.Writer, id string, m move)
	// stories are those that it plays beside the usual ones.
	stories []string
}

var realClients = []realClient{
	{name: "claude", endpoint: "/messages", shell: "Bash", launch: launchClaude, answer: answerClaude, stories: []string{"subagent"}},
	{name: "codex", endpoint: "/responses", shell: "exec_command", launch: launchCodex, answer: answerCodex},
	{name: "gemini", endpoint: ":streamGenerateContent", shell: "run_shell_command", launch: launchGemini, answer: answerGemini},
	{
		name: "copilot", endpoint: "/chat/completions", shell: "bash", launch: launchCopilot, answer: answerCopilot,
		stories: []string{"delegate", "claude's settings", "claude's settings without git-gm", "both settings"},
	},
	{name: "opencode", endpoint: "/chat/completions", shell: "bash", launch: launchOpencode, answer: answerOpencode, stories: []string{"delegate"}},
}

type object = map[string]any

func asJSON(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

func sendEvent(w io.Writer, kind string, fields object) {
	fields["type"] = kind
	fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, asJSON(fields))
}

func launchClaude(modules, url string, _ gittest.Repo, _ string) (args, env []string) {
	return []string{"node", filepath.Join(modules, "@anthropic-ai/claude-code/cli-wrapper.cjs"), "--allowedTools=Bash,Write,Agent,EnterWorktree,ExitWorktree", "--permission-mode=default", "-p"},
		[]string{"ANTHROPIC_BASE_URL=" + url, "ANTHROPIC_API_KEY=stand-in", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS=1", "CLAUDE_CODE_ENABLE_TODO_TOOLS=1"}
}

func answerClaude(w io.Writer, id string, m move) {
	block := object{"type": "text", "text": ""}
	delta := object{"type": "text_delta", "text": "Done."}
	reason := "end_turn"
	use := func(name string, input object) {
		block = object{"type": "tool_use", "id": "toolu_" + id, "name": name, "input": object{}}
		reason = "tool_use"
		delta = object{"type": "input_json_delta", "partial_json": asJSON(input)}
	}
	switch {
	case m.file != "":
		use("Write", object{"file_path": m.file, "content": "second\n"})
	case m.command != "":
		use("Bash", object{"command": m.command})
	case m.tool != "":
		use(m.tool, m.input)
	case m.delegate != "":
		use("Agent", object{"subagent_type": m.delegate, "description": "Notes", "prompt": "Write the notes."})
	}
	usage := object{"input_tokens": 10, "cache_read_input_tokens": m.tokens, "output_tokens": 10}
	sendEvent(w, "message_start", object{"message": object{"id": "msg_" + id, "type": "message", "role": "assistant", "model": "stand-in", "content": []any{}, "usage": usage}})
	sendEvent(w, "content_block_start", object{"index": 0, "content_block": block})
	sendEvent(w, "content_block_delta", object{"index": 0, "delta": delta})
	sendEvent(w, "content_block_stop", object{"index": 0})
	sendEvent(w, "message_delta", object{"delta": object{"stop_reason": reason}, "usage": usage})
	sendEvent(w, "message_stop", object{})
}

func launchCodex(modules, url string, home gittest.Repo, project string) (args, env []string) {
	home.Write(".codex/config.toml", fmt.Sprintf(`model = "gpt-5.5"
model_provider = "stand-in"
model_providers.stand-in = { name = "stand-in", base_url = %q, wire_api = "responses" }
projects.%q.trust_level = "trusted"
`, url, project))
	// With no terminal nobody can approve the hooks, and its sandbox lets nothing commit.
	return []string{"node", filepath.Join(modules, "@openai/codex/bin/codex.js"), "exec", "--dangerously-bypass-hook-trust", "--sandbox=danger-full-access"}, nil
}

func answerCodex(w io.Writer, id string, m move) {
	item := object{"type": "message", "id": "msg_" + id, "role": "assistant", "content": []object{{"type": "output_text", "text": "Done."}}}
	if m.file != "" {
		patch := "*** Begin Patch\n*** Add File: " + m.file + "\n+second\n*** End Patch"
		item = object{"type": "custom_tool_call", "call_id": "call_" + id, "name": "apply_patch", "input": patch}
	} else if m.command != "" {
		item = object{"type": "function_call", "call_id": "call_" + id, "name": "exec_command", "arguments": asJSON(object{"cmd": m.command})}
	}
	sendEvent(w, "response.created", object{"response": object{"id": id}})
	sendEvent(w, "response.output_item.done", object{"item": item})
	sendEvent(w, "response.completed", object{"response": object{"id": id, "usage": object{"input_tokens": m.tokens, "output_tokens": 10, "total_tokens": m.tokens + 10}}})
}

func launchGemini(modules, url string, home gittest.Repo, project string) (args, env []string) {
	home.Write(".gemini/settings.json", `{"security": {"auth": {"selectedType": "gemini-api-key"}}, "privacy": {"usageStatisticsEnabled": false}}`)
	home.Write(".gemini/trustedFolders.json", asJSON(object{filepath.Dir(project): "TRUST_FOLDER"}))
	return []string{"node", filepath.Join(modules, ".bin/gemini"), "--model=gemini-2.5-pro", "--yolo", "-p"},
		[]string{"GOOGLE_GEMINI_BASE_URL=" + url, "GEMINI_API_KEY=stand-in"}
}

func answerGemini(w io.Writer, _ string, m move) {
	part := object{"text": "Done."}
	if m.file != "" {
		part = object{"functionCall": object{"name": "write_file", "args": object{"file_path": m.file, "content": "second\n"}}}
	} else if m.command != "" {
		part = object{"functionCall": object{"name": "run_shell_command", "args": object{"command": m.command}}}
	}
	fmt.Fprintf(w, "data: %s\n\n", asJSON(object{
		"candidates":    []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}},
		"usageMetadata": object{"promptTokenCount": m.tokens, "candidatesTokenCount": 10, "totalTokenCount": m.tokens + 10},
	}))
}

func launchCopilot(modules, url string, _ gittest.Repo, _ string) (args, env []string) {
	return []string{"node", filepath.Join(modules, "@github/copilot/npm-loader.js"), "--allow-all", "--trust-folder", "-p"},
		[]string{"COPILOT_OFFLINE=true", "COPILOT_PROVIDER_BASE_URL=" + url, "COPILOT_MODEL=stand-in"}
}

func answerCopilot(w io.Writer, id string, m move) {
	switch {
	case m.file != "":
		sendCompletion(w, id, m.tokens, "create", object{"path": m.file, "file_text": "second\n"})
	case m.command != "":
		// It writes its transcript up to a second late, which a real model takes to answer.
		if m.tokens > leastTokens {
			time.Sleep(1500 * time.Millisecond)
		}
		sendCompletion(w, id, m.tokens, "bash", object{"command": m.command, "description": "Run"})
	case m.delegate != "":
		sendCompletion(w, id, m.tokens, "task", object{"agent_type": "general-purpose", "name": m.delegate, "description": "Notes", "prompt": "Write the notes.", "mode": "sync"})
	default:
		sendCompletion(w, id, m.tokens, "", nil)
	}
}

func launchOpencode(modules, url string, _ gittest.Repo, _ string) (args, env []string) {
	provider := object{
		"npm": "@ai-sdk/openai-compatible", "options": object{"baseURL": url, "apiKey": "stand-in"},
		"models": object{"model": object{"limit": object{"context": 200_000, "output": 4000}}},
	}
	settings := object{"model": "stand-in/model", "provider": object{"stand-in": provider}}
	program := map[string]string{"amd64": "opencode-linux-x64", "arm64": "opencode-linux-arm64"}[runtime.GOARCH]
	// It would wait for npm's registry, for packages that git gm's plugin does not need.
	return []string{filepath.Join(modules, program, "bin/opencode"), "run"},
		[]string{"OPENCODE_CONFIG_CONTENT=" + asJSON(settings), "OPENCODE_DISABLE_MODELS_FETCH=1", "npm_config_offline=true"}
}

func answerOpencode(w io.Writer, id string, m move) {
	switch {
	case m.file != "":
		sendCompletion(w, id, m.tokens, "write", object{"filePath": m.file, "content": "second\n"})
	case m.command != "":
		sendCompletion(w, id, m.tokens, "bash", object{"command": m.command})
	case m.delegate != "":
		sendCompletion(w, id, m.tokens, "task", object{"subagent_type": "general", "description": "Notes", "prompt": "Write the notes."})
	default:
		sendCompletion(w, id, m.tokens, "", nil)
	}
}

// sendCompletion streams a call of a tool, or else last words, as OpenAI's chat completions do.
func sendCompletion(w io.Writer, id string, tokens int, tool string, input object) {
	choice := object{"index": 0, "delta": object{"role": "assistant", "content": "Done."}, "finish_reason": "stop"}
	if tool != "" {
		call := object{"index": 0, "id": "call_" + id, "type": "function", "function": object{"name": tool, "arguments": asJSON(input)}}
		choice = object{"index": 0, "delta": object{"role": "assistant", "tool_calls": []object{call}}, "finish_reason": "tool_calls"}
	}
	fmt.Fprintf(w, "data: %s\n\ndata: [DONE]\n\n", asJSON(object{
		"id": id, "object": "chat.completion.chunk", "created": 1, "model": "stand-in", "choices": []object{choice},
		"usage": object{"prompt_tokens": tokens, "completion_tokens": 10, "total_tokens": tokens + 10},
	}))
}
