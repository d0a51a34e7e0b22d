package duplicate

import (
	"fmt"
	"slices"

	"gitgm/gates/internal/code/index"
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/similar"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// Copy is a new function that is an existing one over again.
var Copy = &gate.Rule{
	ID: "duplicate/copy", Standard: gate.Error, Strict: gate.Error,
	Summary: "A new function is a copy of one in this or another lane, renamed or lightly edited.",
	Why:     "A fix to one copy never reaches the other.",
	Example: "api/retry.go adds withRetries, which is backoff.Do with other names for its variables and one more log line.",
	WaysOut: []step.Step{
		step.Say("Call the original; export it or move it if it is out of reach."),
		step.Say("Give the original a parameter for what differs."),
		step.Say("Delete the original in the same change: moved code is no copy."),
		step.Join(step.Say("Keep both on the record: "), step.GM("allow", "duplicate/copy", "PATH", "--why", step.Blank)),
	},
}

// lookalikes is how many candidates are read again for one function.
const lookalikes = 8

func findCopy(q *search, fn added) (*gate.Finding, error) {
	ours := shape.Function(fn)
	if !shape.Judged(ours) {
		return nil, nil
	}
	profile := similar.Describe(fn.File, fn.Function)
	later := q.notBefore(fn)
	candidates := q.index.Lookalikes(shape.SketchOf(fn.Function), lookalikes, func(f *index.Function) bool {
		return later(f) || source.IsTestFile(f.Path, nil) || standApart(fn.Path, f.Path)
	})
	var mildest *gate.Finding
	for _, candidate := range candidates {
		if similar.Intended(similar.Function{Path: fn.Path, Profile: &profile}, similar.Function{Path: candidate.Path, Profile: candidate.Profile}) {
			continue
		}
		theirs, err := q.reread(&candidate)
		if err != nil {
			return mildest, err
		}
		edits, ok := shape.Copies(ours, theirs)
		if !ok || source.IsTestFile(theirs.Path, theirs.File) {
			continue
		}
		finding := q.finding(Copy, fn, &candidate)
		finding.Message = fmt.Sprintf("%s is a copy of %s", fn.Symbol(), where(&candidate))
		if edits > 0 {
			finding.Message += ", with " + phrase.Count(edits, "edit")
		}
		// A lane that came later does not excuse a copy of what was there before.
		if finding.Level == "" {
			return finding, nil
		} else if mildest == nil {
			mildest = finding
		}
	}
	return mildest, nil
}

// standApart reports whether either file must hold its own code, though another has the same.
func standApart(a, b string) bool {
	return a != b && (source.IsShowcase(a) || source.IsShowcase(b))
}

func (q *search) reread(f *index.Function) (shape.Function, error) {
	file, err := q.Parse(f.Path, gitops.Blob{ID: f.Blob, Mode: gitops.ModeFile})
	if err != nil {
		return shape.Function{}, err
	}
	i := -1
	if file != nil {
		i = slices.IndexFunc(file.Functions, func(fn source.Function) bool { return fn.Line == f.Line && fn.Name == f.Name })
	}
	if i < 0 {
		return shape.Function{}, &gate.Obstacle{
			Cause: fmt.Errorf("the index has %s, and the file does not", where(f)), Next: step.Say("delete gm/cache in git's folder"),
		}
	}
	return shape.Function{Path: f.Path, File: file, Function: &file.Functions[i]}, nil
}
