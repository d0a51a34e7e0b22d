package duplicate

import (
	"fmt"
	"slices"

	"gitgm/gates/internal/code/index"
	"gitgm/gates/internal/gate"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/shellword"
)

// finding says what fn repeats, or returns nil.
func (q *search) finding(fn added, twins []twin) *gate.Finding {
	if len(twins) == 0 || twins[0].likeness == runnerUp {
		return nil
	}
	rule := Concern
	if twins[0].likeness >= nearCopy {
		rule = Copy
	}
	// A lane that came later does not excuse a copy of what was there before.
	named := max(0, slices.IndexFunc(twins, func(t twin) bool {
		return t.likeness == twins[0].likeness && q.about(rule, fn, &t.Function).Level == ""
	}))
	t := twins[named]
	finding := q.about(rule, fn, &t.Function)
	finding.Message = fmt.Sprintf("%s does the job of %s: %s", fn.Symbol(), where(&t.Function), t.evidence)
	if rule == Copy {
		finding.Message = fmt.Sprintf("%s is a copy of %s", fn.Symbol(), where(&t.Function))
	}
	if t.edits > 0 {
		finding.Message += ", with " + phrase.Count(t.edits, "edit")
	}
	if t.likeness == nearCopy {
		finding.Level = gate.Warning
	}
	for i, other := range twins {
		if i != named {
			finding.Related = append(finding.Related, q.about(rule, fn, &other.Function).Related...)
		}
	}
	return finding
}

// about starts a finding about fn and the function that it repeats, with the limit that the order of their lanes sets.
func (q *search) about(rule *gate.Rule, fn added, original *index.Function) *gate.Finding {
	related := gate.Related{Lane: q.Lane.Name, Path: original.Path, Line: original.Line, Symbol: original.Symbol()}
	finding := &gate.Finding{Rule: rule.ID, Path: fn.Path, Line: fn.Line}
	use := "use it"
	if original.Lane != nil {
		related.Lane = original.Lane.Name
		use = "use it after git merge " + shellword.Quote(gate.Revision(original.Lane))
	}
	if other := original.Lane; slices.Contains(q.Others, other) {
		standing := q.Against(other, fn.Path, original.Path)
		finding.Level = standing.Limit()
		if standing.Rank == gate.First {
			use = "this lane came first, so have " + related.Lane + " use this one"
		} else if slices.Contains(gitops.Paths(other.SinceHead()), original.Path) {
			use = "once " + related.Lane + " has committed it, " + use
		}
	}
	finding.Next = q.OrMarkVendored(step.Say("%s", use).Or(gate.Allow(rule, fn.Path)), fn.Path)
	finding.About = fn.Symbol()
	finding.Related = []gate.Related{related}
	return finding
}

// where names a function and its place, for a message.
func where(f *index.Function) string {
	if f.Lane != nil {
		return fmt.Sprintf("%s (%s:%d in %s)", f.Symbol(), f.Path, f.Line, f.Lane.Name)
	}
	return fmt.Sprintf("%s (%s:%d)", f.Symbol(), f.Path, f.Line)
}
