package gate

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/once"
	"gitgm/gitops"
)

// SourceChange is a change to a source file that a person or an agent wrote.
type SourceChange struct {
	gitops.Change
	// Before is nil for a new file, and After for a deleted one.
	Before, After *source.File
	// Added are the functions that are new: not kept under their name, renamed or moved from another file.
	Added []*source.Function
	// Edited are the functions that kept their name, and have another body.
	Edited []*source.Function
}

type (
	parseKey struct {
		path string
		id   gitops.OID
	}
	sourcesKey struct{}
)

// IsTest reports whether the file serves tests.
func (c SourceChange) IsTest() bool { return source.IsTestFile(c.Path, cmp.Or(c.After, c.Before)) }

// Parse reads a blob as source code, once for all gates. It returns nil for anything else.
func (s *Inputs) Parse(path string, blob gitops.Blob) (*source.File, error) {
	if !blob.IsFile() || !source.MayHoldCode(path) {
		return nil, nil
	}
	return Shared(s, parseKey{path, blob.ID}, func() (*source.File, error) {
		size, err := s.Repo.Objects.BlobSize(blob.ID)
		if err != nil {
			return nil, err
		}
		if size > maxEvidence {
			return source.Oversized(path), nil
		}
		content, err := s.Repo.Objects.ReadBlob(blob.ID)
		return source.Parse(path, content), err
	})
}

// Sources returns the subject's changes to source files, less the generated and vendored ones.
// Of ManyFiles or more, it also leaves out those that were only reformatted.
func (s *Subject) Sources() ([]SourceChange, error) {
	return once.Get(&s.shared, sourcesKey{}, func() ([]SourceChange, error) { return s.SourcesOf(s.Lane, s.Changes) })
}

// SourcesOf is Sources for any changes of any lane. With an error it returns the files that it could read.
func (s *Inputs) SourcesOf(lane *gitops.Lane, changes []gitops.Change) ([]SourceChange, error) {
	var sources []SourceChange
	var failure error
	var unjudged []error
	reformatted := s.ClearedIn(lane, "layout", len(changes))
	defer reformatted.Save()
	for _, change := range s.fetchCode(reformatted.Unclear(changes)) {
		if s.Config.Ignores(change.Path) || s.OriginOf(lane, change) != Handwritten {
			continue
		}
		before, errBefore := s.Parse(change.Path, change.Old)
		after, errAfter := s.Parse(change.Path, change.New)
		switch {
		case errBefore != nil || errAfter != nil:
			failure = errors.Join(errBefore, errAfter)
		case after != nil && after.Problem != nil:
			unjudged = append(unjudged, &Unjudged{Path: change.Path, Cause: after.Problem})
		case len(changes) >= ManyFiles && differOnlyInLayout(before, after):
			reformatted.Add(change)
		case before != nil || after != nil:
			sources = append(sources, SourceChange{Change: change, Before: before, After: unmarked(after)})
		}
	}
	sortFunctions(sources)
	return sources, errors.Join(append(unjudged, failure)...)
}

// fetchCode keeps the changes that may be to source code, and reads them ahead.
func (s *Inputs) fetchCode(changes []gitops.Change) []gitops.Change {
	code := slices.DeleteFunc(changes, func(change gitops.Change) bool { return !source.MayHoldCode(change.Path) })
	s.Repo.Objects.Prefetch(code)
	return code
}

// differOnlyInLayout reports whether two versions of a file have the same tokens, comments, functions and blocks.
func differOnlyInLayout(before, after *source.File) bool {
	if before == nil || after == nil || before.Problem != nil {
		return false
	}
	sameToken := func(a, b source.Token) bool { return a.Kind == b.Kind && a.Text == b.Text }
	sameComment := func(a, b source.Comment) bool { return slices.Equal(strings.Fields(a.Text), strings.Fields(b.Text)) }
	sameFunction := func(a, b *source.Function) bool { return sameName(a, b) && a.BodyHash() == b.BodyHash() }
	return slices.EqualFunc(before.Tokens, after.Tokens, sameToken) &&
		slices.EqualFunc(before.Comments, after.Comments, sameComment) &&
		slices.EqualFunc(functionsOf(before), functionsOf(after), sameFunction) &&
		sameBlocks(indentedBlocks(before), indentedBlocks(after))
}

// indentedBlocks returns a file's statements if its tokens alone do not tell them.
func indentedBlocks(file *source.File) []source.Statement {
	if file.Language != language.Python {
		return nil
	}
	return file.Statements(source.Range{To: len(file.Tokens)})
}

func sameBlocks(before, after []source.Statement) bool {
	return slices.EqualFunc(before, after, func(a, b source.Statement) bool {
		return a.Range == b.Range && sameBlocks(a.Body, b.Body) && sameBlocks(a.Else, b.Else)
	})
}

// MayAddFunctions is false only if Sources would have no error and no added function. It reads only
// the changes that are new since it last found that, so a large lane that renames and adds nothing is spared the rest.
func (s *Subject) MayAddFunctions() bool {
	cleared := s.ClearedIn(s.Lane, "functions", len(s.Changes))
	defer cleared.Save()
	for _, change := range s.fetchCode(cleared.Unclear(s.Changes)) {
		if s.OriginOf(s.Lane, change) != Handwritten {
			continue
		}
		sources, err := s.SourcesOf(s.Lane, []gitops.Change{change})
		if err != nil || len(sources) > 0 && len(sources[0].Added) > 0 {
			return true
		}
		cleared.Add(change)
	}
	return false
}

// unmarked is a handwritten file without the generator's marker that an attribute has overruled.
func unmarked(file *source.File) *source.File {
	if file == nil || !file.Generated {
		return file
	}
	own := *file
	own.Generated = false
	return &own
}

// sortFunctions fills in Added and Edited. Each function that went accounts for at most one that came.
func sortFunctions(sources []SourceChange) {
	var gone []*source.Function
	for i := range sources {
		change := &sources[i]
		old := functionsOf(change.Before)
		var unmatched []*source.Function
		for _, fn := range functionsOf(change.After) {
			if !take(&old, func(o *source.Function) bool { return sameName(o, fn) && o.BodyHash() == fn.BodyHash() }) {
				unmatched = append(unmatched, fn)
			}
		}
		for _, fn := range unmatched {
			if take(&old, func(o *source.Function) bool { return sameName(o, fn) }) {
				change.Edited = append(change.Edited, fn)
			} else {
				change.Added = append(change.Added, fn)
			}
		}
		gone = append(gone, old...)
	}
	byBody := map[uint64][]*source.Function{}
	byName := map[string][]*source.Function{}
	for _, fn := range gone {
		byBody[fn.BodyHash()] = append(byBody[fn.BodyHash()], fn)
		byName[fn.Name] = append(byName[fn.Name], fn)
	}
	used := map[*source.Function]bool{}
	dropMoved := func(origins func(*source.Function) []*source.Function) {
		for i := range sources {
			sources[i].Added = slices.DeleteFunc(sources[i].Added, func(fn *source.Function) bool {
				from := origins(fn)
				j := slices.IndexFunc(from, func(o *source.Function) bool { return !used[o] })
				if j >= 0 {
					used[from[j]] = true
				}
				return j >= 0
			})
		}
	}
	dropMoved(func(fn *source.Function) []*source.Function { return byName[fn.Name] })
	dropMoved(func(fn *source.Function) []*source.Function { return byBody[fn.BodyHash()] })
}

func functionsOf(file *source.File) []*source.Function {
	if file == nil {
		return nil
	}
	functions := make([]*source.Function, len(file.Functions))
	for i := range file.Functions {
		functions[i] = &file.Functions[i]
	}
	return functions
}

func sameName(a, b *source.Function) bool { return a.Name == b.Name && a.Owner == b.Owner }

// take removes the first function that matches, and reports whether there was one.
func take(functions *[]*source.Function, matches func(*source.Function) bool) bool {
	i := slices.IndexFunc(*functions, matches)
	if i >= 0 {
		*functions = slices.Delete(*functions, i, i+1)
	}
	return i >= 0
}
