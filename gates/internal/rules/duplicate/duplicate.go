// Package duplicate finds new functions that exist already, in any lane.
package duplicate

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"gitgm/gates/internal/code/apart"
	"gitgm/gates/internal/code/index"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
)

// Gate compares each new function with all others.
var Gate = gate.Gate{
	Name:  "duplicate",
	Rules: []*gate.Rule{Copy, Concern},
	Run:   run,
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
	index  *index.Index
	memory *memory
	apart  apart.Reader
	// turn is each new function's place in the order in which they are judged.
	turn map[place]int
}

type place struct {
	Path, Name string
	Line       int
}

func (fn added) place() place { return place{fn.Path, fn.Name, fn.Line} }

func placeIn(f *index.Function) place { return place{f.Path, f.Name, f.Line} }

func run(s *gate.Subject) ([]gate.Finding, error) {
	if s.View != gate.Edit && !s.MayAddFunctions() {
		return nil, nil
	}
	sources, err := s.Sources()
	functions, before := addedBy(sources, s.View == gate.Edit)
	if len(functions) == 0 {
		return nil, err
	}
	functions = withoutExtracted(withoutMoved(functions, sources), sources)
	q := &search{Subject: s, index: s.Index(), memory: openMemory(s, functions), turn: map[place]int{}}
	for i, fn := range functions {
		q.turn[fn.place()] = i
	}
	if s.Hurried && len(functions) > hurriedLimit {
		err = errors.Join(err, &gate.Obstacle{
			Cause: fmt.Errorf("only %d of the lane's %d new functions were judged here", hurriedLimit, len(functions)),
			Level: gate.Warning, Next: step.GM("check"),
		})
		functions = functions[:hurriedLimit]
	}
	found := make([]*repeat, len(functions))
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
	findings := q.findings(slices.DeleteFunc(found, func(r *repeat) bool { return r == nil }))
	if q.index.Err() == nil {
		q.memory.save()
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

// judge returns what a function repeats, or nil.
func (q *search) judge(fn added) (*repeat, error) {
	twins, errSearch := q.twinsOf(fn)
	found, errRead := q.repeatOf(fn, twins)
	return found, cmp.Or(errSearch, errRead)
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
