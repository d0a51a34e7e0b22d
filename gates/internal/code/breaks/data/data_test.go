package data

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gitgm/gates/internal/code/breaks/breakstest"
)

func TestMerges(t *testing.T) { breakstest.Run(t, Checker, "testdata/*.txtar") }

func BenchmarkSound(b *testing.B) { breakstest.Sound(b, Checker) }

// Each case wants its faults as "symbol line/line of the twin".
var files = []struct{ name, path, text, want string }{
	{"a deep key", "a.json", `{"a":{"b":{"c":{"d":{"k":1,` + "\n" + `"k":2}}}}}`, "b.c.d.k 2/1"},
	{"a key with an escape", "a.json", `{"é":1,"\u00e9":2}`, "é 1/1"},
	{"comments and a last comma", "tsconfig.json", "{\n// a\n\"k\":1, /* b */\n\"k\":2,\n}", "k 4/3"},
	{"keys that are comments", "a.json", `{"//":"a","//":"b","_comment":1,"_comment":2}`, ""},
	{"half written", "a.json", `{"k":1,"k":2`, ""},
	{"a key in a record", "a.json", `{"users":[{"name":"ann","k":1,"k":2}]}`, "users.ann.k 1/1"},
	{"a string", "a.json", `{"keywords":["git","cli","git"]}`, "keywords[git] 1/1"},
	{"a string in a whole file", "a.json", `["a","b","a"]`, "a 1/1"},
	{"a string three times", "a.json", `{"turns":["l","r","l","r","l"]}`, ""},
	{"numbers", "a.json", `{"sizes":[1,2,1]}`, ""},
	{"arguments", "a.json", `{"buildArgs":["a","b","a"],"test":["go","-v","go"]}`, ""},
	{"rows", "a.json", `{"grid":[["a","a"],["a","a"]]}`, ""},
	{"an id", "a.json", `{"rules":[{"id":"x","type":"a"},{"id":"x","type":"b"}]}`, "rules[x] 1/1"},
	{"an index", "_journal.json", `{"entries":[{"idx":4,"tag":"a"},{"idx":4,"tag":"b"}]}`, "entries[idx 4] 1/1"},
	{"no id yet", "a.json", `[{"id":null,"a":1},{"id":null,"a":2}]`, ""},
	{"one name with two ids", "a.json", `[{"id":1,"name":"ann"},{"id":2,"name":"ann"}]`, ""},
	{"one name in two places", "a.json", `{"parameters":[{"name":"a","in":"path"},{"name":"a","in":"query"}]}`, ""},
	{"equal records", "a.json", `{"links":[{"to":"a","b":1},{"b":1,"to":"a"},{"to":"a","b":2}]}`, "links[b 1] 1/1"},
	{"npm", "package-lock.json", `{"packages":{"node_modules/a":{},"node_modules/a":{}}}`, "packages.node_modules/a 1/1"},
	{"composer", "composer.lock", `{"packages":[{"name":"a/b","version":"1"},{"name":"a/b","version":"1"}]}`, "packages[a/b 1] 1/1"},
	{"bun", "bun.lock", `{"packages":{"a":["a@1","",{}],"a":["a@1","",{}],},}`, "packages.a 1/1"},
	{"lines", "a.jsonl", "{\"id\":\"a\"}\n\nhalf{\n{\"id\":\"a\",\"b\":1}", "a 4/1"},
	{"lines with no id", "a.jsonl", "{\"name\":\"a\"}\n{\"name\":\"a\"}\n", ""},

	{"a quoted key", "a.yml", "a:\n  k: 1\n  'k': 2\n", "a.k 3/2"},
	{"a key in each document", "a.yml", "k: 1\n---\nk: 2\n", ""},
	{"a key in a later document", "a.yml", "k: 1\n---\nk: 2\nk: 3\n", "k 4/3"},
	{"a resource", "a.yml", "kind: Pod\nmetadata: {name: a}\n---\nkind: Job\nmetadata: {name: a}\n---\nkind: Pod\nmetadata: {name: a}\n", "Pod/a 7/1"},
	{"a merged key overridden", "a.yml", "a: &a {k: 1}\nb:\n  <<: *a\n  k: 2\n", ""},
	{"two merge keys", "a.yml", "a: &a {k: 1}\nb:\n  <<: *a\n  <<: *a\n", "b.<< 4/3"},
	{"no anchor", "a.yml", "%YAML 1.1\n---\na: *x\nb: [*y]\na: 1\n", "a 5/3, *x 3/0, *y 4/0"},
	{"an anchor below", "a.yml", "a: *x\nb: &x 1\n", "*x 1/0"},
	{"an anchor in another document", "a.yml", "a: &x 1\n---\nb: *x\n", "*x 3/0"},
	{"a star in a text", "a.yml", "a: rm *x\n", ""},
	{"steps", "a.yml", "steps:\n- {name: a, run: b}\n- {name: a, run: b}\n", ""},
	{"a step's id", "a.yml", "steps:\n- id: a\n- id: a\n", "steps[a] 3/2"},
	{"a file of tasks", "web/tasks/main.yml", "- name: a\n- name: a\n", ""},
	{"a variable", "a.yml", "env:\n- {name: A, value: b}\n- {name: A, value: c}\n", "env[A] 3/2"},
	{"a function's arguments", "a.yml", "a: !If [b, c, c]\n", ""},
	{"a template", "a.yml", "{{- if .A }}\nk: 1\n{{- else }}\nk: 2\n{{- end }}\n", ""},
	{"pnpm", "pnpm-lock.yaml", "packages:\n  a@1: {}\n  a@2: {}\n  a@1: {}\n", "packages.a@1 4/2"},

	{"a table", "a.toml", "[a.b]\n[c]\n[a.b]\n", "a.b 3/1"},
	{"a table after its child", "a.toml", "[a.b]\n[a]\nc = 1\n", ""},
	{"dotted keys", "a.toml", "a.b = 1\na.c = 2\n[a.d]\n", ""},
	{"a dotted key and a plain one", "a.toml", "[deps]\na.workspace = true\n\"a\" = '1'\n", "deps.a 3/2"},
	{"a dotted key and a table", "a.toml", "a.b = 1\n[a]\n", "a 2/1"},
	{"an inline table", "a.toml", "a = {b = 1, b = 2}\n", "a.b 1/1"},
	{"a table in each record", "a.toml", "[[a]]\nn = 1\n[a.b]\n[[a]]\nn = 2\n[a.b]\n", ""},
	{"a member", "Cargo.toml", "members = [\n'a',\n'b',\n'a',\n]\n", "members[a] 4/2"},
	{"a release", "Cargo.lock", "[[package]]\nname='a'\nversion='1'\n[[package]]\nname='a'\nversion='1'\n", "package[a 1] 4/1"},
	{"two releases", "poetry.lock", "[[package]]\nname='a'\nversion='1'\n[[package]]\nname='a'\nversion='2'\n", ""},
	{"two sources", "uv.lock", "[[package]]\nname='a'\nsource={git='x'}\n[[package]]\nname='a'\nsource={git='y'}\n", ""},
	{"markers", "uv.lock", "needs = [\n{name='a', marker='x'},\n{name='a', marker='y'},\n{name='a', marker='x'},\n]\n", "needs[a] 4/2"},

	{"a range", "yarn.lock", "a@^1:\n  version \"1.0\"\n\n\"a@^1\", a@~1:\n  version \"1.0\"\n", "a@^1 4/1"},
	{"a release of two ranges", "yarn.lock", "\"@s/a@^1\":\n  version \"1.0\"\n\"@s/a@~1\":\n  version \"1.0\"\n", "@s/a 1.0 3/1"},
	{"two ranges", "yarn.lock", "a@^1:\n  version \"1.0\"\na@^2:\n  version \"2.0\"\n", ""},
	{"a dependency", "yarn.lock", "\"a@npm:1\":\n  version: 1\n  dependencies:\n    b: 1\n    b: 2\n", "a 1.dependencies.b 5/4"},
	{"a patch", "yarn.lock", "\"a@npm:1\":\n  version: 1\n  resolution: x\n\"a@patch:1\":\n  version: 1\n  resolution: y\n", ""},
	{"two major versions", "go.mod", "module m\nrequire a.org/a v1.0.0\nrequire a.org/a/v2 v2.0.0\n", ""},
}

func TestFiles(t *testing.T) {
	for _, c := range files {
		var got []string
		for _, fault := range faultsIn(c.path, c.text) {
			got = append(got, fmt.Sprintf("%s %d/%d", fault.Symbol, fault.Line, fault.Twin.Line))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func FuzzFaults(f *testing.F) {
	paths := []string{"a.json", "a.jsonl", "a.yml", "a.toml", "yarn.lock", "go.mod"}
	for _, c := range files {
		f.Add(c.text)
	}
	f.Add("a = " + strings.Repeat("[", 500) + strings.Repeat("]", 500))
	f.Add("a: &a [*a, *a]\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, path := range paths {
			for _, fault := range faultsIn(path, text) {
				if fault.Line < 1 || strings.Contains(fault.Symbol, "\n") {
					t.Errorf("%s has the fault %+v", path, fault)
				}
			}
		}
	})
}

func BenchmarkLockFile(b *testing.B) {
	hash := strings.Repeat("x", 88)
	for _, format := range []struct{ path, head, entry, tail string }{
		{"package-lock.json", "{\n", "\"p%d\": {\n\"integrity\": \"%s\",\n\"dependencies\": {\"a\": \"1\", \"b\": \"2\"}\n},\n", "}"},
		{"pnpm-lock.yaml", "packages:\n", "  p%d@1:\n    resolution: {integrity: %s}\n    dependencies:\n      a: 1.0.0\n      b: 2.0.0\n", ""},
		{"Cargo.lock", "", "[[package]]\nname = \"p%d\"\nchecksum = \"%s\"\ndependencies = [\n \"a\",\n \"b\",\n]\n", ""},
		{"yarn.lock", "", "p%d@^1:\n  version \"1.0.0\"\n  integrity %s\n  dependencies:\n    a \"1\"\n", ""},
	} {
		text := fmt.Appendf([]byte(format.head), format.entry, 0, hash)
		for i := 0; len(text) < 2<<20; i++ {
			text = fmt.Appendf(text, format.entry, i, hash)
		}
		whole := string(slices.Concat(text, []byte(format.tail)))
		b.Run(format.path, func(b *testing.B) {
			for b.Loop() {
				if faults := faultsIn(format.path, whole); len(faults) != 1 {
					b.Fatalf("got %d faults, want 1", len(faults))
				}
			}
		})
	}
}
