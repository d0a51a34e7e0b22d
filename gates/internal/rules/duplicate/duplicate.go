// Package duplicate finds new functions that exist already, in any lane.
package duplicate

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"gitgm/gates/internal/code/index"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/shellword"
)

// Gate compares each new function with all others.
var Gate = gate.Gate{
	Name:  "duplicate",
	Rules: []*gate.Rule{Copy, Concern},
	Run:   run,
}

// checks are in the order of their weight: a function gets the finding of the first that names it.
var checks = []struct {
	rule  *gate.Rule
	judge func(*search, added) (*gate.Finding, error)
}{
	{Copy, findCopy},
	{Concern, findConcern},
}

// hurriedLimit is how many functions are judged while an agent waits. Each takes some milliseconds,
// and a hook that outlasts its client's timeout would hold no stop at all.
const hurriedLimit = 300

// added is a function that the subject adds.
type added struct {
	Path string
	File *source.File
	*source.Function
}

// search is one run of the gate.
type search struct {
	*gate.Subject
	index *index.Index
	// turn is each new function's place in the order in which they are judged.
	turn map[place]int
}

type place struct {
	path, name string
	line       int
}

func run(s *gate.Subject) ([]gate.Finding, error) {
	sources, err := s.Sources()
	functions, before := addedBy(sources, s.View == gate.Edit)
	if len(functions) == 0 {
		return nil, err
	}
	functions = withoutExtracted(withoutMoved(functions, sources), sources)
	q := &search{Subject: s, index: s.Index(), turn: map[place]int{}}
	for i, fn := range functions {
		q.turn[place{fn.Path, fn.Name, fn.Line}] = i
	}
	if s.Hurried && len(functions) > hurriedLimit {
		err = errors.Join(err, &gate.Obstacle{
			Cause: fmt.Errorf("only %d of the lane's %d new functions were judged here", hurriedLimit, len(functions)),
			Level: gate.Warning, Next: step.GM("check"),
		})
		functions = functions[:hurriedLimit]
	}
	found := make([]*gate.Finding, len(functions))
	failures := make([]error, len(functions))
	var judging errgroup.Group
	judging.SetLimit(runtime.GOMAXPROCS(0))
	for i, fn := range functions {
		judging.Go(func() error {
			found[i], failures[i] = q.judge(fn)
			// An edit answers for a function that it changes, unless that was a duplicate already.
			if was, edited := before[fn]; edited && found[i] != nil {
				if old, _ := q.judge(was); old != nil { // if that fails, the finding stands
					found[i] = nil
				}
			}
			return nil
		})
	}
	_ = judging.Wait() // the failures are collected above
	var findings []gate.Finding
	for _, finding := range found {
		if finding != nil {
			findings = append(findings, *finding)
		}
	}
	return findings, errors.Join(append(failures, err, unsearched(q.index.Err()))...)
}

// unsearched makes files that only other lanes hold, and that this clone lacks, a warning at most.
func unsearched(err error) error {
	var missing *index.MissingFiles
	if !errors.As(err, &missing) {
		return err
	}
	if missing.AnyOwn {
		return &gate.Obstacle{Cause: err}
	}
	return &gate.Obstacle{Cause: err, Level: gate.Warning}
}

// judge runs the checks side by side, since an edit has one function and its agent waits.
func (q *search) judge(fn added) (*gate.Finding, error) {
	found := make([]*gate.Finding, len(checks))
	failures := make([]error, len(checks))
	var running sync.WaitGroup
	for i, check := range checks {
		running.Go(func() {
			// The caller cannot catch a panic in this goroutine.
			defer func() {
				if fault := recover(); fault != nil {
					failures[i] = fmt.Errorf("a fault in git gm at %s:%d: %v", fn.Path, fn.Line, fault)
				}
			}()
			if q.On(check.rule) {
				found[i], failures[i] = check.judge(q, fn)
			}
		})
	}
	running.Wait()
	return cmp.Or(found...), cmp.Or(failures...)
}

// addedBy lists the functions to judge, and what the edited ones among them were before.
func addedBy(sources []gate.SourceChange, withEdited bool) (functions []added, before map[added]added) {
	before = map[added]added{}
	for _, change := range sources {
		if change.IsTest() {
			continue
		}
		for _, fn := range change.Added {
			functions = append(functions, added{change.Path, change.After, fn})
		}
		for _, fn := range change.Edited {
			if withEdited {
				old := change.Before.Functions
				now := added{change.Path, change.After, fn}
				i := slices.IndexFunc(old, func(o source.Function) bool { return o.Symbol() == fn.Symbol() })
				functions = append(functions, now)
				before[now] = added{change.Path, change.Before, &old[i]}
			}
		}
	}
	return slices.DeleteFunc(functions, func(fn added) bool { return fn.Test }), before
}

// notBefore picks fn itself and the new functions after it, so that of two new twins only the second is named.
func (q *search) notBefore(fn added) func(*index.Function) bool {
	own := q.turn[place{fn.Path, fn.Name, fn.Line}]
	return func(f *index.Function) bool {
		turn, isNew := q.turn[place{f.Path, f.Name, f.Line}]
		return f.Lane == nil && isNew && turn >= own
	}
}

// finding starts a finding about fn and the function that it repeats, with the limit that the order of their lanes sets.
func (q *search) finding(rule *gate.Rule, fn added, original *index.Function) *gate.Finding {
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
