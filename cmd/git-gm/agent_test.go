package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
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
		if name, ok := strings.CutSuffix(key, ":"); ok {
			event[name] = json.RawMessage(text)
		} else if name, ok := strings.CutPrefix(key, "."); ok {
			input[name] = value
		} else {
			event[key] = value
		}
	}
	file := filepath.Join(ts.Getenv("WORK"), ".event")
	ts.Check(os.WriteFile(file, []byte(asJSON(event)), 0o666))
	ts.Check(ts.Exec("sh", "-c", `exec git-gm hook "$0" <"$1"`, args[0], file))
}
