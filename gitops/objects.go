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
)

// MissingObjectError is content that this clone does not have, as in a partial clone.
type MissingObjectError struct{ ID OID }

func (e *MissingObjectError) Error() string {
	return fmt.Sprintf("this clone does not have object %s", e.ID.Short())
}

// ReadBlob returns a file's content, be it in git, held in memory or still on disk.
// The caller must not change it.
func (r *Repo) ReadBlob(id OID) ([]byte, error) {
	if content, ok := r.held.Load(id); ok {
		return content.([]byte), nil
	}
	if file, ok := r.unread.Load(id); ok {
		return os.ReadFile(file.(diskFile).location())
	}
	return r.objects.ask(r, "contents", string(id)).contentOrError()
}

// BlobSize returns the length of a file's content without reading it.
func (r *Repo) BlobSize(id OID) (int64, error) {
	if content, ok := r.held.Load(id); ok {
		return int64(len(content.([]byte))), nil
	}
	if file, ok := r.unread.Load(id); ok {
		return file.(diskFile).size, nil
	}
	found := r.objects.ask(r, "info", string(id))
	return found.size, found.err
}

// Hold gives content the name that git would, and keeps it in memory for
// ReadBlob and trial merges. Nothing is written to the repository.
func (r *Repo) Hold(content []byte) OID {
	id := r.hashObject("blob", content)
	r.held.Store(id, content)
	return id
}

func (r *Repo) newHash() hash.Hash {
	if r.sha256 {
		return sha256.New()
	}
	return sha1.New()
}

func (r *Repo) hashObject(kind string, content []byte) OID {
	sum := r.newHash()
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
	size    int64
	content []byte
	err     error
}

func (o object) contentOrError() ([]byte, error) { return o.content, o.err }

func (o *objectReader) ask(r *Repo, verb, name string) object {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.process == nil {
		if err := o.start(r); err != nil {
			return object{err: err}
		}
	}
	found, err := o.exchange(verb, name)
	if err != nil {
		// Some versions of git exit when a partial clone may not fetch.
		o.end()
		if r.ctx.Err() != nil {
			return object{err: r.ctx.Err()}
		}
		return object{err: &MissingObjectError{ID: OID(name)}}
	}
	return found
}

func (o *objectReader) exchange(verb, name string) (object, error) {
	if _, err := io.WriteString(o.input, verb+" "+name+"\n"); err != nil {
		return object{}, err
	}
	return readObject(o.output, OID(name), verb != "info")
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

func (o *objectReader) start(r *Repo) error {
	process, err := r.prepare(command{args: []string{"cat-file", "--batch-command"}})
	if err != nil {
		return err
	}
	if o.input, err = process.StdinPipe(); err != nil {
		return err
	}
	output, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	o.process = process
	o.output = bufio.NewReaderSize(output, 64<<10)
	return nil
}

func (o *objectReader) end() {
	if o.process != nil {
		_ = o.input.Close()
		_ = o.process.Wait()
		o.process = nil
	}
}

func (o *objectReader) stop() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.end()
}
