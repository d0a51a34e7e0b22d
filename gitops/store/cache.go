package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"encoding/hex"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	// cacheVersion is part of every key: raise it when a cached type or its meaning changes.
	cacheVersion = "7"
	// cacheLifetime bounds the cache's growth. An entry still in use is simply worked out again.
	cacheLifetime = 7 * 24 * time.Hour
)

// CacheEntry is the place of one remembered answer. A damaged or missing entry
// is a miss and a failed write is ignored, so a cache never changes a result.
type CacheEntry struct{ File string }

// Cache names an entry. The key must hold everything that the answer depends on.
func (s Store) Cache(kind string, key ...string) CacheEntry {
	return EntryIn(filepath.Join(s.CacheDir(), kind), key...)
}

// EntryIn names an entry in any folder.
func EntryIn(dir string, key ...string) CacheEntry {
	sum := sha256.New()
	sum.Write([]byte(cacheVersion))
	for _, part := range key {
		sum.Write(binary.AppendUvarint(nil, uint64(len(part))))
		sum.Write([]byte(part))
	}
	return CacheEntry{filepath.Join(dir, hex.EncodeToString(sum.Sum(nil)[:16]))}
}

// Load fills value, a pointer, and reports whether the entry was there and whole.
func (e CacheEntry) Load(value any) bool {
	data, err := os.ReadFile(e.File)
	if err != nil || len(data) < crc32.Size {
		return false
	}
	body := data[:len(data)-crc32.Size]
	sum := data[len(data)-crc32.Size:]
	return crc32.ChecksumIEEE(body) == binary.BigEndian.Uint32(sum) && gob.NewDecoder(bytes.NewReader(body)).Decode(value) == nil
}

// Store remembers the value's exported fields.
func (e CacheEntry) Store(value any) {
	var body bytes.Buffer
	if gob.NewEncoder(&body).Encode(value) != nil {
		return
	}
	sum := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(body.Bytes()))
	dir := filepath.Dir(e.File)
	_ = CacheFolder(dir).write(File{Path: e.File, Mode: 0o600}, io.MultiReader(&body, bytes.NewReader(sum))) // the next Load is a miss
	// Names are hashes, so one write in 256 sweeps.
	if strings.HasPrefix(filepath.Base(e.File), "00") {
		removeOld(dir, cacheLifetime, func(entry os.DirEntry) bool { return !entry.IsDir() })
	}
}

// Cached returns a remembered answer, or works it out and remembers it.
func Cached[T any](s Store, kind string, key []string, compute func() (T, error)) (T, error) {
	entry := s.Cache(kind, key...)
	var value T
	if entry.Load(&value) {
		return value, nil
	}
	value, err := compute()
	if err == nil {
		entry.Store(value)
	}
	return value, err
}
