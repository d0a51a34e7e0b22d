// Package search finds existing functions, in every lane, by words or by a draft, and shows their code.
package search

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"gitgm/gates"
	"gitgm/gates/internal/code/index"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/rules/scan"
	"gitgm/gates/ledger"
	"gitgm/gitops"
)

type (
	// Result is what one scan found.
	Result = scan.Result
	// Hit is a function that a search found.
	Hit = scan.Hit
	// IndexState is the size and freshness of the stored index of functions.
	IndexState = index.State
)

// Misses is how many distinct queries must miss before a concern counts as absent.
const Misses = scan.Misses

// Options say what to search for: either Words or Like.
type Options struct {
	// Words describe a concern, in two words or more.
	Words string
	// For labels the concern, so that queries with no word in common count together.
	For string
	// Like is the path of a draft, as a user would type it.
	Like string
	// Content, when not nil, is the draft, and no file is read.
	Content []byte
	// Unrecorded is for a search that no agent asked for, and that so proves nothing of one.
	Unrecorded bool
}

// Run searches the functions of all lanes, and records that it did.
func Run(p *gates.Project, opts Options) (*Result, error) {
	search, err := searchFor(p, opts)
	if err != nil {
		return nil, err
	}
	subject, err := scanSubject(p)
	if err != nil {
		return nil, err
	}
	result, event := search(subject)
	if opts.Unrecorded {
		return result, nil
	}
	if _, err := p.Record(event); err != nil {
		result.Warn(fmt.Errorf("this scan is not on the record: %w", err))
	}
	return result, nil
}

func searchFor(p *gates.Project, opts Options) (func(*gate.Subject) (*Result, scan.Event), error) {
	if opts.Like == "" {
		query, err := scan.ParseQuery(opts.Words)
		return func(s *gate.Subject) (*Result, scan.Event) { return scan.Words(s, query, opts.For) }, err
	}
	draft, err := parseDraft(p, opts.Like, opts.Content)
	return func(s *gate.Subject) (*Result, scan.Event) { return scan.Like(s, []scan.Draft{draft}) }, err
}

// scanSubject is the current lane, or in a bare repository the base.
func scanSubject(p *gates.Project) (*gate.Subject, error) {
	lanes, err := p.Lanes()
	if err != nil {
		return nil, err
	}
	base := lanes.Base
	return p.LaneSubject(cmp.Or(lanes.Current, &gitops.Lane{Name: base.Name, Head: base.ID, Fork: base.ID, Base: base}), lanes.List), nil
}

func parseDraft(p *gates.Project, typed string, content []byte) (scan.Draft, error) {
	// A draft may lie outside the repository, where only its name says something.
	name := filepath.Base(typed)
	file := typed
	paths := p.Repo().PathsMeant(typed)
	onDisk := func(path string) string { return filepath.Join(p.Repo().Root, filepath.FromSlash(path)) }
	exists := func(path string) bool {
		_, err := os.Stat(onDisk(path))
		return err == nil
	}
	if i := slices.IndexFunc(paths, exists); i >= 0 {
		name = paths[i]
		file = onDisk(name)
	} else if len(paths) > 0 {
		name = paths[0]
	} else if !filepath.IsAbs(typed) {
		file = filepath.Join(p.Repo().Root, p.Repo().Prefix, typed)
	}
	if content == nil {
		var err error
		content, err = readDraft(file)
		if err != nil {
			return scan.Draft{}, fmt.Errorf("cannot read the draft: %w", err)
		}
	}
	draft := scan.Draft{Path: name, File: source.Parse(name, content)}
	if draft.File == nil {
		return draft, fmt.Errorf("%s is binary, or in no language that git gm reads", typed)
	}
	if draft.File.Problem != nil {
		return draft, fmt.Errorf("cannot read %s: %w", typed, draft.File.Problem)
	}
	for i := range draft.File.Functions {
		draft.Functions = append(draft.Functions, &draft.File.Functions[i])
	}
	if len(draft.Functions) == 0 {
		return draft, fmt.Errorf("%s holds no named function: write one with a body, or scan for words", typed)
	}
	return draft, nil
}

func readDraft(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, source.MaxSize+1))
}

// Nearest ranks the existing functions nearest to those that writing these
// contents would add, by path from the root. It returns the event that would record the scan, or nil if they add none.
func Nearest(p *gates.Project, edits map[string][]byte) (*Result, ledger.Body, error) {
	subject, err := p.EditSubject(edits)
	if err != nil {
		return nil, nil, err
	}
	sources, err := subject.Sources()
	var drafts []scan.Draft
	for _, change := range sources {
		drafts = append(drafts, scan.Draft{Path: change.Path, File: change.After, Functions: change.Added})
	}
	result, event := scan.Like(subject, drafts)
	result.Warn(err)
	event.ByHook = true
	if len(event.Like) == 0 {
		return result, nil, nil
	}
	return result, event, nil
}

// InspectIndex describes the stored index of functions, and builds nothing.
func InspectIndex(p *gates.Project) (IndexState, error) {
	base, err := p.Repo().FindBase(p.Config().Base)
	if err != nil {
		return IndexState{}, err
	}
	return p.Inputs().IndexStore().Inspect(base.ID), nil
}
