package formats_test

import (
	"slices"
	"strings"
	"testing"

	"gitgm/prd"
	"gitgm/prd/formats"
)

const (
	changeTasks = "openspec/changes/login/tasks.md"
	specTasks   = ".kiro/specs/login/tasks.md"
)

// taskList is a tasks.md, and the outline of its plan.
type taskList struct{ name, text, want string }

func loadTaskList(file, text string) (*prd.Plan, error) {
	return formats.Load(project(file, text), formats.LoadOptions{Name: formats.Name{File: file}})
}

func mustLoadTaskList(t *testing.T, file, text string) *prd.Plan {
	t.Helper()
	p, err := loadTaskList(file, text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func checkTaskLists(t *testing.T, file string, lists []taskList) {
	t.Helper()
	for _, c := range lists {
		if got := outline(mustLoadTaskList(t, file, c.text)); got != c.want {
			t.Errorf("%s, in %s:\n got %s\nwant %s", c.name, file, got, c.want)
		}
	}
}

// sharedLists read the same in OpenSpec and in Kiro.
var sharedLists = []taskList{
	{"in order", "## 1. Data\n- [x] 1.1 A\n- [ ] 1.2 b\n\n## 2. Form\n* [X] 2.1 C\n+ [ ] 2.2 D\n", "1.1! 1.2<1.1 2.1!<1.2 2.2<1.2,2.1"},
	{"as Windows saves it", "\ufeff- [ ] 1.1 A\r\n- [\u00a0] 1.2 B\r\n", "1.1 1.2<1.1"},
	{"saved from a terminal", "\x1b[32m- [x] 1.1 A\x1b[0m\n", "1.1!"},
	{"loose boxes", "- [] 1.1 A\n-[ x ] 1.2 B\n1. [ ] 1.3 C\n- [a](b.md)\n- [1][ref]\n", "1.1 1.2!<1.1 1.3<1.1,1.2"},
	{"numbers", "- [ ] **1.1** A\n- [ ] **Task 2: B**\n- [ ] 3.1a - C\n- [ ] T004 D\n- [ ] 5.1添加", "1.1 2<1.1 3.1a<2 T004<3.1a 5.1<T004"},
	{"no numbers", "- [x] 3 retries\n- [x] 1.5 seconds\n- [x] 2FA login\n", "3-retries! 1-5-seconds!<3-retries 2fa-login!<1-5-seconds"},
	{"a repeated number", "- [x] 1.1 A\n- [ ] 1.1 B\n- [ ] 1.2 C\n", "1.1! 1.1-2<1.1 1.2<1.1-2"},
	{"an unknown mark", "- [?] 1.1 A\n- [✓] 1.2 B\n", "1.1:unknown 1.2:unknown<1.1 (status:1) (status:2)"},
	{"set aside in words", "- [ ] 1.1 ~~A~~\n- [ ] 1.2 B (deferred)\n- [ ] 1.3 (Optional) C\n- [x] 1.4 ~~D~~\n", "1.1:cancelled 1.2:deferred 1.3:deferred 1.4!"},
	{"set aside by a heading", "## 1. Extras (optional)\n- [ ] 1.1 A\n## Future work\n- [ ] 2.1 B\n## 3. Rest\n- [ ] 3.1 C\n", "1.1:deferred 2.1:backlog 3.1"},
	{"words about the product", "# Deferred: payments\n## 1. Wishlist\n- [ ] 1.1 Backlog: a column\n- [ ] 1.2 Add a note (optional)\n  - Status: published\n", "1.1 1.2<1.1"},
	{"comments", "<!-- - [ ] 1.1 A -->\n<!--\n- [ ] 1.2 B\n-->\n- [ ] 1.3 C\n", "1.2:deferred 1.3"},
	{"a fence left open", "- [ ] 1.1 A\n  ```go\n  a()\n- [ ] 1.2 B\n  ```\n  b()\n  ```\n```\n- [ ] 1.3 C\n", "1.1 1.2<1.1 1.3<1.2"},
	{"a dependency against the order", "- [ ] 1.1 A (depends on 1.3)\n- [ ] 1.2 B\n- [ ] 1.3 C\n- [ ] 1.4 D\n", "1.1<1.3 1.2 1.3<1.2 1.4<1.1"},
	{"no dependencies", "- [ ] 1.1 A (requires 3.11)\n  - _Requirements: 1.2, 9.9_\n  - Dependencies: pandas\n- [ ] 1.2 B\n", "1.1 1.2<1.1"},
	{"a dependency on nothing", "- [ ] 1.1 A\n  - _Depends: 1.9_\n", "1.1<1.9 (invalid:1)"},
	{"a box outside a list", "- [ ] 1.1 A\n[ ] 1.2 B\n### [x] 1.3 C\n", "1.1 (prose:2)"},
	{"a word for a mark", "- [ ] 1.1 A\n- [WIP] 1.2 B\n- [API] a note\n", "1.1 (prose:2)"},
	{"no tasks", "# Tasks\nTo be written.\n", "(prose:1)"},
}

var openSpecLists = []taskList{
	{"a parent comes last", "- [ ] 1.1 A\n  - [ ] 1.1.1 B\n- [ ] 1.1.2 C\n- [ ] 1.2 D\n", "1.1<1.1.1,1.1.2 1.1.1 1.1.2<1.1.1 1.2<1.1"},
	{"a ticked parent", "- [x] 1.1 A\n  - [ ] 1.1.1 B\n- [ ] 1.2 C\n", "1.1!<1.1.1 1.1.1 1.2<1.1.1,1.1"},
	{"a child that is set aside", "- [ ] 1.1 A\n  - [ ] ~~B~~\n", "1.1 b:cancelled"},
	{"a child that names its parent", "- [ ] 1.1 A\n  - [ ] 1.1.1 B (depends on 1.1)\n", "1.1<1.1.1 1.1.1"},
	{"boxes in a code block", "- [ ] 1.1 A\n````md\n```\n- [x] B\n```\n- [ ] C\n````\n- [ ] 1.2 D\n", "1.1 b!<1.1 c:deferred<1.1,b 1.2<1.1,b"},
	{"marks of other tools", "- [~] 1.1 A\n- [-] 1.2 B\n", "1.1:unknown 1.2:unknown<1.1 (status:1) (status:2)"},
}

func TestOpenSpec(t *testing.T) {
	checkTaskLists(t, changeTasks, slices.Concat(sharedLists, openSpecLists))
}

func TestOpenSpecTellsAnAgentOfItsTask(t *testing.T) {
	p := mustLoadTaskList(t, changeTasks, "## 1. Form\n\n- [ ] 1.1 Build `src/form.ts`\n  - [ ] 1.1.1 Add `src/field.ts`\n\n    ```ts\n    # no heading\n    ```\n\nA remark.\n")
	item, _ := p.Item("1.1.1")
	want := "```ts\n# no heading\n```\n\nPart of task 1.1: Build `src/form.ts`\n\nListed under: 1. Form\nA remark.\n\n" +
		"The change's proposal, design and specs are in the folder openspec/changes/login."
	if item.Text != want || !slices.Equal(item.Files, []string{"src/field.ts"}) || item.Line != 4 {
		t.Errorf("got %+v", item)
	}
}

func TestTaskListsAreFound(t *testing.T) {
	want := []string{changeTasks, ".kiro/specs/finished/old/tasks.md", specTasks}
	var files []string
	for _, file := range append([]string{
		"openspec/changes/archive/2026-old/tasks.md", "openspec/changes/.draft/tasks.md", "openspec/changes/new/proposal.md", "openspec/changes/tasks.md",
		".kiro/specs/_archive/old/tasks.md", ".kiro/specs/.old/tasks.md", ".kiro/specs/login/notes/tasks.md",
	}, want...) {
		files = append(files, file, "")
	}
	if got, err := formats.Find(project(files...)); err != nil || !slices.Equal(got, want) {
		t.Errorf("found %v, %v", got, err)
	}
	for file, tool := range map[string]string{
		"openspec/changes/archive/2026-old/tasks.md": "OpenSpec", "openspec/changes/new/steps.md": "OpenSpec", "openspec/changes/new/design.md": "",
		".kiro/specs/_archive/old/tasks.md": "Kiro", ".kiro/specs/login/design.md": "",
	} {
		if got := formats.ToolName(file); got != tool {
			t.Errorf("%s is of the tool %q, want %q", file, got, tool)
		}
	}
}

func TestTaskListsThatCannotBeRead(t *testing.T) {
	var nested strings.Builder
	for depth := range 13 {
		nested.WriteString(strings.Repeat("  ", depth) + "- [ ] A\n")
	}
	for text, want := range map[string]string{
		"- [ ] 1.1 A\n<<<<<<< ours\n- [x] 1.2 B\n=======\n>>>>>>> theirs\n": ":2: a merge conflict",
		"- [ ] 1.1 A\n- [ ] 1.2 Caf\xe9\n":                                  ":2: ",
		strings.Repeat("- [ ]\n", 50_001):                                   ":50001: the plan has more than 50000 items",
		nested.String():                                                     ":13: tasks are nested more than 12 deep",
	} {
		for _, file := range []string{changeTasks, specTasks} {
			if _, err := loadTaskList(file, text); err == nil || !strings.HasPrefix(err.Error(), file+want) {
				t.Errorf("got %v, want %s", err, file+want)
			}
		}
	}
}

// FuzzTaskLists holds that ids are unique, and that the order alone makes no cycle.
func FuzzTaskLists(f *testing.F) {
	for _, c := range slices.Concat(sharedLists, openSpecLists, kiroLists) {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, file := range []string{changeTasks, specTasks} {
			p, err := loadTaskList(file, text)
			if err != nil {
				continue
			}
			ids := map[string]bool{"": true}
			for _, item := range p.Items {
				if ids[item.ID] {
					t.Errorf("%s: the id %q is empty or repeated", file, item.ID)
				}
				ids[item.ID] = true
			}
			hasCycle := slices.ContainsFunc(p.Problems, func(problem prd.Problem) bool { return problem.Kind == prd.Cycle })
			if hasCycle && !strings.ContainsAny(text, "eEoO") { // every keyword has one of these
				t.Errorf("%s: %v", file, p.Problems)
			}
		}
	})
}
