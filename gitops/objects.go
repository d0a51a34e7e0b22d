package gitops

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"gitgm/gitops/internal/git"
)

// Objects reads a repository's blobs and trees, and holds content that git does not have, such as uncommitted files.
type Objects struct {
	git     *git.Runner
	sha256  bool
	reader  objectReader
	scratch scratchStore
	held    sync.Map // OID to []byte
	later   sync.Map // OID to diskFile, which is held once it is needed
	unread  sync.Map // stand-in OID to diskFile
	trees   sync.Map // OID to []treeEntry

	// readsAtOnce turns HoldLater off. hasMissed is set once a file had changed by the time that it was needed.
	readsAtOnce, hasMissed atomic.Bool

	prefetched      sync.Map // OID to []byte
	prefetching     sync.Mutex
	prefetchedBytes int
}

// MissingObjectError is content that this clone does not have, as in a partial clone.
type MissingObjectError struct{ ID OID }

func (e *MissingObjectError) Error() string {
	return fmt.Sprintf("this clone does not have object %s", e.ID.Short())
}

// ReadBlob returns a file's content, be it in git, held in memory or still on disk.
// The caller must not change it.
func (o *Objects) ReadBlob(id OID) ([]byte, error) {
	if content, ok := o.Held(id); ok {
		return content, nil
	}
	if file, ok := o.unread.Load(id); ok {
		return os.ReadFile(file.(diskFile).location())
	}
	content, err := o.stored(id, true).contentOrError()
	if file, isPromised := o.later.Load(id); isPromised && err != nil {
		return nil, fmt.Errorf("%s changed while it was being read: try again", file.(diskFile).location())
	}
	return content, err
}

// stored finds an object in the scratch store, or else in the repository.
func (o *Objects) stored(id OID, withContent bool) object {
	if content, ok := o.prefetched.Load(id); ok {
		return object{size: int64(len(content.([]byte))), content: content.([]byte)}
	}
	if found, ok := o.scratch.find(id, withContent); ok {
		return found
	}
	if withContent {
		return o.reader.ask(o, "contents", string(id))
	}
	return o.reader.ask(o, "info", string(id))
}

// BlobSize returns the length of a file's content without reading it.
func (o *Objects) BlobSize(id OID) (int64, error) {
	if content, ok := o.held.Load(id); ok {
		return int64(len(content.([]byte))), nil
	}
	if file, ok := o.unread.Load(id); ok {
		return file.(diskFile).size, nil
	}
	if file, ok := o.later.Load(id); ok {
		return file.(diskFile).size, nil
	}
	found := o.stored(id, false)
	return found.size, found.err
}

// Hold gives content the name that git would, and keeps it in memory for
// ReadBlob and trial merges. Nothing is written to the repository.
func (o *Objects) Hold(content []byte) OID {
	id := o.HashObject("blob", content)
	o.held.Store(id, content)
	return id
}

func (o *Objects) newHash() hash.Hash {
	if o.sha256 {
		return sha256.New()
	}
	return sha1.New()
}

// HashObject gives content of a kind, such as "blob", the name that git would. It stores nothing.
func (o *Objects) HashObject(kind string, content []byte) OID {
	sum := o.newHash()
	fmt.Fprintf(sum, "%s %d\x00", kind, len(content))
	sum.Write(content)
	return OID(hex.EncodeToString(sum.Sum(nil)))
}

// HasCommit reports whether this clone has a commit, whose name may come from anywhere.
func (o *Objects) HasCommit(id OID) bool {
	return o.isObjectName(string(id)) && o.reader.ask(o, "info", string(id)+"^{commit}").err == nil
}

func (o *Objects) isObjectName(text string) bool {
	return len(text) == 2*o.newHash().Size() && git.IsHex(text)
}

// Held returns content that Hold or HoldLater took.
func (o *Objects) Held(id OID) ([]byte, bool) {
	if content, held := o.held.Load(id); held {
		return content.([]byte), true
	}
	file, isPromised := o.later.Load(id)
	if !isPromised {
		return nil, false
	}
	content, err := os.ReadFile(file.(diskFile).location())
	// A file that has changed since must not pass for its old self.
	if err != nil || o.Hold(content) != id {
		o.hasMissed.Store(true)
		return nil, false
	}
	return content, true
}

// HoldLater is Hold for a file of a worktree whose name is known already. It is read only if something needs it.
func (o *Objects) HoldLater(id OID, worktree, path string, size int64) {
	o.later.Store(id, diskFile{worktree: worktree, path: path, size: size})
}

// HasMissed reports whether a file that HoldLater took had changed by the time that it was needed, so that its content was lacking.
func (o *Objects) HasMissed() bool { return o.hasMissed.Load() }

// ReadAtOnce asks that no file be left to HoldLater.
func (o *Objects) ReadAtOnce() { o.readsAtOnce.Store(true) }

// ReadsAtOnce reports whether ReadAtOnce was called.
func (o *Objects) ReadsAtOnce() bool { return o.readsAtOnce.Load() }

// diskFile is an uncommitted file that has not been read.
type diskFile struct {
	worktree, path string
	size           int64
}

func (f diskFile) location() string { return filepath.Join(f.worktree, f.path) }

// HoldOnDisk is Hold for a file of a worktree that is read only if something needs it.
// The name is a stand-in, which changes with the file's size and time.
func (o *Objects) HoldOnDisk(worktree, path string, info fs.FileInfo) OID {
	file := diskFile{worktree: worktree, path: path, size: info.Size()}
	standIn := o.HashObject("unread", fmt.Append(nil, file, info.ModTime().UnixNano()))
	o.HoldOnDiskAs(standIn, worktree, path, file.size)
	return standIn
}

// HoldOnDiskAs is HoldOnDisk for a file that has not changed since it was given a stand-in.
func (o *Objects) HoldOnDiskAs(standIn OID, worktree, path string, size int64) {
	o.unread.Store(standIn, diskFile{worktree: worktree, path: path, size: size})
}
