package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantOnly wants a folder to hold one file, and so no draft.
func wantOnly(t *testing.T, file, content string) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(file))
	must(t, err)
	got, err := os.ReadFile(file)
	if err != nil || string(got) != content || len(entries) != 1 {
		t.Errorf("the folder has %v, and the file %q: %v", entries, got, err)
	}
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	file := File{Path: filepath.Join(t.TempDir(), "a")}
	must(t, file.Write([]byte("old")))
	err := file.WriteFrom(io.MultiReader(strings.NewReader("half"), iotest.ErrReader(io.ErrUnexpectedEOF)))
	if !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
	wantOnly(t, file.Path, "old")
}

func TestAWriteSetsOrKeepsTheMode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files have no modes")
	}
	path := filepath.Join(t.TempDir(), "a")
	for _, mode := range []os.FileMode{0o767, 0} {
		must(t, File{Path: path, Mode: mode}.Write(nil))
		info, err := os.Stat(path)
		must(t, err)
		if info.Mode() != 0o767 {
			t.Errorf("a write with %o left %v", mode, info.Mode())
		}
	}
}

func TestALockedWriteInARoot(t *testing.T) {
	dir := t.TempDir()
	root, err := os.OpenRoot(dir)
	must(t, err)
	defer root.Close()
	must(t, root.WriteFile("a"+DraftSuffix, []byte("left by a kill"), 0o666))
	must(t, File{Root: root, Path: "a", Locked: true, Sync: true}.Write([]byte("new")))
	wantOnly(t, filepath.Join(dir, "a"), "new")
	if (File{Root: root, Path: "../a"}).Write(nil) == nil {
		t.Error("a write left the root")
	}
}

func TestLock(t *testing.T) {
	lock := LockFile(filepath.Join(t.TempDir(), "new", "lock"))
	if _, err := lock.TryExisting(); !errors.Is(err, os.ErrNotExist) || lock.IsHeld() {
		t.Fatalf("with no file: %v", err)
	}
	unlock, err := lock.Try()
	must(t, err)
	if _, err := lock.TryExisting(); !errors.Is(err, ErrLocked) || !lock.IsHeld() {
		t.Errorf("while it is held: %v", err)
	}
	if _, err := lock.Wait(t.Context(), time.Millisecond); !errors.Is(err, ErrLocked) || !strings.Contains(err.Error(), string(lock)) {
		t.Errorf("after the timeout: %v", err)
	}
	ended, end := context.WithCancel(t.Context())
	end()
	if _, err := lock.Wait(ended, time.Hour); !errors.Is(err, context.Canceled) {
		t.Errorf("after the context has ended: %v", err)
	}
	// The two that gave up must not keep the lock when their turn comes.
	go unlock()
	unlock, err = lock.Wait(t.Context(), time.Minute)
	must(t, err)
	unlock()
}

type answer struct {
	Paths []string
	Sizes map[string]int
	When  time.Time
	Next  *answer
}

func TestEntriesShareDecodersAndNothingElse(t *testing.T) {
	s := In(t.Context(), t.TempDir())
	var readers sync.WaitGroup
	for reader := range 4 {
		readers.Go(func() {
			for i, want := range []any{
				answer{Paths: []string{"caf\xe9"}, Sizes: map[string]int{"a": reader}, When: time.Unix(5, 0).UTC(), Next: &answer{Paths: []string{"b"}}},
				answer{}, true, false, "text", []string{"a"}, answer{Paths: []string{"c"}},
			} {
				entry := s.Cache("kind", fmt.Sprint(reader, i))
				entry.Store(want)
				got := reflect.New(reflect.TypeOf(want))
				if !entry.Load(got.Interface()) || !reflect.DeepEqual(got.Elem().Interface(), want) {
					t.Errorf("got %+v, want %+v", got.Elem(), want)
				}
				if entry.Load(new(float64)) {
					t.Errorf("%+v was read as a number", want)
				}
			}
		})
	}
	readers.Wait()
}

func TestADamagedEntryIsAMiss(t *testing.T) {
	entry := In(t.Context(), t.TempDir()).Cache("kind")
	entry.Store(&answer{Paths: []string{"a"}})
	whole, err := os.ReadFile(string(entry.file))
	must(t, err)
	for at := range whole {
		flipped := []byte(string(whole))
		flipped[at] ^= 1
		for _, damaged := range [][]byte{flipped, whole[:at]} {
			must(t, os.WriteFile(string(entry.file), damaged, 0o600))
			if entry.Load(&answer{}) {
				t.Fatalf("damage at byte %d was not seen", at)
			}
		}
	}
}

func TestStoredStateStillOpens(t *testing.T) {
	s := In(t.Context(), t.TempDir())
	must(t, CacheFolder(filepath.Join(s.StateDir(), "default-branch")).Write("83f140d67a89d43b0e72cbfd54a3b28a", []byte("\x08\x0c\x00\x05\x74\x72\x75\x6e\x6b\xe4\xf3\x48\x10")))
	var branch string
	if !s.State("default-branch", "/origin.git").Load(&branch) || branch != "trunk" {
		t.Errorf("got %q", branch)
	}
}

func TestStoreAmongDropsTheOldest(t *testing.T) {
	s := In(t.Context(), t.TempDir())
	keys := []string{"first", "second", "third"}
	for i, key := range keys {
		entry := s.Cache("large", key)
		entry.StoreAmong(2, key)
		written := time.Now().Add(time.Duration(i-len(keys)) * time.Hour)
		must(t, os.Chtimes(string(entry.file), written, written))
	}
	for _, key := range keys {
		if isKept := s.Cache("large", key).Load(new(string)); isKept != (key != "first") {
			t.Errorf("the %s is kept: %t", key, isKept)
		}
	}
}

func TestSweep(t *testing.T) {
	s := In(t.Context(), t.TempDir())
	current := s.CacheFolder("index", "3")
	longAgo := time.Now().Add(-2 * versionLifetime)
	files := []struct {
		name       string
		old, stays bool
	}{
		{"segment", true, true}, {"a" + DraftSuffix, true, false}, {"b" + DraftSuffix, false, true},
		{"../entry", true, true}, {"../1", true, false}, {"../2", false, true},
	}
	must(t, s.CacheFolder("index", "1").Write("segment", nil))
	must(t, s.CacheFolder("index", "2").Write("segment", nil))
	for _, file := range files {
		if _, err := os.Stat(current.Path(file.name)); err != nil {
			must(t, current.Write(file.name, nil))
		}
		if file.old {
			must(t, os.Chtimes(current.Path(file.name), longAgo, longAgo))
		}
	}
	current.Sweep()
	for _, file := range files {
		if _, err := os.Stat(current.Path(file.name)); (err == nil) != file.stays {
			t.Errorf("%s should stay: %t", file.name, file.stays)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	entry := In(b.Context(), b.TempDir()).Cache("kind")
	entry.Store(answer{Paths: []string{"a", "b"}})
	for b.Loop() {
		if !entry.Load(&answer{}) {
			b.Fatal("a miss")
		}
	}
}
