package format

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"syscall"

	"gitgm/gitops/textfile"
	"gitgm/prd"
	"gitgm/prd/internal/doc"
)

// Reader reads the files of a project, which may be a worktree or a commit. It is safe for concurrent use.
type Reader struct {
	FS fs.FS
	// Unsaved is read in place of the files that it names.
	Unsaved []Rewrite
	// ParseYAML may answer from a cache, so its nodes must not be changed.
	ParseYAML func(text string) (*doc.Node, error)
	// SummaryCounts says whether a summary that exists marks its item as done. It is nil if all do.
	// Unlike the rest, it must be called from one goroutine.
	SummaryCounts func(source, summary string) bool
	// OnQuestion, when not nil, hears of each answer from outside the files. A reading is remembered for as long as those
	// hold, so a format asks the Reader, and never the environment or the clock.
	OnQuestion func(q Question, answer string)
}

// Read returns a plan file, whose Body is its text with LF line ends. found is false when there is no such file.
func (r *Reader) Read(name string) (file doc.File, found bool, err error) {
	data, err := r.readBytes(name)
	if IsAbsent(err) {
		return file, false, nil
	}
	if err == nil {
		file, err = doc.Decode(data)
	}
	if err != nil {
		return file, true, InFile(name, err)
	}
	return file, true, nil
}

// readBytes reads no more than it takes to see that a file is too large.
func (r *Reader) readBytes(name string) ([]byte, error) {
	for _, rewrite := range r.Unsaved {
		if rewrite.Name == name {
			return rewrite.Bytes(), nil
		}
	}
	info, err := fs.Stat(r.FS, name)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fs.ErrNotExist // some other tool's folder
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	}
	f, err := r.FS.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data := bytes.NewBuffer(make([]byte, 0, min(info.Size(), doc.MaxBytes)+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(f, doc.MaxBytes+1))
	return data.Bytes(), err
}

// IsAbsent reports whether an error means that there is no such file or folder.
func IsAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// RefuseConflictMarkers returns an error for text with a merge conflict in it, which a loose reading would pass over.
func RefuseConflictMarkers(name, text string) error {
	if line := doc.ConflictLine(text); line > 0 {
		return &prd.Error{File: name, Line: line, Cause: "a merge conflict is not resolved"}
	}
	return nil
}

// NeverRewritten refuses an edit of a file that could only be read loosely, because of this fault.
func NeverRewritten(name string, fault *doc.Error) error {
	return &prd.Error{File: name, Line: fault.Line, Cause: fault.Cause + "; a file that is only read loosely is never rewritten, so mend that line first"}
}

// InFile gives an error its file, and its line if it has one.
func InFile(name string, err error) error {
	if syntax, ok := errors.AsType[*doc.Error](err); ok {
		return &prd.Error{File: name, Line: syntax.Line, Cause: syntax.Cause}
	}
	if unreadable, ok := errors.AsType[*textfile.Error](err); ok {
		return &prd.Error{File: name, Line: unreadable.Line, Cause: unreadable.Explain(name)}
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return &prd.Error{File: name, Cause: err.Error()}
}
