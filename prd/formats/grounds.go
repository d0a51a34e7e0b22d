package formats

import (
	"io/fs"
	"sync"

	"gitgm/prd/internal/format"
)

// Mark names the present state of a file, of a folder's list of names, or of their absence, at less cost than a read.
// It is empty where that cannot be done.
type Mark func(name string) string

// grounds are all that a reading has asked, with the answers.
type grounds struct {
	Marks     map[string]string
	Summaries map[summary]bool
	Answers   map[format.Question]string
	// IsUnsure is set if a file had no mark, or failed to be read.
	IsUnsure bool
}

type summary struct{ Source, Path string }

func (s summary) counts(opts LoadOptions) bool {
	return opts.SummaryCounts == nil || opts.SummaryCounts(s.Source, s.Path)
}

func (g grounds) hold(opts LoadOptions, mark Mark) bool {
	for name, was := range g.Marks {
		if mark(name) != was {
			return false
		}
	}
	for s, counted := range g.Summaries {
		if s.counts(opts) != counted {
			return false
		}
	}
	for question, answer := range g.Answers {
		if question.Answer() != answer {
			return false
		}
	}
	return !g.IsUnsure
}

// watcher passes files on, and gathers the grounds of a reading.
type watcher struct {
	files fs.FS
	mark  Mark
	opts  LoadOptions

	mu      sync.Mutex
	grounds grounds
}

func newWatcher(files fs.FS, mark Mark, opts LoadOptions) *watcher {
	empty := grounds{Marks: map[string]string{}, Summaries: map[summary]bool{}, Answers: map[format.Question]string{}, IsUnsure: mark == nil}
	return &watcher{files: files, mark: mark, opts: opts, grounds: empty}
}

// Open implements fs.FS.
func (w *watcher) Open(name string) (fs.File, error) { return watched(w, name, w.files.Open) }

// Stat implements fs.StatFS.
func (w *watcher) Stat(name string) (fs.FileInfo, error) {
	return watched(w, name, func(name string) (fs.FileInfo, error) { return fs.Stat(w.files, name) })
}

// watched takes the mark first, so that a change during the read leaves it out of date.
func watched[T any](w *watcher, name string, get func(name string) (T, error)) (T, error) {
	w.noteMark(name)
	value, err := get(name)
	if err != nil && !format.IsAbsent(err) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.grounds.IsUnsure = true
	}
	return value, err
}

func (w *watcher) noteMark(name string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.grounds.IsUnsure || w.grounds.Marks[name] != "" {
		return
	}
	w.grounds.Marks[name] = w.mark(name)
	w.grounds.IsUnsure = w.grounds.Marks[name] == ""
}

func (w *watcher) summaryCounts(source, path string) bool {
	s := summary{source, path}
	w.grounds.Summaries[s] = s.counts(w.opts)
	return w.grounds.Summaries[s]
}

// noteAnswer keeps the first answer, so that a moment which passes during the read leaves it out of date.
func (w *watcher) noteAnswer(question format.Question, answer string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, known := w.grounds.Answers[question]; !known {
		w.grounds.Answers[question] = answer
	}
}
