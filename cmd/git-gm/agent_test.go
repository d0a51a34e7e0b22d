package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"gitgm/gitops/gittest"
)

// sendHookEvent is the script command "event". The hook must exit 0 whatever it answers.
func sendHookEvent(ts *testscript.TestScript, _ bool, args []string) {
	input := object{}
	event := object{"hook_event_name": args[1], "session_id": "s1", "cwd": ts.MkAbs("."), "tool_input": input}
	for _, arg := range args[2:] {
		key, text, _ := strings.Cut(arg, "=")
		var value any = text
		if file, ok := strings.CutPrefix(text, "@"); ok {
			value = ts.ReadFile(file)
		} else if text == "[]" {
			value = []any{}
		} else if text == "true" || text == "false" {
			value = text == "true"
		}
		if name, ok := strings.CutPrefix(key, "."); ok {
			input[name] = value
		} else {
			event[key] = value
		}
	}
	file := filepath.Join(ts.Getenv("WORK"), ".event")
	ts.Check(os.WriteFile(file, []byte(asJSON(event)), 0o666))
	ts.Check(ts.Exec("sh", "-c", `exec git-gm hook "$0" <"$1"`, args[0], file))
}

// toolHook returns a run of Claude Code's hook before a tool.
func toolHook(b *testing.B, repo gittest.Repo, transcript, tool string, input object) func() {
	event := asJSON(object{
		"hook_event_name": "PreToolUse", "session_id": b.Name() + transcript, "cwd": repo.Dir, "transcript_path": transcript,
		"tool_name": tool, "tool_input": input,
	})
	return func() {
		cmd := exec.Command("git-gm", "hook", "claude")
		cmd.Env, cmd.Stdin = append(os.Environ(), gittest.Env()...), strings.NewReader(event)
		if out, err := cmd.CombinedOutput(); err != nil || len(out) > 0 && out[0] != '{' {
			b.Fatalf("%v: %s", err, out)
		}
	}
}

func transcriptOf(b *testing.B, size int) string {
	turn := fmt.Sprintf(`{"type":"assistant","message":{"id":"m","model":"m","usage":{"input_tokens":50000}}}`+"\n"+
		`{"type":"user","message":{"content":%q}}`+"\n", strings.Repeat("output ", 500))
	file := filepath.Join(b.TempDir(), "transcript.jsonl")
	must(b, os.WriteFile(file, []byte(strings.Repeat(turn, size/len(turn))), 0o666))
	return file
}

func BenchmarkAgentEdit(b *testing.B) {
	lane := busyGoTree(b).lanes[0]
	added := "func sumOfRuns(runs [][]int, limit int) (total int) {\n\tfor _, run := range runs {\n\t\tif len(run) > limit {\n" +
		"\t\t\tbreak\n\t\t}\n\t\ttotal += run[0] * len(run)\n\t}\n\treturn total\n}\n\nfunc NewReader("
	b.Cleanup(func() { lane.Git("update-ref", "-d", "refs/notes/gm") })
	for name, input := range map[string]object{
		"changed-function": {"old_string": "b.lastByte = -1", "new_string": "b.lastByte = -2"},
		"new-function":     {"old_string": "func NewReader(", "new_string": added},
	} {
		input["file_path"] = "bufio/bufio.go"
		b.Run(name, func(b *testing.B) {
			transcript, edits := transcriptOf(b, 1<<20), 0
			besideFloor(b, func() { lane.Git("status") }, func() {
				// A new function has another name each time, so that its scan is recorded each time.
				edits++
				fresh := maps.Clone(input)
				fresh["new_string"] = strings.Replace(input["new_string"].(string), "sumOfRuns", fmt.Sprint("sumOfRuns", edits), 1)
				toolHook(b, lane, transcript, "Edit", fresh)()
			})
		})
	}
}

// BenchmarkAgentEditAfterEdit has the file saved before each edit, as when an agent works on it.
func BenchmarkAgentEditAfterEdit(b *testing.B) {
	lane := busyGoTree(b).lanes[0]
	const file = "bufio/bufio.go"
	content, err := os.ReadFile(filepath.Join(lane.Dir, file))
	must(b, err)
	b.Cleanup(func() { lane.Write(file, string(content)) })
	saves := 0
	floor := func() { saves++; lane.Write(file, fmt.Sprintf("%s// %d\n", content, saves)); lane.Git("status") }
	besideFloor(b, floor, toolHook(b, lane, transcriptOf(b, 1<<20), "Edit",
		object{"file_path": file, "old_string": "b.lastByte = -1", "new_string": "b.lastByte = -2"}))
}

func BenchmarkAgentIdle(b *testing.B) {
	lane := busyGoTree(b).lanes[0]
	besideFloor(b, func() { gm(b, lane, "--version") }, toolHook(b, lane, transcriptOf(b, 1<<20), "Read", object{"file_path": "io/io.go"}))
}

func BenchmarkAgentTranscript(b *testing.B) {
	lane := busyGoTree(b).lanes[0]
	reading := func(size int) func() {
		return toolHook(b, lane, transcriptOf(b, size), "Read", object{"file_path": "io/io.go"})
	}
	besideFloor(b, reading(20_000), reading(100_000_000))
}
