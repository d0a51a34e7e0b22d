// Package observability finds the prints and breakpoints that debugging left behind.
package observability

import (
	"errors"
	"slices"

	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// AdhocLog is a debug print or a breakpoint.
var AdhocLog = &gate.Rule{
	ID: "observability/adhoc-log", Standard: gate.Note, Strict: gate.Error,
	Summary: "A change adds a debug print or a breakpoint. Tests, scripts and a command's own output do not count.",
	Why:     "A stray print has no level and cannot be turned off, it may leak data, and a breakpoint hangs the program.",
	Example: `A handler gains console.log("user", user), or a module gains breakpoint().`,
	WaysOut: []step.Step{
		step.Say("Delete it."),
		step.Say("If it is worth keeping, send it to the project's logger, or put it behind a verbose or debug switch."),
	},
}

// Gate judges the calls that a change adds.
var Gate = gate.Gate{Name: "observability", Rules: []*gate.Rule{AdhocLog}, Run: run}

// fileCalls holds the calls of one changed file.
type fileCalls struct {
	gate.SourceChange
	before         []call
	added, removed []call
	hunks          []gitops.Hunk
}

func run(s *gate.Subject) ([]gate.Finding, error) {
	sources, failure := s.Sources()
	var files []fileCalls
	moved := map[string]int{}
	for _, change := range sources {
		if change.IsTest() {
			continue
		}
		file, err := compare(s, change)
		if err != nil {
			failure = errors.Join(failure, err)
			continue
		}
		for _, c := range file.removed {
			moved[c.key()]++
		}
		files = append(files, file)
	}
	var findings []gate.Finding
	for _, file := range files {
		for _, c := range file.leftovers(moved) {
			findings = append(findings, finding(file.Path, c))
		}
	}
	return findings, failure
}

// compare finds the calls on the lines that a change adds and removes.
func compare(s *gate.Subject, change gate.SourceChange) (fileCalls, error) {
	file := fileCalls{SourceChange: change, before: callsIn(change.Before), added: callsIn(change.After)}
	file.removed = slices.Clone(file.before)
	if len(file.before) == 0 || len(file.added) == 0 {
		return file, nil
	}
	before, errBefore := s.Repo.Objects.ReadBlob(change.Old.ID)
	after, errAfter := s.Repo.Objects.ReadBlob(change.New.ID)
	file.hunks = gitops.Hunks([]byte(source.Decode(before)), []byte(source.Decode(after)))
	file.removed = slices.DeleteFunc(file.removed, func(c call) bool { return file.oldHunk(c) < 0 })
	file.added = slices.DeleteFunc(file.added, func(c call) bool { return file.newHunk(c) < 0 })
	return file, errors.Join(errBefore, errAfter)
}

func (f *fileCalls) oldHunk(c call) int {
	return slices.IndexFunc(f.hunks, func(h gitops.Hunk) bool { return h.OldStart <= c.line() && c.line() < h.OldStart+h.OldLines })
}

func (f *fileCalls) newHunk(c call) int {
	return slices.IndexFunc(f.hunks, func(h gitops.Hunk) bool { return h.NewStart <= c.line() && c.line() < h.NewStart+h.NewLines })
}

// leftovers returns the added calls that look like debugging, and were neither moved nor reworded.
func (f *fileCalls) leftovers(moved map[string]int) []call {
	if len(f.added) == 0 {
		return nil
	}
	var fresh []call
	for _, c := range f.added {
		if moved[c.key()] == 0 {
			fresh = append(fresh, c)
			continue
		}
		moved[c.key()]--
		f.claimRemoved(func(old call) bool { return old.key() == c.key() })
	}
	role := roleOf(f.Path, f.After, f.before)
	return slices.DeleteFunc(fresh, func(c call) bool {
		return !c.isLeftover(role) || f.claimRemoved(func(old call) bool {
			return old.kind == c.kind && old.isMarked() == c.isMarked() && f.oldHunk(old) == f.newHunk(c)
		})
	})
}

// claimRemoved takes the first removed call that matches, and reports whether there was one.
func (f *fileCalls) claimRemoved(matches func(call) bool) bool {
	i := slices.IndexFunc(f.removed, matches)
	if i >= 0 {
		f.removed = slices.Delete(f.removed, i, i+1)
	}
	return i >= 0
}

func finding(path string, c call) gate.Finding {
	message := c.name() + " looks like a debug print"
	next := "delete it or use the project's logger"
	if c.kind == breakpoint {
		message = c.name() + " is a breakpoint, and would stop the program"
		next = "delete it"
	}
	return gate.Finding{Rule: AdhocLog.ID, Path: path, Line: c.line(), Message: message, Next: step.Say("%s", next).Or(gate.Allow(AdhocLog, path))}
}
