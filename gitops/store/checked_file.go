package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// entryLifetime bounds a folder's growth. An entry still in use is simply worked out again.
const entryLifetime = 7 * 24 * time.Hour

// checkedFile is the path of a file that is named by the hash of its key, and ends with a checksum.
type checkedFile string

func fileForKey(dir, version string, key []string) checkedFile {
	return checkedFile(filepath.Join(dir, hashOfKey(version, key)))
}

func hashOfKey(version string, key []string) string {
	sum := sha256.New()
	sum.Write([]byte(version))
	for _, part := range key {
		sum.Write(binary.AppendUvarint(nil, uint64(len(part))))
		sum.Write([]byte(part))
	}
	return hex.EncodeToString(sum.Sum(nil)[:16])
}

// read returns nil for a file that is missing or damaged.
func (f checkedFile) read() []byte {
	data, err := os.ReadFile(string(f))
	if err != nil {
		return nil
	}
	content, sum, ok := cutUint32(data)
	if !ok || sum != crc32.ChecksumIEEE(content) {
		return nil
	}
	return content
}

// write ignores a failure, which leaves the file as it was.
func (f checkedFile) write(content []byte) {
	dir := filepath.Dir(string(f))
	sum := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(content))
	_ = CacheFolder(dir).write(File{Path: string(f), Mode: 0o600}, io.MultiReader(bytes.NewReader(content), bytes.NewReader(sum)))
	// Names are hashes, so one write in 256 sweeps.
	if strings.HasPrefix(filepath.Base(string(f)), "00") {
		removeOld(dir, entryLifetime, func(entry os.DirEntry) bool { return !entry.IsDir() })
	}
}

// cutUint32 takes a number off the end of data.
func cutUint32(data []byte) (rest []byte, number uint32, ok bool) {
	at := len(data) - 4
	if at < 0 {
		return nil, 0, false
	}
	return data[:at], binary.BigEndian.Uint32(data[at:]), true
}
