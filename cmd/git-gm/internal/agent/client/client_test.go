package client

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestEditsGiveTheProposedContent(t *testing.T) {
	patch := func(body string) string {
		return fmt.Sprintf(`{"command": %q}`, "*** Begin Patch\n*** Update File: f\n"+body+"\n*** End Patch\n")
	}
	for _, c := range []struct{ input, old, want string }{
		{`{"file_path": "f", "content": ""}`, "a\n", ""},
		{`{"file_path": "f", "old_string": "a", "new_string": "b"}`, "a a", "b a"},
		{`{"file_path": "f", "old_string": "a", "new_string": "b", "replace_all": true}`, "a a", "b b"},
		{`{"file_path": "f", "old_string": "a", "new_string": "b", "allow_multiple": true}`, "a a", "b b"},
		{`{"file_path": "f", "old_string": "", "new_string": "new"}`, "", "new"},
		{`{"file_path": "f", "old_string": "a\nb", "new_string": "c\nd"}`, "a\r\nb\r\n", "c\r\nd\r\n"},
		{`{"file_path": "f", "old_string": "  say('x')", "new_string": "y"}`, "a\n\tsay(‘x’)\n", "a\ny\n"},
		{`{"file_path": "f", "edits": [{"old_string": "a", "new_string": "b"}, {"old_string": "bb", "new_string": "c"}]}`, "ab", "c"},
		{`{"file_path": "f", "old_string": "z", "new_string": "b"}`, "a", "does not fit"},
		{patch("@@\n+x"), "a\n", "a\nx\n"},
		{patch("@@ two\n-x\n+y"), "one\nx\ntwo\nx\n", "one\nx\ntwo\ny\n"},
		{patch("@@\n-x\n+y\n*** End of File"), "x\nx\n", "x\ny\n"},
		{patch(" a\n-b\n\n@@\n-d\n+e"), "a\r\nb\r\nc\r\nd\r\n", "a\r\nc\r\ne\r\n"},
		{patch("@@\n-z"), "a\n", "does not fit"},
	} {
		e, err := codex().Parse([]byte(`{"hook_event_name": "PreToolUse", "tool_name": "apply_patch", "tool_input": ` + c.input + `}`))
		if err != nil {
			t.Fatal(err)
		}
		got, fits := e.Tool.Edits[0].Apply(c.old)
		if !fits {
			got = []byte("does not fit")
		}
		if got == nil || string(got) != c.want {
			t.Errorf("%s: got %q, want %q", c.input, got, c.want)
		}
	}
}

func TestPatchNamesEveryFile(t *testing.T) {
	var got []string
	for _, edit := range parsePatch("*** Begin Patch\n*** Add File: a b\n+x\n*** Update File: c\n*** Move to: d\n@@\n+y\n*** Delete File: e\n*** End Patch") {
		content, _ := edit.Apply("old\n")
		got = append(got, fmt.Sprintf("%s<%s:%s", edit.Path, edit.From, content))
	}
	if want := []string{"a b<:x\n", "d<c:old\ny\n", "c<:", "e<:"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestReadScript(t *testing.T) {
	for line, want := range map[string]string{
		"ls -l | grep x 2>&1 >/dev/null": "looks", "git log -3": "looks", "grep 'git commit' a": "looks", "git status; cat a": "looks",
		"cat a > b": "writes", "sed -i s/a/b/ a": "writes", "go test ./...": "writes", "echo $(rm a)": "writes", "if then": "writes",
		"cd x && git -C y -c a=b commit -m \"$(cat <<'EOF'\nx\nEOF\n)\"": "saves", "A=1 '/opt/my bin/git-gm' checkpoint | tail": "saves",
		"bash -lc 'git add -A && git push'": "saves", "git status --short": "saves", "git commit -m 'open": "saves",
		"timeout 60 git push": "saves", "env A=1 git-gm checkpoint": "saves", "ls | xargs git add": "saves", "git status | head -20": "saves",
		"git config user.email a@example.com": "saves", "timeout 60 make": "writes", "git status | tee a": "writes", "cat a | head": "looks",
		"cd $X && apply_patch '*** Delete File: a'":                                    "writes",
		"apply_patch <<'EOF'\n*** Begin Patch\n*** Delete File: a\n*** End Patch\nEOF": "patches",
	} {
		s := readScript(line, "")
		got := "looks"
		switch {
		case len(s.edits) > 0:
			got = "patches"
		case s.class() == Saves:
			got = "saves"
		case s.mayWrite:
			got = "writes"
		}
		if got != want {
			t.Errorf("%q %s, want %s", line, got, want)
		}
	}
}

func TestReadRemoval(t *testing.T) {
	t.Setenv("HOME", "/my home")
	for line, want := range map[string]string{
		"rm -rf ~/w": "/my home/w", `rm -r "$HOME/w" "$PWD/../x"`: "/my home/w|../x", "cd ~/p && rm -rf ../w": "/my home/w",
		"rm -rf ../{w,x}": "../w|../x", `rm -rf a\ b c*`: "a b|c*", "sudo rm -rf w": "w",
		`(cd a; rm -r b); sh -c 'cd "$d"'; echo $(cd c); rm -r w`: "a/b|w",
		`rm -rf "$d/w" "$(pwd -P)" ${d:-w}`:                       "", "cd - && rm -rf w": "", "rm -f w": "", "rm -rf {1..999999999}": "",
	} {
		if got := strings.Join(readScript(line, "").removal.Folders, "|"); got != want {
			t.Errorf("%q removes %q, want %q", line, got, want)
		}
	}
}

func TestParseDefinition(t *testing.T) {
	for matter, want := range map[string]Definition{
		"maxTurns: 30": {MaxTurns: 30},
		"description: Use when: x <example>\nmax_turns: '8'\ntools: Read, Grep, Bash": {MaxTurns: 8, ReadOnly: true},
		"tools:\n  - Read\n  - Edit":            {NoShell: true},
		"tools: Edit(docs/**), Bash(git add:*)": {},
		"tools: [Read] # only":                  {ReadOnly: true, NoShell: true},
		"disallowedTools: Write, Edit":          {ReadOnly: true},
		"permissionMode: plan\ntools: ":         {ReadOnly: true},
	} {
		clean := "---\nname: x\n" + matter + "\n---\ntools: Write\n"
		for _, content := range []string{clean, "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n")} {
			if got := frontMatter(content); got.limits() != want || got["name"] != "x" {
				t.Errorf("%q: got %q, %+v", content, got["name"], got.limits())
			}
		}
	}
}

func claudeLine(id string, tokens int) string {
	return fmt.Sprintf(`{"type":"assistant","message":{"id":%q,"model":"m","usage":{"input_tokens":1,"cache_read_input_tokens":%d}}}`+"\n", id, tokens-1)
}

func TestUsage(t *testing.T) {
	e := &Event{Transcript: filepath.Join(t.TempDir(), "t.jsonl")}
	long := `{"type":"user","text":"` + strings.Repeat("x", 5*firstTail) + "\"}\n"
	var usage Usage
	var transcript string
	for _, step := range []struct {
		added         string
		tokens, turns int
	}{
		{"\uFEFF" + claudeLine("a", 10), 10, 1},
		{claudeLine("a", 20) + long + claudeLine("b", 30) + claudeLine("b", 30) + long, 30, 2},
		{strings.Replace(claudeLine("side", 99), "{", `{"isSidechain":true,`, 1), 30, 2},
		{claudeLine("c", 40)[:60], 30, 2},
		{claudeLine("c", 40)[60:], 40, 3},
		{`{"type":"system","subtype":"compact_boundary"}` + "\r\n", 0, 3},
	} {
		transcript += step.added
		if err := os.WriteFile(e.Transcript, []byte(transcript), 0o666); err != nil {
			t.Fatal(err)
		}
		usage = claude().Usage(e, usage, 10)
		if usage.Tokens != step.tokens || usage.Turns != step.turns {
			t.Fatalf("after %.60q: %+v", step.added, usage)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"git -C x add . > y"}}`, "a\n")
	f.Add(`{"hook_event_name":"PreToolUse","tool_name":"apply_patch","tool_input":{"command":"*** Update File: a\n@@ a\n-b\n\n"}}`, "a\nb\n")
	f.Add(`{"hook_event_name":"BeforeTool","tool_name":"replace","tool_input":{"file_path":"a","old_string":" a","new_string":""}}`, "a\r\n")
	f.Add(claudeLine("a", 5), "---\ntools: [a]\n---")
	f.Fuzz(func(t *testing.T, input, content string) {
		frontMatter(content).limits()
		for _, c := range All() {
			e, _ := c.Parse([]byte(input))
			if c.sample != nil {
				c.sample(e, []byte(input))
			}
			for _, edit := range slices.Concat(e.Tool.Edits, parsePatch(content), readScript(content, "").edits) {
				edit.Apply(content)
				if edit.Path == "" {
					t.Fatal("an edit has no path")
				}
			}
		}
	})
}
