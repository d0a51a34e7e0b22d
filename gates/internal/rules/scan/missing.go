package scan

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"gitgm/gates/internal/code/paths"
	"gitgm/gates/internal/code/similar"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/code/words"
	"gitgm/gates/internal/gate"
	"gitgm/gates/ledger"
	"gitgm/gates/step"
)

// Gate holds a lane to searching before it writes.
var Gate = gate.Gate{Name: "scan", Rules: []*gate.Rule{Missing}, Run: missing}

// Missing is new code that nobody searched for.
var Missing = &gate.Rule{
	ID: "scan/missing", Standard: gate.Off, Strict: gate.Error,
	Summary: "A lane adds functions to a file, and has no scan that bears on them.",
	Why:     "The helper often exists already, under other words or in another lane.",
	Example: "A lane adds withRetries to api/retry.go, and its only scan was for \"parse config\".",
	WaysOut: []step.Step{
		step.Say("Scan for what one of the file's new functions does, and read the hits."),
		step.Join(step.Say("Scan with the file itself: "), step.GM("scan", "--like", "PATH")),
	},
}

func missing(s *gate.Subject) ([]gate.Finding, error) {
	sources, err := s.Sources()
	scans, _ := ledger.Of[Event](s.Ledger, s.Lane) // the ledger gate reports a failure
	scans = slices.DeleteFunc(slices.Clone(scans), func(scan ledger.Entry[Event]) bool { return scan.Body.ByHook })
	var findings []gate.Finding
	for _, change := range sources {
		added := slices.DeleteFunc(slices.Clone(change.Added), func(fn *source.Function) bool { return fn.Test || change.After.IsHook(fn) })
		if len(added) == 0 || change.IsTest() {
			continue
		}
		searched := func(fn *source.Function) bool {
			profile := similar.Describe(change.After, fn)
			return slices.ContainsFunc(scans, func(scan ledger.Entry[Event]) bool {
				labelMustDo := scan.Body.For == fn.Symbol() && queryFor(change, fn) == ""
				return labelMustDo || slices.Contains(scan.Body.Like, fn.Symbol()) ||
					bears(scan.Body.query(), similar.Function{Path: change.Path, Profile: &profile})
			})
		}
		if slices.ContainsFunc(added, searched) {
			continue
		}
		fn := slices.MaxFunc(added, func(a, b *source.Function) int { return len(a.Body) - len(b.Body) })
		findings = append(findings, gate.Finding{
			Rule: Missing.ID, Path: change.Path, Line: fn.Line,
			Message: fmt.Sprintf("%s is new, and no scan of this lane bears on it", fn.Symbol()),
			Next:    step.GM("scan").With(argumentsFor(s, change, fn)...),
		})
	}
	return findings, err
}

// commonplace are the words that are in too many names to tie a scan to one function.
var commonplace = sync.OnceValue(func() []string {
	return words.Terms(`get set new make create build add remove delete update read write load save parse format
		check validate find list handle process run init convert data value item name file string text`)
})

// bears reports whether a query was about a function: it has a telling word of the
// function's name, or two of its words with one from what it is said to be for.
func bears(q Query, f similar.Function) bool {
	a := similar.Answers(f, q, &similar.Memory{})
	shared := 0
	for i, want := range q {
		if a.Name[i] && !slices.Contains(commonplace(), want.Terms[0]) && len(q) <= 4 {
			return true
		}
		if a.Has[i] {
			shared++
		}
	}
	return shared >= 2 && slices.Contains(a.Purpose, true)
}

// argumentsFor gives those of a scan that bears on a function.
func argumentsFor(s *gate.Subject, change gate.SourceChange, fn *source.Function) []string {
	if query := queryFor(change, fn); query != "" {
		return strings.Fields(query)
	}
	if s.View != gate.Edit {
		return []string{"--like", step.Path(change.Path)}
	}
	// A refused edit is in no file, so a label must tie the scan to it.
	typed := wordsOf(strings.Join([]string{fn.Name, fn.Owner, fn.Doc, path.Dir(change.Path), "routine work"}, " "))
	count := 2
	for ; count < len(typed); count++ {
		if _, err := ParseQuery(strings.Join(typed[:count], " ")); err == nil {
			break
		}
	}
	return append(typed[:min(count, len(typed))], "--for", fn.Symbol())
}

// queryFor gives words that bear on a function, or "" if its name and its doc say too little.
func queryFor(change gate.SourceChange, fn *source.Function) string {
	profile := similar.Describe(change.After, fn)
	typed := wordsOf(fn.Name)
	if len(typed) < 2 {
		typed = wordsOf(strings.Join([]string{fn.Name, fn.Owner, strings.TrimPrefix(fn.Doc, fn.Name), paths.Stem(change.Path)}, " "))
		typed = typed[:min(len(typed), 2)]
	}
	query := strings.Join(typed[:min(len(typed), 3)], " ")
	if q, err := ParseQuery(query); err == nil && bears(q, similar.Function{Path: change.Path, Profile: &profile}) {
		return query
	}
	return ""
}
