package store

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// The ages at which a sweep takes something for abandoned.
const (
	draftLifetime   = time.Minute
	versionLifetime = 24 * time.Hour
)

// CacheFolder holds the files of one cache. Any of them may vanish or be damaged at any time, so
// a reader checks what it reads. A cache of whole values is simpler with CacheEntry.
type CacheFolder string

// CacheFolder names the folder for one version of a cache with a format of its own.
func (s Store) CacheFolder(kind, version string) CacheFolder {
	return CacheFolder(filepath.Join(s.CacheDir(), kind, version))
}

// Path returns the path of a file in the folder.
func (c CacheFolder) Path(name string) string { return filepath.Join(string(c), name) }

// Lock returns the lock with which the folder's writers take turns.
func (c CacheFolder) Lock() LockFile { return LockFile(c.Path("lock")) }

// Write makes or replaces a file in one step.
func (c CacheFolder) Write(name string, content []byte) error {
	return c.write(File{Path: c.Path(name)}, bytes.NewReader(content))
}

func (c CacheFolder) write(file File, content io.Reader) error {
	if err := os.MkdirAll(string(c), 0o777); err != nil {
		return err
	}
	return file.WriteFrom(content)
}

// Extend writes at an offset of a file that only grows. The caller holds the lock, and keeps its own record of how much counts.
func (c CacheFolder) Extend(name string, offset int, content []byte) error {
	file, err := os.OpenFile(c.Path(name), os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteAt(content, int64(offset))
	return errors.Join(err, file.Close())
}

// Remove deletes a file, if it can. One that stays costs only space.
func (c CacheFolder) Remove(name string) { _ = os.Remove(c.Path(name)) }

// Sweep removes the drafts that killed processes left, and the other versions of the cache that are no longer written.
func (c CacheFolder) Sweep() {
	removeOld(string(c), draftLifetime, func(entry os.DirEntry) bool {
		return strings.HasSuffix(entry.Name(), DraftSuffix)
	})
	removeOld(filepath.Dir(string(c)), versionLifetime, func(entry os.DirEntry) bool {
		return entry.IsDir() && entry.Name() != filepath.Base(string(c))
	})
}

// removeOld removes what pick picks in dir, if it is older than lifetime. What fails is left to the next sweep.
func removeOld(dir string, lifetime time.Duration, pick func(os.DirEntry) bool) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return
	}
	for _, entry := range entries {
		if !pick(entry) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > lifetime {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}

// KeepNewest removes all but the last written of the files in dir that have a suffix. What fails is left to the next call.
func KeepNewest(dir, suffix string, most int) {
	entries, _ := os.ReadDir(dir)
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return !strings.HasSuffix(entry.Name(), suffix) })
	if len(entries) <= most {
		return
	}
	written := map[string]time.Time{}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			written[entry.Name()] = info.ModTime()
		}
	}
	slices.SortFunc(entries, func(a, b os.DirEntry) int { return written[b.Name()].Compare(written[a.Name()]) })
	for _, entry := range entries[most:] {
		_ = os.Remove(filepath.Join(dir, entry.Name()))
	}
}
