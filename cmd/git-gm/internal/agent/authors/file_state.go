package authors

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

type fileState struct {
	Stamp  string `json:"stamp"`
	Digest string `json:"digest,omitempty"`
}

func stateOfFile(root, path string) fileState {
	now, _ := stamp(root, path)
	return fileState{Stamp: now, Digest: digest(filepath.Join(root, path))}
}

// changedSince is false for a file that was only put back as it was, as by a stash and a pop.
func (f fileState) changedSince(was fileState) bool {
	return f.Stamp != was.Stamp && (f.Digest == "" || f.Digest != was.Digest)
}

// stamp changes whenever a file does.
func stamp(root, path string) (string, time.Time) {
	info, err := os.Lstat(filepath.Join(root, path))
	if err != nil {
		return "gone", time.Time{}
	}
	return fmt.Sprint(info.ModTime().UnixNano(), info.Size(), info.Mode()), info.ModTime()
}

func writtenAt(root, path string) time.Time {
	_, written := stamp(root, path)
	return written
}

// digest sums up a small regular file. It is "" for anything else.
func digest(file string) string {
	info, err := os.Lstat(file)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxDigestSize {
		return ""
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%.8x%o", sha256.Sum256(content), info.Mode())
}
