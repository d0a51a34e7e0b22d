package index

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/similar"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/code/words"
	"gitgm/gitops"
	"gitgm/gitops/gittest"
	"gitgm/gitops/lane"
	disk "gitgm/gitops/store"
)

// Small shards give these small repositories several.
func TestMain(m *testing.M) {
	if os.Getenv("GM_BENCH_REPO") == "" {
		shardBlobs = 25
	}
	m.Run()
}

var vocabulary = strings.Fields("parse render invoice token retry cache merge header")

// module writes a few functions from so few words that many tie, and some files come out the same.
func module(random *rand.Rand) string {
	var text strings.Builder
	word := func() string { return vocabulary[random.IntN(len(vocabulary))] }
	for i := range random.IntN(4) {
		fmt.Fprintf(&text, "def %s_%d(items):\n    for item in items:\n        if item.%s:\n            %s(item, items)\n    return items\n", word(), i, word(), word())
	}
	return text.String()
}

func open(t testing.TB, dir string) *Index {
	repo := gittest.At(t, dir).Open()
	lanes, err := lane.Find(repo, lane.Options{})
	if err != nil {
		t.Fatal(err)
	}
	others := slices.DeleteFunc(lanes.List, func(l *gitops.Lane) bool { return l.Name == lanes.Current.Name })
	return Open(repo, nil).For(lanes.Current, others, showAll{})
}

// showAll is a Filter that leaves nothing out.
type showAll struct{}

func (showAll) Ignores(string) bool                             { return false }
func (showAll) IsManaged(*gitops.Lane, gitops.Change) bool      { return false }
func (showAll) IsGeneratedOrVendored(*gitops.Lane, string) bool { return false }

// answers puts every kind of question, and spells what came back.
func answers(x *Index) string {
	var text strings.Builder
	file := source.Parse("q.py", []byte("def parse_token(rows):\n    for row in rows:\n        if row.retry:\n            merge(row, rows)\n    return rows\n"))
	for _, m := range x.Rank("q.py", file, &file.Functions[0], nil) {
		fmt.Fprintln(&text, m.Path, m.Line, m.Score)
	}
	for _, f := range slices.Concat(x.Lookalikes(shape.SketchOf(&file.Functions[0]), 5, nil), x.Holding(words.Query("cache header"), 7), x.Sample(3)) {
		fmt.Fprintln(&text, f.Path, f.Line, f.Name, f.Blob, f.Lane != nil)
	}
	fmt.Fprintln(&text, x.Functions(), x.Frequency("token"), x.Err())
	return text.String()
}

// cold gives the answers of an index that starts from nothing and stores nothing.
func cold(t *testing.T, dir string) string {
	x := open(t, dir)
	s := x.store
	// A file where the folder should be is as good as a read-only disk.
	s.files = disk.CacheFolder(filepath.Join(dir, ".git", "config", "index"))
	s.segments = nil
	return answers(x)
}

func populated(t *testing.T, random *rand.Rand, files int) gittest.Repo {
	repo := gittest.New(t)
	for i := range files {
		repo.Write(fmt.Sprintf("m%d.py", i), module(random))
	}
	repo.Commit("start")
	return repo
}

func segmentFiles(dir, prefix string) []string {
	files, _ := filepath.Glob(filepath.Join(dir, ".git", "gm", "cache", "index", "*", prefix+"*-*"))
	return files
}

func TestWarmAnswersAsCold(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	main := populated(t, random, 30)
	lanes := []gittest.Repo{main, main.AddWorktree("w1"), main.AddWorktree("w2")}
	for step := range 36 {
		lane := lanes[random.IntN(len(lanes))]
		name := func() string { return fmt.Sprintf("m%d.py", random.IntN(40)) }
		lane.Write(name(), module(random))
		switch random.IntN(5) {
		case 0:
			_ = os.Remove(filepath.Join(lane.Dir, name()))
		case 1:
			_ = os.Rename(filepath.Join(lane.Dir, name()), filepath.Join(lane.Dir, name()))
		case 2:
			lane.Write("step", fmt.Sprint(step))
			lane.Commit("step")
		}
		if step == 24 { // the base moves too far for its segment
			for i := range minDifferences + 1 {
				main.Write(fmt.Sprintf("more/m%d.py", i), module(random))
			}
			main.Commit("more")
		}
		dir := lanes[random.IntN(len(lanes))].Dir
		if warm, fresh := answers(open(t, dir)), cold(t, dir); warm != fresh {
			t.Fatalf("step %d: warm\n%s\ncold\n%s", step, warm, fresh)
		}
	}
	if parts, trees := len(segmentFiles(main.Dir, "part")), len(segmentFiles(main.Dir, "tree-*-0")); parts > maxParts || trees != 2 {
		t.Errorf("%d parts and %d trees are left", parts, trees)
	}
}

func TestPostingsAgreeWithTheReference(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	repo := gittest.New(t)
	var reference similar.Memory
	for i := range 400 {
		text := fmt.Sprintf("# %d\n%s", i, module(random))
		repo.Write(fmt.Sprintf("m%d.py", i), text)
		if i == 0 {
			continue
		}
		file := source.Parse("m.py", []byte(text))
		for j := range file.Functions {
			profile := similar.Describe(file, &file.Functions[j])
			reference.Add(&profile)
		}
	}
	repo.Write("m0.py", "def parse_token(items):\n    return items\n")
	repo.Commit("start")
	repo.Git("rm", "-q", "m0.py")
	x := open(t, repo.Dir)
	for _, term := range words.Terms(strings.Join(vocabulary, " ") + " items nowhere") {
		if got, want := x.Frequency(term), reference.Frequency(term); got != want {
			t.Errorf("%d functions have %q, want %d", got, term, want)
		}
	}
}

func TestDamageChangesNoAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	repo := populated(t, random, 120)
	repo.Write("m1.py", "def cache_header(x):\n    return x\n")
	want := answers(open(t, repo.Dir))
	for round := range 24 {
		x := open(t, repo.Dir)
		if round%4 == 3 {
			x.Functions() // the file changes under the mapping
		}
		files := segmentFiles(repo.Dir, "")
		name := files[random.IntN(len(files))]
		data, _ := os.ReadFile(name)
		var err error
		switch at := random.IntN(len(data)); round % 4 {
		case 0, 1:
			data[at] ^= 1 << random.IntN(8)
			err = os.WriteFile(name, data, 0o666)
		default:
			err = os.Truncate(name, int64(at/blockSize*blockSize))
		}
		if err != nil {
			t.Skip("this system guards a mapped file:", err)
		}
		if got := answers(x); got != want {
			t.Fatalf("round %d: got\n%s\nwant\n%s", round, got, want)
		}
	}
}

func TestManyAtOnce(t *testing.T) {
	repo := populated(t, rand.New(rand.NewPCG(9, 9)), 60)
	repo.Write("m1.py", "def cache_header(x):\n    return x\n")
	want := cold(t, repo.Dir)
	var running sync.WaitGroup
	for i := range 8 {
		x := open(t, repo.Dir)
		running.Go(func() {
			if i%4 == 3 {
				_ = os.RemoveAll(x.store.repo.Store.CacheDir())
			}
			if got := answers(x); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
	running.Wait()
}

func FuzzSegment(f *testing.F) {
	functions, err := read("a.py", []byte("def parse(x):\n    return x\n"))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(encode("s", []*entry{{key: 1, functions: functions}}).data)
	f.Fuzz(func(_ *testing.T, data []byte) {
		if s := newSegment("s", data); s != nil {
			catchDamage(func() []*segment { return []*segment{s} }, func() {
				for blob := range s.blobs {
					s.storedFunctions(blob)
				}
				s.postingsOf(hashOf("pars")).each(func(int, uint8) {})
			})
		}
	})
}
