package statcache

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"syscall"
	"time"
)

// Marks names the states of a worktree's files by their stat data, for one look at them. One goroutine uses it at a time.
type Marks struct {
	root    string
	stamper stamper
	canStat bool
	// hidden says of each path so far whether it, or a folder above it, is a link or cannot be looked at.
	hidden map[string]bool
}

// OpenMarks starts a look at the worktree whose root is dir. The caller closes it.
func OpenMarks(dir string) *Marks {
	m := &Marks{root: dir, hidden: map[string]bool{".": false}}
	m.stamper, m.canStat = newStamper(dir, time.Now())
	return m
}

// Of changes whenever a file's content does, or a folder's list of names. It is empty for what
// has changed too lately to be trusted, for what a link leads to, and for what may be there unseen.
func (m *Marks) Of(name string) string {
	if !m.canStat || !fs.ValidPath(name) || m.isHidden(name) {
		return ""
	}
	mark, _ := m.stamper.stamp(name)
	if mark == unsettled {
		return ""
	}
	return strconv.FormatUint(uint64(mark), 36)
}

func (m *Marks) isHidden(name string) bool {
	is, known := m.hidden[name]
	if !known {
		info, err := os.Lstat(filepath.Join(m.root, name))
		isAbsent := errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
		is = !isAbsent && (err != nil || info.Mode()&fs.ModeSymlink != 0) || m.isHidden(path.Dir(name))
		m.hidden[name] = is
	}
	return is
}

// Close ends the look.
func (m *Marks) Close() {
	if m.canStat {
		m.stamper.close()
	}
}
