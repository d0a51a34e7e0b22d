package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gitgm/gitops/gittest"
)

// speedRow is a line of the manual's table, measured on Go's tree.
type speedRow struct {
	name, work, floor string
	target            float64
	measure           func(*testing.B, goTree) cost
}

const everywhere = "`git status` in all 9 worktrees at once"

var speedRows = []speedRow{
	{"first-index", "First index", "one jscpd run", 1.0 / 3, firstIndex},
	{"small-text", "`check --staged` of a text file", everywhere, 0.25, textCommit.checked},
	{"small-body", "`check --staged` of a new call in a function", "the same", 0.25, bodyCommit.checked},
	{"small-hook", "The same, through the installed pre-commit hook", "the same", 0.25, bodyCommit.hooked},
	{"staged", "`check --staged` of a new function, all gates", "the same", 0.75, stagedFunction},
	{"staged-after-saves", "The same, after a save in each other worktree", "the same", 0.75, stagedAfterSaves},
	{"staged-behind", "`check --staged` of new code, 1,000 commits and 3,000 files behind", "the same", 0.75, stagedBehind},
	{"status", "`status`", "the same", 1, besideStatus("status")},
	{"scan", "`scan`", "the same", 1, besideStatus("scan", "parse", "duration")},
	{"duplicate", "`check --staged --gate duplicate`", "`jscpd --changed`", 0.01, duplicateCheck},
	{"edit", "Pre-edit hook: a changed function", "one `git status`", 0.75, changedFunction},
	{"edit-after-save", "The same, in a file just saved", "the same", 0.75, editAfterSave},
	{"edit-new", "Pre-edit hook: a new function, and its scan recorded", "the same", 0.75, newFunction},
	{"edit-behind", "Pre-edit hook: a new call, as far behind", "the same", 0.75, editBehind},
	{"idle", "A hook with nothing to do", "`git-gm --version`", 2, idleHook},
	{"transcript", "The same, with a transcript of 100 MB", "one of 20 KB", 1, longTranscript},
}

func besideStatus(args ...string) func(*testing.B, goTree) cost {
	return func(b *testing.B, tree goTree) cost {
		defer forgetEvents(tree)
		return gmJob(tree.lanes[0], args...).beside(b, tree.statusEverywhere)
	}
}

func forgetEvents(tree goTree) { tree.main.Git("update-ref", "-d", "refs/notes/gm") }

// forgetTwins makes the staged function one that no earlier run has searched for.
func forgetTwins(b *testing.B, tree goTree) {
	must(b, os.RemoveAll(filepath.Join(tree.main.Dir, ".git", "gm", "cache", "twins")))
}

func stagedFunction(b *testing.B, tree goTree) cost {
	defer forgetEvents(tree)
	return gmJob(tree.lanes[0], "check", "--staged").afterEach(b, func() { forgetTwins(b, tree) }, tree.statusEverywhere)
}

func stagedAfterSaves(b *testing.B, tree goTree) cost {
	const file = "errors/notes.txt"
	defer func() {
		for _, lane := range tree.lanes[1:] {
			must(b, os.Remove(filepath.Join(lane.Dir, file)))
		}
	}()
	saves := 0
	save := func() {
		forgetTwins(b, tree)
		saves++
		for _, lane := range tree.lanes[1:] {
			lane.Write(file, fmt.Sprint(saves))
		}
	}
	return gmJob(tree.lanes[0], "check", "--staged").afterEach(b, save, tree.statusEverywhere)
}

// jscpd runs once, if it is installed, and only on the plain tree: ten times its memory would not fit.
func jscpd(b *testing.B, tree goTree, args ...string) (ms, mb float64) {
	if _, err := exec.LookPath("jscpd"); err != nil || tree.copies > 1 {
		return 0, 0
	}
	return job{dir: tree.lanes[0].Dir, args: append([]string{"jscpd", "--silent", "."}, args...)}.once(b)
}

func firstIndex(b *testing.B, tree goTree) (c cost) {
	check := gmJob(tree.lanes[0], "check", "--staged", "--gate", "duplicate")
	c.floorMS, c.floorMB = jscpd(b, tree)
	// The worktrees' stat data is no part of the index.
	gmJob(tree.lanes[0], "check", "--gate", "overlap").run(b)
	must(b, os.RemoveAll(filepath.Join(tree.main.Dir, ".git", "gm", "cache", "index")))
	forgetTwins(b, tree)
	c.ms, c.mb = check.once(b)
	return c.reported(b)
}

func duplicateCheck(b *testing.B, tree goTree) cost {
	c := gmJob(tree.lanes[0], "check", "--staged", "--gate", "duplicate").afterEach(b, func() { forgetTwins(b, tree) }, func() {})
	// Its first run writes the baseline.
	changed := []string{"--changed", "--baseline", filepath.Join(b.TempDir(), "baseline.json")}
	jscpd(b, tree, changed...)
	c.floorMS, c.floorMB = jscpd(b, tree, changed...)
	return c.reported(b)
}

// toolHook is Claude Code's hook before a tool.
func toolHook(b *testing.B, repo gittest.Repo, transcript, tool string, input object) job {
	hook := gmJob(repo, "hook", "claude")
	hook.stdin = asJSON(object{
		"hook_event_name": "PreToolUse", "session_id": b.Name() + transcript, "cwd": repo.Dir, "transcript_path": transcript,
		"tool_name": tool, "tool_input": input,
	})
	return hook
}

func transcriptOf(b *testing.B, size int) string {
	turn := fmt.Sprintf(`{"type":"assistant","message":{"id":"m","model":"m","usage":{"input_tokens":50000}}}`+"\n"+
		`{"type":"user","message":{"content":%q}}`+"\n", strings.Repeat("output ", 500))
	file := filepath.Join(b.TempDir(), "transcript.jsonl")
	must(b, os.WriteFile(file, []byte(strings.Repeat(turn, size/len(turn))), 0o666))
	return file
}

const (
	editedFile  = "bufio/bufio.go"
	changedLine = "func (b *Reader) fill() {"
)

func editHook(b *testing.B, lane gittest.Repo, transcript, old, replacement string) job {
	return toolHook(b, lane, transcript, "Edit", object{"file_path": editedFile, "old_string": old, "new_string": replacement})
}

func changedFunction(b *testing.B, tree goTree) cost {
	lane := tree.lanes[0]
	return editHook(b, lane, transcriptOf(b, 1<<20), changedLine, changedLine+"\n\tb.r = 0").beside(b, func() { lane.Git("status") })
}

func editAfterSave(b *testing.B, tree goTree) cost {
	lane := tree.lanes[0]
	content, err := os.ReadFile(filepath.Join(lane.Dir, editedFile))
	must(b, err)
	defer lane.Write(editedFile, string(content))
	saves := 0
	return editHook(b, lane, transcriptOf(b, 1<<20), changedLine, changedLine+"\n\tb.r = 0").beside(b, func() {
		saves++
		lane.Write(editedFile, fmt.Sprintf("%s// %d\n", content, saves))
		lane.Git("status")
	})
}

func newFunction(b *testing.B, tree goTree) cost {
	defer forgetEvents(tree)
	const added = "func sumOfRuns%d(runs [][]int, limit int) (total int) {\n\tfor _, run := range runs {\n\t\tif len(run) > limit {\n" +
		"\t\t\tbreak\n\t\t}\n\t\ttotal += run[0] * len(run)\n\t}\n\treturn total\n}\n\nfunc NewReader("
	lane := tree.lanes[0]
	transcript := transcriptOf(b, 1<<20)
	edits := 0
	// The function has another name each time, so that its scan is recorded each time.
	next := func() job {
		edits++
		return editHook(b, lane, transcript, "func NewReader(", fmt.Sprintf(added, edits))
	}
	c := besideFloor(b, func() { lane.Git("status") }, func() { next().run(b) })
	_, c.mb = next().once(b)
	return c
}

func readHook(b *testing.B, tree goTree, transcriptSize int) job {
	return toolHook(b, tree.lanes[0], transcriptOf(b, transcriptSize), "Read", object{"file_path": "io/io.go"})
}

func idleHook(b *testing.B, tree goTree) cost {
	return readHook(b, tree, 1<<20).beside(b, func() { gmJob(tree.main, "--version").run(b) })
}

func longTranscript(b *testing.B, tree goTree) cost {
	short := readHook(b, tree, 20_000)
	return readHook(b, tree, 100_000_000).beside(b, func() { short.run(b) })
}
