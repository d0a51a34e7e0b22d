package formats_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gitgm/prd"
	"gitgm/prd/formats"
)

func TestStatusWords(t *testing.T) {
	for want, words := range map[string][]string{
		"a":            {"", "TODO", "To-Do", "to do", "Open", "NOT_STARTED", "notStarted", "ready", "planned", "[ ]", "⬜", "pending (2 May)", "📋 Planned", "ready-for-agent", "open - urgent", "not done yet", "not_implemented"},
		"a~":           {"In Progress", "in-progress", "WIP", "🚧", "[~]"},
		"a!":           {"Done.", "✅", "[x]", "completed (2 May)", "done 2026-05-02", "done (was blocked)", "RESOLVED", "✔️", "done (PR #12)", "Done — by Ann", "merged in 3f2a1b"},
		"a:cancelled":  {"Canceled", "won't do", "WONT_FIX", "won’t fix", "closed (won't fix)", "❌ Dropped", "n/a", "out-of-scope", "-"},
		"a:superseded": {"superseded", "replaced"},
		"a:deferred":   {"on_hold", "Deferred until May", "todo (deferred)", "⏸️"},
		"a:backlog":    {"Backlog", "icebox"},
		"a:blocked":    {"BLOCKED", "blocked: no key", "halted", "pending (blocked on legal)", "waiting"},
		"a:external":   {"external", "out-of-reach"},
		"a:person":     {"needs-human", "awaiting-checkpoint-3", "in review", "complete, pending review", "pending_approval"},

		"a:unknown (status:2)": {
			"witnessed", "done except for the tests", "almost done", "fertig", "🦆", "3", "pendng",
			"done (partial)", "done (mostly)", "complete - tests failing", "done?", "done in part", "closed (duplicate)",
		},
	} {
		for _, word := range words {
			if got := outline(load(t, yml, fmt.Sprintf("- id: a\n  status: %q\n", word))); got != want {
				t.Errorf("%q: got %q, want %q", word, got, want)
			}
		}
	}
}

// In each file the item a is held, and b is not.
var heldForms = []struct{ text, want string }{
	{`[{"id":"a","status":"cancelled"},{"id":"b","needs":["a"]}]`, "a:cancelled b<a"},
	{`[{"id":"a","done":false,"deferred":true},{"id":"b","blocked":false}]`, "a:deferred b"},
	{"- {id: a, status: in_progress, blockedBy: [b, external]}\n- {id: b}\n", "a:external<b b"},
	{"- {id: a, blockedBy: ['out-of-reach: needs the vendor']}\n- {id: b}\n", "a:external b"},
	{"- {id: a, status: blocked, autonomous: false, skip: true, needs: user}\n- {id: b}\n", "a:cancelled b"},
	{"- {id: a, superseded_by: b}\n- {id: b}\n", "a:superseded b"},
	{"items: [{id: b, needs: a}]\ncancelled: [{id: a, title: A, status: pending}]\n", "b<a a:cancelled"},
	{"items: [{id: a}, {id: b}]\non_hold: [a]\nout_of_scope: [mobile, dark mode]\n", "a:deferred b"},
	{"items: [{id: b}]\ncompleted: [{id: a, status: cancelled}]\n", "b a:cancelled"},
	{"phases:\n- {name: One, status: deferred, tasks: [{id: a}]}\n- {name: Two, tasks: [{id: b}]}\n", "a:deferred b"},
	{"phases:\n- {name: Backlog, tasks: [{id: a}]}\n- {name: Two, tasks: [{id: b}]}\n", "a:backlog b"},
	{"- [-] A\n- [ ] B\n", "a:cancelled b"},
	{"- [!] A\n- [ ] B\n", "a:blocked b"},
	{"- [⏸️] A\n- [ ] B\n", "a:deferred b"},
	{"- [*] A\n- [ ] B\n", "a:unknown b (status:1)"},
	{"- [ ] ~~A~~\n- [ ] B\n", "a:cancelled b"},
	{"- [ ] A\n  - **Status:** on hold\n- [ ] B\n  - Later: cache it\n  - Blocked: no\n", "a:deferred b"},
	{"- [ ] A\n  - Blocked by: external\n- [ ] B\n", "a:external b"},
	{"# Backlog\n## Now\n- [ ] B\n## 🧊 Backlog (2 items)\n### UI\n- [ ] A\n", "b a:backlog"},
	{"## Cancelled tasks\n- [ ] A\n## Cancelled orders page\n- [ ] B\n", "a:cancelled b"},
	{"### Phase 3: Sync (BLOCKED - no storage)\n- [ ] A\n### Phase 4\n- [ ] B\n", "a:blocked b"},
	{"**Out of scope**\n- [ ] A\n\n**Now**\n- [ ] B\n", "a:cancelled b"},
	{"Now:\n- [ ] B\nSomeday/maybe:\n- [ ] A\n", "b a:backlog"},
	{"Deferred\n--------\n- [ ] A\n\nNow\n---\n- [ ] B\n", "a:deferred b"},
	{"- Backlog\n  - [ ] A\n- [ ] B\n", "a:backlog b"},
	{"- [ ] B\n<!--\n- [ ] A\n-->\n", "b a:deferred"},
	{"- [ ] B\n## Won't do\n- [x] A\n## Backlog\n- [x] C\n", "b a:cancelled c!"},
	{"- [-] C\n  - [ ] A\n- [ ] B\n", "c:cancelled a:cancelled b"},
}

func TestHeldItemsAreNotScheduledUntilLetGo(t *testing.T) {
	for _, c := range heldForms {
		p := load(t, ".prd", c.text)
		if got := outline(p); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
		if scheduled(p, "a") {
			t.Errorf("%q: a is scheduled", c.text)
		}
		e := editorOf(t, ".prd", c.text)
		_, errAdd := e.Add(t.Context(), prd.Item{ID: "new", Subject: "New"})
		_, errEdit := e.Edit(t.Context(), "a", prd.Change{Status: new(prd.Pending)})
		after := content(t, e, ".prd")
		if strings.Contains(c.text, "completed:") {
			continue // that list says done of whatever is not held
		}
		p = load(t, ".prd", after)
		if !scheduled(p, "a") || !scheduled(p, "new") {
			t.Errorf("%q: %v, %v, and got\n%s", c.text, errAdd, errEdit, after)
		}
	}
}

func scheduled(p *prd.Plan, id string) bool {
	return slices.Contains(slices.Concat(p.Waves(prd.WaveOptions{}).Waves...), id)
}

func TestHoldsInABoxsText(t *testing.T) {
	for text, want := range map[string]prd.HoldReason{
		"[ ] Add login (deferred)": prd.Deferred, "[ ] [BLOCKED] Add login": prd.Blocked, "[ ] CANCELLED: Add login": prd.Cancelled,
		"[ ] Add login — won't do": prd.Cancelled, "[ ] **T002** ~~Add login~~": prd.Cancelled, "[ ] 1.2 - ~~Add login~~ superseded": prd.Superseded,
		"[x] ~~Add login~~ (cancelled)": prd.Cancelled, "[ ] Add login *(on hold until May)*": prd.Deferred, "[ ] Add login (awaiting sign-off)": prd.NeedsPerson,

		"[x] Add login (skipped)": prd.Cancelled, "[ ] Drop the old table (cancelled)": prd.Cancelled,

		"[ ] Remove the old API (no longer needed)": "", "[x] Delete a.js - replaced by b.js": "", "[x] Add login (deferred)": "",
		"[x] ~~Add login~~": "", "[ ] Use ~~redis~~ postgres": "", "[ ] Review: the docs": "", "[ ] Add a filter (cancelled orders)": "",
		"[ ] Show the backlog": "", "[ ] Blocked users cannot post": "", "[ ] Build it (skip tests)": "", "[ ] Dropped frames are counted": "",
		"[ ] Add the states (cancelled, shipped, pending)": "", "[ ] Fix the flaky test (skipped in CI)": "", "[ ] Add a timer (paused on blur)": "",
		"[ ] Add a timer\n  - Paused until it gets the focus": "", "[ ] Check names\n  - Rejected: empty ones": "", "[ ] Add GET /users\n  - Status: 200 OK": "",

		"[ ] Add login (dropped in v2)": prd.Cancelled, "[ ] Add login (cancelled, see #12)": prd.Cancelled, "[ ] Add login (paused for now)": prd.Deferred,
		"[ ] Add login\n  - Paused": prd.Deferred, "[ ] Add login\n  - Cancelled: too costly": prd.Cancelled, "[ ] Add login\n  - Deferred until May": prd.Deferred,
		"[ ] Add login\n  - Replaced by T2\n- [ ] T2 Add SSO": prd.Superseded, "[ ] Add login\n  - Paused for now": prd.Deferred,
	} {
		item := load(t, ".prd", "- "+text+"\n").Items[0]
		if item.Held.Reason != want {
			t.Errorf("%q: got %q, want %q", text, item.Held.Reason, want)
		}
	}
}

func TestEveryFormTakesAHoldAndGivesItBack(t *testing.T) {
	for file, text := range map[string]string{
		".prd": "- [ ] A\n", yml: "- {id: a, done: false}\n", ".gm/prd.yaml": `[{"id": "a", "status": "completed"}]`,
		phases + "01-x/01-01-PLAN.md": "---\nwave: 1\n---\n", phases + "01-y/01-01-PLAN.md": "# No front matter\n",
	} {
		e := editorOf(t, file, text)
		id := load(t, file, text).Items[0].ID
		for _, word := range []string{"cancelled", "superseded", "deferred", "backlog", "blocked", "external", "person", "pending"} {
			var change prd.Change
			formats.SetStatus(&change, word)
			_, err := e.Edit(t.Context(), id, change)
			item := load(t, file, content(t, e, file)).Items[0]
			if want := strings.TrimPrefix(word, "pending"); item.Status != prd.Pending || string(item.Held.Reason) != want {
				t.Errorf("%s, %s: %v, and got\n%s", file, word, err, content(t, e, file))
			}
		}
	}
}

func TestADroppedBoxCanBeCalledDone(t *testing.T) {
	e := editorOf(t, ".prd", "## Cancelled\n- [x] A\n")
	_, err := e.Edit(t.Context(), "a", prd.Change{Status: new(prd.Completed)})
	if got := outline(reload(t, e)); got != "a!" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestWhatWaitsForASupersededItem(t *testing.T) {
	for text, want := range map[string][]string{
		"- {id: a, status: superseded}\n":                                            nil,
		"- {id: a, status: superseded, needs: b}\n- {id: b}\n":                       {"b"},
		"- {id: a, status: superseded by b}\n- {id: b, needs: a}\n":                  {"b"},
		"- {id: a, status: superseded}\n- {id: b, supersedes: a}\n":                  {"b"},
		"- {id: a, supersededBy: b}\n- {id: b, supersededBy: c}\n- {id: c}\n":        {"c"},
		"- {id: a, supersededBy: b}\n- {id: b, supersededBy: a}\n":                   nil,
		"- {id: a, supersededBy: b}\n- {id: b, status: done}\n":                      nil,
		"- {id: a, status: cancelled}\n":                                             {"a"},
		"- {id: a, status: superseded, needs: [the old wording]}\n- {id: b, x: y}\n": {"the old wording"},
	} {
		p := load(t, yml, text+"- {id: z, needs: a}\n")
		if got := p.Waiting("z"); !slices.Equal(got, want) || strings.Contains(outline(p), "cycle") {
			t.Errorf("%q: z waits for %q, want %q, in %s", text, got, want, outline(p))
		}
	}
}

func gsdPlan(front string) string { return "---\nwave: 1\n" + front + "\n---\n" }

func TestGSDSummaryStatus(t *testing.T) {
	const plan, summary = phases + "01-a/01-01-PLAN.md", phases + "01-a/01-01-SUMMARY.md"
	for text, want := range map[string]string{
		"":                                "!",
		gsdPlan("status: complete # yes"): "!", gsdPlan("status: Verified"): "!", gsdPlan("checks:\n  - status: failed"): "!",
		"# Summary\n\n## Notes\nStatus: deferred\n": "!",

		gsdPlan("status: blocked"): ":blocked", gsdPlan("title: `a`: b\nstatus: HALTED # a designed stop"): ":blocked",
		gsdPlan("status: in-progress"): ":blocked", "# Summary\n**Status:** BLOCKED\n": ":blocked", gsdPlan("status: 'partial'"): ":blocked",
		gsdPlan("status: awaiting-operator"): ":person", gsdPlan("metrics:\n  status: awaiting-checkpoint"): ":person",
		gsdPlan("status: superseded"): ":superseded", gsdPlan("status: half-baked"): ":unknown (status:3)",
	} {
		if got := outline(load(t, plan, gsdPlan(""), summary, text)); got != "01-01"+want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
		if want == "!" {
			continue
		}
		e := editorOf(t, plan, gsdPlan("autonomous: false"), summary, text)
		for _, then := range []struct {
			status prd.Status
			want   string
		}{{prd.Pending, "01-01"}, {prd.Completed, "01-01!"}} {
			_, errEdit := e.Edit(t.Context(), "01-01", prd.Change{Status: &then.status})
			if outline(reload(t, e)) != then.want {
				t.Errorf("%q, %s: %v, and got\n%s", text, then.status, errEdit, content(t, e, summary))
			}
		}
	}
}

func TestGSDOrderPassesOverWhatIsSetAside(t *testing.T) {
	files := []string{
		phases + "00-drafts/00-01-PLAN.md", gsdPlan(""),
		phases + "01-a/01-01-PLAN.md", gsdPlan("autonomous: false"),
		phases + "01-a/01-02-PLAN.md", gsdPlan("status: cancelled"),
		phases + "01-a/01-03-PLAN.md", "# No front matter",
		phases + "02-b/02-01-PLAN.md", gsdPlan("status: deferred"),
		phases + "03-c/03-01-PLAN.md", gsdPlan("status: superseded\nsuperseded_by: 02"),
		phases + "03-c/03-02-PLAN.md", gsdPlan("depends_on: [phase 1]"),
		phases + "03-c/03-03-PLAN.md", gsdPlan("depends_on: [01]"),
		phases + "999.1-idea/999.1-01-PLAN.md", gsdPlan("status: planned"),
		phases + "999.2-idea/999.2-01-PLAN.md", gsdPlan("backlog: false"),
	}
	want := "00-01:backlog 01-01:person 01-02:cancelled 01-03<01-01 02-01:deferred<01-01,01-03 03-01:superseded<01-01,01-03 " +
		"03-02<01-01,01-03 03-03<03-01,01-01,01-03,03-02 999.1-01:backlog 999.2-01"
	if got := outline(load(t, files...)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
