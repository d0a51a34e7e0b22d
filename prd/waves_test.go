package prd_test

import (
	"fmt"
	"math/rand"
	"strings"
	"testing"
	"testing/fstest"

	"gitgm/prd"
	"gitgm/prd/formats"
)

func TestConflict(t *testing.T) {
	const whereCaseIsIgnored = ", which can be one file on macOS and Windows, where case is ignored"
	for _, c := range []struct{ a, b, want string }{
		{"files: a.go", "files: b.go", ""},
		{"files: a.go", "files: b.go, needs: mid", "b waits for a"},
		{"files: 'api/**'", "files: api/new.go", "a and b both change api/new.go"},
		{"files: 'api/*.go'", "files: '**/u_*'", "a and b both change api/*.go and **/u_*, which can both match api/u_.go"},
		{"files: web", "files: '**/*.css'", "a and b both change web/ and **/*.css, which can both match web/.css"},
		{"files: a.go", "files: b.go, reads: '*.go'", "b reads what a changes: a.go"},
		{"files: Config.json", "files: config.json", "a and b both change Config.json and config.json" + whereCaseIsIgnored},
		{"files: Docs/", "files: docs/a.md", "a and b both change Docs/ and docs/a.md" + whereCaseIsIgnored},
		{"files: 'img/*.png'", "files: '{IMG,x}/Ü.*'", "a and b both change img/*.png and {IMG,x}/Ü.*" + whereCaseIsIgnored},
		{"files: Ü.go", "files: b.go, reads: ü.go", "b reads what a changes: ü.go and Ü.go" + whereCaseIsIgnored},
		{"files: 'Api/*.go'", "files: api/A.ts", ""},
		{"files: a.go, reads: c.go", "files: b.go, reads: c.go", ""},
		{"files: a.go, resources: DB", "files: b.go, resources: db", "a and b both use the resource db"},
		{"files: a.go, resources: browser", "files: b.go, subject: Test it with Playwright", "a and b both drive a browser"},
		{"files: a.go, resources: browser", "files: b.go, subject: Add a file browser", ""},
		{"subject: Fix `api/a.go:12`.", "subject: Port a.go to Node.js", "a and b both change api/a.go"},
		{"subject: Fix api/a.go and/or more", "subject: Fix web/b.ts and/or more", ""},
		{"files: a.go", "subject: Tidy up", "b names no files, so it cannot run beside a"},
	} {
		p := load(t, fmt.Sprintf("- {id: a, %s}\n- {id: b, %s}\n- {id: mid, needs: a}", c.a, c.b))
		conflict, found := p.Conflict("a", "b", prd.WaveOptions{})
		if found != (c.want != "") || found && conflict.String() != c.want {
			t.Errorf("%s | %s: got %v %q, want %q", c.a, c.b, found, conflict, c.want)
		}
	}
}

func TestProgress(t *testing.T) {
	p := load(t, "- {id: a, files: a.go}\n- {id: b, files: b.go}\n- {id: c, files: c.go, needs: d}\n- {id: d}\n- {id: e, files: e.go}")
	busy := p.With(prd.Progress{
		Status:  map[string]prd.Status{"e": prd.InProgress, "d": prd.Completed},
		Changed: map[string][]string{"e": {"a.go"}},
	})
	schedule := busy.Waves(prd.WaveOptions{})
	if got := fmt.Sprint(schedule.Waves); got != "[[e b c] [a]]" || !schedule.Deferred[0].Conflict.FromDiff {
		t.Errorf("got %+v", schedule)
	}
	if next := busy.Next(prd.WaveOptions{}); len(next) != 2 || next[0].ID != "b" || next[1].ID != "c" {
		t.Errorf("next is %+v", next)
	}
	if next := busy.Next(prd.WaveOptions{Size: 1}); len(next) != 0 {
		t.Errorf("past the wave size, next is %+v", next)
	}
	if got := fmt.Sprint(p.Waves(prd.WaveOptions{}).Waves); got != "[[d] [a b c] [e]]" {
		t.Errorf("the plan itself changed: %s", got)
	}
}

func TestDiffInAnotherCase(t *testing.T) {
	p := load(t, "- {id: a, files: a.go}\n- {id: b, files: config.json}").With(prd.Progress{Changed: map[string][]string{"a": {"Config.json"}}})
	if conflict, found := p.Conflict("a", "b", prd.WaveOptions{}); !found || !conflict.FromDiff || conflict.On != "Config.json" {
		t.Errorf("got %v %+v", found, conflict)
	}
}

func TestWaveOrder(t *testing.T) {
	p := load(t, "- {id: a}\n- {id: b}\n- {id: c, needs: b}\n- {id: o, category: Observability}\n- {id: x, needs: x}")
	schedule := p.Waves(prd.WaveOptions{Size: 2, AssumeIndependent: true})
	if got := fmt.Sprint(schedule.Waves, schedule.Deferred); got != "[[o b] [a c]] [{x x x waits for x}]" {
		t.Error(got)
	}
}

// randomPlan has n items, each with up to two dependencies, over some folders.
func randomPlan(n, folders int) string {
	r := rand.New(rand.NewSource(int64(n)))
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, "- {id: t%d, subject: Do a thing, files: ['d%d/**/*.go', d%d/f%d.go], reads: [d%d/api.go], needs: [",
			i, r.Intn(folders), r.Intn(folders), i, r.Intn(folders))
		for range min(i, r.Intn(3)) {
			fmt.Fprintf(&out, "t%d,", r.Intn(i))
		}
		out.WriteString("]}\n")
	}
	return out.String()
}

func TestWavesAreIndependentAndComplete(t *testing.T) {
	for n := 1; n < 60; n++ {
		p := load(t, randomPlan(n, 12))
		done := map[string]prd.Status{}
		for _, wave := range p.Waves(prd.WaveOptions{}).Waves {
			for i, id := range wave {
				if waiting := p.With(prd.Progress{Status: done}).Waiting(id); len(waiting) > 0 || i >= 3 {
					t.Fatalf("%s in %v still waits for %v", id, wave, waiting)
				}
				for _, other := range wave[:i] {
					if conflict, found := p.Conflict(id, other, prd.WaveOptions{}); found {
						t.Fatalf("in one wave: %s", conflict)
					}
				}
			}
			for _, id := range wave {
				done[id] = prd.Completed
			}
		}
		if len(done) != n {
			t.Fatalf("%d of %d items were scheduled", len(done), n)
		}
	}
}

// With one folder every pair collides, which is the worst case.
func BenchmarkWaves(b *testing.B) {
	for _, folders := range []int{100, 1} {
		for _, n := range []int{1000, 10000} {
			b.Run(fmt.Sprintf("folders=%d/items=%d", folders, n), func(b *testing.B) {
				text := randomPlan(n, folders)
				for b.Loop() {
					load(b, text).Waves(prd.WaveOptions{})
				}
			})
		}
	}
}

// load reads a plan in YAML, in a project that has the folder web.
func load(t testing.TB, text string) *prd.Plan {
	t.Helper()
	plan, err := formats.Load(fstest.MapFS{".gm/prd.yml": {Data: []byte(text)}, "web/x": {}}, formats.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return plan
}
