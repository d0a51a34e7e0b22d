//go:build linux

package main

import (
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var damageRounds = flag.Int("damage-rounds", 1, "how often to damage each kind of cache, and the notes")

// damages are what a crash, a full disk or another program can make of a file.
var damages = []func(content []byte, random *rand.Rand) []byte{
	func(content []byte, random *rand.Rand) []byte { return content[:random.IntN(len(content))] },
	func(content []byte, random *rand.Rand) []byte {
		content[random.IntN(len(content))] ^= 1 << random.IntN(8)
		return content
	},
	func(content []byte, random *rand.Rand) []byte {
		clear(content[random.IntN(len(content)):])
		return content
	},
	func([]byte, *rand.Rand) []byte { return nil },
}

// newBusyVictim has findings that rest on each kind of cache.
func newBusyVictim(t testing.TB) *victim {
	v := newVictim(t)
	other := v.main.AddWorktree("other")
	other.Write("sum.go", summer("renamed"))
	other.Commit("Rename")
	// The two lanes leave the base at different commits.
	v.main.Write("later", "later")
	v.main.Commit("Move the base")
	v.main.Git("push", "-q")
	v.lane.Git("merge", "-q", "main")
	v.gm("start", "first")
	v.lane.Write("copy.go", summer("copied")+"\nfunc use() { total(nil, 1) }\n")
	v.lane.Commit("Copy")
	v.gm("sync")
	v.gm("allow", "scope/undeclared", "copy.go", "--why", "needed")
	v.lane.Write("sum.go", strings.Replace(summer("total"), "limit int", "limit int64", 1))
	return v
}

func (v *victim) verdicts() string {
	return string(gm(v.t, v.lane, "status", "--format", "json")) + string(gm(v.t, v.lane, "check", "--format", "json"))
}

// filesByFolder lists the files with content below a folder.
func filesByFolder(t testing.TB, root string) (folders [][]string) {
	must(t, fs.WalkDir(os.DirFS(root), ".", func(file string, entry fs.DirEntry, err error) error {
		if info, _ := os.Stat(filepath.Join(root, file)); err != nil || entry.IsDir() || info.Size() == 0 {
			return err
		}
		i := slices.IndexFunc(folders, func(files []string) bool { return filepath.Dir(files[0]) == filepath.Dir(file) })
		if i < 0 {
			i = len(folders)
			folders = append(folders, nil)
		}
		folders[i] = append(folders[i], file)
		return nil
	}))
	return folders
}

// TestDamagedCaches damages each kind of cache and wants the same verdicts. The other kinds are deleted, since they could spare it a reading.
func TestDamagedCaches(t *testing.T) {
	t.Parallel()
	v := newBusyVictim(t)
	random := seeded(t)
	newStatProbe(t).awaitTrust()
	want := v.verdicts()
	for _, rule := range []string{"overlap/conflict", "duplicate/copy", "scope/undeclared"} {
		if !strings.Contains(want, rule) {
			t.Fatalf("there is no %s to lose: %s", rule, want)
		}
	}
	whole := filepath.Join(t.TempDir(), "gm")
	must(t, os.Rename(v.gitFile("gm"), whole))
	folders := filesByFolder(t, whole)
	for _, kind := range []string{"cache/index/", "cache/ledger/", "cache/plan/", "cache/twins/", "cache/trial/", "cache/hunks/", "cache/older/", "cache/special-paths/", "cache/breaks/"} {
		if !slices.ContainsFunc(folders, func(files []string) bool { return strings.HasPrefix(files[0], kind) }) {
			t.Fatalf("there is no %s to damage: %v", kind, folders)
		}
	}
	for round := range 2 * *damageRounds {
		for _, files := range folders {
			kind := strings.Join(strings.SplitN(files[0], "/", 3)[:2], "/")
			must(t, os.RemoveAll(v.gitFile("gm")))
			if strings.HasPrefix(kind, "cache/") {
				must(t, os.CopyFS(v.gitFile("gm/"+kind), os.DirFS(filepath.Join(whole, kind))))
			}
			for _, file := range files {
				content, err := os.ReadFile(filepath.Join(whole, file))
				must(t, err)
				v.main.Write(".git/gm/"+file, string(damages[round%len(damages)](content, random)))
			}
			if got := v.verdicts(); got != want {
				t.Fatalf("round %d, with damage in %s:\n%s\nwant: %s", round, filepath.Dir(files[0]), got, want)
			}
		}
	}
	t.Logf("%d rounds over %d folders", 2**damageRounds, len(folders))
}

// TestGarbageInTheNotes adds notes that are no events of this version, and wants the same verdicts, no line lost, and writes to go on.
func TestGarbageInTheNotes(t *testing.T) {
	t.Parallel()
	v := newBusyVictim(t)
	random := seeded(t)
	want := string(gm(t, v.lane, "check", "--format", "json"))
	events := strings.Split(v.main.Git("grep", "-h", "", "refs/notes/gm"), "\n")
	claim := events[slices.IndexFunc(events, func(line string) bool { return strings.Contains(line, `"type":"claim"`) })]
	// If acted on, these would finish the item and waive the copy.
	future := []string{
		strings.Replace(claim, `"type":"claim"`, `"type":"finish"`, 1),
		strings.Replace(claim, `"type":"claim"`, `"type":"waiver","rule":"duplicate/copy","path":"copy.go","why":"later"`, 1),
	}
	for round := range 2 * *damageRounds {
		var note []byte
		for _, event := range future {
			note = append(note, strings.Replace(event, `"v":1,"id":"`, fmt.Sprintf(`"v":%d,"id":"%s`, 2+round, v.mark()), 1)+"\n"...)
			note = append(append(note, event[:random.IntN(len(event))]...), '\n')
		}
		for range 2000 {
			note = append(note, byte(random.UintN(256)))
		}
		note = append(note, "\nnull\n{}\n"+`{"v":"1","id":[],"type":7}`+"\n"+strings.Repeat("[", 100_000)...)
		blob, err := v.main.Feed(string(note), "hash-object", "-w", "--stdin")
		must(t, err)
		v.main.Git("notes", "--ref=gm", "add", "-C", blob, blob)
		if got := sameWarmAndCold(t, v.lane, v.gitFile("gm/cache"), "check"); got != want {
			t.Fatalf("round %d:\n%s\nwant: %s", round, got, want)
		}
		v.audit()
		justified := v.gains("justification")
		v.gm("justify", "sum.go", "--native", "none", "--library", "none", "--structure", v.mark())
		v.gm("sync")
		v.audit()
		if !justified() || !strings.Contains(v.origin.Git("ls-tree", "-r", "refs/notes/gm"), blob) {
			t.Fatalf("round %d: the new event or the garbage is lost", round)
		}
	}
	v.checkInWorkingOrder()
}
