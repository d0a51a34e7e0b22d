package prd

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"syscall"

	"gitgm/gitops/textfile"
	"gitgm/prd/internal/doc"
)

const (
	prdFile  = ".prd"
	maxItems = 50_000
)

// gmFiles are the files that hold a list of items, in the order of reading.
var gmFiles = []string{prdFile, ".gm/prd.yml", ".gm/prd.yaml"}

// LoadOptions adjusts [Load].
type LoadOptions struct {
	// SummaryCounts says whether a GSD summary file that exists marks its plan
	// as done; both are paths. When it is nil, every summary does.
	SummaryCounts func(plan, summary string) bool
	// Memo may be shared by the loads of several copies of a plan.
	Memo *Memo
}

// IsPlanFile reports whether [Load] takes items from the file at this path.
func IsPlanFile(name string) bool {
	if slices.Contains(gmFiles, name) {
		return true
	}
	_, ok := gsdStem(path.Base(name), "PLAN")
	return ok && path.Dir(path.Dir(name)) == phasesDir
}

// Load reads .prd, .gm/prd.yml and GSD's .planning/phases from the root of a
// project. A project with none of them has an empty plan. A file that cannot be
// read gives an [*Error]. fsys must be safe for concurrent use.
func Load(fsys fs.FS, opts LoadOptions) (*Plan, error) {
	return (&loader{fsys: fsys, opts: opts}).load()
}

func (l *loader) load() (*Plan, error) {
	l.plan = &Plan{}
	for _, name := range gmFiles {
		if err := l.readGM(name); err != nil {
			return nil, err
		}
	}
	if err := l.readGSD(); err != nil {
		return nil, err
	}
	if items := l.plan.Items; len(items) > maxItems {
		return nil, &Error{File: items[maxItems].Source, Line: items[maxItems].Line, Cause: fmt.Sprintf("the plan has more than %d items", maxItems)}
	}
	l.link()
	l.findFolders()
	l.plan.findPlaces()
	l.plan.validate()
	return l.plan, nil
}

type loader struct {
	fsys       fs.FS
	opts       LoadOptions
	plan       *Plan
	groups     []group
	statements []statement
	unsaved    map[string][]byte // content to read in place of a file's
}

// read returns a file's text. found is false when there is no such file.
func (l *loader) read(name string) (file doc.File, found bool, err error) {
	data, err := l.readBytes(name)
	if absent(err) {
		return file, false, nil
	}
	if err == nil {
		file, err = doc.Decode(data)
	}
	if err != nil {
		return file, true, inFile(name, err)
	}
	return file, true, nil
}

// unresolved refuses text with conflict markers, which a loose reading would pass over.
func unresolved(name, text string) error {
	if line := doc.ConflictLine(text); line > 0 {
		return &Error{File: name, Line: line, Cause: "a merge conflict is not resolved"}
	}
	return nil
}

// readBytes reads no more than it takes to see that a file is too large.
func (l *loader) readBytes(name string) ([]byte, error) {
	if data, ok := l.unsaved[name]; ok {
		return data, nil
	}
	info, err := fs.Stat(l.fsys, name)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fs.ErrNotExist // some other tool's folder
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	}
	f, err := l.fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data := bytes.NewBuffer(make([]byte, 0, min(info.Size(), doc.MaxBytes)+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(f, doc.MaxBytes+1))
	return data.Bytes(), err
}

func absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// inFile gives an error its file, and its line if it has one.
func inFile(name string, err error) *Error {
	if syntax, ok := errors.AsType[*doc.Error](err); ok {
		return &Error{File: name, Line: syntax.Line, Cause: syntax.Cause}
	}
	if unreadable, ok := errors.AsType[*textfile.Error](err); ok {
		return &Error{File: name, Line: unreadable.Line, Cause: unreadable.Explain(name)}
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return &Error{File: name, Cause: err.Error()}
}

// findFolders notes the plain paths that name a folder without a final slash.
func (l *loader) findFolders() {
	folders := map[string]bool{}
	for i := range l.plan.Items {
		item := &l.plan.Items[i]
		item.folders = folders
		for _, name := range slices.Concat(item.Files, item.Reads) {
			if _, seen := folders[name]; seen || strings.Contains(path.Base(name)[1:], ".") || strings.ContainsAny(name, "*?{") {
				continue
			}
			info, err := fs.Stat(l.fsys, name)
			folders[name] = err == nil && info.IsDir()
		}
	}
}

func unique(texts []string) []string {
	if len(texts) < 2 {
		return texts
	}
	seen := make(map[string]bool, len(texts))
	return slices.DeleteFunc(texts, func(text string) bool {
		repeated := seen[text]
		seen[text] = true
		return repeated
	})
}
