package process

import (
	"cmp"
	"io"
	"os"
	"sync"
)

// output copies what a command prints. Unlike the pipes of os/exec, it tells when the last process that could write has gone.
type output struct {
	// stdout and stderr are what the command writes to. They are one pipe, which keeps the order, unless a caller wants them apart.
	stdout, stderr *os.File
	readers        []*os.File
	copying        sync.WaitGroup
}

func openOutput(c Command) (*output, error) {
	out := &output{}
	all := &sharedWriter{to: cmp.Or(c.Output, io.Discard)}
	var err error
	out.stderr, err = out.pipeTo(all)
	out.stdout = out.stderr
	if err == nil && c.Stdout != nil {
		out.stdout, err = out.pipeTo(io.MultiWriter(all, &sharedWriter{to: c.Stdout}))
	}
	if err != nil {
		out.close()
		return nil, err
	}
	return out, nil
}

func (o *output) pipeTo(to io.Writer) (*os.File, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	o.readers = append(o.readers, reader)
	o.copying.Go(func() {
		_, _ = io.Copy(to, reader) // it fails only when close cuts it short
	})
	return writer, nil
}

// closeWriters lets go of this program's ends, once the command has its own. Closing one twice does no harm.
func (o *output) closeWriters() {
	_ = o.stdout.Close()
	_ = o.stderr.Close()
}

// close returns once nothing more is written to the command's writers.
func (o *output) close() {
	o.closeWriters()
	for _, reader := range o.readers {
		_ = reader.Close()
	}
	o.copying.Wait()
}

// sharedWriter takes writes from two goroutines, and never fails.
type sharedWriter struct {
	mu sync.Mutex
	to io.Writer
}

func (w *sharedWriter) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, _ = w.to.Write(data) // a reader that has gone must not break the command's pipe
	return len(data), nil
}
