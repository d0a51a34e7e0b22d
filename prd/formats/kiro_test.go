package formats_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func withWaves(tasks, waves string) string {
	return tasks + "\n## Task Dependency Graph\n\n```json\n{\"waves\": " + waves + "}\n```\n"
}

const twoGroups = "- [ ] 1. A\n  - [ ] 1.1 B\n  - [ ] 1.2 C\n- [ ] 2. Checkpoint - D\n- [ ] 3. E\n  - [ ] 3.1 F\n  - [ ] 3.2 G\n"

var kiroLists = []taskList{
	{"leaves", "- [x] 1. A\n- [-] 2. B\n  - [x] 2.1 C\n  - [-] 2.2 D\n- [~] 3. E\n- [~] 3.1 F\n- [ ] 30. G\n", "1! 2.1!<1 2.2~<2.1 3.1<2.2 30<3.1"},
	{"stars", "- [ ] 1. A\n- [ ]* 2. B\n- [ ]\\* 3. C\n- [ ] 4.1* D\n- [x]* 5. E\n- [ ] **6.** F\n", "1 2:deferred<1 3:deferred<1 4.1:deferred<1 5!<1 6<1,5"},
	{"a starred parent", "- [ ]* 1. A\n  - A step\n  - [ ] 1.1 B\n- [ ] 2. C\n", "1.1:deferred 2"},
	{"work in an open parent", "- [ ] 1. A\n  - A step\n- [ ]* 1.1 B\n- [ ]* 1.2 C\n- [ ] 2. D\n", "1.1 1.2:deferred<1.1 2<1.1"},
	{"work in a parent's title", "- [ ] 1. Add a cache\n  - [ ]* 1.1 B\n- [ ] 2. Write tests\n  - [ ]* 2.1 C\n", "1.1 2.1:deferred<1.1"},
	{"work in a parent of dropped tasks", "- [ ] 1. A\n  - A step\n  - [ ] 1.1 ~~B~~\n", "1 1.1:cancelled<1"},
	{"work past a dropped task", "- [ ] 1. A\n  - A step\n  - [ ] 1.1 ~~B~~\n  - [ ]* 1.2 C\n", "1.1:cancelled 1.2"},
	{"work in a ticked parent", "- [x] 1. A\n  - A step\n- [ ]* 1.1 B\n", "1.1:deferred"},
	{"a test ticked before the work", "- [ ] 1. A\n  - A step\n  - [x]* 1.1 B\n", "1.1"},
	{"a parent left as started", "- [-] 1. A\n  - A step\n  - [x]* 1.1 B\n", "1.1!"},
	{"boxes in a code block", "- [ ] 1. A\n  ```\n  - [ ] B\n  ```\n", "1"},
	{"a blocked task", "- [ ] 1. A\n  - _Blocked: no key for the service_\n- [ ] 2. B\n", "1:blocked 2<1"},
	{"parallel peers", "- [ ] 1. A\n- [ ] 1.1 (P) B\n- [ ] 1.2 C (P)\n- [ ] 2. D\n- [ ] 2.1 (P) E\n", "1.1 1.2 2.1<1.1,1.2"},
	{"a dependency on a parent", "- [ ] 1. A\n  - _Depends: 2_\n- [ ] 2. B\n- [ ] 2.1 C\n- [ ] 2.2 D\n", "1<2.1,2.2 2.1 2.2<2.1"},
	{
		"waves", withWaves(twoGroups, `[{"id": 0, "tasks": ["1.1", "3.1"]}, {"id": 1, "tasks": ["1.2", "9.9"]}, {"id": 2, "tasks": ["3.2"]}]`),
		"1.1 1.2<1.1,3.1 2<1.2 3.1 3.2<2",
	},
	{"waves of parents", withWaves(twoGroups, `[[1, "3"], ["2"]]`), "1.1 1.2<1.1,3.1 2<3.2 3.1 3.2<1.2"},
	{"a parent's work in a late wave", withWaves("- [ ] 1. A\n  - A step\n  - [ ]* 1.1 B\n- [ ] 2. C\n", `[["2"], ["1.1"]]`), "1.1 2<1.1"},
	{"broken waves", withWaves("- [ ] 1. A\n- [ ] 2. B\n", `[["1" "2"]]`), "1 2<1 (loose:7)"},
}

func TestKiro(t *testing.T) {
	checkTaskLists(t, specTasks, slices.Concat(sharedLists, kiroLists))
}

func TestKiroGivesWavesOnlyToWhatMayRunAtOnce(t *testing.T) {
	for text, want := range map[string]string{
		withWaves(twoGroups, `[{"id": 4, "tasks": ["1.1", "3.1"]}, {"id": 5, "tasks": ["1.2"]}]`):         "4:1.1[] 4:3.1[]",
		"- [ ] 1. (P) A\n  - _Boundary: Mail, Queue_\n- [ ] 2. (P) B\n- [ ] 3. (P) C\n  - _Depends: 1_\n": "1:1[Mail Queue] 1:2[]",
	} {
		var got []string
		for _, item := range mustLoadTaskList(t, specTasks, text).Items {
			if item.Wave != "" {
				got = append(got, fmt.Sprintf("%s:%s%v", item.Wave, item.ID, item.Resources))
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %v, want %s, of\n%s", got, want, text)
		}
	}
}

func TestKiroGivesAParentsWorkToOneChild(t *testing.T) {
	p := mustLoadTaskList(t, specTasks, "- [ ] 1. Build the form\n  - Create `src/form.ts`\n  - [ ]* 1.1 Fuzz it\n  - [ ] 1.2 Create `test/form.ts`\n"+
		"- [ ] 2. Final checkpoint\n  - Update `src/form.ts` if need be\n")
	for i, want := range []struct {
		opening string
		files   []string
	}{
		{"Part of task 1: Build the form\n- Create `src/form.ts`", nil},
		{"This item includes the work of task 1: Build the form\n- Create `src/form.ts`\n\nThen comes task 1.2", []string{"test/form.ts", "src/form.ts"}},
		{"- Update `src/form.ts` if need be\n\nThis is a checkpoint", nil},
	} {
		if item := p.Items[i]; !strings.HasPrefix(item.Text, want.opening) || !slices.Equal(item.Files, want.files) {
			t.Errorf("%s has the files %v and the text\n%s", item.ID, item.Files, item.Text)
		}
	}
}
