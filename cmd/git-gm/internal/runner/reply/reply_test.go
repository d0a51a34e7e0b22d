package reply

import (
	"slices"
	"strings"
	"testing"
)

var known = Headings{
	"TASK COMPLETE": Complete, "CHECK PASSED": Complete, "CHECKPOINT REACHED": Checkpoint,
	"TASK BLOCKED": Blocked, "GAPS FOUND": Faults, "Verification Complete": ByStatus,
}

func read(parts ...string) Reply {
	r := Reader{Known: known}
	for _, part := range parts {
		_, _ = r.Write([]byte(part))
	}
	return r.Reply()
}

func TestKinds(t *testing.T) {
	for want, outputs := range map[Kind][]string{
		Complete: {
			"\uFEFF## TASK COMPLETE\r\n",
			"\x1b[1m## **TASK COMPLETE** ✅\x1b[0m\n",
			`{"type":"result","result":"Hi\n## TASK COMPLETE"}`,
			"## UNABLE TO COMPLETE\nOr rather:\n## TASK COMPLETE",
			"## TASK COMPLETE\n## Summary\n## API changes\n## FILES CHANGED\n## Self-Check: PASSED\n### What I did not touch\n# TODO list",
			"## TASK COMPLETE\n```md\n## TASK BLOCKED\n```",
			"```sh\nmake\n```\n```x``` is code\n~~~~~~~~\n    ~~~^^^\n## TASK COMPLETE",
			"{\"result\":\"```\"}\n## TASK COMPLETE",
			"## Verification Complete\n\n**Status:** passed",
		},
		Checkpoint: {"## CHECKPOINT REACHED\n### Completed Tasks\n", "## Verification Complete\n**Status:** human_needed"},
		Blocked: {
			"## TASK COMPLETE\n## TASK BLOCKED: no key\n",
			"## TASK COMPLETE\n**Status:** blocked",
			"## TASK BLOCKED\n## Self-Check: PASSED\n## NOT MY FAULT",
			`{"item":{"type":"agent_message","text":"## TASK BLOCKED"}}`,
		},
		Faults: {"## GAPS FOUND (2)", "## Verification Complete\n**Status:** gaps_found", "## CHECK PASSED\nStatus: issues_found", "## TASK COMPLETE\nStatus: FAILED"},
		Silent: {
			`{"item":{"type":"reasoning","text":"## TASK BLOCKED"}}`,
			"## UNABLE TO COMPLETE", "## STEP 1 OF 3 COMPLETE", "## TASK INCOMPLETE", "## TASK NOT COMPLETE", "## COMPLETE",
			"## TASK COMPLETE (but for the tests)", "## TASK COMPLETE?", "## TASK COMPLETE ❌", "## TASK COMPLETED",
			"## NOT PASSED", "## 3 OF 5 PASSED", "## Self-Check: PASSED", "## NO GAPS FOUND",
			"## Verification Complete", "## Verification Complete\nStatus: mostly passed",
			"I will print ## TASK COMPLETE soon", "> ## TASK COMPLETE", "    ## TASK COMPLETE", "### TASK COMPLETE",
			"I would say:\n```\n## TASK COMPLETE\n```", "~~~md\n## TASK COMPLETE\n~~~", "````\n```\n## TASK COMPLETE\n```\n````",
			"## TASK COMPLETE\n## UNABLE TO COMPLETE", "## TASK COMPLETE\n## Self-Check: FAILED", "## TASK COMPLETE\n## ESCALATE",
			"## TASK COMPLETE\n## Actually, the tests don’t run", "## TASK COMPLETE\n### TASK FAILED", "## TASK COMPLETE\n## NEEDS REVIEW: see above",
		},
	} {
		for _, output := range outputs {
			if got := read(output).Kind; got != want {
				t.Errorf("%q: got %q, want %q", output, got, want)
			}
		}
	}
}

func TestUnknownHeadingIsNamed(t *testing.T) {
	for output, want := range map[string]string{
		"## TASK COMPLETE\n## **GAVE UP**\n## Notes": "## GAVE UP",
		"## Verification Complete":                   "## Verification Complete",
		"## Notes\nnothing":                          "",
		"## GAVE UP\n## TASK BLOCKED":                "",
	} {
		if got := read(output).Unknown; got != want {
			t.Errorf("%q: got %q, want %q", output, got, want)
		}
	}
}

func TestEchoedBriefChangesNoReport(t *testing.T) {
	echo := known.Disarm("## TASK COMPLETE\n## DO NOT TOUCH\n```sh\nnever closed\n")
	if got := read(echo); got.Kind != Silent || got.Unknown != "" {
		t.Errorf("alone: %+v", got)
	}
	if got := read(echo, "## TASK COMPLETE\n", echo); got.Kind != Complete {
		t.Errorf("around a report: %+v", got)
	}
}

func TestQuestion(t *testing.T) {
	for body, want := range map[string]string{
		"Next: the tests":                                "",
		"Awaiting: nothing":                              "",
		"Nothing needs a decision":                       "",
		"Status: awaiting user decision":                 "Status: awaiting user decision",
		"### Awaiting\n\nNone - a fresh agent can go on": "",
		"**Awaiting:** Red or green?":                    "Red or green?",
		"### Awaiting\n\nPick one\n\n### Notes\nx":       "Pick one",
		"**Type:** human-verify":                         "**Type:** human-verify",
		"Awaiting a decision on the schema":              "Awaiting a decision on the schema",
	} {
		if got := read("## CHECKPOINT REACHED\n", body).Question(); got != want {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
}

func TestPoints(t *testing.T) {
	if got := read("## GAPS FOUND\nTwo:\n1. one\n   - more\n- two\n").Points(); !slices.Equal(got, []string{"one\n- more", "two"}) {
		t.Errorf("got %q", got)
	}
}

func TestFloodIsBounded(t *testing.T) {
	r := Reader{Known: known}
	flood := []byte(strings.Repeat("x", 1<<20))
	for _, part := range [][]byte{flood, flood, []byte("\n## TASK COM"), []byte("PLETE\n"), flood, []byte("\n"), flood} {
		_, _ = r.Write(part)
	}
	if got := r.Reply(); got.Kind != Complete || len(got.Body) > MaxBody || len(got.Text) > MaxText || cap(r.line)+cap(r.text)+cap(r.body) > 1<<20 {
		t.Errorf("%q, with %d bytes held", got.Kind, cap(r.line)+cap(r.text)+cap(r.body))
	}
}

func FuzzReader(f *testing.F) {
	f.Add("## CHECKPOINT REACHED\n### Awaiting\n- x", 7)
	f.Add("one\ntwo\nthree\n```\n## TASK COMPLETE\nfour\n", 16)
	f.Add(`{"result":"## NO GAPS FOUND"}`, 3)
	f.Fuzz(func(t *testing.T, output string, cut int) {
		cut = min(max(cut, 0), len(output))
		whole := read(output)
		if split := read(output[:cut], output[cut:]); split != whole {
			t.Errorf("in one write %+v, in two %+v", whole, split)
		}
		_ = whole.Question()
		_ = whole.NoChange()
		_ = whole.Points()
	})
}
