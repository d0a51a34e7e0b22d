package process

import (
	"io"
	"os"
	"strings"
	"sync"
)

const (
	// MaxLog is the size of the largest log. One that fills up keeps its start and its end.
	MaxLog  = 1 << 20
	logHead = 128 << 10
	logTail = 128 << 10

	gapNote = "\n[git gm: output was left out here]\n"
)

// Head keeps the start of what is written to it.
type Head struct {
	Size int
	kept []byte
}

func (h *Head) Write(p []byte) (int, error) {
	h.kept = append(h.kept, p[:min(len(p), h.Size-len(h.kept))]...)
	return len(p), nil
}

func (h *Head) String() string { return string(h.kept) }

// Tail keeps the end of what is written to it.
type Tail struct {
	Size int
	kept []byte
}

func (t *Tail) Write(p []byte) (int, error) {
	t.kept = append(t.kept, p[max(0, len(p)-t.Size):]...)
	if len(t.kept) > 2*t.Size {
		t.kept = append(t.kept[:0], t.bytes()...)
	}
	return len(p), nil
}

func (t *Tail) bytes() []byte { return t.kept[max(0, len(t.kept)-t.Size):] }

func (t *Tail) String() string { return strings.ToValidUTF8(string(t.bytes()), "") }

// Log is a command's output in a file of bounded size. It drops the file's errors: a full disk costs the log, and never the command.
type Log struct {
	mu   sync.Mutex
	file *os.File
	size int
	tail Tail
}

// CreateLog makes a log that only the user can read: output may hold secrets.
func CreateLog(name string) (*Log, error) {
	file, err := os.OpenFile(name, os.O_CREATE|os.O_TRUNC|os.O_WRONLY, 0o600)
	return &Log{file: file, tail: Tail{Size: logTail}}, err
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, _ = l.tail.Write(p)
	next := p
	if l.size+len(p) > MaxLog {
		l.size = logHead
		next = append([]byte(gapNote), l.tail.bytes()...)
		_ = l.file.Truncate(logHead)
		_, _ = l.file.Seek(logHead, io.SeekStart)
	}
	n, _ := l.file.Write(next)
	l.size += n
	return len(p), nil
}

// Close returns the end of the output.
func (l *Log) Close() string {
	_ = l.file.Close()
	return l.tail.String()
}
