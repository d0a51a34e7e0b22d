package resolve

import (
	"encoding/json"
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v3"

	"gitgm/gitops/textfile"
)

func mustParse(t *testing.T, file, text string) {
	t.Helper()
	content := []byte(textfile.WithoutMark(text))
	var value any
	var err error
	switch path.Ext(file) {
	case ".go":
		_, err = parser.ParseFile(token.NewFileSet(), file, content, 0)
	case ".json":
		_, err = hujson.Parse(append(content, '\n'))
	case ".yml":
		err = yaml.Unmarshal(append(content, '\n'), &value)
	case ".toml":
		err = toml.Unmarshal(content, &value)
	}
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
}

// A form writes a file that has some names, each as one entry.
type form struct{ path, head, entry, between, foot string }

var forms = []form{
	{"CHANGELOG.md", "# Changes\n\n", "- Add feature NAME", "\n", "\n\n## 1.0\n"},
	{"a.go", "package a\n\n", "// NAME does it.\nfunc NAME() {\n\trun(\"NAME\")\n}", "\n\n", "\n"},
	{"a.go", "package a\n\nimport (\n", "\t_ \"NAME\"", "\n", "\n)\n"},
	{"a.ts", "export const all = {\n", "\tNAME: {\n\t\trun: NAME,\n\t}", ",\n", ",\n};\n"},
	{"a.py", "class A:\n", "    @cached\n    def NAME(self):\n        pass", "\n\n", "\n"},
	{"a.json", "{\n  \"all\": {\n", "    \"NAME\": [true]", ",\n", "\n  }\n}\n"},
	{"a.json", "[", "\"NAME\"", ", ", "]"},
	{"a.yml", "all:\n", "  NAME:\n    on: true", "\n", "\nlast: true\n"},
	{"a.toml", "", "[NAME]\non = true", "\n\n", "\n"},
	{"go.sum", "", "NAME.io/m v1.0.0 h1:x=", "\n", "\n"},
}

func (f form) write(names []string) string {
	var entries []string
	for _, name := range names {
		entries = append(entries, strings.ReplaceAll(f.entry, "NAME", name))
	}
	return f.head + strings.Join(entries, f.between) + f.foot
}

// order finds the names in a text.
func order(text string, names []string) []string {
	return slices.SortedFunc(slices.Values(names), func(a, b string) int { return strings.Index(text, a) - strings.Index(text, b) })
}

// Lanes that leave one base add entries anywhere, and are merged one after another, either way round. The result
// is just what writing all the entries would give, each lane's keep their order, and a sorted list stays sorted.
func TestLanesAddEntries(t *testing.T) {
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 0))
		f := forms[random.IntN(len(forms))]
		isSorted := random.IntN(2) == 0 || strings.Contains(f.head, "import") || f.path == "go.sum"
		isSorted = isSorted && !strings.Contains(f.between, "\n\n")
		unused := random.Perm(26 * 26)
		grow := func(names []string, count int) []string {
			names = slices.Clone(names)
			for _, n := range unused[:count] {
				names = slices.Insert(names, random.IntN(len(names)+1), fmt.Sprintf("zq%c%cq", 'a'+n/26, 'a'+n%26))
			}
			unused = unused[count:]
			if isSorted {
				slices.Sort(names)
			}
			return names
		}
		base := grow(nil, 4)
		all := base
		merged := f.write(base)
		for range 2 + random.IntN(5) {
			lane := grow(base, 1+random.IntN(3))
			texts := versions[string]{f.write(base), merged, f.write(lane)}
			if random.IntN(2) == 0 {
				texts = turned(texts)
			}
			if f.path == "a.json" && f.head == "[" && len(all) == len(base) {
				merged = f.write(lane) // git merges a line that only one side changes
				all = lane
				continue
			}
			got, err := keepBoth(f.path, texts)
			if err != nil {
				t.Fatalf("seed %d: %v\n%+v", seed, err, texts)
			}
			names := order(got, slices.Compact(slices.Sorted(slices.Values(slices.Concat(all, lane)))))
			keepsOrder := slices.Equal(order(got, all), all) && slices.Equal(order(got, lane), lane)
			if got != f.write(names) || !keepsOrder || isSorted && !slices.IsSorted(names) {
				t.Fatalf("seed %d: got\n%s\nof %+v", seed, got, texts)
			}
			mustParse(t, f.path, got)
			merged = got
			all = names
		}
	}
}

// Keys that are added at any depth of a JSON document all end up under their own parents.
func TestKeysKeepTheirParents(t *testing.T) {
	type tree = map[string]any
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 1))
		var paths [][]string
		grow := func(known [][]string, count int) [][]string {
			known = slices.Clone(known)
			for range count {
				key := fmt.Sprintf("%c%c%c", 'a'+random.IntN(26), 'a'+len(paths)/26, 'a'+len(paths)%26)
				added := append(slices.Clone(known[random.IntN(len(known))]), key)
				known = append(known, added)
				paths = append(paths, added)
			}
			return known
		}
		write := func(known [][]string) string {
			root := tree{}
			for _, keys := range known {
				at := root
				for _, key := range keys {
					if at[key] == nil {
						at[key] = tree{}
					}
					at = at[key].(tree)
				}
			}
			text, err := json.MarshalIndent(root, "", "  ")
			if err != nil {
				t.Fatal(err)
			}
			return string(text)
		}
		base := grow([][]string{nil}, 4)
		texts := versions[string]{write(base), write(grow(base, 2)), write(grow(base, 2))}
		got, err := keepBoth("a.json", texts)
		var read tree
		if err == nil {
			err = json.Unmarshal([]byte(got), &read)
		}
		if err != nil {
			t.Fatalf("seed %d: %v\n%+v", seed, err, texts)
		}
		sorted, err := json.MarshalIndent(read, "", "  ")
		if err != nil || string(sorted) != write(paths) || !maps.Equal(wordCounts(got), wordCounts(write(paths))) {
			t.Fatalf("seed %d: got\n%s\nof %+v", seed, got, texts)
		}
	}
}

func BenchmarkKeepBoth(b *testing.B) {
	for _, f := range forms {
		var names []string
		for n := range 2000 {
			names = append(names, fmt.Sprintf("n%04d", n))
		}
		texts := versions[string]{f.write(names), f.write(append(slices.Clone(names), "ours")), f.write(append(names, "theirs"))}
		b.Run(f.path, func(b *testing.B) {
			b.SetBytes(int64(len(texts.base)))
			for b.Loop() {
				if _, err := keepBoth(f.path, texts); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
