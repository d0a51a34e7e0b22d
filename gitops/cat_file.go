package gitops

import (
	"bufio"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"

	"gitgm/gitops/internal/git"
)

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
	c.input, err = process.StdinPipe()
	if err != nil {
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
		// It only reads, so how it ends does not matter.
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
