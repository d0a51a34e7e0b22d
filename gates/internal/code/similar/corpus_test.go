package similar

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
)

var (
	basesFlag = flag.String("bases", "", "folder with the bases go, python and js, as testdata/bases.sh makes it")
	casesFlag = flag.String("cases", "", "score these cases (JSON lines) in place of the project's own")
)

// extensions names the bases, each with the extension of its files.
var extensions = map[string]string{"go": ".go", "python": ".py", "js": ".js"}

const rewrite = "reimplemented"

// labelled is one new file to hold against a base.
type labelled struct {
	ID     string `json:"id"`
	Base   string `json:"base"`
	Kind   string `json:"kind"`
	Code   string `json:"code"`
	Target struct {
		Path   string `json:"path"`
		Symbol string `json:"symbol"`
	} `json:"target"`
	twins []string
	// judged is the very candidate that an alarm was about.
	judged *Profile
}

func ownCases(t testing.TB) []labelled {
	var cases []labelled
	for _, base := range []string{"go", "js", "python"} {
		archive, err := txtar.ParseFile(filepath.Join("testdata", "cases", base+".txtar"))
		if err != nil {
			t.Fatal(err)
		}
		for i, file := range archive.Files {
			c := labelled{ID: fmt.Sprintf("%s-%d", base, i+1), Base: base, Code: string(file.Data)}
			head := append(strings.Fields(file.Name), "", "")
			c.Kind = head[0]
			c.Target.Path = head[1]
			c.Target.Symbol = head[2]
			c.twins = slices.DeleteFunc(head[3:], func(name string) bool { return name == "" })
			if base == "go" {
				c.Code = "package draft\n\n" + c.Code
			}
			cases = append(cases, c)
		}
	}
	return cases
}

func readCases(t testing.TB, name string) []labelled {
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	var cases []labelled
	for decoder := json.NewDecoder(bytes.NewReader(content)); decoder.More(); {
		var c labelled
		if err := decoder.Decode(&c); err != nil {
			t.Fatalf("%s: case %d: %v", name, len(cases)+1, err)
		}
		cases = append(cases, c)
	}
	return cases
}

// corpus is a searchable set of functions.
type corpus struct {
	Memory
	all []Function
}

func (c *corpus) add(functions ...Function) {
	for _, f := range functions {
		c.all = append(c.all, f)
		c.Add(f.Profile)
	}
}

// shortlist runs stage one.
func (c *corpus) shortlist(query Function) []Function {
	var found []Function
	for _, i := range c.Nearest(Probes(query.Profile, c), Shortlist) {
		if c.all[i].Profile != query.Profile {
			found = append(found, c.all[i])
		}
	}
	return found
}

func functionsOf(path, code string) []Function {
	file := source.Parse(path, []byte(code))
	if file == nil {
		return nil
	}
	var found []Function
	for i := range file.Functions {
		found = append(found, functionOf(path, file, &file.Functions[i]))
	}
	return found
}

func functionOf(path string, file *source.File, fn *source.Function) Function {
	p := Describe(file, fn)
	return Function{path, &p, shape.SketchOf(fn)}
}

// readBase reads the files under a folder, less Go's tests, as testdata/bases.sh does.
func readBase(t testing.TB, folder string) *corpus {
	root := os.DirFS(folder)
	c := &corpus{}
	err := fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		isGoTest := strings.HasSuffix(path, ".go") && source.IsOnlyTest(path)
		if err != nil || !entry.Type().IsRegular() || !source.MayHoldCode(path) || isGoTest {
			return err
		}
		content, err := fs.ReadFile(root, path)
		c.add(functionsOf(path, string(content))...)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// isTarget allows a symbol with or without its owner, and a path with or without a scope's @.
func (c *labelled) isTarget(f Function) bool {
	if c.judged != nil {
		return f.Profile == c.judged
	}
	name := c.Target.Symbol[strings.LastIndexByte(c.Target.Symbol, '.')+1:]
	if c.twins != nil && (slices.Contains(c.twins, f.Profile.name) || f.Profile.name == name && !isAnonymous(name)) {
		return true
	}
	return f.Profile.name == name && f.Path == strings.ReplaceAll(strings.TrimPrefix(c.Target.Path, "node_modules/"), "@", "")
}

// trial is one query with its candidates measured, ready for any weights.
type trial struct {
	name   string
	kind   string // a case's kind, or one of the constants
	fold   int
	small  bool // against a few functions only, as in a young repository
	ranked []*compared
	right  map[*compared]bool // the candidates that are the target
	target *compared
	exempt map[*compared]bool
	names  map[*compared]string
}

const (
	ownFunction = "base function"
	twin        = "base function with a twin" // a namesake or a near copy: often a true duplicate, so of no use as a negative
	orphan      = "rewrite without its original"
	folds       = 5
	fullSample  = 500 // of each base's own functions
)

func newTrial(query Function, in *corpus, c *labelled) *trial {
	candidates := in.shortlist(query)
	if c.Kind == orphan {
		candidates = slices.DeleteFunc(candidates, func(f Function) bool { return f.Path == c.Target.Path || c.isTarget(f) })
	}
	t := &trial{
		name: c.ID + " " + query.Profile.name, kind: c.Kind, ranked: compare(query, candidates, NewCorpus(in)),
		right: map[*compared]bool{}, exempt: map[*compared]bool{}, names: map[*compared]string{},
	}
	// The weak candidates only cost time.
	fitted().sort(t.ranked)
	if c.Kind != rewrite && c.Kind != removed {
		t.ranked = slices.Clone(t.ranked[:min(len(t.ranked), 25)])
	}
	for _, r := range t.ranked {
		f := candidates[r.index]
		t.right[r] = (c.Kind == rewrite || t.isReal()) && c.isTarget(f)
		if t.right[r] && t.target == nil {
			t.target = r
		}
		// A base's own neighbours have no label, and too many of them are true duplicates.
		t.exempt[r] = r.pair.exemption() != "" || r.pair.sameFile() && !t.isReal()
		t.names[r] = f.Path + ":" + f.Profile.name
		if c.Kind == ownFunction && !t.exempt[r] && (r.pair.sameName() || r.pair.agreement(anywhere) > 0.6) {
			t.kind = twin
		}
		r.pair = nil
	}
	return t
}

// caseTrials holds each case against its whole base, and against a small part of it.
// Of a case with several functions, the longest is the one that is labelled.
func caseTrials(t testing.TB, cases []labelled, bases map[string]*corpus) []*trial {
	var trials []*trial
	for i, c := range cases {
		functions := functionsOf("draft/draft"+extensions[c.Base], c.Code)
		base := bases[c.Base]
		if len(functions) == 0 || base == nil {
			t.Fatalf("%s: no function in the case, or no base %q", c.ID, c.Base)
		}
		if c.Kind == rewrite && !slices.ContainsFunc(base.all, c.isTarget) {
			t.Logf("%s: its target is not in the base, so it counts as a miss", c.ID)
		}
		query := slices.MaxFunc(functions, func(a, b Function) int { return a.Profile.size - b.Profile.size })
		small := &corpus{}
		for j, f := range base.all {
			if c.isTarget(f) || (i+j)%(len(base.all)/20) == 0 {
				small.add(f)
			}
		}
		whole := newTrial(query, base, &c)
		part := newTrial(query, small, &c)
		// Cases with one target share a fold, so that none is scored by weights that have seen its target.
		fold := int(crc32.ChecksumIEEE([]byte(cmp.Or(c.Target.Symbol, c.ID)))) % folds
		whole.fold, part.fold, part.small = fold, fold, true
		trials = append(trials, whole, part)
		if c.Kind == rewrite {
			c.Kind = orphan
			trials = append(trials, newTrial(query, base, &c))
			trials[len(trials)-1].fold = whole.fold
		}
	}
	return trials
}

// ownTrials holds an even sample of each base's functions against the rest of it. Nearly all are no duplicates.
func ownTrials(bases map[string]*corpus, sample int) []*trial {
	var trials []*trial
	for _, name := range slices.Sorted(maps.Keys(bases)) {
		judged := slices.DeleteFunc(slices.Clone(bases[name].all), func(f Function) bool { return !Judged(f) })
		for i := range min(sample, len(judged)) {
			f := judged[i*len(judged)/min(sample, len(judged))]
			t := newTrial(f, bases[name], &labelled{ID: f.Path, Kind: ownFunction})
			t.fold = i % folds
			trials = append(trials, t)
		}
	}
	return trials
}

func readBases(t testing.TB) map[string]*corpus {
	if *basesFlag == "" {
		t.Skip("needs -bases; see docs/accuracy.md")
	}
	bases := map[string]*corpus{}
	for name := range extensions {
		bases[name] = readBase(t, filepath.Join(*basesFlag, name))
	}
	return bases
}
