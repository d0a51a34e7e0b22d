package formats_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gitgm/prd"
	"gitgm/prd/formats"
)

const export = ".beads/issues.jsonl"

// issues writes an export from lines such as `b status=closed blocks:a`, where = sets a key and : adds a dependency.
func issues(lines ...string) string {
	var text strings.Builder
	for _, line := range lines {
		words := strings.Fields(line)
		fmt.Fprintf(&text, `{"id":%q,"title":"Do %[1]s"`, words[0])
		var dependencies []string
		for _, word := range words[1:] {
			if key, value, isKey := strings.Cut(word, "="); isKey {
				fmt.Fprintf(&text, `,%q:%q`, key, value)
				continue
			}
			kind, target, _ := strings.Cut(word, ":")
			kind, gate, _ := strings.Cut(kind, "/")
			dependencies = append(dependencies, fmt.Sprintf(`{"depends_on_id":%q,"type":%q,"metadata":"{\"gate\":\"%s\"}"}`, target, kind, gate))
		}
		fmt.Fprintf(&text, ",\"dependencies\":[%s]}\n", strings.Join(dependencies, ","))
	}
	return text.String()
}

func loadExport(text string) (*prd.Plan, error) {
	return formats.Load(project(export, text), formats.LoadOptions{Name: formats.Name{File: export}})
}

func TestBeads(t *testing.T) {
	const past, future = "2001-01-01T00:00:00Z", "2999-01-01T00:00:00.5+02:00"
	for _, c := range []struct{ name, text, want string }{
		{"empty", "\n", ""},
		{"statuses", issues("a status=closed", "b", "c status=in_progress", "d status=blocked", "e status=deferred"), "a! b c~ d:blocked e:deferred"},
		{"taken", issues("a status=in_progress assignee=ann", "b status=hooked", "c assignee=ann"), "a:person b:external c"},
		{"custom statuses", issues("a status=done", "b status=review", "c status=todo"), "a:unknown b:person c:unknown (status:1) (status:3)"},
		{"no issues", `{"_type":"memory","key":"k"}` + "\n\n" + issues("a status=tombstone", "b blocks:a _type=issue", "c type=bug"), "b c"},
		{"not work", issues("a status=pinned", "b issue_type=message", "c wisp=true", "d pinned=true status=closed") + `{"id":"e","ephemeral":true}`, "a:not-work b:not-work c:not-work d! e:not-work"},
		{"gates", issues("a issue_type=gate", "b issue_type=gate await_type=human", "c blocks:a", "d labels=human"), "a:external b:person c<a d:person"},
		{"defer_until", issues("a defer_until="+past, "b defer_until="+future, "c parent-child:b", "d parent-child:c"), "a b:deferred c:deferred d:deferred"},
		{"kinds of dependency", issues("a", "b blocks:a", "c conditional-blocks:a", "d related:a discovered-from:a supersedes:a"), "a b<a c<a d"},
		{"what does not block", issues("a status=pinned", "b blocks:a blocks:gone blocks:b parent-child:gone"), "a:not-work b"},
		{"another project", issues("a blocks:external:shop:pay", "b parent-child:a", "c related:external:shop:pay"), "a:external<b b:external c"},
		{"an epic", issues("e", "a parent-child:e status=closed", "b parent-child:e", "m parent-child:e issue_type=message"), "e<a,b a! b m:not-work"},
		{"a blocked epic", issues("x", "e blocks:x", "a parent-child:e", "b parent-child:a"), "x e<x,a a<x,b b<x"},
		{"a closed epic", issues("x", "e blocks:x status=closed", "a parent-child:e"), "x e!<x a"},
		{"an epic that names its children", issues("e blocks:a blocks:b", "a parent-child:e", "b parent-child:e"), "e<a,b a b"},
		{"a child that waits for its epic", issues("e", "x blocks:e", "a parent-child:e blocks:x"), "e x<e a<x"},
		{"a child that is put off", issues("a parent-child:e status=deferred", "e", "b parent-child:e"), "a:deferred e:deferred<b b"},
		{"parents of each other", issues("a parent-child:b", "b parent-child:a"), "a<b b"},
		{"waits-for", issues("e", "a parent-child:e status=closed", "b parent-child:e", "all waits-for:e", "any waits-for/any-children:e"), "e<a,b a! b all<a,b any<a"},
		{"a cycle", issues("a blocks:b", "b blocks:a"), "a<b b<a (cycle:1)"},
		{"a cycle that is over", issues("a blocks:b status=closed", "b blocks:a"), "a! b<a"},
		{"a union merge", issues("a status=closed updated_at="+future, "b", "c", "a updated_at="+past, "b status=closed", "c status=tombstone deleted_at="+past), "a! b!"},
	} {
		p, err := loadExport(c.text)
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := outline(p); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestBeadsItem(t *testing.T) {
	p, err := loadExport(issues("e") + `{"id":"a","title":"Add pay","description":"Edit api/pay.go","design":"Change web/cart.ts",` +
		`"acceptance_criteria":"- [ ] Cards work\n- Refunds work","dependencies":[{"depends_on_id":"e","type":"parent-child"}]}`)
	if err != nil {
		t.Fatal(err)
	}
	item, _ := p.Item("a")
	got := fmt.Sprintf("%d %v %q %q", item.Line, item.Files, item.Acceptance, item.Text)
	const want = `2 [api/pay.go web/cart.ts] ["Cards work" "Refunds work"] "Edit api/pay.go\n\nDesign:\nChange web/cart.ts\n\nPart of:\ne: Do e"`
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestBeadsPriority(t *testing.T) {
	p, err := loadExport(issues("low priority=4", "usual", "next blocks:low priority=3") + `{"id":"top","priority":0}`)
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(p.Waves(prd.WaveOptions{}).Waves); got != "[[top] [usual] [low] [next]]" {
		t.Errorf("got %s", got)
	}
}

func TestBeadsFaults(t *testing.T) {
	for text, want := range map[string]string{
		`{"id":"b","title":"Cu`:                    ":2: the JSON ends before",
		`{"id":"b"}{"id":"c"}`:                     ":2: the JSON has an invalid character",
		"<<<<<<< HEAD\n=======\n>>>>>>> other":     ":2: a merge conflict is not resolved",
		`[{"id":"b"}]`:                             ":2: a line of the export should be an object, and is a list",
		`{"title":"B"}`:                            `:2: the issue has no "id"`,
		`{"id":"b","status":["closed"]}`:           `:2: "status" should be a single value, and is a list`,
		`{"id":"b","dependencies":["a"]}`:          `:2: an entry of "dependencies" should be an object, and is a single value`,
		`{"id":"b","dependencies":[{"on":"a"}]}`:   `:2: a dependency has no "depends_on_id"`,
		`{"id":"b","defer_until":"after the day"}`: `:2: "defer_until" should be a time`,
	} {
		if _, err := loadExport(issues("a") + text + "\n"); err == nil || !strings.HasPrefix(err.Error(), export+want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
	if _, err := loadExport("version https://git-lfs.github.com/spec/v1\noid sha256:0\n"); err == nil || !strings.Contains(err.Error(), ":1: it is a Git LFS pointer") {
		t.Errorf("of a pointer: %v", err)
	}
}

func TestFindBeads(t *testing.T) {
	const config, renamed = ".beads/config.yaml", ".beads/work.jsonl"
	for _, c := range []struct{ files, want []string }{
		{[]string{export, "", ".beads/beads.jsonl", "", ".beads/beads.left.jsonl", ""}, []string{export}},
		{[]string{".beads/beads.jsonl", ""}, []string{".beads/beads.jsonl"}},
		{[]string{".beads/interactions.jsonl", "", config, ""}, nil},
		{[]string{export, "", renamed, "", config, "export.path: work.jsonl"}, []string{renamed}},
		{[]string{export, "", renamed, "", config, "export:\n  path: work.jsonl"}, []string{renamed}},
		{[]string{export, "", renamed, "", ".beads/metadata.json", `{"jsonl_export": "work.jsonl"}`}, []string{renamed}},
		{[]string{export, "", config, "export.path: work.jsonl"}, []string{export}},
		{[]string{export, "", config, "export: ["}, []string{export}},
	} {
		if got, err := formats.Find(project(c.files...)); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%q: got %v, %v", c.files, got, err)
		}
	}
}
