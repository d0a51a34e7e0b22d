package shape

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gitgm/gates/internal/code/source"
)

const (
	goContains = `func contains(xs []string, s string) bool { for _, x := range xs { if x == s { return true } }; return false }`
	goIsFile   = `func isFile(name string) bool { info, err := os.Stat(name); if err != nil { return false }; return !info.IsDir() }`
	pyChunk    = "def chunk(items, size):\n    out = []\n    for i in range(0, len(items), size):\n        out.append(items[i:i + size])\n    return out\n"
	pyLargest  = "def largest(rows):\n    best = rows[0]\n    for row in rows:\n        if row.size > best.size:\n            best = row\n    return best\n"
	jsDebounce = "function debounce(fn, ms) {\n let timer\n return (...args) => {\n clearTimeout(timer)\n timer = setTimeout(() => fn(...args), ms)\n console.log(`in ${ms}`, 'x')\n }\n}"
	cppMost    = "int most(const List& all) { int n = 0; for (const auto& row : all) { if (row.size > n) n = row.size; } return n; }"
	goASCII    = `func isASCII(s string) bool { for i := 0; i < len(s); i++ { if s[i] >= 0x80 { return false } }; return true }`
	goIDs      = `func ruleIDs() []string { var ids []string; for _, rule := range Rules() { ids = append(ids, rule.ID) }; return ids }`
	goCount    = "func misses(all []Try) int {\n n := 0\n for _, one := range all {\n if one { n++ }\n }\n return n\n}"
	jsLetter   = "function isLetter(c) { return (c >= LowerA && c <= LowerZ) || (c >= UpperA && c <= UpperZ) }"
	goUsers    = `func loadUsers(db *DB) ([]Row, error) {
		rows, err := db.Query("select * from users")
		if err != nil { return nil, err }
		defer rows.Close()
		var out []Row
		for rows.Next() {
			out = append(out, scanRow(rows))
		}
		return out, rows.Err()
	}`
)

func with(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }

func parse(t testing.TB, path, text string) Function {
	file := source.Parse(path, []byte(text))
	if len(file.Functions) == 0 {
		t.Fatalf("no function in %s", text)
	}
	return Function{path, file, &file.Functions[0]}
}

func TestCopies(t *testing.T) {
	for _, c := range []struct{ name, ext, original, other, objection string }{
		{"renamed", ".go", goContains, with(goContains, "contains", "has", "xs", "all", " x ", " one "), ""},
		{"six lines", ".go", goIsFile, with(goIsFile, "isFile", "present", "info", "st"), ""},
		{"statement added", ".py", pyChunk, with(pyChunk, "chunk", "cut", "out", "parts", "    for", "    assert size > 0\n    for"), ""},
		{"statement dropped", ".go", goUsers, with(goUsers, "loadUsers", "everyone", "defer rows.Close()", ""), ""},
		{"statement changed", ".go", goUsers, with(goUsers, "loadUsers", "everyone", "var out []Row", "out := make([]Row, 0, 16)"), ""},
		{"other style", ".js", jsDebounce, with(jsDebounce, "debounce", "settle", "timer", "id", "fn", "cb", "ms", "wait", "args", "a", ")\n", ");\n", "'", `"`), ""},
		{"one condition", ".js", jsLetter, with(jsLetter, "isLetter", "alpha", "c ", "code ", "(c)", "(code)"), ""},
		{"a wider condition", ".js", jsLetter, with(jsLetter, "isLetter", "wordy", " }", " || c == Dash }"), "too little in common"},
		{"another test", ".go", goASCII, with(goASCII, "isASCII", "printable", ">= 0x80", "< ' ' || s[i] > '~'"), "other calls or literals"},
		{"range by reference", ".cpp", cppMost, with(cppMost, "most", "top", "row", "it"), ""},
		{"deprecated", ".go", "// Deprecated: use has.\n" + goContains, with(goContains, "contains", "has"), "its successor"},
		{"deprecated by tag", ".js", "/** @deprecated use settle */\n" + jsDebounce, with(jsDebounce, "debounce", "settle"), "its successor"},
		{"other operator", ".py", pyLargest, with(pyLargest, "largest", "pick", ">", "<"), "other calls or literals"},
		{"other member", ".py", pyLargest, with(pyLargest, "largest", "pick", "size", "age"), "too different"},
		{"other calls", ".go", goUsers, with(goUsers, "loadUsers", "everyone", "select * from users", "list", "scanRow", "decode", "Query", "Run"), "other calls or literals"},
		{"named for a literal", ".go", goUsers, with(goUsers, "Users", "Groups", "users", "groups"), "named for their difference"},
		{"other types", ".go", goContains, with(goContains, "contains", "has", "string", "float64"), "other types"},
		{"other variables", ".py", pyChunk, with(pyChunk, "items[i:i + size]", "size[out:items + i]"), "other variables"},
		{"collecting from elsewhere", ".go", goIDs, with(goIDs, "ruleIDs()", "ready(plan *Plan, n int)", "Rules()", "plan.Next(n)"), "an idiom"},
		{"counting other things", ".go", goCount, with(goCount, "misses", "open", "int {\n n := 0", "(n int) {", "if one", "if !one.Done()"), "an idiom"},
		{"counting fewer things", ".go", goCount, with(goCount, "misses", "late", "range all", "range recent(all)"), "an idiom"},
		{"assignments", ".js", "function f(a, b) { this.a = a; this.b = b; this.c = null; this.d = []; this.e = {} }", "", "too little in common"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.other == "" {
				c.other = c.original
			}
			ours := parse(t, "new"+c.ext, c.other)
			theirs := parse(t, "old"+c.ext, c.original)
			if got := compare(ours, theirs).objection(); got != c.objection {
				t.Errorf("objection %q, want %q", got, c.objection)
			}
			if c.objection == "" && (!Judged(ours) || SketchOf(ours.Function).Screen()(SketchOf(theirs.Function)) == 0) {
				t.Error("the copy would not be searched for, or would be screened out")
			}
		})
	}
}

func TestGrades(t *testing.T) {
	lines := with(goContains, "{ ", "{\n ", "; ", "\n ")
	long := with(goUsers, "return out, rows.Err()", `sort.Slice(out, func(i, j int) bool { return out[i].Name < out[j].Name })
		if len(out) > limit { out = out[:limit] }
		return out, rows.Err()`)
	for _, c := range []struct {
		name, original, path, other string
		want                        Grade
	}{
		{"short and unedited", goContains, "new.go", with(goContains, "contains", "has"), Sure},
		{"a few lines, over a global in place of a parameter", with(goIDs, "ruleIDs()", "ruleIDs(all []Rule)", "Rules()", "all"), "new.go", with(goIDs, "ruleIDs", "names", "Rules()", "kinds"), Near},
		{"short, with a statement dropped", goUsers, "new.go", with(goUsers, "loadUsers", "everyone", "defer rows.Close()", ""), Near},
		{"a few lines, with one added", lines, "new.go", with(lines, "contains", "has", "\n for", "\n log.Print(s)\n for"), Near},
		{"all of the original, and one statement more", goUsers, "new.go", with(goUsers, "loadUsers", "everyone", "var out", "log.Print()\nvar out"), Sure},
		{"long, with a statement dropped", long, "new.go", with(long, "loadUsers", "everyone", "defer rows.Close()", ""), Sure},
		{"the same, beside its original", long, "old.go", with(long, "loadUsers", "everyone", "defer rows.Close()", ""), Near},
		{"a short sibling", goUsers, "old.go", with(goUsers, "Users", "Groups", "users", "groups"), NoCopy},
		{"a long sibling", long, "old.go", with(long, "Users", "Groups", "users", "groups"), Near},
		{"long opposites", with(long, "loadUsers", "first"), "new.go", with(long, "loadUsers", "last", "Name <", "Name >"), NoCopy},
		{"long and deprecated", "// Deprecated: use everyone.\n" + long, "new.go", with(long, "loadUsers", "everyone"), NoCopy},
	} {
		if got, _ := Compare(parse(t, c.path, c.other), parse(t, "old.go", c.original)); got != c.want {
			t.Errorf("%s: grade %d, want %d", c.name, got, c.want)
		}
	}
}

func TestNeighbours(t *testing.T) {
	for name, want := range map[string]Grade{"chunk_copy": Near, "batches": Near, "chunk_checked": NoCopy, "chunk": NoCopy} {
		other := with(pyChunk, "chunk", name, "    for", "    assert size > 0\n    for")
		if got, _ := Compare(parse(t, "a.py", other), parse(t, "a.py", pyChunk)); got != want {
			t.Errorf("%s beside chunk: grade %v, want %v", name, got, want)
		}
	}
}

func TestScreenCountsTheLongestCommonSubsequence(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		a := make(Sketch, 20+random.IntN(200))
		for i := range a {
			a[i] = byte(random.IntN(6))
		}
		b := slices.DeleteFunc(slices.Clone(a), func(byte) bool { return random.IntN(8) == 0 })
		b = slices.Insert(b, random.IntN(len(b)), 1, 2, 3)
		row := make([]int, len(b)+1)
		for _, x := range a {
			above := slices.Clone(row)
			for j, y := range b {
				row[j+1] = max(row[j], above[j+1])
				if x == y {
					row[j+1] = above[j] + 1
				}
			}
		}
		if got, want := a.Screen()(b), likeness(row[len(b)], len(a), len(b)); got != want && want >= minLikeness {
			t.Fatalf("likeness %v, want %v", got, want)
		}
	}
}

func FuzzCopies(f *testing.F) {
	f.Add(goUsers, goContains)
	f.Add(pyChunk, jsDebounce)
	f.Fuzz(func(_ *testing.T, a, b string) {
		for _, name := range []string{"a.go", "a.py", "a.ts", "a.rb", "a.rs", "a.c", "a.sh"} {
			ours := source.Parse(name, []byte(a))
			theirs := source.Parse(name, []byte(b))
			if ours != nil && theirs != nil && len(ours.Functions) > 0 && len(theirs.Functions) > 0 {
				Compare(Function{name, ours, &ours.Functions[0]}, Function{name, theirs, &theirs.Functions[0]})
			}
		}
	})
}
