package gitops

import (
	"bufio"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"

	"gitgm/gitops/internal/git"
)

// Objects reads a repository's blobs and trees, and holds content that git does not have, such as uncommitted files.
type Objects struct {
	git     *git.Runner
	sha256  bool
	reader  objectReader
	scratch scratchStore
	held    sync.Map // OID to []byte
	unread  sync.Map // stand-in OID to diskFile
	trees   sync.Map // OID to []treeEntry
}

// MissingObjectError is content that this clone does not have, as in a partial clone.
type MissingObjectError struct{ ID OID }

func (e *MissingObjectError) Error() string {
	return fmt.Sprintf("this clone does not have object %s", e.ID.Short())
}

// ReadBlob returns a file's content, be it in git, held in memory or still on disk.
// The caller must not change it.
func (o *Objects) ReadBlob(id OID) ([]byte, error) {
	if content, ok := o.held.Load(id); ok {
		return content.([]byte), nil
	}
	if file, ok := o.unread.Load(id); ok {
		return os.ReadFile(file.(DiskFile).Location())
	}
	return o.stored(id, true).contentOrError()
}

// stored finds an object in the scratch store, or else in the repository.
func (o *Objects) stored(id OID, withContent bool) object {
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
		return file.(DiskFile).Size, nil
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

func (o *Objects) HashObject(kind string, content []byte) OID {
	sum := o.newHash()
	fmt.Fprintf(sum, "%s %d\x00", kind, len(content))
	sum.Write(content)
	return OID(hex.EncodeToString(sum.Sum(nil)))
}

// objectReader is one long-lived "git cat-file". It starts in 2 ms and reads
// every repository format; go-git would first load each pack's whole index.
type objectReader struct {
	mu      sync.Mutex
	process *exec.Cmd
	input   io.WriteCloser
	output  *bufio.Reader
}

type object struct {
	kind    string // known only in the scratch store
	size    int64
	content []byte
	err     error
}

func (o object) contentOrError() ([]byte, error) { return o.content, o.err }

func (c *objectReader) ask(o *Objects, verb, name string) object {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.process == nil {
		if err := c.start(o); err != nil {
			return object{err: err}
		}
	}
	found, err := c.exchange(verb, name)
	if err != nil {
		// Some versions of git exit when a partial clone may not fetch.
		c.end()
		if o.git.Context.Err() != nil {
			return object{err: o.git.Context.Err()}
		}
		return object{err: &MissingObjectError{ID: OID(name)}}
	}
	return found
}

func (c *objectReader) exchange(verb, name string) (object, error) {
	if _, err := io.WriteString(c.input, verb+" "+name+"\n"); err != nil {
		return object{}, err
	}
	return readObject(c.output, OID(name), verb != "info")
}

// readObject reads one answer of cat-file.
func readObject(output *bufio.Reader, id OID, withContent bool) (object, error) {
	header, err := output.ReadString('\n')
	if err != nil {
		return object{}, err
	}
	fields := strings.Fields(header)
	if len(fields) != 3 {
		return object{err: &MissingObjectError{ID: id}}, nil
	}
	size, err := strconv.ParseInt(fields[2], 10, 64)
	if err != nil || !withContent {
		return object{size: size}, err
	}
	content := make([]byte, size+1)
	_, err = io.ReadFull(output, content)
	return object{size: size, content: content[:size]}, err
}

func (c *objectReader) start(o *Objects) error {
	process, err := o.git.Prepare(git.Command{Args: []string{"cat-file", "--batch-command"}})
	if err != nil {
		return err
	}
	if c.input, err = process.StdinPipe(); err != nil {
		return err
	}
	output, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	c.process = process
	c.output = bufio.NewReaderSize(output, 64<<10)
	return nil
}

func (c *objectReader) end() {
	if c.process != nil {
		_ = c.input.Close()
		_ = c.process.Wait()
		c.process = nil
	}
}

func (c *objectReader) stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.end()
}

// HasCommit reports whether this clone has a commit, whose name may come from anywhere.
func (o *Objects) HasCommit(id OID) bool {
	return o.isObjectName(string(id)) && o.reader.ask(o, "info", string(id)+"^{commit}").err == nil
}

func (o *Objects) isObjectName(text string) bool {
	return len(text) == 2*o.newHash().Size() && strings.Trim(text, "0123456789abcdef") == ""
}

// Held returns content that Hold took.
func (o *Objects) Held(id OID) ([]byte, bool) {
	content, held := o.held.Load(id)
	if !held {
		return nil, false
	}
	return content.([]byte), true
}

// HoldOnDisk makes a stand-in name lead to a file, which is read only if something needs it.
func (o *Objects) HoldOnDisk(standIn OID, file DiskFile) { o.unread.Store(standIn, file) }
