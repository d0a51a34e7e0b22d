package formats_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gitgm/prd"
)

// waits says which lines the last item waits for, with "?" for a dependency that names nothing, and then the kinds of problem.
func waits(p *prd.Plan) string {
	var words []string
	for _, id := range p.Waiting(p.Items[len(p.Items)-1].ID) {
		at := slices.IndexFunc(p.Items, func(item prd.Item) bool { return item.ID == id })
		words = append(words, strings.Replace(fmt.Sprint(at+1), "0", "?", 1))
	}
	slices.Sort(words)
	for _, problem := range p.Problems {
		words = append(words, string(problem.Kind))
	}
	return strings.Join(words, " ")
}

// numberings are the start of a line and the name for it, with N for its number.
var numberings = [][2]string{
	{"- [ ] 1.N – ", "1.N"}, {"- [ ] 1.N—", "1.N"}, {"- [ ] **1.N** ", "1.N"}, {"- [ ] **1.N:** ", "**1.N**"}, {"- [ ] `1.N` ", "`1.N`"}, {"- [ ] 1.N - ", "task 1.N"},
	{"- [ ] T00N ", "T00N"}, {"- [ ] T00N [P] [US1] ", "tN"}, {"- [ ] [P] T00N ", "T00N"}, {"- [ ] [TN] ", "[TN]"}, {"- [ ] __T00N__: ", "N"},
	{"- [ ] Task N: ", "Task N"}, {"- [ ] **Step N** — ", "#N"}, {"- [ ] #N ", "#N"}, {"- [ ] N) ", "N"}, {"- [ ] (N) ", "item N"}, {"N. [ ] ", "N"}, {"N) [ ] ", "step N"},
	{"- [ ] [T00N](https://example.com/N) ", "[T00N](#tN)"}, {"- [ ] AUTH-N: ", "auth-N"}, {"- [ ] 🔥 P2-TN ", "P2-TN"}, {"### [ ] 2.1.N ", "2.1.N"},
}

// wordings state a dependency on A, B and C, the first three of four lines.
var wordings = map[string]string{
	" (depends on A)": "1", " — depends on A.": "1", " [blocked by A]": "1", " (after A)": "1", ", requires A": "1", " after A is done": "1", " (needs: A)": "1",
	" *(Depends on: A, C)*": "1 3", " (depends on A and C)": "1 3", " (after A & B)": "1 2", " (depends on A) (see the notes)": "1", " (P1, deps: A; needs C)": "1 3",
	" (depends on A–C)": "1 2 3", " (depends on A-C)": "1 2 3", " (requires B through C)": "2 3", " (depends on A..B, C)": "1 2 3", " (after A - B)": "1 2",
	"\n  - Depends on: A": "1", "\n  - **Dependencies**: Requires A": "1", "\n  _Depends: A, B_": "1 2", "\n\n  **Blocked by:** A (its table), C (its form)": "1 3",
	"\n  - Depends on:\n    - A\n    - C\n  - Notes: B": "1 3", "\nPrerequisites: A": "1", "\n  - Needs A - for the table and the index": "1",
	" (relies on A)": "1", " (gated on A)": "1", " (do not start until A is done)": "1", "\n  - Can't start before A": "1", " (not before A)": "1", " (A must be done first)": "1",
	"\n  - Dependencies: none": "", "\n  - _Requirements: A_": "", " (does not depend on A)": "", " (parallel with A)": "",
}

func TestEveryNumberingWithEveryWording(t *testing.T) {
	for _, numbering := range numberings {
		nth := func(form string, n int) string { return strings.ReplaceAll(form, "N", fmt.Sprint(n)) }
		names := strings.NewReplacer("Blocked", "Blocked", "Can", "Can", "A", nth(numbering[1], 1), "B", nth(numbering[1], 2), "C", nth(numbering[1], 3))
		for wording, want := range wordings {
			var text string
			for i, subject := range []string{"Add users", "Add roles", "Add the form", "Add login"} {
				text += "\n" + nth(numbering[0], i+1) + subject
			}
			text += names.Replace(wording) + "\n"
			if got := waits(load(t, ".prd", text)); got != want {
				t.Errorf("got %q, want %q in:%s", got, want, text)
			}
		}
	}
}

func TestWhatAChecklistsLastItemWaitsFor(t *testing.T) {
	const two = "- [ ] 1.1 – Add users\n- [ ] 1.2 – Add roles and rights\n- [ ] 1.3 – "
	for text, want := range map[string]string{
		two + "Add login (depends on Add users)":                      "1",
		two + "Add login (after \"Add roles and rights\")":            "2",
		two + "Add login (depends on the schema from 1.1)":            "1",
		two + "Add login (needs the table (1.1) and the roles (1.2))": "1 2",
		two + "Add login (after the previous task)":                   "2",
		two + "Add login (depends on all of the above)":               "1 2",
		two + "Add login (depends on 1.3)":                            "3 cycle",
		two + "Check that 1.1 comes before 1.2":                       "",
		two + "Add login (depends on 1.1 and 1.9)":                    "1 ? invalid",
		two + "Add login (after 1.1-1.9)":                             "1 2 ? invalid",
		two + "Add login (depends on Create accounts)":                "? unresolved",
		two + "Add login (after Add users table)":                     "? unresolved",
		two + "Add login (depends on 1.1 and legal sign-off)":         "1 ? unresolved",
		two + "Add login (blocked by #812)":                           "? unresolved",
		two + "Add login (requires Python 3.11)":                      "remark",
		two + "Time out after 1.1 seconds":                            "",
		two + "Add login (when 1.1 is done)":                          "1",
		two + "Add login (pending 1.2)":                               "2",
		two + "Keep the stub until 1.1 lands":                         "",
		two + "Show a hint (when the user types)":                     "",
		two + "Add search (mobile first)":                             "",
		two + "Add import\n  - Dependencies: pandas, openpyxl":        "remark remark",
		two + "Add export\n  - Requires: Python 3.11":                 "remark",
		two + "Add a cache\n  - Note: depends on how large it gets":   "remark",
		two + "Add login\n  - Requires: roles":                        "? unresolved",
		two + "Add login\n  - Requires: Create accounts":              "? unresolved",
		two + "Redirect after login":                                  "",
		two + "Dependencies: update them all":                         "",

		"- [ ] `users` — Add the table\n- [ ] Add login (needs users)":                                                "1",
		"- [ ] a) Add the table\n- [ ] b) Add login (depends on a)":                                                   "1",
		"- [ ] T1 Add users (blocks T2)\n- [ ] T2 Add login":                                                          "1",
		"- [ ] T1 [US1] A\n- [ ] T2 [US1] B\n- [ ] T3 [US2] C (depends on US1)":                                       "1 2",
		"- [ ] T1 A\n- [ ] T2 B\n- [ ] T3 C\n\n## Order\n- T3 depends on T1\n- T2 blocks T3":                          "1 2",
		"## Phase 1: Base\n- [ ] A\n- [-] B\n## Phase 2 (after Phase 1)\n- [ ] C\n- [ ] D":                            "1",
		"## 1. Base\n- [ ] A\n## 2. More\n**Depends on:** Phase 1\n\n- [ ] C":                                         "1",
		"## Wave 1\nAll done.\n## Wave 2 (after Wave 1)\n- [ ] C":                                                     "",
		"# Shop\nPrerequisites: users table\n- [ ] Add the users table\n- [ ] C":                                      "",
		"## Setup & Dependencies (T1-T2)\n- [ ] T1 A\n- [ ] T2 B\n\nSetup (T1-T2) needs T1":                           "",
		"## Base\n- [ ] A\n## More\nDepends on: Foundation\n- [ ] C":                                                  "? unresolved",
		"- [ ] T1 A\n- [ ] T2 B\n- [ ] Review (T1-T2)\n- [ ] T3 C\n\n**Dependencies**: T1-T2 must complete before T3": "1 2",
		"- [ ] T2 A\n- [ ] T1 B\n\nThe service (T1) before the views that depend on it (T2)":                          "",
		"# Shop\nDependencies: express, lodash\n- [ ] C":                                                              "",
		"## A\n1. [ ] One\n2. [ ] Two\n## B\n1. [ ] Three\n2. [ ] Four (depends on 1)":                                "3",
		"- [ ] T1 A\n- [ ] T2 B (depends on T1)\n  - [ ] C":                                                           "1",
		"- [ ] T1 A\n- [ ] T2 B\n  - [ ] C\n  - Depends on: T1":                                                       "1",
		"- [ ] T1 ~~A~~ (superseded by T2)\n- [ ] T2 B\n- [ ] T3 C (depends on T1)":                                   "2",
		"- [ ] T1 A\n- [ ] T2 B (depends on T1) <!-- gm {\"blockedBy\": []} -->":                                      "remark",
		"- {id: a, subject: Add the users}\n- {id: b, needs: [Add users]}":                                            "? unresolved",
		"- {subject: Add the users}\n- {subject: Login, needs: [add-users]}":                                          "? unresolved",
		"- {id: a, subject: Sign-in}\n- {id: b, needs: [Login, 登录]}":                                                  "? ? unresolved unresolved",
		"- {id: T2}\n- {id: T3, needs: [T1]}":                                                                         "deleted",
		"- {id: a}\n- {id: b, needs: a and gone}":                                                                     "1 deleted",
		"- {id: a, subtasks: [{id: a1}]}\n- {id: b, needs: a1}":                                                       "1",
		"- {id: 1}\n- {id: 2}\n- {id: 3}\n- {id: 4, needs: ['#1', Task 3]}":                                           "1 3",
		"- {name: One, tasks: [{id: a}, {title: Two words}]}\n- {name: Next, needs: One, tasks: [{id: c}]}":           "1 2",
	} {
		if got := waits(load(t, ".prd", text+"\n")); got != want {
			t.Errorf("got %q, want %q in:\n%s", got, want, text)
		}
	}
}

// The ledger knows an item by its id and its subject, so a label must change neither.
func TestLabelsLeaveIDsAndSubjectsAsTheyWere(t *testing.T) {
	for text, id := range map[string]string{"T002 Add login": "t002-add-login", "1.1 – Add users": "1-1-add-users", "**1.2** Go": "1-2-go"} {
		if item := load(t, ".prd", "- [ ] "+text+"\n").Items[0]; item.ID != id || item.Subject != text {
			t.Errorf("%q became %s, %q", text, item.ID, item.Subject)
		}
	}
}

func TestANewSubjectChangesNoDependencyAndNoHold(t *testing.T) {
	for _, files := range [][]string{
		{yml, "- {id: a, subject: Add users}\n- {id: b, subject: Add login, blockedBy: [Add users], blocks: Ship it}\n- {subject: Ship it}\n"},
		{".prd", `[{"title": "Add users"}]`, yml, "- {id: b, subject: Add login, needs: add users}\n"},
		{".prd", "- [ ] Add users\n- [ ] Add login (depends on Add users)\n"},
		{".prd", "- [ ] T001 Add users (blocks T003)\n- [ ] **T002** Add login (after T001)\n- [ ] T003 ~~Ship~~\n- [ ] Tell (needs T002-T003)\n"},
		{".prd", "- [ ] 1.1 - Add users (superseded by 1.2)\n- [ ] 1.2 - Add people (blocked by external)\n- [ ] Login\n  - Depends on: Add users\n"},
		{".prd", "- [ ] T1 Add users\n- [ ] T2 Add login (after T1)\n  - [ ] Add its form\n"},
		{yml, "- {id: b, subject: B, needs: Serve orders}\n", phases + "01-a/01-01-PLAN.md", gsdPlan("title: Serve orders")},
	} {
		before := load(t, files...)
		e := editorOf(t, files...)
		for round := range 2 {
			for i, item := range before.Items {
				subject := fmt.Sprint("Other words ", strings.Repeat("x", i+1), strings.Repeat("y", round))
				_, err := e.Edit(t.Context(), item.ID, prd.Change{Subject: &subject})
				after := reload(t, e)
				if err != nil || after.Items[i].Subject != subject || outline(after) != outline(before) {
					t.Errorf("%s: %v, and %q became %q in\n%s", item.ID, err, outline(before), outline(after), content(t, e, item.Source))
				}
			}
		}
	}
}

func TestRemovingAnItemDropsReferencesHoweverWritten(t *testing.T) {
	for text, want := range map[string]string{
		"- {id: a, subject: Add users}\n- {id: b}\n- {id: c, needs: [Add users, b]}\n": "1",
		"- [ ] T1 A\n- [ ] T2 B\n- [ ] T3 C\n- [ ] T4 D (depends on T1-T3)\n":          "1 2",
		"## Phase 1\n- [ ] A\n## Phase 2 (after Phase 1)\n- [ ] B\n":                   "",
	} {
		e := editorOf(t, ".prd", text)
		_, err := e.Remove(t.Context(), load(t, ".prd", text).Items[0].ID)
		if got := waits(reload(t, e)); err != nil || got != want {
			t.Errorf("%v, and got %q, want %q in\n%s", err, got, want, content(t, e, ".prd"))
		}
	}
}
