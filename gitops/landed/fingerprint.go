package landed

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"regexp"
	"slices"
	"sync"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/alnum"
)

const (
	// maxParts and maxMarks bound a fingerprint's size. Larger work is sampled.
	maxParts = 100
	maxMarks = 400
	// maxMarkedSize is the size of the largest file that is known by its lines.
	maxMarkedSize = 2 << 20
)

// Fingerprint lets any clone recognise some commits' work in other commits, without having them. It holds no content.
type Fingerprint struct {
	// Since is a commit of the base from before the work.
	Since gitops.OID `json:"since,omitempty"`
	// Began is the first commit's author date, and Ended the last one's committer date.
	Began time.Time `json:"began,omitzero"`
	Ended time.Time `json:"ended,omitzero"`
	// Subjects are those of the commits that have one of their own.
	Subjects []Mark `json:"subjects,omitempty"`
	// Result stands for the names of the files' last versions, which even a partial clone has.
	Result Mark `json:"result,omitempty"`
	// Stamps are what an amend or a rebase keeps of each commit. Work of very many has none.
	Stamps []Mark `json:"stamps,omitempty"`
	// Words are those of its added lines, where these are too few to tell it by once a review has changed one.
	Words []Mark `json:"words,omitempty"`
	Parts []Part `json:"parts,omitempty"`
}

// Part is what is left, at the end of the work, of one commit's change to one file.
type Part struct {
	Path string `json:"path"`
	// Commit numbers the commits from the oldest.
	Commit  int    `json:"commit,omitempty"`
	Grain   Grain  `json:"grain,omitempty"`
	Added   Sample `json:"added,omitzero"`
	Removed Sample `json:"removed,omitzero"`
	// Interim holds what the commit added and a later one took out again.
	Interim Sample `json:"interim,omitzero"`
}

// Mark is a digest of a line, of 24 bits.
type Mark uint32

// Sample is the lowest few of some marks.
type Sample struct {
	Of    int    `json:"of"`
	Marks []Mark `json:"marks"`
}

// Grain is what a file's marks stand for: the first of these that shows the change.
type Grain string

const (
	byLine  Grain = ""      // a line that has a letter or a digit, without its spaces
	byPair  Grain = "pair"  // two lines in a row, as they are
	byWhole Grain = "whole" // the file's content and mode
)

type markSet map[Mark]bool

func markOf(text []byte) Mark { return Mark(crc32.ChecksumIEEE(text) >> 8) }

func stampOf(authored time.Time, subject string) Mark {
	return markOf(fmt.Append(nil, authored.Unix(), subject))
}

// isAmong reports whether each of the work's commits has a rewritten form among some stamps.
func (f *Fingerprint) isAmong(count func(stamp Mark) int) bool {
	wanted := map[Mark]int{}
	for _, stamp := range f.Stamps {
		wanted[stamp]++
		if count(stamp) < wanted[stamp] {
			return false
		}
	}
	return len(f.Stamps) > 0
}

// without lists, in order, the marks that another set lacks.
func (s markSet) without(other markSet) []Mark {
	var marks []Mark
	for mark := range s {
		if !other[mark] {
			marks = append(marks, mark)
		}
	}
	slices.Sort(marks)
	return marks
}

// Paths lists the files that the work changed.
func (f *Fingerprint) Paths() []string {
	paths := make([]string, len(f.Parts))
	for i, part := range f.Parts {
		paths[i] = part.Path
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Commits counts the work's commits, up to the last that left something.
func (f *Fingerprint) Commits() int {
	count := 0
	for _, part := range f.Parts {
		count = max(count, part.Commit+1)
	}
	return count
}

// adds reports whether the work leaves something to find. Lines that it only removed are missing from much else too.
func (f *Fingerprint) adds() bool {
	return slices.ContainsFunc(f.Parts, func(part Part) bool { return part.Added.Of > 0 })
}

// marker reads the marks of files, and remembers the latest.
type marker struct {
	repo  *gitops.Repo
	known map[markedBlob]markSet
	// err is the first failure to read. The file then seems to have no marks.
	err error
}

type markedBlob struct {
	gitops.Blob
	grain Grain
}

func newMarker(r *gitops.Repo) *marker { return &marker{repo: r, known: map[markedBlob]markSet{}} }

func (m *marker) note(err error) {
	if m.err == nil {
		m.err = err
	}
}

func (m *marker) at(commit gitops.OID, path string) gitops.Blob {
	blob, err := m.repo.FilesAt(commit).Blob(path)
	m.note(err)
	return blob
}

func (m *marker) marks(blob gitops.Blob, grain Grain) markSet {
	const remembered = 2000
	key := markedBlob{blob, grain}
	if marks, ok := m.known[key]; ok || !blob.Exists() {
		return marks
	}
	if grain == byWhole {
		return markSet{markOf(fmt.Append(nil, blob.ID, blob.Mode)): true}
	}
	text, err := m.text(blob)
	if err != nil {
		m.note(err)
		return nil
	}
	if len(m.known) >= remembered {
		clear(m.known)
	}
	m.known[key] = marksOfText(text, grain)
	return m.known[key]
}

// text is empty for whatever is not a text file of a moderate size.
func (m *marker) text(blob gitops.Blob) ([]byte, error) {
	if !blob.IsFile() {
		return nil, nil
	}
	size, err := m.repo.Objects.BlobSize(blob.ID)
	if err != nil || size > maxMarkedSize {
		return nil, err
	}
	content, err := m.repo.Objects.ReadBlob(blob.ID)
	if bytes.IndexByte(content, 0) >= 0 {
		return nil, err
	}
	return content, err
}

func marksOfText(text []byte, grain Grain) markSet {
	marks := make(markSet, bytes.Count(text, []byte("\n")))
	var previous, joined []byte
	for line := range bytes.Lines(text) {
		if grain == byPair {
			marks[markOf(slices.Concat(previous, line))] = true
			previous = line
			continue
		}
		if !bytes.ContainsFunc(line, alnum.Is) {
			continue
		}
		joined = joined[:0]
		for _, b := range line {
			if b > ' ' {
				joined = append(joined, b)
			}
		}
		marks[markOf(joined)] = true
	}
	return marks
}

// FingerprintRequest names some work.
type FingerprintRequest struct {
	// Commits are the work's own, newest first. Head holds them all.
	Commits []gitops.Commit
	Head    gitops.OID
	Base    gitops.OID
	// Minor, when not nil, picks the paths that count only if the work has no others.
	Minor func(path string) bool
}

// NewFingerprint describes the net effect of some commits. It has no Parts when there is none.
func NewFingerprint(r *gitops.Repo, req FingerprintRequest) (*Fingerprint, error) {
	work, err := newMarker(r).fingerprint(req)
	if err != nil || len(work.Parts) == 0 || req.Base == "" {
		return work, err
	}
	oldest := req.Commits[len(req.Commits)-1]
	if len(oldest.Parents) > 0 {
		work.Since, err = r.MergeBase(req.Base, oldest.Parents[0])
	}
	return work, err
}

// stockSubject matches the subjects that tools write, and that other work on the same file has too.
var stockSubject = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(wip|checkpoint)\b|^(update|create|delete) \S+$|^(fix|fixes|update|changes|work|apply suggestions? from code review)$`)
})

// edit is one commit's change to a file.
type edit struct {
	commit int
	gitops.Change
}

func (m *marker) fingerprint(req FingerprintRequest) (*Fingerprint, error) {
	work := &Fingerprint{}
	changes, err := m.repo.CommitChanges(req.Commits)
	if err != nil || len(changes) == 0 {
		return work, err
	}
	edits := map[string][]edit{}
	for i, commit := range slices.Backward(req.Commits) {
		for _, change := range changes[commit.ID] {
			edits[change.Path] = append(edits[change.Path], edit{len(req.Commits) - 1 - i, change})
		}
		if len(changes[commit.ID]) == 0 || len(req.Commits) > maxParts {
			continue
		}
		work.Stamps = append(work.Stamps, stampOf(commit.Authored, commit.Subject))
		if !stockSubject().MatchString(commit.Subject) {
			work.Subjects = append(work.Subjects, markOf([]byte(commit.Subject)))
		}
	}
	paths := slices.Sorted(maps.Keys(edits))
	if req.Minor != nil {
		major := slices.DeleteFunc(slices.Clone(paths), req.Minor)
		if len(major) > 0 {
			paths = major
		}
	}
	for _, path := range spread(paths, maxParts) {
		work.Parts = append(work.Parts, m.partsOf(edits[path], m.at(req.Head, path))...)
	}
	work.Parts = spread(work.Parts, maxParts)
	work.thin()
	for _, path := range work.pathsOfFewLines() {
		work.Words = append(work.Words, m.tellingWords(edits[path][0].Old, m.at(req.Head, path))...)
	}
	work.Result = m.resultAt(req.Head, work)
	work.Began = req.Commits[len(req.Commits)-1].Authored.UTC()
	work.Ended, err = m.repo.TimeOf(req.Commits[0].ID)
	m.note(err)
	return work, m.err
}

// resultAt marks the versions that a commit has of the work's files.
func (m *marker) resultAt(commit gitops.OID, work *Fingerprint) Mark {
	var versions []byte
	for _, path := range work.Paths() {
		versions = fmt.Append(versions, m.at(commit, path))
	}
	return markOf(versions)
}

// partsOf takes a file's edits, oldest first, and what they came to.
func (m *marker) partsOf(edits []edit, last gitops.Blob) []Part {
	for _, grain := range []Grain{byLine, byPair, byWhole} {
		failure := m.err
		before := m.marks(edits[0].Old, grain)
		after := m.marks(last, grain)
		var parts []Part
		changed := false
		for _, edit := range edits {
			part := Part{Path: edit.Path, Commit: edit.commit, Grain: grain}
			from := m.marks(edit.Old, grain)
			to := m.marks(edit.New, grain)
			for _, mark := range to.without(from) {
				switch {
				case before[mark]:
				case after[mark]:
					part.Added.add(mark)
				default:
					part.Interim.add(mark)
				}
			}
			for _, mark := range from.without(to) {
				if before[mark] && !after[mark] {
					part.Removed.add(mark)
				}
			}
			changed = changed || part.Added.Of+part.Removed.Of > 0
			if part.Added.Of+part.Removed.Of+part.Interim.Of > 0 {
				parts = append(parts, part)
			}
		}
		// A partial clone may lack a file's content, but not its name.
		if _, lacks := errors.AsType[*gitops.MissingObjectError](m.err); lacks && failure == nil {
			m.err = nil
		} else if changed {
			return parts
		}
	}
	return nil
}

func (s *Sample) add(mark Mark) {
	s.Of++
	s.Marks = append(s.Marks, mark)
}

// thin shortens the longest samples until all fit in maxMarks. Each keeps a few.
func (f *Fingerprint) thin() {
	const fewest = 4
	for most := maxMarks; most >= fewest; most = most * 3 / 4 {
		total := 0
		for i := range f.Parts {
			part := &f.Parts[i]
			for _, sample := range []*Sample{&part.Added, &part.Removed, &part.Interim} {
				sample.Marks = sample.Marks[:min(len(sample.Marks), most)]
				total += len(sample.Marks)
			}
		}
		if total <= maxMarks {
			return
		}
	}
}

// spread picks at most so many values, evenly.
func spread[T any](values []T, most int) []T {
	if len(values) <= most {
		return values
	}
	picked := make([]T, most)
	for i := range picked {
		picked[i] = values[i*len(values)/most]
	}
	return picked
}
