package formats_test

import (
	"fmt"
	"strings"
	"testing"

	"gitgm/prd"
	"gitgm/prd/formats"
)

const tasksJSON = ".taskmaster/tasks/tasks.json"

func loadTag(text, tag string) (*prd.Plan, error) {
	return formats.Load(project(tasksJSON, text), formats.LoadOptions{Name: formats.Name{File: tasksJSON, Part: tag}})
}

// inMaster makes a file of tasks, each on its own line from the second on.
func inMaster(tasks ...string) string {
	return "{\"master\": {\"tasks\": [\n{" + strings.Join(tasks, "},\n{") + "}]}}"
}

const twoTags = `{"ui": {"tasks": [{"id": 7}]}, "master": {"tasks": [{"id": 1}]}}`

func TestTaskMaster(t *testing.T) {
	for _, c := range []struct{ name, text, tag, want string }{
		{"empty", "", "", ""},
		{"master", twoTags, "", "1"},
		{"a tag", twoTags, "ui", "7"},
		{"the only tag", `{"version": 1, "ui": {"tasks": [{"id": 7}]}}`, "", "7"},
		{"a tag called tasks", `{"tasks": {"tasks": [{"id": 7}]}}`, "tasks", "7"},
		{"no tags", `{"meta": {}, "tasks": [{"id": 1}]}`, "", "1"},
		{"an old list beside master", `{"tasks": [{"id": 9}], "master": {"tasks": [{"id": 1}]}}`, "", "1"},
		{"to do or done", inMaster(`"id":1,"status":"done"`, `"id":2,"status":"completed"`, `"id":3,"status":"in-progress"`, `"id":4,"status":null`), "", "1! 2! 3~ 4"},
		{"held", inMaster(`"id":1,"status":"review"`, `"id":2,"status":"deferred"`, `"id":3,"status":"blocked"`, `"id":4,"status":"cancelled"`), "", "1:person 2:deferred 3:blocked 4:cancelled"},
		{"not the tool's word", inMaster("\"id\":1,\n\"status\":\"shipped\""), "", "1:unknown (status:3)"},
		{"ids as text", inMaster(`"id":1`, `"id":"2","dependencies":["1"]`, `"id":"ship-it","dependencies":[2,null]`), "", "1 2<1 ship-it<2"},
		{"a missing id", inMaster(`"id":1,"title":"Task 9: Users"`, `"id":2,"dependencies":[9]`), "", "1 2<9 (unresolved:3)"},
		{"a cycle", inMaster(`"id":1,"dependencies":[2]`, `"id":2,"dependencies":[1]`), "", "1<2 2<1 (cycle:2)"},
		{"a cycle that is over", inMaster(`"id":1,"status":"done","dependencies":[2,9]`, `"id":2,"dependencies":[1]`), "", "1!<9 2<1"},
		{"on subtasks", inMaster(`"id":1,"subtasks":[{"id":1,"status":"done"},{"id":"1.2"}]`, `"id":2,"dependencies":["1.1"]`, `"id":3,"dependencies":[1.2]`), "", "1 2 3<1"},
		{"on a sibling", inMaster(`"id":1`, `"id":2,"subtasks":[{"id":1},{"id":2,"dependencies":[1,"2.1"]}]`), "", "1 2"},
		{"of subtasks", inMaster(`"id":1,"subtasks":[{"id":1}]`, `"id":5`, `"id":2,"subtasks":[{"id":1,"dependencies":["1.1",5,"8.1"]}]`), "", "1 5 2<1,5"},
		{"of a finished subtask", inMaster(`"id":5`, `"id":2,"subtasks":[{"id":1,"status":"done","dependencies":[5]}]`), "", "5 2"},
		{"against the stated order", inMaster(`"id":1,"subtasks":[{"id":1,"dependencies":["2.1"]}]`, `"id":2,"dependencies":[1],"subtasks":[{"id":1}]`), "", "1 2<1"},
	} {
		p, err := loadTag(c.text, c.tag)
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := outline(p); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestTaskMasterItem(t *testing.T) {
	p, err := loadTag(inMaster(
		`"id":1,"priority":"low","details":"Like api/old.go","testStrategy":"go test ./...",`+
			`"relevantFiles":[{"path":"./api/pay.go","action":"create"},{"path":"api/db.go","action":"reference"}]`,
		`"id":2,"description":"Edit web/cart.ts","subtasks":[{"id":1,"title":"Model","status":"done","details":"Long ago"},`+
			`{"id":2,"title":"View","details":"In web/view.ts","testStrategy":"Look"}]`,
		`"id":3,"priority":"critical"`,
	), "")
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{
		`2 [api/pay.go] [api/db.go] false ["go test ./..."] "" "Like api/old.go"`,
		`3 [web/cart.ts web/view.ts] [] true [] "" "Edit web/cart.ts\n\nSubtasks:\n- 2.1 (done) Model\n- 2.2 (pending) View\n  In web/view.ts\n  \n  Test:\n  Look"`,
	} {
		it := p.Items[i]
		if got := fmt.Sprintf("%d %v %v %v %q %q %q", it.Line, it.Files, it.Reads, it.FilesFromText, it.Acceptance, it.Verify, it.Text); got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
	if got := fmt.Sprint(p.Waves(prd.WaveOptions{Size: 1}).Waves); got != "[[3] [2] [1]]" {
		t.Errorf("by priority: %s", got)
	}
}

func TestTaskMasterFaults(t *testing.T) {
	for _, c := range []struct{ text, tag, want string }{
		{twoTags, "api", `: it has no tag "api", only "ui", "master"`},
		{`{"a": {"tasks": []}, "b": {"tasks": []}}`, "", `: it has no tag "master", only "a", "b"`},
		{inMaster(`"id":1`, `"id" 2`), "", ":3: the JSON has an invalid character"},
		{inMaster(`"id":1`, `"id":2,"dependencies":[{"id":1}]`), "", `:3: an entry of "dependencies" should be a single value, and is an object`},
		{"{\"master\": {\n\"tasks\": {\"1\": {}}}}", "", `:2: "tasks" should be a list, and is an object`},
		{`{"tasks": ["Add users"]}`, "", `:1: an entry of "tasks" should be an object`},
		{`{"name": "shop"}`, "", `:1: it has no "tasks"`},
		{`[]`, "", ":1: the file should be an object, and is a list"},
		{"{\n<<<<<<< HEAD\n=======\n>>>>>>> other\n}", "", ":2: a merge conflict is not resolved"},
	} {
		if _, err := loadTag(c.text, c.tag); err == nil || !strings.HasPrefix(err.Error(), tasksJSON+c.want) {
			t.Errorf("%s: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestCurrentTag(t *testing.T) {
	const state, config, old = ".taskmaster/state.json", ".taskmaster/config.json", "tasks/tasks.json"
	const defaultUI = `{"global": {"defaultTag": "ui"}}`
	const untagged = `{"tasks": [{"id": 1, "title": "A", "dependencies": []}]}`
	for _, c := range []struct {
		env   string
		files []string
		want  string
	}{
		{"", []string{tasksJSON, twoTags}, "[" + tasksJSON + "]"},
		{"", []string{tasksJSON, twoTags, config, defaultUI, state, "{"}, "[" + tasksJSON + "#ui]"},
		{"", []string{tasksJSON, twoTags, config, defaultUI, state, `{"currentTag": "master"}`}, "[" + tasksJSON + "]"},
		{"ui", []string{tasksJSON, twoTags, state, `{"currentTag": "master"}`}, "[" + tasksJSON + "#ui]"},
		{"ui", []string{tasksJSON, untagged, old, untagged}, "[" + tasksJSON + "]"},
		{"", []string{old, untagged}, "[" + old + "]"},
		{"", []string{old, `{"tasks": [{"label": "build"}]}`}, "[]"},
	} {
		getenv := func(key string) string { return map[string]string{"TASKMASTER_TAG": c.env}[key] }
		names, _, err := formats.Current(project(c.files...), formats.Here{Getenv: getenv})
		if got := fmt.Sprint(names); err != nil || got != c.want {
			t.Errorf("%q with %q: got %s, %v", c.files, c.env, got, err)
		}
	}
}
